import { code, escaped, folded, table } from "../base/markdown-text";
import { textTable } from "../base/text-table";

/** A style lays out the parts of a report for one medium. Users' text goes through `name` or `text`. */
export interface ReportStyle {
  heading(title: string): string;
  name(name: string): string;
  text(text: string): string;
  table(header: string[], rows: string[][]): string;
  details(summary: string, body: string): string;
  /** This separates the lines within a table's cell. */
  readonly lineBreak: string;
}

export const MARKDOWN: ReportStyle = {
  heading: (title) => `### ${title}`,
  name: code,
  text: escaped,
  table,
  details: folded,
  lineBreak: "<br>",
};

/** A terminal would act on a control character, so each one becomes a space. */
const printable = (text: string): string => text.replace(/\p{Cc}/gu, " ");

export const TERMINAL: ReportStyle = {
  heading: (title) => `${title}:`,
  name: printable,
  text: printable,
  table: (header, rows) => textTable([header, ...rows], [], true).join("\n"),
  details: (summary, body) => `${summary}:\n\n${body}`,
  lineBreak: "\n",
};
