import type { RecordedSettings } from "../../derive/records/record";
import { RESET_ALLOWED } from "../../graph/history";
import { SHREDDING } from "../../graph/names";
import { changedKeys } from "../../terraform/resource-change";
import { type Finding, metadata, warning } from "../change";
import { fromTo } from "../quoting";

/** These properties only affect speed. A property outside the engine's namespaces is only a label. */
const HARMLESS =
  /^(?!(delta|pipelines|spark)\.)|^(delta|pipelines)\.(autoOptimize\.|dataSkipping|targetFileSize|tuneFileSizes|checkpointInterval|trigger\.interval|feature\.variantType|enableVariantShredding)/i;

/** Turning one of these on adds a capability. Turning it off breaks whatever relied on it. */
const CAPABILITIES = /^delta\.enable(ChangeDataFeed|RowTracking)$/i;

const DEFAULT_DURATIONS: Readonly<Record<string, string>> = {
  "delta.deletedfileretentionduration": "7 days",
  "delta.logretentionduration": "30 days",
};

const SECONDS = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };

/** Returns NaN for text that is not a duration. */
function secondsOf(duration: string): number {
  const [, count, unit = ""] =
    /^(?:interval\s+)?(\d+)\s+(\w+?)s?$/.exec(duration.trim().toLowerCase()) ?? [];
  return Number(count) * SECONDS[unit as keyof typeof SECONDS];
}

export function propertyFindings(
  { properties: was = {} }: RecordedSettings,
  { properties: is = {} }: RecordedSettings,
): Finding[] {
  return changedKeys(was, is).flatMap((key) => {
    const [old, next] = [was[key], is[key]].map((it) =>
      /^(true|false)$/i.test(it ?? "") ? it?.toLowerCase() : it,
    );
    if (old === next) return [];
    const edit = `Its property ${key} changes ${fromTo(was[key], is[key])}`;
    if (key === SHREDDING && next === "true") {
      const advice = "Check that every reader has Databricks Runtime 17.3 or later.";
      return metadata(
        "Shredding is turned on, for new files only; readers need runtime 17.3.",
        advice,
      );
    }
    if (key === RESET_ALLOWED) {
      const advice = "Remove its allowance once every environment has the change.";
      return old === "false"
        ? warning("Its protection from a full refresh is lifted.", advice)
        : metadata(`${edit}.`);
    }
    const byDefault = DEFAULT_DURATIONS[key.toLowerCase()];
    if (byDefault) {
      if (secondsOf(next ?? byDefault) >= secondsOf(old ?? byDefault)) return metadata(`${edit}.`);
      const advice = "Check that no stream or reader can fall that far behind.";
      return warning(
        `${edit}, which shortens time travel and can break the streams that read it.`,
        advice,
      );
    }
    if (HARMLESS.test(key) || (CAPABILITIES.test(key) && next === "true"))
      return metadata(`${edit}.`);
    const because = `${edit}. That cannot be classified, so it counts as changing how rows are kept or read.`;
    return warning(because, "Check what the property does to stored rows and to readers.");
  });
}
