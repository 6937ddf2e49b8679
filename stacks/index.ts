import type { Construct } from "constructs";
import type { Platform } from "../src/graph/model";
import { IMPORT_VARIABLE } from "../src/operations/adoptable";
import { operationProblems } from "../src/operations/checks";
import { InvalidProject } from "../src/problems";
import { acrossEnvironments, type Project } from "../src/project";
import { LakehouseStack } from "./lakehouse/stack";
import { StateStack } from "./state/stack";
import { StreamStack } from "./stream/stack";

export { LakehouseStack, StateStack, StreamStack };

export interface EnvironmentStacks {
  /** Only where state is kept in S3. */
  readonly state?: StateStack;
  readonly stream: StreamStack;
  readonly lakehouse: LakehouseStack;
}

/** The stacks of every file in `config/`, by environment. */
export function addEnvironments(
  app: Construct,
  { platforms }: Project,
): Map<string, EnvironmentStacks> {
  refuseProblems(platforms);
  return new Map(platforms.map((platform) => [platform.environment.name, stacksOf(app, platform)]));
}

/** The stacks of one environment. */
export function addEnvironment(app: Construct, platform: Platform): EnvironmentStacks {
  refuseProblems([platform]);
  return stacksOf(app, platform);
}

function refuseProblems(platforms: readonly Platform[]): void {
  const problems = acrossEnvironments(
    platforms.map((platform) => ({ platform, problems: operationProblems(platform) })),
  );
  if (problems.length > 0) throw new InvalidProject(problems);
}

function stacksOf(app: Construct, platform: Platform): EnvironmentStacks {
  const { name, config } = platform.environment;
  // Commands pass these through the project's own app.
  const imports = JSON.parse(process.env[IMPORT_VARIABLE] ?? "{}") as Record<
    string,
    Record<string, string>
  >;
  const localState = process.env.CENTRUM_LOCAL_STATE === name;

  const stream = new StreamStack(app, { platform, imports: imports[name] });
  const lakehouse = new LakehouseStack(app, { platform, imports: imports[name] });
  // They share names, never tokens, so that each can be planned before anything exists.
  lakehouse.addDependency(stream);
  const state = config.state === "s3" ? new StateStack(app, { platform, localState }) : undefined;
  return { state, stream, lakehouse };
}
