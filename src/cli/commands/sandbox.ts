import type { Command } from "commander";

const analyse = () => import("../../../sandbox/commands/analyse.js");

export function addSandboxCommands(program: Command): void {
  const root = process.cwd();

  program
    .command("columns")
    .description("Work out every relation's columns with Spark, and write sql/columns.json")
    .option("--check", "write nothing, and fail if the file would change")
    .action(async (options) => (await analyse()).columns(root, options));

  const sandbox = program.command("sandbox").description("Run the platform on this machine");

  sandbox
    .command("test")
    .description("Run the data tests in test/data, with no deploy")
    .argument("[relations...]", "only these")
    .action(async (relations) => (await analyse()).testData(root, relations));
}
