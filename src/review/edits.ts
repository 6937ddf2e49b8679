import { isDeepStrictEqual } from "node:util";
import { listed } from "../base/sentences";
import { isMapping } from "../base/yaml";
import { changedKeys, UNKNOWN } from "../terraform/resource-change";
import { fromTo } from "./quoting";

/** An edit is one changed value at any depth, such as `rule[0].status`. */
export interface Edit {
  readonly path: string;
  readonly before: unknown;
  readonly after: unknown;
}

function parsed(value: unknown): unknown {
  if (typeof value !== "string" || !value.startsWith('{"')) return value;
  try {
    return JSON.parse(value);
  } catch {
    return value;
  }
}

/** Lists the values that differ. The order of a list's items does not count, nor does an unknown value. */
export function editsBetween(old: unknown, next: unknown, path = ""): Edit[] {
  const [before, after] = [parsed(old) ?? undefined, parsed(next) ?? undefined];
  if (after === UNKNOWN || changedKeys({ it: before }, { it: after }).length === 0) return [];
  const isEach = (test: (value: unknown) => boolean) =>
    [before, after].every((it) => it === undefined || test(it));
  if (isEach(isMapping)) {
    const [was = {}, is = {}] = [before, after] as (Record<string, unknown> | undefined)[];
    return changedKeys(was, is).flatMap((key) =>
      editsBetween(was[key], is[key], path ? `${path}.${key}` : key),
    );
  }
  if (!isEach(Array.isArray)) return [{ path, before, after }];
  const [was = [], is = []] = [before, after] as (unknown[] | undefined)[];
  const lacking = (among: unknown[]) => (item: unknown) =>
    !among.some((it) => isDeepStrictEqual(it, item));
  const [removed, added] = [was.filter(lacking(is)), is.filter(lacking(was))];
  if (removed.length + added.length === 0) return [];
  if (![...removed, ...added].every(isMapping)) return [{ path, before, after }];
  return Array.from({ length: Math.max(removed.length, added.length) }, (_, at) => {
    const index = at < added.length ? is.indexOf(added[at]) : was.indexOf(removed[at]);
    return editsBetween(removed[at], added[at], `${path}[${index}]`);
  }).flat();
}

export function describeEdits(edits: readonly Edit[]): string {
  return listed(edits.map(({ path, before, after }) => `${path} ${fromTo(before, after)}`));
}
