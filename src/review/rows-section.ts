import { counted, listed } from "../base/sentences";
import type { RowDiff, TableDiff } from "../derive/diff/format";
import { excerpt } from "./quoting";
import { MARKDOWN, type ReportStyle } from "./report-style";

type Values = Readonly<Record<string, string>> | null;

const HEADING = "Rows on the test inputs";
const MOST_VALUE_LENGTH = 60;
const MOST_MESSAGE_LENGTH = 500;

export const NOT_COMPARED = [
  MARKDOWN.heading(HEADING),
  "The rows were not compared. The log of `centrum diff` has the cause.",
];

/** Shows what `centrum diff` found, with at most `most` entries of each kind. */
export function rowsSection(report: RowDiff, style: ReportStyle, most = Infinity): string[] {
  const { tables, unreached, failures, skipped_statements: skipped } = report;
  const shown = tables.slice(0, most);
  const examples = shown.flatMap((it) => exampleRows(it, style));
  const isComplete = unreached.length + failures.length === 0;
  return [
    style.heading(HEADING),
    ...failures.slice(0, most).map(({ table: name, version, message }) => {
      const where = version === "base" ? "in the base" : "in this checkout";
      return `❌ ${style.name(name)} fails ${where}, so it and its readers were not compared: ${style.text(message.slice(0, MOST_MESSAGE_LENGTH))}`;
    }),
    ...unreached.slice(0, most).map(({ table: name, flows }) => {
      const noun = flows.length === 1 ? "flow" : "flows";
      const part = String(flows) === name ? "" : `the ${noun} ${listed(flows.map(style.name))} of `;
      return `⚠️ No input gives a row in ${part}${style.name(name)}, so its edit is untested.`;
    }),
    tables.length === 0 && isComplete && "No row differs.",
    shown.length > 0 &&
      style.table(
        [
          "Table",
          "Added",
          "Removed",
          "Changed",
          "Newly quarantined",
          "Rows that differ, by column",
        ],
        shown.map((it) => countsOf(it, style)),
      ),
    tables.length > shown.length && `${counted(tables.length - most, "more table")} did not fit.`,
    shown.some(({ key }) => key.length === 0) &&
      "A table that has no key shows no count under Changed. A changed row counts there as one removed and one added.",
    examples.length > 0 &&
      style.details("Examples", style.table(["Table", "Key", "Before", "After"], examples)),
    skipped > 0 &&
      `The inputs leave out ${counted(skipped, "`sql` step")} of the demo, because a step must be an INSERT into a plain table.`,
  ].filter((part) => typeof part === "string");
}

function countsOf(
  { table: name, added, removed, changed, quarantined, key, columns }: TableDiff,
  style: ReportStyle,
) {
  const counts = Object.entries(columns).map(([column, rows]) => `${style.name(column)} ${rows}`);
  const numbers = [added, removed, key.length > 0 ? changed : "", quarantined ?? ""];
  return [style.name(name), ...numbers.map(String), listed(counts, 8)];
}

function exampleRows({ table: name, examples }: TableDiff, style: ReportStyle): string[][] {
  const cell = (values: Values, other?: Values): string => {
    if (values === null) return "no row";
    const lines = Object.entries(values).map(([column, text]) => {
      const short = excerpt(text, other?.[column], MOST_VALUE_LENGTH);
      return `${style.name(column)} ${style.text(short)}`;
    });
    return lines.join(style.lineBreak);
  };
  const rows = examples.map(({ key, before, after }) => [
    style.name(name),
    cell(key),
    cell(before, after),
    cell(after, before),
  ]);
  // Without a key, rows that changed in the same way look the same.
  return [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()];
}
