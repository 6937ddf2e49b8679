const MOST_LENGTH = 100;
/** This much of the text before a difference is shown with it. */
const LEAD_LENGTH = 20;

/** Shortens a text to `most` characters, and keeps the place where it first differs from `other`. */
export function excerpt(text: string, other: string | undefined, most: number): string {
  let shared = 0;
  while (shared < text.length && text[shared] === other?.[shared]) shared++;
  const isCut = Math.max(text.length, other?.length ?? 0) > most;
  const isDifferenceLate = isCut && text !== other && shared > most - LEAD_LENGTH;
  const rest = isDifferenceLate ? `...${text.slice(shared - LEAD_LENGTH)}` : text;
  return rest.length > most ? `${rest.slice(0, most - 3)}...` : rest;
}

const textOf = (value: unknown): string | undefined =>
  typeof value === "string" ? value.replace(/\s+/g, " ") : JSON.stringify(value);

/** Quotes a user's value for a sentence, on one line and shortened. */
export function quoted(value: unknown, comparedWith?: unknown): string {
  const text = textOf(value);
  return text === undefined ? "nothing" : `"${excerpt(text, textOf(comparedWith), MOST_LENGTH)}"`;
}

export function fromTo(before: unknown, after: unknown): string {
  return `from ${quoted(before, after)} to ${quoted(after, before)}`;
}
