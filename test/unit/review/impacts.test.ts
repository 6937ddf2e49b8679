import { shippedPath } from "../../../src/package-root";
import { loadProject } from "../../../src/project";
import { natureOf } from "../../../src/review/resource-types";
import { ProjectFolder, relationFile, typed } from "../../support/project-folder";
import {
  BRONZE,
  byObject,
  changeDedupKey,
  CLEAN,
  configure,
  type Edit,
  edited,
  GOLD,
  realStacks,
  reviewOf,
  stacksOf,
} from "./reviewing";

const CDC = "sql/ingest/gold/latest_device_data.sql";
const STATUS = "sql/ingest/gold/experiment_status.sql";
const VIEW = "sql/views/experiment_device_data_view.sql";
const TABLE = "sql/tables/experiment_annotations.sql";
const DEFAULTS = "config/defaults.yaml";

const changesOf = (edit: Edit) => byObject(reviewOf(edited(edit)));

/** An edit of the gold table's SELECT, with what Spark would then find of that column. */
const goldColumn =
  (name: string, sql: string, ...now: string[]): Edit =>
  (project) =>
    project.edit(GOLD, `\n    ${name},`, sql).columns((found) => {
      found.experiment_raw_data = found.experiment_raw_data.flatMap((it) =>
        it.name === name ? typed(...now) : it,
      );
    });

test.each<[string, Edit]>([
  ["white space", (it) => it.edit(GOLD, /^ {4}/gm, "\t").edit(VIEW, "SELECT", "\n\nSELECT   ")],
  [
    "SQL comments",
    (it) =>
      [GOLD, VIEW, STATUS].map((file) => it.edit(file, "SELECT", "SELECT -- why\n/* and how */")),
  ],
  ["line ends", (it) => [CLEAN, VIEW, TABLE, DEFAULTS].map((file) => it.edit(file, /\n/g, "\r\n"))],
  [
    "the order of header keys",
    (it) => it.edit(CDC, "kind: auto_cdc\n", "").edit(CDC, "*/", "kind: auto_cdc\n*/"),
  ],
  [
    "the layout of an expectation",
    (it) => it.edit(GOLD, "that: id IS NOT NULL", "that: id  is not  null"),
  ],
])("a change of %s is not listed", (_, edit) => {
  expect(changesOf(edit)).toEqual({});
});

test.each<[string, string, string, RegExp, Edit]>([
  [
    "a description",
    "experiment_raw_data",
    "metadata",
    /description becomes "New\."/,
    (it) => it.edit(GOLD, /description: .*/, "description: New."),
  ],
  [
    "a view's description",
    "experiment_device_data_view",
    "metadata",
    /description/,
    (it) => it.edit(VIEW, /description: .*/, "description: New."),
  ],
  [
    "an expectation",
    "experiment_raw_data",
    "metadata",
    /has_id \(edited\)/,
    (it) => it.edit(GOLD, "that: id IS NOT NULL", "that: id > 0"),
  ],
  [
    "a new table",
    "added",
    "metadata",
    /new streaming table in the pipeline ingest/,
    (it) =>
      it
        .write({
          "sql/ingest/gold/added.sql": relationFile(
            { kind: "streaming_table" },
            "SELECT id FROM STREAM({{ ref('clean_data') }})",
          ),
        })
        .columns((found) => (found.added = typed("id BIGINT"))),
  ],
  [
    "an added column",
    "experiment_raw_data",
    "metadata",
    /^It adds the column hour, null in rows already written\. Deploy/,
    goldColumn("date", "\n    date, hour,", "date DATE", "hour INT"),
  ],
  [
    "a column added to a plain table",
    "experiment_annotations",
    "metadata",
    /adds the column mood/,
    (it) => it.edit(TABLE, "*/", "  mood: STRING\n*/").columns(),
  ],
  [
    "a view's text",
    "experiment_device_data_view",
    "metadata",
    /text changes/,
    (it) => it.edit(VIEW, "measurements, 0)", "measurements, -1)").columns(),
  ],
  [
    "new clustering keys",
    "experiment_raw_data",
    "metadata",
    /OPTIMIZE centrum_dev.centrum.experiment_raw_data FULL/,
    (it) => it.edit(GOLD, "[experiment_id, timestamp]", "[experiment_id, date]"),
  ],
  [
    "a streaming table's expression",
    "experiment_raw_data",
    "metadata",
    /new rows only; rows already written will not follow/,
    goldColumn("device_name", "\n    upper(device_name) AS device_name,", "device_name STRING"),
  ],
  [
    "a materialized view's query",
    "experiment_status",
    "recompute",
    /query changes/,
    (it) => it.edit(STATUS, "60 MINUTES", "90 MINUTES").columns(),
  ],
  [
    "a longer retention",
    "aws_kinesis_stream.ingest",
    "metadata",
    /retention_period from "168" to "200"/,
    (it) => it.edit(DEFAULTS, "\nstream:", "\nstream:\n  retention_hours: 200"),
  ],
])("%s changes %s alone, as %s", (_, object, impact, says, edit) => {
  const changes = Object.values(changesOf(edit)).filter(
    (it) => !it.object.startsWith("aws_cloudwatch"),
  );
  expect(changes.map((it) => [it.object, it.impact])).toEqual([[object, impact]]);
  expect(`${changes[0].because} ${changes[0].advice}`).toMatch(says);
});

test("shredding turned on is metadata, for new files and newer readers", () => {
  const base = stacksOf(
    edited((it) => it.edit(GOLD, "  delta.enableVariantShredding: true\n", "")),
  );
  expect(reviewOf(ProjectFolder.real(), "dev", base).changes).toMatchObject([
    {
      object: "experiment_raw_data",
      impact: "metadata",
      because: expect.stringMatching(/new files only.*17\.3/),
    },
  ]);
});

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

test("a view that reads a column that goes away is warned of, and one that does not is not", () => {
  const changes = changesOf(goldColumn("latitude", ""));
  expect(changes.enriched_experiment_raw_data).toMatchObject({
    warning: true,
    because: "The view reads the column latitude, which experiment_raw_data loses.",
  });
  expect(changes).not.toHaveProperty("experiment_table_metadata_view");
});

test("with a stale columns file, a stream's edit counts as the worse case and says so", () => {
  const changes = changesOf((it) =>
    it.edit(CDC, "IS NOT NULL", "<> ''").edit(VIEW, "measurements, 0)", "measurements, 1)"),
  );
  expect(changes.latest_device_data).toMatchObject({
    impact: "full-refresh",
    because: expect.stringMatching(/cannot be classified.*sql\/columns.json, is stale/),
  });
  expect(changes.experiment_device_data_view).toMatchObject({ impact: "metadata", warning: true });
});

describe("wider access", () => {
  const warningsOf = (edit: Edit) =>
    Object.values(changesOf(edit))
      .filter((it) => it.warning)
      .map(({ because }) => because);

  test("a new reader", () => {
    const warnings = warningsOf((it) =>
      it.edit("config/dev.yaml", "analysts: [", "analysts: [interns, "),
    );
    expect(warnings).toContainEqual(
      expect.stringContaining("allows SELECT, USE_SCHEMA on schema centrum_dev.centrum to interns"),
    );
  });

  test("a new IAM right", () => {
    const warnings = warningsOf((it) =>
      it.edit(DEFAULTS, "archive: {}", "archive: { producers: true }"),
    );
    expect(warnings).toEqual([
      expect.stringMatching(/allows .*s3:PutObject.* on arn:aws:s3:::centrum-dev-archive-/),
    ]);
  });

  test("but not a reader less", () => {
    expect(warningsOf((it) => it.edit("config/dev.yaml", /analysts: .*/, "analysts: []"))).toEqual(
      [],
    );
  });
});

test("every type of resource that the stacks use can be classified", () => {
  const envs = loadProject(shippedPath()).platforms.map(({ environment }) => environment.name);
  const types = envs.flatMap((env) =>
    realStacks(env).flatMap(({ resource = {} }) => Object.keys(resource)),
  );
  expect([...new Set(types)].filter((type) => natureOf(type) === undefined)).toEqual([]);
});
