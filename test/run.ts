import { toolEnvironment } from "../sandbox/environment";
import { withSpark } from "../sandbox/spark";
import { installTools } from "../sandbox/tools/install";
import { runner, runSteps, type Step } from "./steps";

const jest = (project: string, ...flags: string[]) =>
  runner(toolEnvironment())("jest", "--ci", ...flags, "--selectProjects", project);

const onSpark = (steps: (run: ReturnType<typeof runner>) => Promise<unknown>) => () =>
  withSpark(process.cwd(), (env) => steps(runner(env)));

const quick: Step[] = [
  ["unit and snapshot tests", () => jest("unit")],
  [
    "columns and data tests",
    onSpark(async (run) => {
      await run("tsx", "src/cli/main.ts", "columns", "--check");
      await run("tsx", "src/cli/main.ts", "sandbox", "test");
    }),
  ],
  ["Python tests", onSpark((run) => run("pytest", "-m", "not slow"))],
  ["one deploy from empty", () => jest("deploy", "--runInBand")],
];

const slow: Step[] = [
  ["slow Python tests", onSpark((run) => run("pytest", "-m", "slow"))],
  ["slow sandbox suites", () => jest("full", "--runInBand")],
];

void installTools("sandbox", "development").then(() =>
  runSteps(process.argv.includes("--full") ? slow : quick),
);
