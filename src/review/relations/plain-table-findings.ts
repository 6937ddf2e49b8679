import { canonicalType } from "../../base/sql-types";
import type { RecordedSettings } from "../../derive/records/record";
import { descriptionIn } from "../../graph/column-descriptions";
import { blocksOf, type ResourceChange } from "../../terraform/resource-change";
import { dataLoss, type Finding, warning } from "../change";
import { fromTo } from "../quoting";
import { columnList } from "./column-findings";

const THEN_ALLOW = "Do that in every environment, then allow it with `done_by_hand: true`.";

function columnsOf(values: ResourceChange["before"]) {
  return blocksOf(values?.["column"]).map((column) => ({
    name: String(column["name"]),
    type: canonicalType(String(column["type"])).toLowerCase(),
    required: column["nullable"] === false,
    comment: String(column["comment"] ?? ""),
  }));
}

type Columns = ReturnType<typeof columnsOf>;

/** The provider sets each comment to the header's, so one that was written in the catalog is lost. */
function unrecordedComments(
  was: Columns,
  is: Columns,
  before: RecordedSettings,
  after: RecordedSettings,
): Finding[] {
  const recorded = (settings: RecordedSettings, name: string): string =>
    descriptionIn(settings.column_descriptions, name) ?? "";
  return is.flatMap(({ name, comment }) => {
    const old = was.find((it) => it.name === name)?.comment ?? "";
    const isLost = old !== "" && old !== recorded(before, name);
    if (old === comment || (!isLost && comment === recorded(after, name))) return [];
    return warning(
      `The comment of ${name} changes ${fromTo(old, comment)}, and its header does not show that.`,
      "Put the comment that you want in column_descriptions.",
    );
  });
}

/** Reports the edits to a plain table that the provider, or Delta, refuses or silently skips. */
export function plainTableFindings(
  before: RecordedSettings,
  after: RecordedSettings,
  resource: ResourceChange | undefined,
): Finding[] {
  if (before.table !== after.table || !resource?.before || !resource.after) return [];
  const [was, is] = [columnsOf(resource.before), columnsOf(resource.after)];
  const oldColumn = (name: string) => was.find((it) => it.name === name);
  const names = (columns: typeof is) => columns.map(({ name }) => name);
  const kept = is.filter(({ name }) => oldColumn(name));
  const dropped = names(was).filter((name) => !names(is).includes(name));
  const retyped = names(kept.filter(({ name, type }) => oldColumn(name)?.type !== type));
  const newlyRequired = names(is.filter(({ name, required }) => required && !oldColumn(name)));
  const altered = names(
    kept.filter(
      ({ name, required, comment }) =>
        oldColumn(name)?.required !== required || oldColumn(name)?.comment !== comment,
    ),
  );
  const isReordered =
    String(names(kept)) !== String(names(was).filter((name) => !dropped.includes(name)));
  const mapsColumns = /^(name|id)$/i.test(before.properties?.["delta.columnMapping.mode"] ?? "");

  const alter = `ALTER TABLE ${after.table}`;
  const rewrite = `Rewrite the table with CREATE OR REPLACE TABLE ${after.table} ... AS SELECT`;
  const byHand = (because: string, steps: string): Finding => ({
    ...dataLoss(`Terraform cannot ${because}.`, `${steps}. ${THEN_ALLOW}`),
    manual: true,
    binds: [names(is), after.cluster_by],
  });
  return [
    retyped.length > 0 && byHand(`retype ${columnList(retyped)}`, `${rewrite}, casting the values`),
    isReordered &&
      byHand(
        "reorder the columns, and would rename them instead",
        `Keep the order, or run ${alter} ALTER COLUMN ... AFTER ...`,
      ),
    dropped.length > 0 &&
      !mapsColumns &&
      byHand(
        `drop or rename ${columnList(dropped)} without column mapping`,
        `Run ${alter} SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name'), and then DROP COLUMN or RENAME COLUMN`,
      ),
    newlyRequired.length > 0 &&
      byHand(
        `add ${columnList(newlyRequired)} as NOT NULL`,
        `Add it without NOT NULL, fill it, and require it in a later deploy. Or run those steps with ${alter}`,
      ),
    was.length !== is.length &&
      altered.length > 0 &&
      byHand(
        `change NOT NULL or the comment of ${columnList(altered)} while it adds or drops a column`,
        `Deploy the two changes one after the other, or make one of them with ${alter}`,
      ),
    !!before.cluster_by &&
      !after.cluster_by &&
      byHand("remove all clustering keys", `Run ${alter} CLUSTER BY NONE`),
    !!before.partition_by &&
      !after.partition_by &&
      byHand("remove all partitions", `${rewrite}, with no PARTITIONED BY`),
    ...unrecordedComments(was, is, before, after),
  ].filter((finding) => finding !== false);
}
