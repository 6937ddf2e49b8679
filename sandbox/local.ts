import type { Platform } from "../src/graph/model";
import { UserError } from "../src/problems";
import { loadPlatform, type LoadOptions } from "../src/project";

/** The environment that the sandbox's commands work on. */
export const LOCAL = "local";

export function loadLocal(root: string, options?: LoadOptions): Platform {
  const platform = loadPlatform(root, LOCAL, options);
  const { config, file } = platform.environment;
  if (!config.sandbox) throw new UserError(`${file}: the sandbox needs \`sandbox: true\` here.`);
  return platform;
}
