import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { UserError } from "../../base/problems";
import { loadPlatform } from "../../compile/project";
import { type DiffPlan, type RowDiff, rowDiffSchema } from "../../derive/diff/format";
import type { Platform } from "../../graph/model";
import { MARKDOWN, TERMINAL } from "../../review/report-style";
import { rowsSection } from "../../review/rows-section";
import { checkOutBase } from "../review/base-checkout";
import { diffPlanOf } from "./plan";

export interface DiffOptions {
  readonly base: string;
  readonly env: string;
  /** This folder replaces the project's samples. */
  readonly inputs?: string;
  readonly showValues?: boolean;
  readonly format: "text" | "markdown" | "json";
}

/** The sandbox supplies this function, which runs both versions and returns its report. */
type Run = (
  root: string,
  versions: { base: Platform; head: Platform },
  plan: DiffPlan,
  inputs?: string,
) => Promise<unknown>;

export async function diff(root: string, options: DiffOptions, run: Run): Promise<void> {
  const head = loadPlatform(root, options.env, { columns: "stale" });
  const base = await basePlatform(root, options, head);
  const found = rowDiffSchema.parse(
    await run(root, { base, head }, diffPlanOf(base, head), options.inputs),
  );
  const report = options.inputs === undefined || options.showValues ? found : withoutValues(found);
  if (options.format !== "json") {
    const style = options.format === "text" ? TERMINAL : MARKDOWN;
    console.log(rowsSection(report, style).join("\n\n"));
    if (report !== found && found.tables.length > 0)
      console.log("\nThe examples are left out. Pass --show-values to see them.");
  } else {
    const { tables, ...notes } = report;
    const present = Object.entries(notes).filter(([, it]) => (Array.isArray(it) ? it.length : it));
    console.log(JSON.stringify({ tables, ...Object.fromEntries(present) }, null, 2));
  }
  if (report.failures.length > 0)
    throw new UserError("A relation failed on these inputs, so the comparison is incomplete.");
}

async function basePlatform(root: string, { base, env }: DiffOptions, head: Platform) {
  const scratch = mkdtempSync(join(tmpdir(), "centrum-diff-"));
  try {
    const folder = await checkOutBase(root, base, scratch);
    if (!folder) return { ...head, graph: { relations: new Map(), firstRun: [], regularRun: [] } };
    try {
      return loadPlatform(folder, env, { columns: "stale" });
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      throw new UserError(`The base, ${base}, cannot be loaded:\n${error.message}`);
    }
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

/** Any value of a user's own inputs may identify someone, and Spark's errors quote values. */
function withoutValues(report: RowDiff): RowDiff {
  return {
    ...report,
    tables: report.tables.map((table) => ({ ...table, examples: [] })),
    failures: report.failures.map((failure) => ({
      ...failure,
      message: `${/^\[[\w.]+\]/.exec(failure.message)?.[0] ?? ""} Pass --show-values to see the message.`,
    })),
  };
}
