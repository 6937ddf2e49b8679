import { textOf, type Token, tokenize, trimmed } from "./sql-tokens";

const ESCAPES: Record<string, string> = {
  "\\": "\\\\",
  "'": "\\'",
  "\n": "\\n",
  "\r": "\\r",
  "\t": "\\t",
  // Spark substitutes `${name}` before it parses, inside strings too.
  "${": "\\u0024{",
};

export function sqlString(text: string): string {
  return `'${text.replace(/[\\'\n\r\t]|\$\{/g, (found) => ESCAPES[found] ?? found)}'`;
}

export function sqlIdentifier(name: string): string {
  return `\`${name.replaceAll("`", "``")}\``;
}

export function sqlLiteral(value: string | number | boolean): string {
  if (typeof value === "string") return sqlString(value);
  // After a minus sign, a negative number would start a comment.
  return typeof value === "number" && value < 0 ? `(${value})` : String(value).toUpperCase();
}

/**
 * A view's text as the provider leaves it after an update, so that it plans no change afterwards:
 * no blank lines, no tabs, and no comments at either end.
 */
export function normaliseViewText(sql: string): string {
  return textOf(trimmed(tokenize(sql)).map((token) => ({ ...token, text: tidy(token) })));
}

function tidy({ type, text }: Token): string {
  if (type === "string") {
    if (!/[\n\t]/.test(text)) return text;
    if (/^r/i.test(text)) return sqlString(text.slice(2, -1));
    return text.replace(/\\?([\n\t])|\\[^]/g, (all, space = "") => ESCAPES[space] ?? all);
  }
  const spaced = text.replaceAll("\t", "    ");
  if (type === "space") return spaced.slice(Math.max(spaced.lastIndexOf("\n"), 0));
  return spaced.replace(/\n\s*\n/g, "\n");
}
