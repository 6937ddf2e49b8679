import { Option, type Command } from "commander";
import { ROLES } from "../../../sandbox/identities";

const analyse = () => import("../../../sandbox/commands/analyse.js");
const data = () => import("../../../sandbox/commands/data.js");
const demo = () => import("../../../sandbox/commands/demo.js");
const exec = () => import("../../../sandbox/commands/exec.js");
const lifecycle = () => import("../../../sandbox/commands/lifecycle.js");

/** These commands call AWS or Databricks for the environment that is their first argument. */
const CALLS_CLOUD =
  /^(plan|apply|refresh|backfill|replay|erase|doctor|bootstrap|adopt|status|verify|destroy)$/;

export function addSandboxCommands(program: Command): void {
  const root = process.cwd();

  program.hook("preAction", async (_, command) => {
    const [env] = command.args;
    if (env === undefined || !CALLS_CLOUD.test(command.name())) return;
    await (await exec()).enterSandbox(root, env);
  });

  program
    .command("columns")
    .description("Compute every relation's columns with Spark, and write sql/columns.json")
    .option("--check", "write nothing, and fail if the file would change")
    .action(async (options) => (await analyse()).columns(root, options));

  program
    .command("diff")
    .description("Run this checkout and another on the same inputs in Spark, and compare the rows")
    .requiredOption("--base <ref-or-folder>", "the git ref or folder to compare with")
    .option("--inputs <folder>", "use your own inputs instead of the project's samples")
    .option("--show-values", "show example rows and error messages from your own inputs")
    .option("--env <env>", "the environment whose config applies", "local")
    .addOption(
      new Option("--format <format>", "how to print the differences")
        .choices(["text", "markdown", "json"])
        .default("text"),
    )
    .action(async (options) => {
      const { diff } = await import("../../commands/diff/diff.js");
      const { runDiff } = await import("../../../sandbox/commands/diff.js");
      await diff(root, options, runDiff);
    });

  const sandbox = program.command("sandbox").description("Run the platform on this machine");
  addLifecycleCommands(sandbox, root);
  addDataCommands(sandbox, root);

  sandbox
    .command("test")
    .description("Run the data tests in test/data, without deploying")
    .argument("[relations...]", "test only these relations")
    .action(async (relations) => (await analyse()).testData(root, relations));

  sandbox
    .command("exec")
    .description("Run a command against the sandbox: exec -- cdktf diff local-lakehouse")
    .argument("<command...>")
    .allowUnknownOption()
    .action(async (command) => {
      process.exitCode = await (await exec()).exec(root, command);
    });
}

function addLifecycleCommands(sandbox: Command, root: string): void {
  sandbox
    .command("demo")
    .description("Deploy from scratch, run samples/demo.yaml, and stop")
    .option("--keep", "leave the sandbox running")
    .action(async (options) => (await demo()).demo(root, options));

  sandbox
    .command("up")
    .description("Start the sandbox, deploy `local` to it, and leave it running")
    .option("--no-deploy", "start its services without deploying")
    .action(async (options) => (await lifecycle()).up(root, options));

  sandbox
    .command("down")
    .description("Stop the sandbox, and keep its data")
    .action(async () => (await lifecycle()).down(root));

  sandbox
    .command("reset")
    .description("Stop the sandbox, and delete its data")
    .action(async () => (await lifecycle()).reset(root));
}

function addDataCommands(sandbox: Command, root: string): void {
  const add = (name: string, description: string) =>
    sandbox
      .command(name)
      .description(description)
      .option("--env <name>", "an environment that is deployed in the sandbox", "local");
  const open = async ({ env }: { env: string }) =>
    (await import("../../../sandbox/session.js")).Session.open(root, env);

  add("send <file>", "Put each line of a file on the stream, unchanged").action(
    async (file, options) => (await data()).send(await open(options), file),
  );

  add("put <path> <address>", "Copy a file or folder to <bucket or volume>/<path>").action(
    async (path, address, options) => (await data()).put(await open(options), path, address),
  );

  add("update", "Run the pipelines once, in order").action(async (options) =>
    (await data()).update(await open(options)),
  );

  add("query <sql>", "Run a statement on the warehouse, and print its rows")
    .option("--json", "print the rows as a JSON array of objects")
    .addOption(
      new Option("--as <role>", "the role that runs the statement")
        .choices(ROLES)
        .default("deployer"),
    )
    .action(async (sql, options) => (await data()).query(await open(options), sql, options));
}
