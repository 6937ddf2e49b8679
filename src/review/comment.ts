import { code, escaped, fenced, folded, table } from "../base/markdown-text";
import { counted } from "../base/sentences";
import type { RowDiff } from "../derive/diff/format";
import { withoutEnvironment } from "../derive/environment-text";
import { ALLOWANCES_FILE } from "../graph/allowances";
import { COLUMNS_FILE } from "../graph/names";
import { type Change, IMPACTS, isBlocked, isGuarded, rankOf } from "./change";
import type { EnvironmentReview } from "./classify";
import { type CostChange, costSection } from "./cost-section";
import { dataSection, type FileEdit } from "./data-section";
import { missingAllowances } from "./guard";
import { pictureOf } from "./picture";
import { MARKDOWN } from "./report-style";
import { NOT_COMPARED, rowsSection } from "./rows-section";

/**
 * GitHub accepts 65,536 characters. The rest is reserved for the marker that identifies the
 * comment.
 */
const COMMENT_LIMIT = 65_000;

/** One edit can change the rows of many tables, so these get more room than changes do. */
const TABLES_PER_CHANGE = 20;

const STALE_COLUMNS = `**Run \`centrum columns\` and review again before you allow anything.** \`${COLUMNS_FILE}\` is stale, so this review assumes the worst of each edited query.`;

const ICONS = { metadata: "🔵", recompute: "🟡", "full-refresh": "🟠", "data-loss": "🔴" };

/** A review of two checkouts knows these things, and a plan alone does not. */
export interface Extras {
  readonly edits?: readonly FileEdit[];
  readonly cost?: readonly CostChange[];
  /** This is what `centrum diff` found. It is null if that command printed nothing. */
  readonly rows?: RowDiff | null;
}

/** Several environments can have the same change. */
interface Merged {
  readonly change: Change;
  readonly envs: readonly string[];
}

/**
 * Returns the review as Markdown. If it is too long, the mildest changes are dropped first. A
 * `failure` says why the review is incomplete, and replaces any verdict but a block.
 */
export function commentOf(
  reviews: readonly EnvironmentReview[],
  failure?: string,
  extras: Extras = {},
): string {
  const merged = merge(reviews.flatMap(({ changes }) => changes));
  const drifts = Math.max(0, ...reviews.map(({ drift }) => drift.length));
  for (let most = Math.max(merged.length, drifts, 1); ; most = Math.floor(most * 0.8)) {
    const comment = render(reviews, merged, most, failure, extras);
    if (Buffer.byteLength(comment) <= COMMENT_LIMIT || most === 0) return comment;
  }
}

function merge(changes: readonly Change[]): Merged[] {
  const groups = new Map<string, [Change, ...Change[]]>();
  for (const change of changes) {
    const { object, impact, because, advice, allowance } = neutral(change);
    const key = JSON.stringify([object, impact, because, advice, allowance?.reason]);
    const group = groups.get(key);
    if (group) group.push(change);
    else groups.set(key, [change]);
  }
  const urgency = ({ change }: Merged): number =>
    rankOf(change) + (change.routine ? 0 : IMPACTS.length);
  return [...groups.values()]
    .map((group) => {
      const [first] = group;
      const isAlike = group.every(
        (it) => it.because === first.because && it.advice === first.advice,
      );
      return {
        change: isAlike ? first : neutral(first),
        envs: [...new Set(group.map(({ env }) => env))],
      };
    })
    .sort((a, b) => urgency(b) - urgency(a));
}

function neutral(change: Change): Change {
  const { env, because, advice } = change;
  return {
    ...change,
    because: withoutEnvironment(because, env),
    advice: withoutEnvironment(advice, env),
  };
}

function render(
  reviews: readonly EnvironmentReview[],
  merged: readonly Merged[],
  most: number,
  failure: string | undefined,
  { edits = [], cost = [], rows }: Extras,
): string {
  const changes = reviews.flatMap((review) => review.changes);
  const shown = merged.slice(0, most);
  const titleOf = ({ envs }: Merged): string => envs.join(", ");
  const picture = most > 0 && pictureOf(reviews);
  const allowances = missingAllowances(changes);
  const drift = reviews.flatMap(({ env, drift }) =>
    drift.slice(0, most).map(({ object, because }) => [env, code(object), escaped(because)]),
  );
  return [
    `## ${failure && !changes.some(isBlocked) ? "❌ A plan failed" : verdictOf(changes)}`,
    failure && escaped(failure),
    reviews.some((review) => review.hasStaleColumns) && STALE_COLUMNS,
    summaryOf(reviews),
    ...dataSection(reviews, edits, most),
    ...(rows === undefined
      ? []
      : rows === null
        ? NOT_COMPARED
        : rowsSection(rows, MARKDOWN, most * TABLES_PER_CHANGE)),
    ...costSection(cost),
    picture && fenced("mermaid", picture),
    ...[...new Set(shown.map(titleOf))].flatMap((title) =>
      sectionOf(
        title,
        shown.filter((it) => titleOf(it) === title).map(({ change }) => change),
      ),
    ),
    merged.length > most &&
      `**${merged.length - most} more changes do not fit in a comment.** \`--format json\` lists them all.`,
    drift.length > 0 && `### Drift\n\n${table(["Environment", "Object", "What happened"], drift)}`,
    allowances.length > 0 &&
      folded(
        `To go ahead, add these to <code>${ALLOWANCES_FILE}</code>, each with a reason`,
        fenced("yaml", allowances.slice(0, most).join("")),
      ),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function verdictOf(changes: readonly Change[]): string {
  const count = (among: readonly Change[], impact: string): number =>
    new Set(among.filter((it) => it.impact === impact).map(({ object }) => object)).size;
  const stakes = (among: readonly Change[]): string =>
    [
      count(among, "data-loss") && `data loss in ${counted(count(among, "data-loss"), "object")}`,
      count(among, "full-refresh") &&
        `a full refresh of ${counted(count(among, "full-refresh"), "table")}`,
    ]
      .filter(Boolean)
      .join(" and ");
  const warnings = new Set(changes.filter((it) => it.warning).map(({ object }) => object)).size;
  const withWarnings = warnings > 0 ? `, with ${counted(warnings, "warning")}` : "";
  if (changes.some(isBlocked))
    return `⛔ Blocked: ${stakes(changes.filter(isBlocked))}${withWarnings}`;
  if (changes.some(isGuarded)) return `⚠️ Allowed: ${stakes(changes)}${withWarnings}`;
  if (warnings > 0) return `⚠️ ${counted(warnings, "warning")} to check before you deploy`;
  return changes.length === 0
    ? "✅ No changes"
    : "✅ Safe to deploy: no table is rebuilt or loses data";
}

function summaryOf(reviews: readonly EnvironmentReview[]): string {
  const impacts = IMPACTS.toReversed();
  const rows = new Map<string, string[]>();
  for (const { env, basis, status, changes } of reviews) {
    const counts = impacts.map((impact) => changes.filter((it) => it.impact === impact).length);
    const cells = [basis === "plan" ? "a real plan" : "the files", ...counts].join(" | ");
    rows.set(cells, [...(rows.get(cells) ?? []), status === "kept" ? env : `${env} (${status})`]);
  }
  return table(
    ["Environment", "Based on", ...impacts.map((impact) => `${ICONS[impact]} ${impact}`)],
    [...rows].map(([cells, envs]) => [envs.join(", "), cells]),
  );
}

function sectionOf(title: string, changes: readonly Change[]): string[] {
  const routine = changes.filter((it) => it.routine);
  const notable = changes.filter((it) => !it.routine);
  const tableOf = (rows: readonly Change[]): string =>
    table(["Object", "Why", "What to do"], rows.map(rowOf));
  const isShort = notable.length === 0 && routine.length <= 10;
  return [
    `### ${title}`,
    ...(notable.length > 0 ? [tableOf(notable)] : []),
    ...(isShort ? [tableOf(routine)] : []),
    ...(routine.length > 0 && !isShort
      ? [folded(counted(routine.length, "routine change"), tableOf(routine))]
      : []),
  ];
}

function rowOf(change: Change): string[] {
  const { object, impact, because, advice, allowance } = change;
  const label = `${ICONS[impact]} ${impact}${change.warning ? "<br>⚠️ warning" : ""}`;
  const toDo =
    allowance?.reason && !isBlocked(change)
      ? `**Allowed:** ${escaped(allowance.reason)}`
      : escaped(advice);
  return [`${code(object)}<br>${label}`, escaped(because), toDo];
}
