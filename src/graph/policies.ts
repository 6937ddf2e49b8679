import type { Problem } from "../problems";
import type { Column, Platform, Relation } from "./model";

/** Columns of `public` tables that carry the values of an identifying column, under any name. */
export function publicColumnProblems({ environment, graph }: Platform): Problem[] {
  const identifying = new Set(environment.config.identifying_columns);
  const identifyingField = ({ type }: Column): string | undefined =>
    [...type.toLowerCase().matchAll(/(\w+)`?\s*:/g)]
      .map(([, field = ""]) => field)
      .find((field) => identifying.has(field));

  const columns = new Map<string, Column>();
  /** For each `relation.column` that identifies, the columns that its values come through. */
  const trails = new Map<string, string[]>();
  const problems: Problem[] = [];
  for (const relation of graph.relations.values()) {
    for (const column of relation.columns) {
      const key = `${relation.name}.${column.name}`;
      const from = column.from ?? [];
      const inherited = from.map((input) => trails.get(input)).find((trail) => trail !== undefined);
      columns.set(key, column);
      if (identifying.has(column.name.toLowerCase())) trails.set(key, [key]);
      else if (inherited) trails.set(key, [...inherited, key]);
      if (relation.audience !== "public") continue;

      // Lineage stops at a struct, so whatever is taken straight from one may be any of its fields.
      const nested = [key, ...from].flatMap((name) => {
        const field = identifyingField(columns.get(name) ?? column);
        return field ? [[`${name}.${field}`, key]] : [];
      });
      const trail = trails.get(key) ?? nested[0];
      if (trail) problems.push(leak(relation, column, trail));
    }
  }
  return problems;
}

function leak({ file }: Relation, { name }: Column, trail: readonly string[]): Problem {
  const origin = trail.length > 1 ? ` (${trail.join(" -> ")})` : "";
  return {
    file,
    message: `the column "${name}" of a public table shows one of the identifying_columns${origin}; count it, leave it out, or set audience: backend`,
  };
}
