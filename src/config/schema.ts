import { z } from "zod";

const identifier = z
  .string()
  .regex(/^[a-z_][a-z0-9_]*$/, "expected lower-case letters, digits and underscores");
const catalogObjectName = z
  .string()
  .max(255)
  .regex(/^[a-z0-9_-]+$/, "expected lower-case letters, digits, underscores and hyphens");
const plainName = z
  .string()
  .max(128)
  .regex(/^[\w.-]+$/, "expected letters, digits, underscores, dots and hyphens");
const bucketName = z
  .string()
  .regex(/^[a-z0-9][a-z0-9.-]{1,61}[a-z0-9]$/, "expected a bucket's name, without s3://");
const folder = z
  .string()
  .regex(/^[\w=-]+(\/[\w=-]+)*$/, "expected a folder such as a/b, with no slash at either end");
const principal = z.string().regex(/^\S(.*\S)?$/, "expected a name with no space at either end");
const positive = z.int().positive();
const keyed = <T extends z.ZodType>(value: T) => z.record(identifier, value).default({});

const classicCompute = z
  .strictObject({
    driver: plainName.describe("The driver's instance type."),
    worker: plainName.describe("The workers' instance type."),
    min_workers: positive.default(1).describe("The fewest workers."),
    max_workers: positive.default(1).describe("The most workers that it scales to."),
  })
  .refine((compute) => compute.min_workers <= compute.max_workers, {
    path: ["max_workers"],
    message: "expected at least min_workers",
  });

const pipeline = z.strictObject({
  schema: identifier.describe("The key in `schemas` that its tables are published to."),
  layer: z
    .enum(["bronze", "silver", "gold"])
    .default("gold")
    .describe("The layer of its files that are in no bronze, silver or gold folder."),
  compute: z
    .union([z.literal("serverless"), classicCompute])
    .describe("`serverless`, or the instance types of a cluster of its own."),
  configuration: z.record(z.string(), z.string()).default({}).describe("Spark settings."),
  every_minutes: z
    .literal([1, 2, 3, 4, 5, 6, 10, 12, 15, 20, 30, 60])
    .optional()
    .describe("Under a continuous schedule, run this often instead of continuously."),
  freshness_of: identifier
    .optional()
    .describe("The table whose newest row its freshness alert watches. Default: all its streams."),
});

const bucketFolder = {
  bucket: identifier.describe("A key in `buckets`."),
  folder: folder.describe("The folder in that bucket."),
};

const stream = z.strictObject({
  name: plainName.optional().describe("Default: `<name>-<env>-ingest`."),
  shards: z
    .union([z.literal("on_demand"), positive])
    .default("on_demand")
    .describe("`on_demand`, or a number of provisioned shards."),
  retention_hours: z.int().min(24).max(8760).default(168).describe("How long it keeps a record."),
  archive: z
    .strictObject({
      enabled: z.boolean().default(false).describe("Whether to make the Firehose."),
      ...bucketFolder,
    })
    .optional()
    .describe("A Firehose copy of every record."),
});

const iot = z.strictObject({
  enabled: z.boolean().default(false).describe("Whether to make the rules."),
  topic: z
    .string()
    .regex(/^[\w$+#/-]+$/, "expected an MQTT topic filter such as data/+/readings/#")
    .describe("The MQTT topic filter whose messages go to the stream."),
  presence: z
    .strictObject(bucketFolder)
    .optional()
    .describe("Where connect and disconnect events are written."),
});

const layerDays = z.strictObject({
  bronze_days: positive.optional().describe("Days that bronze keeps a row. Default: for ever."),
  silver_days: positive.optional().describe("Days that silver keeps a row. Default: for ever."),
  gold_days: positive.optional().describe("Days that gold keeps a row. Default: for ever."),
});

const schema = z.strictObject({
  name: catalogObjectName.optional().describe("Default: its key."),
  description: z.string().default("").describe("Its comment in the catalog."),
  audiences: z
    .boolean()
    .default(false)
    .describe("Each of its tables names an `audience` and is granted by itself."),
});

const volume = z.strictObject({
  schema: identifier.describe("The key in `schemas` that it belongs to."),
  name: catalogObjectName.optional().describe("Default: its key, with hyphens for underscores."),
  bucket: identifier.optional().describe("Makes it an external volume in this key of `buckets`."),
  folder: folder.optional().describe("An external volume's folder. Default: `volumes/<key>`."),
});

const database = z.strictObject({
  url_secret: plainName.optional().describe("Holds its JDBC URL. Default: `<key>_jdbc_url`."),
  user_secret: plainName.optional().describe("Holds its user's name. Default: `<key>_user`."),
  password_secret: plainName.optional().describe("Holds the password. Default: `<key>_password`."),
  overlap_minutes: z
    .int()
    .nonnegative()
    .default(60)
    .describe("How far behind the watermark each run looks, for rows that committed late."),
});

const principals = z.strictObject({
  owners: principal.describe("The group that owns what Terraform creates."),
  run_as: principal.describe("The application id of the principal that runs pipelines."),
  backend: principal.optional().describe("The application id of the backend's principal."),
  analysts: z.array(principal).default([]).describe("Groups that read all but `backend` tables."),
  public_readers: z.array(principal).default([]).describe("Groups that read `public` tables."),
});

const alerts = z.strictObject({
  emails: z.array(z.email()).default([]).describe("Addresses that hear of failures and alerts."),
  destination_ids: z
    .array(z.guid("expected the id of a notification destination, never a webhook's URL"))
    .default([])
    .describe("Ids of notification destinations that exist in the workspace."),
  failure_percent: z
    .number()
    .min(0)
    .max(100)
    .default(5)
    .describe("The share of rows that may fail one expectation before an alert fires."),
  freshness_minutes: positive
    .optional()
    .describe("How old the newest row may be. Default: two runs, or an hour if continuous."),
});

/** One environment's settings, after its file is laid over `defaults.yaml`. */
export const configSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/, "expected lower-case letters, digits and hyphens")
    .describe("The platform's name, which starts the name of everything it creates."),
  sandbox: z.boolean().default(false).describe("Its endpoints are the sandbox's, on loopback."),
  disposable: z
    .boolean()
    .default(false)
    .describe("It can be destroyed, data and all. Only its first deploy can set this."),
  aws: z
    .strictObject({
      account_id: z
        .string()
        .regex(/^\d{12}$/, "expected twelve digits")
        .describe("The only account that the provider accepts."),
      region: z
        .string()
        .regex(/^[a-z]{2}(-[a-z]+)+-\d$/, "expected a region such as eu-central-1")
        .describe("The region of the stream and the buckets."),
    })
    .describe("The AWS account."),
  databricks: z
    .strictObject({
      host: z
        .string()
        .regex(/^https?:\/\/[\w.-]+(:\d+)?\/?$/, "expected https://<workspace>, with no path")
        .describe("The only workspace that the provider talks to."),
    })
    .describe("The Databricks workspace, which must have Unity Catalog."),
  principals: principals.describe("Groups and service principals, which must exist."),
  state: z.enum(["s3", "local"]).default("s3").describe("Where Terraform keeps its state."),
  state_bucket: bucketName.optional().describe("Default: `<name>-<env>-state-<account>`."),
  github_repository: z
    .string()
    .regex(/^[\w.-]+\/[\w.-]+$/, "expected owner/repository")
    .optional()
    .describe("The repository whose workflows may assume the plan and deploy roles."),
  tags: z.record(z.string(), z.string()).default({}).describe("Added to all that takes tags."),
  catalog: z
    .strictObject({
      name: catalogObjectName.optional().describe("Default: `<name>_<env>`."),
      existing: z.boolean().default(false).describe("Use a catalog that others manage."),
      bucket: identifier
        .optional()
        .describe("The key in `buckets` that stores its tables. Default: the metastore's storage."),
    })
    .prefault({})
    .describe("The Unity Catalog catalog."),
  warehouse: z
    .strictObject({
      existing_id: plainName.optional().describe("Use this serverless warehouse, and make none."),
      size: z
        .enum(["2X-Small", "X-Small", "Small", "Medium", "Large", "X-Large", "2X-Large"])
        .default("2X-Small")
        .describe("The size of the one that is made."),
    })
    .prefault({})
    .describe("The SQL warehouse for views, alerts and maintenance."),
  stream: stream.prefault({}).describe("The Kinesis stream, made only where a relation reads it."),
  iot: iot.optional().describe("AWS IoT rules that feed the stream."),
  buckets: keyed(
    z.strictObject({
      name: bucketName.optional().describe("Default: `<name>-<env>-<key>-<account>`."),
      producers: z.boolean().default(false).describe("The producers' policy may put objects."),
    }),
  ).describe("Private, encrypted, versioned buckets."),
  default_schema: identifier.describe("The key in `schemas` of views and of plain tables."),
  schemas: keyed(schema).describe("The catalog's schemas."),
  volumes: keyed(volume).describe("Volumes, which the backend may read and write."),
  secret_scope: plainName.optional().describe("Default: `<name>-<env>-backend`."),
  secret_keys: z
    .array(plainName)
    .default([])
    .describe("The secrets that the scope must hold. Their values never pass through Terraform."),
  pipelines: keyed(pipeline).describe("One for each folder of `sql/` that holds pipeline tables."),
  serving_endpoints: keyed(
    z.strictObject({ name: plainName.describe("The name of an endpoint that exists.") }),
  ).describe("Model serving endpoints, for `endpoint()`."),
  databases: keyed(database).describe("PostgreSQL sources. Their logins are in the secret scope."),
  watermark_table: z
    .strictObject({
      schema: identifier.optional().describe("A key in `schemas`. Default: `default_schema`."),
      name: identifier.default("sync_watermarks").describe("Its name."),
    })
    .prefault({})
    .describe("The table that records how far each replica has been copied."),
  vars: keyed(z.union([z.string(), z.number(), z.boolean()])).describe("Values for `var()`."),
  identifying_columns: z
    .array(identifier)
    .default([])
    .describe("Columns that no `public` table may show, under any name."),
  schedule: z
    .enum(["manual", "daily", "every_6_hours", "continuous"])
    .default("daily")
    .describe("When the pipelines run. `daily` is at 02:00 UTC."),
  jobs: z
    .strictObject({
      retries: z.int().nonnegative().default(2).describe("Retries of a failed task."),
      timeout_minutes: positive.default(30).describe("The limit for one scheduled task."),
      deploy_timeout_minutes: positive
        .default(180)
        .describe("How long a deploy or refresh waits for the pipelines."),
    })
    .prefault({})
    .describe("Retries and time limits."),
  retention: z
    .union([z.enum(["off", "preset"]), layerDays])
    .default("off")
    .describe("`off`, `preset` (90, 365 and 730 days) or days for each layer."),
  alerts: alerts.prefault({}).describe("Who is told of trouble, and at what limits."),
});

export type Config = z.output<typeof configSchema>;
export type PipelineConfig = z.output<typeof pipeline>;

export interface Environment {
  /** The config file's name, such as `pr-123`. */
  readonly name: string;
  /** Relative to the project's root. */
  readonly file: string;
  readonly config: Config;
}
