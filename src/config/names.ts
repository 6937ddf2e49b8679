import type { Environment } from "./schema";

/**
 * Every name that is computed rather than read from Terraform, so that each stack can be planned
 * before the other exists. Changing one renames what users have deployed.
 */
export function namesOf({ name: env, config }: Environment) {
  const prefix = `${config.name}-${env}`;
  const catalog = config.catalog.name ?? prefix.replaceAll("-", "_");
  const schema = (key: string): string => config.schemas[key]?.name ?? key;
  const volume = (key: string): string => config.volumes[key]?.name ?? key.replaceAll("_", "-");
  return {
    prefix,
    catalog,
    schema,
    volume,
    stream: config.stream.name ?? `${prefix}-ingest`,
    streamCredential: `${prefix}-kinesis`,
    secretScope: config.secret_scope ?? `${prefix}-backend`,
    /** Without `/Workspace`. Not under `/Shared`, where every user may write. */
    workspaceRoot: `/${config.name}/${env}`,
    pipeline: (key: string): string => `${prefix}-${key}`,
    bucket: (key: string): string =>
      config.buckets[key]?.name ?? `${prefix}-${key.replaceAll("_", "-")}-${config.aws.account_id}`,
    volumePath: (key: string): string =>
      `/Volumes/${catalog}/${schema(config.volumes[key]?.schema ?? "")}/${volume(key)}`,
    /** As the REST API spells it. */
    fullName: (table: { schema: string; name: string }): string =>
      `${catalog}.${schema(table.schema)}.${table.name}`,
    /** As SQL spells it. */
    sqlName: (table: { schema: string; name: string }): string =>
      `\`${catalog}\`.\`${schema(table.schema)}\`.\`${table.name}\``,
  };
}

export type Names = ReturnType<typeof namesOf>;
