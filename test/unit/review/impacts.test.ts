import {
  BRONZE,
  byObject,
  CDC,
  changeDedupKey,
  changesOf,
  CLEAN,
  configure,
  DEFAULTS,
  type Edit,
  edited,
  goldColumn,
  reviewOf,
  stacksOf,
  STATUS,
  TABLE,
} from "./reviewing";

test.each<[string, string, RegExp, Edit]>([
  [
    "a dropped column",
    "experiment_raw_data",
    /drops the column latitude/,
    goldColumn("latitude", ""),
  ],
  [
    "a renamed column",
    "experiment_raw_data",
    /drops or renames the column latitude/,
    goldColumn("latitude", "\n    latitude AS lat,", "lat DOUBLE"),
  ],
  [
    "a retyped column",
    "experiment_raw_data",
    /latitude \(DOUBLE to FLOAT\)/,
    goldColumn("latitude", "\n    float(latitude) AS latitude,", "latitude FLOAT"),
  ],
  [
    "changed CDC keys",
    "latest_device_data",
    /CDC keys change/,
    (it) => it.edit(CDC, "[client_id]", "[client_id, last_data_at]"),
  ],
  [
    "a changed CDC sequence",
    "latest_device_data",
    /CDC sequence/,
    (it) => it.edit(CDC, "[last_data_at, id]", "[id]"),
  ],
  ["changed dedup keys", "clean_data", /dedup keys change/, changeDedupKey],
  [
    "a changed source",
    "raw_uploaded_data",
    /source changes from .* to .*elsewhere/,
    (it) => it.edit("sql/ingest/bronze/raw_uploaded_data.sql", /(?<=path: )[^,\n]*/, "elsewhere"),
  ],
  [
    "a changed input",
    "latest_device_data",
    /streams experiment_raw_data in place of clean_data/,
    (it) => it.edit(CDC, "'clean_data'", "'experiment_raw_data'").columns(),
  ],
  [
    "a changed flow name",
    "clean_data",
    /from clean_data_imported to imports/,
    (it) => it.edit(CLEAN, "'clean_data_imported'", "'imports'"),
  ],
  [
    "new partitions",
    "clean_data",
    /partitions change/,
    (it) => it.edit(CLEAN, "expect:", "partition_by: [date]\nexpect:"),
  ],
  [
    "a stream that starts to group",
    "latest_device_data",
    /cannot be classified/,
    (it) => it.edit(CDC, "SELECT", "SELECT DISTINCT").columns(),
  ],
])("%s needs a full refresh of %s", (_, object, says, edit) => {
  const changes = changesOf(edit);
  expect(changes[object]).toMatchObject({
    impact: "full-refresh",
    because: expect.stringMatching(says),
    path: [object],
  });
  expect(Object.values(changes).filter(({ impact }) => impact === "data-loss")).toEqual([]);
});

test("a full refresh takes every stream downstream with it, across pipelines, and nothing upstream", () => {
  const changes = changesOf(changeDedupKey);
  expect(changes.experiment_macro_data_schemas).toMatchObject({
    impact: "full-refresh",
    path: [
      "clean_data",
      "experiment_raw_data",
      "experiment_macro_data",
      "experiment_macro_data_schemas",
    ],
  });
  expect(changes.experiment_macro_data.because).toContain(
    "clean_data -> experiment_raw_data -> experiment_macro_data",
  );
  expect(changes.experiment_macro_data.because).toContain(
    "repeats every HTTP call of execute_macro",
  );
  expect(changes.clean_data.because).not.toContain("HTTP");
  expect(changes.latest_device_data.impact).toBe("full-refresh");
  expect(changes.platform_totals.impact).toBe("recompute");
  for (const untouched of ["raw_data", "experiment_uploaded_data", "latest_device_event"]) {
    expect(changes).not.toHaveProperty(untouched);
  }
});

test.each<[string, string, RegExp, Edit]>([
  [
    "a refresh from Kinesis",
    "raw_data",
    /Kinesis keeps only the last 168 hours/,
    (it) => it.edit(BRONZE, "*/\n", "*/\n{{ flow('renamed') }}\n"),
  ],
  [
    "a refresh from what Kinesis refills",
    "experiment_raw_data",
    /raw_data -> clean_data.*Kinesis keeps|Kinesis keeps.*raw_data -> clean_data/,
    (it) => it.edit(BRONZE, "*/\n", "*/\n{{ flow('renamed') }}\n"),
  ],
  [
    "a removed table",
    "experiment_status",
    /removed or renamed/,
    (it) => it.remove(STATUS).columns(),
  ],
  [
    "a renamed table",
    "experiment_status",
    /removed or renamed/,
    (it) =>
      it
        .move(STATUS, "sql/ingest/gold/status.sql")
        .columns((found) => (found.status = found.experiment_status)),
  ],
  [
    "a table moved to another pipeline",
    "experiment_status",
    /from the pipeline ingest to metrics/,
    (it) =>
      it
        .edit(STATUS, "kind:", "schema: centrum\nkind:")
        .move(STATUS, "sql/metrics/experiment_status.sql"),
  ],
  [
    "a table changed in kind",
    "latest_device_data",
    /kind changes from auto_cdc to streaming_table/,
    (it) => it.edit(CDC, /kind: [^]*omit: .*/, "kind: streaming_table").columns(),
  ],
  [
    "a plain table's dropped column",
    "experiment_annotations",
    /drops the column flag_type/,
    (it) => it.edit(TABLE, "  flag_type: STRING\n", "").columns(),
  ],
  ["retention turned on", "raw_data", /from for ever to 90 days/, configure("retention: preset")],
  [
    "the stream's shorter retention",
    "aws_kinesis_stream.ingest",
    /from 168 to 72 hours/,
    (it) => it.edit(DEFAULTS, "\nstream:", "\nstream:\n  retention_hours: 72"),
  ],
  [
    "a renamed stream",
    "aws_kinesis_stream.ingest",
    /name changes/,
    (it) => it.edit(DEFAULTS, "\nstream:", "\nstream:\n  name: other"),
  ],
  [
    "a renamed bucket",
    "aws_s3_bucket.archive",
    /loses the files in it/,
    (it) => it.edit(DEFAULTS, "archive: {}", "archive: { name: other }"),
  ],
  [
    "a renamed catalog",
    "databricks_catalog.main",
    /loses every table/,
    (it) => it.edit(DEFAULTS, "\ncatalog:", "\ncatalog:\n  name: other"),
  ],
  [
    "a renamed schema",
    "databricks_schema.metrics",
    /loses every table/,
    (it) => it.edit(DEFAULTS, "audiences: true", "audiences: true\n    name: other"),
  ],
  [
    "a removed volume",
    "databricks_volume.data_exports",
    /destroyed, which loses the files/,
    (it) => it.edit(DEFAULTS, / {2}data_exports: .*\n/, ""),
  ],
  [
    "a volume at a changed address",
    "databricks_volume.data_exports",
    /address changes to databricks_volume.exports/,
    (it) => it.edit(DEFAULTS, "data_exports: {", "exports: { name: data-exports,"),
  ],
  [
    "a removed pipeline",
    "databricks_pipeline.metrics",
    /loses its tables/,
    (it) => it.remove("sql/metrics").columns(),
  ],
  [
    "another region",
    "provider.aws",
    /region changes/,
    (it) => it.edit(DEFAULTS, "eu-central-1", "eu-west-1"),
  ],
  [
    "becoming disposable",
    "terraform_data.not_disposable[0]",
    /becomes disposable/,
    configure("disposable: true"),
  ],
])("%s is data loss in %s", (_, object, says, edit) => {
  expect(changesOf(edit)[object]).toMatchObject({
    impact: "data-loss",
    because: expect.stringMatching(says),
  });
});

test("a refresh from a layer under retention is data loss", () => {
  const retained = configure("retention: { bronze_days: 90 }");
  const head = edited((it) => [retained(it), changeDedupKey(it)]);
  const changes = byObject(reviewOf(head, "dev", stacksOf(edited(retained))));
  expect(changes.clean_data).toMatchObject({
    impact: "data-loss",
    because: expect.stringContaining("last 90 days of raw_"),
  });
  expect(changes.experiment_macro_data.impact).toBe("data-loss");
});
