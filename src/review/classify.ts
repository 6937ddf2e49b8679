import { hashOf } from "../base/hash";
import { ADDRESSES, resourceName } from "../derive/addresses";
import type { EnvironmentRecord } from "../derive/records/environment";
import { itemsOf } from "../derive/records/record";
import { declarationFileOf } from "../derive/uploads";
import { ABSENT, type Allowance } from "../graph/allowances";
import { type Drift, type ResourceChange } from "../terraform/resource-change";
import { type Change, type Finding, isGuarded, rankOf, refresh } from "./change";
import { editsBetween } from "./edits";
import { placeOf, tablesWithSameKeys, withAllowances } from "./guard";
import { type Records, recordsOf, streamedBy, uploadsOf } from "./records";
import { classifyRelations } from "./relations";
import { hasStaleColumns } from "./relations/column-findings";
import { declarationFindings } from "./relations/declaration-findings";
import { Meanings } from "./relations/meanings";
import { plainTableFindings } from "./relations/plain-table-findings";
import { type Effect, Reach } from "./relations/reach";
import { classifyResources } from "./resources";
import { mayChangeRows } from "./resources/edit-findings";

export interface EnvironmentReview {
  readonly env: string;
  readonly basis: "checkouts" | "plan";
  readonly status: "new" | "kept" | "removed";
  /** The worst changes come first. Among equals, each table comes before the tables that it feeds. */
  readonly changes: readonly Change[];
  readonly drift: readonly Drift[];
  /** This lists each relation whose columns or rows may change. */
  readonly effects?: readonly Effect[];
  /** This is true if the new columns file is stale, which makes the review assume the worst. */
  readonly hasStaleColumns?: boolean;
  /** The picture needs to know what each relation reads. */
  readonly reads: Readonly<Record<string, { readonly streamed: string[]; readonly all: string[] }>>;
}

export interface ClassifyOptions {
  readonly basis: EnvironmentReview["basis"];
  readonly drift?: readonly Drift[];
  /** These removed relations have never held a row, which only a real plan can look up. */
  readonly neverHeldRows?: ReadonlySet<string>;
  /** These changes stand for the parts of a broken base that could not be compared. */
  readonly uncompared?: readonly Change[];
}

/** Classifies the changes between two checkouts, or those in a real plan. */
export function classify(
  env: string,
  resources: readonly ResourceChange[],
  allowances: readonly Allowance[],
  { basis, drift = [], neverHeldRows, uncompared = [] }: ClassifyOptions,
): EnvironmentReview {
  const { before, after } = recordsOf(resources);
  const byAddress = new Map(resources.map((change) => [change.address, change]));
  const record = byAddress.get(ADDRESSES.environmentRecord);
  const place = placeOf(
    env,
    (record?.before ?? record?.after)?.["input"] as EnvironmentRecord | undefined,
  );
  const [oldFiles, newFiles] = [uploadsOf(resources, "before"), uploadsOf(resources, "after")];
  const lostStreams = resources
    .filter(
      ({ type, action }) =>
        type === "aws_kinesis_stream" && (action === "delete" || action === "replace"),
    )
    .map((change) => change.before?.["name"]);

  const findingsFor = (name: string): Finding[] => {
    const [was, is] = [before.get(name), after.get(name)];
    if (!was || !is) return [];
    const { source, pipeline } = was.settings;
    if (!pipeline)
      return plainTableFindings(was.settings, is.settings, byAddress.get(ADDRESSES.sqlTable(name)));
    // A stream that is created again under the same name no longer matches its readers' checkpoints.
    if (source?.type === "kinesis" && lostStreams.includes(source.stream)) {
      return [refresh("Its Kinesis stream is destroyed, which invalidates its checkpoint.")];
    }
    const [old, next] = [oldFiles, newFiles].map((files) =>
      files.get(declarationFileOf(pipeline, name)),
    );
    return old && next && old !== next
      ? declarationFindings(JSON.parse(old), JSON.parse(next), is, after)
      : [];
  };
  const sparkEdits = sparkEditsOf(resources);
  const meanings = new Meanings({ before, after });
  const reach = new Reach({ before, after }, meanings);
  const options = { place, findingsFor, sparkEdits, neverHeldRows };
  const unvouched = classifyRelations(env, before, after, { ...options, meanings });
  const sameKeys = tablesWithSameKeys(unvouched, allowances);
  const relations = (
    sameKeys.size > 0 ? classifyRelations(env, before, after, { ...options, sameKeys }) : unvouched
  ).map((change) => ({ ...change, ...reach.reportOn(change.object) }));
  const gone = [
    ...relations.filter(isGuarded).map(({ object }) => object),
    ...(neverHeldRows ?? []),
  ];
  const lost = new Set(gone.flatMap((name) => before.get(name)?.settings.table ?? []));
  // Every stack has the same providers, so their changes would be listed once for each stack.
  const others = new Map(
    classifyResources(place, { resources, before, after, lost }).map((it) => [
      JSON.stringify(it),
      it,
    ]),
  ).values();

  const exists = (side: "before" | "after"): boolean => resources.some((change) => change[side]);
  const status = !exists("after") ? "removed" : exists("before") ? "kept" : "new";

  let changes = [...uncompared, ...relations, ...others].sort((a, b) => rankOf(b) - rankOf(a));
  if (status === "removed") changes = changes.map(asRemovalOfEnvironment);
  return {
    env,
    basis,
    status,
    changes: withAllowances(changes, allowances),
    drift,
    effects: reach.effects(),
    hasStaleColumns: hasStaleColumns(...after.values()),
    reads: readsOf(new Map([...before, ...after])),
  };
}

export function readsOf(records: Records): EnvironmentReview["reads"] {
  const entries = [...records].map(([name, { settings }]) => [
    name,
    { streamed: streamedBy(settings), all: itemsOf(settings.reads) },
  ]);
  return Object.fromEntries(entries) as EnvironmentReview["reads"];
}

function sparkEditsOf(resources: readonly ResourceChange[]): Map<string, unknown> {
  const entries = resources.flatMap(({ type, address, before, after }) => {
    if (type !== "databricks_pipeline" || !before || !after) return [];
    const edits = editsBetween(
      before["configuration"],
      after["configuration"],
      "configuration",
    ).filter(mayChangeRows);
    return edits.length > 0 ? [[resourceName(address), edits] as const] : [];
  });
  return new Map(entries);
}

/**
 * One allowance covers the removal, because one for each table would let prod drop that table too.
 */
function asRemovalOfEnvironment(change: Change): Change {
  if (!isGuarded(change)) return change;
  return {
    ...change,
    because: "The environment is removed, so nothing manages or protects it any more.",
    advice: "Destroy the environment first, or keep its file; then allow it.",
    former: undefined,
    allowance: { object: `environment.${change.env}`, before: hashOf(change.env), after: ABSENT },
  };
}
