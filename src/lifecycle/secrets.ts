import { namesOf } from "../config/names";
import type { Platform } from "../graph/model";
import { databasesOf } from "../operations/sources";

/** Values by key. */
export type Secrets = ReadonlyMap<string, string>;

const PREFIX = "CENTRUM_SECRET_";

export function secretVariable(key: string): string {
  return PREFIX + key.toUpperCase().replace(/\W/g, "_");
}

/** The keys that the environment's scope must hold. */
export function secretKeysOf(platform: Platform): string[] {
  const { databaseSecrets } = namesOf(platform.environment);
  const logins = databasesOf(platform).flatMap((key) => Object.values(databaseSecrets(key)));
  return [...new Set([...platform.environment.config.secret_keys, ...logins])];
}

/** Moves the shell's secrets out of `variables`, so that Terraform never inherits one. */
export function takeSecrets(platform: Platform, variables = process.env): Secrets {
  const given = secretKeysOf(platform).flatMap((key) => {
    // A value that was read from a file brings the file's line end.
    const value = variables[secretVariable(key)]?.replace(/[\r\n]+$/, "");
    return value ? [[key, value] as const] : [];
  });
  for (const name of Object.keys(variables)) if (name.startsWith(PREFIX)) delete variables[name];
  return new Map(given);
}
