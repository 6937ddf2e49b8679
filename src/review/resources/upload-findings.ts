import { pythonCode } from "../../derive/records/python";
import type { ResourceChange } from "../../terraform/resource-change";
import { changedKeys } from "../../terraform/resource-change";
import { type Finding, metadata, warning } from "../change";
import { fromTo } from "../quoting";
import { describeEdits, editsBetween } from "../edits";
import { type Records, uploadOf } from "../records";

const DECLARATION = /^\w+\/relations\/(\w+)\.json$/;
const MAINTENANCE = /^(retention|recluster)\/(\w+)\.sql$/;
const UNCLASSIFIED = "That cannot be classified, so it counts as changing which rows are kept.";
const ADVICE = "Check what this does to the rows.";

/** Reports a changed workspace file, unless a relation's own entry already covers the difference. */
export function uploadFindings(
  change: ResourceChange,
  records: { before: Records; after: Records },
): Finding[] {
  const [was, is] = [uploadOf(change.before), uploadOf(change.after)];
  const { path = "" } = is ?? was ?? {};
  const declared = DECLARATION.exec(path)?.[1];
  if (declared !== undefined) {
    const pipeline = records.after.get(declared)?.settings.pipeline;
    const isExpected = !is === (pipeline === undefined || !path.startsWith(`${pipeline}/`));
    const because = `The declaration ${path} is ${is ? "uploaded with no record" : "removed, although its relation stays"}. ${UNCLASSIFIED}`;
    return isExpected ? [] : [warning(because, ADVICE)];
  }
  if (!was || !is)
    return MAINTENANCE.test(path)
      ? []
      : [metadata(`The file ${path} is ${is ? "added" : "removed"}.`)];
  if (was.text === is.text) return [];

  if (path.endsWith(".py")) {
    if (pythonCode(was.text) === pythonCode(is.text)) return [];
    const because = `The code in ${path} changes, so new rows may differ; rows already written stay as they are.`;
    return [warning(because, ADVICE)];
  }
  if (/^replication\/\w+\.json$/.test(path)) return replicationFindings(was.text, is.text, records);

  // The relation's record covers the names in these statements, and the days if they match it.
  const days = records.after.get(MAINTENANCE.exec(path)?.[2] ?? "")?.settings.retention_days;
  const masked = (text: string) => text.replace(/`[^`]*`|INTERVAL \d+ DAYS/g, "");
  const hasRecordedDays =
    !is.text.includes("INTERVAL") || is.text.includes(`INTERVAL ${days} DAYS`);
  // The first release did not purge, and a purge removes only rows that are already deleted.
  const withoutPurge = masked(is.text).replace("REORG TABLE .. APPLY (PURGE);\n", "");
  const isSame = [masked(is.text), withoutPurge].includes(masked(was.text));
  if (MAINTENANCE.test(path) && isSame && hasRecordedDays) return [];
  const firstNew = (text: string, other: string) =>
    text.split("\n").find((line) => !other.split("\n").includes(line));
  const lines = fromTo(firstNew(was.text, is.text), firstNew(is.text, was.text));
  return [warning(`The file ${path} changes ${lines}. ${UNCLASSIFIED}`, ADVICE)];
}

function replicationFindings(
  was: string,
  is: string,
  { before, after }: { before: Records; after: Records },
): Finding[] {
  const replicasChanged = [...before.keys(), ...after.keys()].some((name) => {
    const [old, next] = [before.get(name)?.settings, after.get(name)?.settings];
    return (
      (old?.kind === "replica" || next?.kind === "replica") && changedKeys(old, next).length > 0
    );
  });
  return editsBetween(JSON.parse(was), JSON.parse(is))
    .filter(({ path }) => !(replicasChanged && path.startsWith("replicas")))
    .map((edit) => {
      const because = `The replication changes ${describeEdits([edit])}.`;
      const looksFurther =
        edit.path === "overlap_minutes" && Number(edit.after) > Number(edit.before);
      return looksFurther
        ? metadata(because)
        : warning(`${because} It may now copy other rows.`, ADVICE);
    });
}
