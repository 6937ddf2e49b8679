import { z } from "zod";

const identifier = z
  .string()
  .regex(/^[a-z_][a-z0-9_]*$/, "expected lower-case letters, digits and underscores");
const catalogObjectName = z
  .string()
  .max(255)
  .regex(/^[a-z0-9_-]+$/, "expected lower-case letters, digits, underscores and hyphens");
const principal = z.string().min(1);
const positive = z.int().positive();
const keyed = <T extends z.ZodType>(value: T) => z.record(identifier, value).default({});

const classicCompute = z.strictObject({
  driver: z.string(),
  worker: z.string(),
  min_workers: positive.default(1),
  max_workers: positive.default(1),
});

const pipeline = z.strictObject({
  schema: identifier.describe("The key in `schemas` that its tables are published to."),
  layer: z
    .enum(["bronze", "silver", "gold"])
    .default("gold")
    .describe("The layer of its files that are in no bronze, silver or gold folder."),
  compute: z.union([z.literal("serverless"), classicCompute]),
  configuration: z.record(z.string(), z.string()).default({}).describe("Spark settings."),
  every_minutes: positive
    .optional()
    .describe("Under a continuous schedule, run this often instead of continuously."),
});

const stream = z.strictObject({
  name: z.string().optional(),
  shards: z.union([z.literal("on_demand"), positive]).default("on_demand"),
  retention_hours: z.int().min(24).max(8760).default(168),
});

const layerDays = z.strictObject({
  bronze_days: positive.optional(),
  silver_days: positive.optional(),
  gold_days: positive.optional(),
});

/** One environment's settings, after its file is laid over `defaults.yaml`. */
export const configSchema = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z0-9-]*$/)
    .describe("The platform's name, which starts the name of everything it creates."),
  sandbox: z.boolean().default(false).describe("Its endpoints are the sandbox's, on loopback."),
  disposable: z.boolean().default(false),
  aws: z.strictObject({
    account_id: z.string().regex(/^\d{12}$/, "expected twelve digits"),
    region: z.string().regex(/^[a-z]{2}(-[a-z]+)+-\d$/, "expected a region such as eu-central-1"),
  }),
  databricks: z.strictObject({ host: z.url() }),
  principals: z.strictObject({
    owners: principal.describe("The group that owns what Terraform creates."),
    run_as: principal.describe("The application id of the principal that runs pipelines."),
    backend: principal.optional().describe("The application id of the backend's principal."),
    analysts: z.array(principal).default([]),
    public_readers: z.array(principal).default([]),
  }),
  state: z.enum(["s3", "local"]).default("s3"),
  tags: z.record(z.string(), z.string()).default({}),
  catalog: z
    .strictObject({ name: catalogObjectName.optional(), existing: z.boolean().default(false) })
    .prefault({}),
  warehouse: z
    .strictObject({ existing_id: z.string().optional(), size: z.string().default("2X-Small") })
    .prefault({}),
  stream: stream.prefault({}).describe("Made only where a relation reads it."),
  buckets: keyed(z.strictObject({ name: z.string().optional() })),
  default_schema: identifier.describe("The key in `schemas` of views and of plain tables."),
  schemas: keyed(
    z.strictObject({
      name: catalogObjectName.optional(),
      description: z.string().default(""),
      audiences: z
        .boolean()
        .default(false)
        .describe("Each of its tables names an `audience` and is granted by itself."),
    }),
  ),
  volumes: keyed(
    z.strictObject({
      schema: identifier,
      name: catalogObjectName.optional(),
      bucket: identifier.optional().describe("Makes it an external volume in this bucket."),
    }),
  ),
  secret_scope: z.string().optional(),
  pipelines: keyed(pipeline),
  vars: keyed(z.union([z.string(), z.number(), z.boolean()])).describe("Values for `var()`."),
  identifying_columns: z
    .array(identifier)
    .default([])
    .describe("Columns that no `public` table may show, under any name."),
  schedule: z.enum(["manual", "daily", "every_6_hours", "continuous"]).default("daily"),
  retention: z.union([z.enum(["off", "preset"]), layerDays]).default("off"),
  alerts: z
    .strictObject({
      emails: z.array(z.email()).default([]),
      destination_ids: z.array(z.uuid()).default([]),
    })
    .prefault({}),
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
