import { toolEnvironment } from "../sandbox/environment";
import { withSpark } from "../sandbox/spark";
import { installTools } from "../sandbox/tools/install";
import { runner, runSteps, type Step } from "./steps";

type Run = ReturnType<typeof runner>;

/** This suite kills its JVM, so it cannot share one. */
const OWN_SPARK = "test/full/real-platform";

const jest = (run: Run, project: string, ...flags: string[]) =>
  run("jest", "--ci", "--verbose", "--selectProjects", project, ...flags);

const quick = (run: Run): Step[] => [
  ["unit and snapshot tests", () => run("jest", "--ci", "--selectProjects", "unit")],
  ["the columns file", () => run("tsx", "src/cli/main.ts", "columns", "--check")],
  ["data tests", () => run("tsx", "src/cli/main.ts", "sandbox", "test")],
  ["Python tests", () => run("pytest", "-m", "not slow")],
  ["one deploy from empty", () => jest(run, "deploy", "--runInBand")],
];

const slow = (run: Run): Step[] => [
  ["slow Python tests", () => run("pytest", "-m", "slow")],
  // Much of a deploy is the AWS provider waiting, so several fit side by side.
  [
    "sandbox suites",
    () => jest(run, "full", "--maxWorkers=3", `--testPathIgnorePatterns=${OWN_SPARK}`),
  ],
];

async function main(isFull: boolean): Promise<void> {
  await installTools("sandbox", "development");
  await withSpark(process.cwd(), (env) => runSteps((isFull ? slow : quick)(runner(env))));
  if (!isFull) return;
  const alone = runner(toolEnvironment());
  await runSteps([["faults", () => jest(alone, "full", `--testPathPatterns=${OWN_SPARK}`)]]);
}

void main(process.argv.includes("--full"));
