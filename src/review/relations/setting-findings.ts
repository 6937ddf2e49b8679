import { listed } from "../../base/sentences";
import { itemsOf, type RecordedSettings } from "../../derive/records/record";
import { descriptionIn } from "../../graph/column-descriptions";
import { isStreaming } from "../../graph/model";
import { type KeysWith, type Setting, SETTINGS } from "../../graph/settings";
import { sourceTypeOf } from "../../graph/sources";
import { treeOf } from "../../lineage/sql/tree";
import { changedKeys } from "../../terraform/resource-change";
import { dataLoss, type Finding, forNewRows, metadata, rebuild, refresh, warning } from "../change";
import { quoted } from "../quoting";
import { changedFields } from "./meanings";
import { propertyFindings } from "./property-findings";

type Rule = (before: RecordedSettings, after: RecordedSettings) => Finding | Finding[];

const DROP_FIRST =
  "The old table cannot be taken over. Copy what must be kept, allow it, and drop the old table before you apply.";

const FATES = {
  drop: "a row is dropped",
  quarantine: "a row is quarantined",
  fail: "the flow stops at a row",
};

function edit(what: string, before: unknown, after: unknown): string {
  const show = (value: unknown): string =>
    value === undefined
      ? "none"
      : `(${typeof value === "object" ? JSON.stringify(value) : String(value)})`;
  return `${what} from ${show(before)} to ${show(after)}`;
}

/** These values follow from other settings or from the SQL, whose own findings report the change. */
const derived: Rule = () => [];

/** A header key whose entry in `SETTINGS` has a `change` needs no rule here. */
const RULES: Record<Exclude<keyof RecordedSettings, KeysWith<{ change: object }>>, Rule> = {
  table: (before, after) =>
    after.kind === "view" && before.kind === "view"
      ? warning(`It moves from ${before.table} to ${after.table}.`, "Tell its readers.")
      : dataLoss(
          `It moves from ${before.table} to ${after.table}, where it starts empty.`,
          "Keep the name, or copy the rows and allow it.",
        ),
  kind: (before, after) =>
    dataLoss(`Its kind changes from ${before.kind} to ${after.kind}.`, DROP_FIRST),
  pipeline(before, after) {
    if (!before.pipeline || !after.pipeline) return [];
    const move = `It moves from the pipeline ${before.pipeline} to ${after.pipeline}`;
    if (isStreaming(before) || isStreaming(after))
      return dataLoss(`${move}, with no checkpoint.`, DROP_FIRST);
    const advice = "Deploy as usual; the deploy hands the view over and computes it again.";
    return { impact: "recompute", because: `${move}.`, advice };
  },
  description: (_, after) => metadata(`Its description becomes ${quoted(after.description)}.`),
  column_descriptions: ({ column_descriptions: was }, { column_descriptions: is }) => {
    const names = new Set(changedKeys(was, is).map((name) => name.toLowerCase()));
    const edits = [...names]
      .filter((name) => descriptionIn(was, name) !== descriptionIn(is, name))
      .map((name) => `${name} to ${quoted(descriptionIn(is, name))}`);
    return edits.length > 0 ? metadata(`It sets the description of ${listed(edits)}.`) : [];
  },
  audience: (before, after) =>
    after.audience === "backend"
      ? metadata("Its audience becomes backend.")
      : warning(
          `Wider access: ${edit("its audience changes", before.audience, after.audience)}.`,
          "Check that this access is intended.",
        ),
  anonymous: (before, after) =>
    warning(
      `${edit("Its list of anonymous columns changes", before.anonymous, after.anonymous)}.`,
      "Check that these values identify nothing.",
    ),
  cluster_by: (before, after) =>
    metadata(
      `${edit("Its clustering keys change", before.cluster_by, after.cluster_by)}, for new files only.`,
      after.cluster_by &&
        `Run OPTIMIZE ${after.table} FULL, or the recluster job, to rewrite the old files.`,
    ),
  properties: propertyFindings,
  expect: expectationFindings,
  retention_days: ({ retention_days: was = Infinity }, { retention_days: is = Infinity }) => {
    const days = (limit: number): string => (limit === Infinity ? "for ever" : `${limit} days`);
    const because = `Its retention changes from ${days(was)} to ${days(is)}`;
    const advice = "Keep the retention, or allow it if no row that old is needed.";
    return is < was
      ? dataLoss(`${because}, so older rows are deleted.`, advice)
      : metadata(`${because}.`);
  },
  ingested_at: (before, after) => {
    const because = `${edit("The column that retention and freshness use changes", before.ingested_at, after.ingested_at)}.`;
    return before.retention_days && after.retention_days
      ? dataLoss(because, "Check which rows are older by the new column, then allow it.")
      : metadata(because);
  },
  source({ source: was }, { source: is }) {
    if (!was || !is) return [];
    const [from, to] = [was, is].map((it) => sourceTypeOf(it).describe(it));
    if (from !== to) return refresh(`Its source changes from ${from} to ${to}.`);
    const options = listed(changedKeys(was.csv, is.csv).map((key) => `csv.${key}`));
    const fields = listed(changedFields(was.columns, is.columns));
    if (options) {
      return warning(
        `From now on, its source reads new files with another ${options}${fields && `, and these fields differently: ${fields}`}.`,
        "Check that every file that arrives from now on is written that way.",
      );
    }
    if (!fields) return [];
    const because = `From now on, its source reads these fields of new files differently: ${fields}.`;
    return warning(
      because,
      "Check that the new types hold every value, and that no field is lost.",
    );
  },
  distinct_within: ({ distinct_within: was }, after) => {
    const is = after.distinct_within;
    if (!was || !is || was.column.toLowerCase() !== is.column.toLowerCase()) {
      return rebuild(after, `${edit("Its dedup watermark changes", was?.column, is?.column)}.`);
    }
    const because = edit("The days of its dedup window change", was.days, is.days);
    if (is.days < was.days)
      return warning(
        `${because}, so a later resend is stored twice.`,
        "Check how late devices resend.",
      );
    return is.days > was.days ? metadata(`${because}.`) : [];
  },
  replicate: ({ replicate: was }, after) =>
    changedKeys(was, after.replicate).map((key) => {
      const [old, next] = [was, after.replicate].map((it) => it?.[key as keyof typeof it]);
      const because = `${edit(`Its replicate.${key} changes`, old, next)}.`;
      return key === "every_hours" ? metadata(because) : rebuild(after, because);
    }),
  format: derived,
  functions: derived,
  vars: derived,
  case_sensitive: derived,
  endpoints: derived,
  hash: derived,
  columns: derived,
  stale_columns: derived,
  reads: derived,
  flows: derived,
  calls: (before, after) =>
    metadata(
      `${edit("Its functions that call an outside service change", before.calls, after.calls)}.`,
    ),
  history_gap: derived,
};

/** These keys name columns. Their letter case matters only in PostgreSQL or a case-sensitive pipeline. */
const COLUMN_KEYS = [
  "keys",
  "sequence_by",
  "distinct_by",
  "partition_by",
  "cluster_by",
  "omit",
  "ingested_at",
  "anonymous",
];

function isRespelt(
  key: keyof RecordedSettings,
  before: RecordedSettings,
  after: RecordedSettings,
): boolean {
  const keepsCase = after.case_sensitive || (key === "keys" && after.kind === "replica");
  const meaningOf = (settings: RecordedSettings): string => {
    const names = itemsOf(keepsCase ? String(settings[key]) : String(settings[key]).toLowerCase());
    return String(key === "omit" || key === "anonymous" ? names.sort() : names);
  };
  return COLUMN_KEYS.includes(key) && !!before[key] && meaningOf(before) === meaningOf(after);
}

export function settingFindings(before: RecordedSettings, after: RecordedSettings): Finding[] {
  return (changedKeys(before, after) as (keyof RecordedSettings)[]).flatMap((key) => {
    if (isRespelt(key, before, after)) return [];
    const rule = (RULES as Partial<Record<string, Rule>>)[key];
    if (rule) return rule(before, after);
    const { impact, of } = (SETTINGS as Partial<Record<string, Setting>>)[key]?.change ?? {};
    const because = `${edit(`Its ${of ?? `setting ${key}`} changes`, before[key], after[key])}.`;
    if (impact === "metadata") return metadata(because);
    if (impact === "warning") return warning(because, "Check that this is intended.");
    // Another version of Centrum may have recorded a key that this one does not know.
    return rebuild(
      after,
      impact ? because : `${because} That cannot be classified, so it counts as the worse case.`,
    );
  });
}

function expectationFindings(
  { expect: was = {} }: RecordedSettings,
  after: RecordedSettings,
): Finding[] {
  const { expect: is = {}, case_sensitive } = after;
  const meaningOf = (rule?: { that: string; otherwise: string }) =>
    JSON.stringify(rule && [rule.otherwise, treeOf(rule.that, case_sensitive)]);
  const findings = changedKeys(was, is).flatMap((name) => {
    const [old, next] = [was[name], is[name]];
    if (meaningOf(old) === meaningOf(next)) return [];
    const because = `Its expectation ${name} is ${!old ? "new" : !next ? "removed" : "edited"}.`;
    const advice = "Check which rows this affects.";
    if (next && next.otherwise !== "warn") {
      return warning(
        `${because} From now on, ${FATES[next.otherwise]} unless ${quoted(next.that)} holds.`,
        advice,
      );
    }
    return old && old.otherwise !== "warn"
      ? warning(`${because} Rows that it kept out now get in.`, advice)
      : metadata(because);
  });
  return isStreaming(after) ? findings.map(forNewRows) : findings;
}
