import { environmentNames } from "../config/load";
import { UserError } from "../problems";
import { loadPlatform } from "../project";
import { lineageOf } from "./lineage";
import { mermaidOf } from "./mermaid";
import { referenceOf } from "./reference";

export interface GraphOptions {
  readonly table?: string;
  readonly env?: string;
  readonly format: "mermaid" | "json" | "markdown";
}

export function graphText(root: string, { table, env, format }: GraphOptions): string {
  const name = env ?? environmentNames(root)[0] ?? "";
  if (format === "markdown") {
    if (table) throw new UserError("The Markdown reference is of all tables; leave out the table.");
    return referenceOf(loadPlatform(root, name));
  }
  const lineage = lineageOf(loadPlatform(root, name, { columns: "ignore" }), table);
  return format === "json" ? JSON.stringify(lineage, null, 2) : mermaidOf(lineage);
}
