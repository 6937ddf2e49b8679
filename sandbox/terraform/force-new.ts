type Arguments = Readonly<Record<string, unknown>>;

const allBut =
  (updatable: string) =>
  (values: Arguments): string[] =>
    Object.keys(values).filter((name) => name !== updatable);

/** The arguments whose change makes version 1.99 of the provider replace a resource. */
const FORCE_NEW: Readonly<Record<string, string[] | ((values: Arguments) => string[])>> = {
  databricks_alert_v2: ["parent_path"],
  databricks_catalog: ["name", "storage_root"],
  databricks_directory: ["path"],
  databricks_external_location: ["name"],
  databricks_grant: allBut("privileges"),
  databricks_grants: allBut("grant"),
  databricks_permissions: allBut("access_control"),
  databricks_pipeline: ["storage"],
  databricks_schema: ["name", "catalog_name", "storage_root"],
  databricks_secret: Object.keys,
  databricks_secret_acl: Object.keys,
  databricks_secret_scope: Object.keys,
  databricks_sql_table: (values) => [
    ...["catalog_name", "schema_name", "table_type", "data_source_format", "partitions", "options"],
    ...(values.table_type === "VIEW" ? ["comment"] : []),
  ],
  databricks_storage_credential: ["name"],
  databricks_volume: ["catalog_name", "schema_name", "volume_type", "storage_location"],
  databricks_workspace_file: ["path"],
};

export function forceNewArguments(type: string, values: Arguments): string[] {
  const rule = FORCE_NEW[type] ?? [];
  return (Array.isArray(rule) ? rule : rule(values)).filter((name) => name in values);
}
