import { namesOf } from "../config/names";
import { RESET_ALLOWED } from "../graph/history";
import type { Platform } from "../graph/model";
import { recordOf } from "../graph/recorded";
import { isStreaming } from "../graph/relation-files";
import { relationNamed } from "../graph/traverse";
import { barrierPlanOf } from "../operations/barrier-plan";
import { UserError } from "../problems";
import { type EnvironmentReview, readsOf } from "../review/classify";
import { withAllowances } from "../review/guard";
import { classifyRelations } from "../review/relations";
import { settle } from "../workspace/barrier/settle";
import { connect } from "../workspace/connect";
import { findTable } from "../workspace/tables";

/** What rebuilding one table would mean, as a review of a change that asks for nothing else. */
export function reviewRefresh(platform: Platform, table: string): EnvironmentReview {
  const { environment, graph, allowances } = platform;
  const relation = relationNamed(graph, table);
  if (!isStreaming(relation)) {
    throw new UserError(
      `${table} is a ${relation.kind}; only a streaming_table or auto_cdc table needs a full refresh.`,
    );
  }
  const records = new Map([...graph.relations].map(([name, it]) => [name, recordOf(it, platform)]));
  const forced = new Map([[table, "A full refresh is asked for."]]);
  const changes = withAllowances(
    classifyRelations(environment.name, records, records, forced),
    allowances,
  );
  return {
    env: environment.name,
    basis: "checkouts",
    status: "kept",
    changes,
    drift: [],
    reads: readsOf(records),
  };
}

/** Each comes after those that it streams. */
export function tablesToRefresh({ graph }: Platform, { changes }: EnvironmentReview): string[] {
  const rebuilt = new Set(changes.filter(({ path }) => path).map(({ object }) => object));
  return [...graph.relations.keys()].filter((name) => rebuilt.has(name));
}

/** Rebuilds tables in order, with schedules paused. Nothing starts unless all of them can be reset. */
export async function runRefresh(platform: Platform, tables: readonly string[]): Promise<void> {
  const { environment, graph } = platform;
  const client = connect(environment);
  for (const name of tables) {
    const deployed = await findTable(
      client,
      namesOf(environment).fullName(relationNamed(graph, name)),
    );
    // A protected table is not reset, so only those around it would be rebuilt.
    if (deployed && deployed.properties?.[RESET_ALLOWED] !== "false") continue;
    const state = deployed ? `still has ${RESET_ALLOWED}=false` : "does not exist";
    throw new UserError(
      `${name} ${state} in ${environment.name}. Deploy this checkout, with its allowances, and let the pipeline run once.`,
    );
  }
  const interrupt = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => interrupt.abort());
  await settle(client, barrierPlanOf(platform), {
    refresh: tables,
    signal: interrupt.signal,
    log: console.error,
  });
}
