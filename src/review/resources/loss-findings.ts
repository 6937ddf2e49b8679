import { listed } from "../../base/sentences";
import { identityHash, natureOf, type Values } from "../../derive/resource-types";
import { ABSENT } from "../../graph/allowances";
import {
  blocksOf,
  changedKeys,
  type ResourceChange,
  UNKNOWN,
} from "../../terraform/resource-change";
import { type Bindings, dataLoss, type Finding } from "../change";
import { fromTo } from "../quoting";
import { boundHash, formerHash, type Place } from "../guard";

/** Changing one of these can destroy a resource of any type. Only a real plan resolves them. */
const META_ARGUMENTS = ["provider", "count", "for_each"];

/** Returns the changed arguments, without those that are only spelt differently. */
export function editedKeys({ before, after }: ResourceChange): string[] {
  if (!before || !after) return [];
  const host = (values: Values) => String(values["host"]).replace(/\/+$/, "").toLowerCase();
  return changedKeys(before, after).filter((key) => {
    if (key === "host") return host(before) !== host(after);
    // The provider ignores this argument's removal from an existing table.
    return after[key] !== UNKNOWN && (key !== "data_source_format" || !!after[key]);
  });
}

/** Returns the changed arguments that lose, or may lose, the resource's data. */
function fatalKeys(change: ResourceChange): string[] {
  const nature = change.nature ?? natureOf(change.type, change.before);
  if (nature === "stateless") return [];
  const known = [...META_ARGUMENTS, ...(nature?.names ?? []), ...(nature?.fixed ?? [])];
  const edited = editedKeys(change).filter((key) => known.includes(key));
  return [...new Set([...edited, ...(change.forcedBy ?? [])])].sort();
}

export function lossFindings(change: ResourceChange, all: readonly ResourceChange[]): Finding[] {
  const { type, action, before, after } = change;
  const nature = change.nature ?? natureOf(type, before);
  const fatal = fatalKeys(change);
  const shorter = shorterRetention(change);
  if (shorter)
    return [dataLoss(shorter, "Keep the retention, or allow it if nothing that old is needed.")];
  if (nature === "stateless" || !(action === "delete" || action === "replace" || fatal.length > 0))
    return [];

  if (type === "databricks_catalog" && fatal.includes("name")) {
    const because = `Its name changes ${fromTo(before?.["name"], after?.["name"])}. The provider never sends a new name, yet it would replace every schema and lose every table.`;
    const advice =
      "Set catalog.name to the old name, or make a new environment. No allowance permits this.";
    return [{ ...dataLoss(because, advice), forbidden: true }];
  }

  const edits = fatal.map((key) => `${key} changes ${fromTo(before?.[key], after?.[key])}`);
  const successor = successorOf(change, all);
  let event = action === "delete" ? "It is destroyed" : "It is replaced";
  if (successor) event = `Its address changes to ${successor}, so it is destroyed and made again`;
  else if (edits.length > 0) event = `Its ${listed(edits)}`;
  const outcome = nature
    ? `, which loses ${nature.holds}.`
    : `. Whether this costs a ${type} its data cannot be classified, so it counts as data loss.`;
  const advice = successor
    ? "Keep the old address, or carry it over with a moved block (moveFromId)."
    : "Undo this, or copy the data elsewhere and allow it.";
  return [dataLoss(event + outcome, advice)];
}

/** Finds a new resource with the same type and names, which is the same object at another address. */
export function successorOf(
  { type, action, before, nature }: ResourceChange,
  all: readonly ResourceChange[],
): string | undefined {
  if (action !== "delete") return undefined;
  const fixed = typeof nature === "object" ? (nature.fixed ?? []) : [];
  const isSame = (other: ResourceChange): boolean =>
    other.type === type &&
    other.action === "create" &&
    !changedKeys(before, other.after).some((key) => fixed.includes(key)) &&
    identityHash(type, other.after, "") === identityHash(type, before, "");
  return all.find(isSame)?.address;
}

/** Returns how long a resource keeps each kind of data. */
function retentionOf(type: string, values: Values | undefined): Record<string, number> {
  if (type === "aws_kinesis_stream" && values) {
    return { "hours for records": Number(values["retention_period"] ?? 24) };
  }
  if (type !== "aws_s3_bucket_lifecycle_configuration") return {};
  const rules = blocksOf(values?.["rule"]).filter(({ status }) => status === "Enabled");
  const soonest = (block: string, key: string): number =>
    Math.min(
      ...rules.flatMap((rule) => blocksOf(rule[block]).map((it) => Number(it[key]) || Infinity)),
    );
  return {
    "days for files": soonest("expiration", "days"),
    // A bucket gets its first rules when it is created, so it has no old versions to lose.
    ...(values && {
      "days for old versions": soonest("noncurrent_version_expiration", "noncurrent_days"),
    }),
  };
}

function shorterRetention({ type, before, after }: ResourceChange): string | undefined {
  const was = retentionOf(type, before);
  for (const [unit, is] of Object.entries(retentionOf(type, after))) {
    const old = was[unit] ?? -Infinity;
    if (is >= old) continue;
    return `Its retention falls from ${old === Infinity ? "no limit" : old} to ${is} ${unit}; what is older is deleted.`;
  }
  return undefined;
}

/** An allowance covers the resource's names, and both values of each argument that costs data. */
export function resourceBindings(change: ResourceChange, place: Place, binds: unknown): Bindings {
  const { address: object, type, action, before, after } = change;
  const fatal = fatalKeys(change);
  const isKept = action !== "replace" && action !== "delete" && fatal.length === 0;
  const retention = (values: Values | undefined) =>
    shorterRetention(change) ? [retentionOf(type, values)] : [];
  const identity = (values: Values | undefined) => identityHash(type, values, place.env);

  const edits = [
    fatal.map((key) => [key, before?.[key] || null, after?.[key] || null]),
    retention(before),
    retention(after),
    binds,
  ];
  // Each environment has a place of its own, so an allowance to move one must not fit another.
  const exact =
    type === "provider" || type === "backend" ? [place.env, edits] : place.neutral(edits);

  const nature = natureOf(type, before);
  const others = fatal.filter((key) => typeof nature !== "object" || !nature.names.includes(key));
  const former = (values: Values | undefined): string =>
    formerHash(
      identity(values),
      [...others.map((key) => [key, values?.[key]]), ...retention(values)],
      place.env,
      isKept,
    );
  return {
    exact: {
      object,
      before: identity(before),
      after: after ? boundHash(identity(after), exact, isKept) : ABSENT,
    },
    former: () => ({ object, before: former(before), after: former(after) }),
  };
}
