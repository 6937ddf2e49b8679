import type { Allowance } from "../graph/allowances";
import { isStreaming, type Kind } from "../graph/model";

/** The impacts are listed from the mildest to the worst. */
export const IMPACTS = ["metadata", "recompute", "full-refresh", "data-loss"] as const;
export type Impact = (typeof IMPACTS)[number];

/** A finding is one difference in an object. Its text is plain, never Markdown. */
export interface Finding {
  readonly impact: Impact;
  readonly because: string;
  /** This sentence follows `because`, unless another finding has the table rebuilt. */
  readonly unlessRebuilt?: string;
  readonly advice?: string;
  /** The guard lets the change pass, but a reviewer should look at it. */
  readonly warning?: boolean;
  /** Another object's change causes this one, and nobody needs to act on it. */
  readonly follows?: boolean;
  /** Terraform cannot make the change, so its allowance must say that someone made it by hand. */
  readonly manual?: boolean;
  /** No allowance lets the change pass. */
  readonly forbidden?: boolean;
  /** An allowance is also bound to this value, which no record or name shows. */
  readonly binds?: unknown;
}

/** A binding is an entry of `allowances.yaml` without its reason. */
export type Binding = Pick<Allowance, "object" | "before" | "after">;

export interface Bindings {
  readonly exact: Binding;
  /** Returns the looser entry that the first release printed for the same change. */
  readonly former?: () => Binding | undefined;
}

/** A change sums up everything that happens to one object in one environment. */
export interface Change {
  readonly env: string;
  /** This is a relation's name or a Terraform address. */
  readonly object: string;
  readonly impact: Impact;
  readonly because: string;
  readonly advice: string;
  readonly warning: boolean;
  /** A routine change needs no action, because it is harmless or only follows another change. */
  readonly routine: boolean;
  /** If `apply` runs a full refresh, this lists the streams from the changed table to this one. */
  readonly path?: readonly string[];
  /** In the entry of a relation, these are its columns whose values may change. */
  readonly columns?: readonly string[];
  /** The relation may have other rows than before, because of a filter, a join or a rule. */
  readonly rows?: boolean;
  /** The change to the relation reaches these columns, each `table.column`. */
  readonly downstream_columns?: readonly string[];
  /** The change to the relation may give these relations other rows. */
  readonly downstream_rows?: readonly string[];
  /** Every change that the guard stops has this. It has a `reason` once the change is allowed. */
  readonly allowance?: Binding & Partial<Allowance>;
  /** Terraform cannot make this change, so its allowance needs `done_by_hand`. */
  readonly manual?: boolean;
  /** `withAllowances` uses this and then removes it. */
  readonly former?: Bindings["former"];
}

export function rankOf({ impact }: { readonly impact: Impact }): number {
  return IMPACTS.indexOf(impact);
}

export function isGuarded(change: { readonly impact: Impact }): boolean {
  return rankOf(change) >= IMPACTS.indexOf("full-refresh");
}

export function isBlocked(change: Change): boolean {
  const { reason, done_by_hand } = change.allowance ?? {};
  return isGuarded(change) && (reason === undefined || (!!change.manual && !done_by_hand));
}

export function metadata(because: string, advice?: string): Finding {
  return { impact: "metadata", because, advice };
}

export function warning(because: string, advice: string): Finding {
  return { impact: "metadata", because, advice, warning: true };
}

/** A streaming table applies an edit to new rows only, and a rebuild applies it to all of them. */
export function forNewRows(finding: Finding): Finding {
  const unlessRebuilt = "That holds for new rows only; rows already written stay as they are.";
  return { ...finding, unlessRebuilt };
}

export function dataLoss(because: string, advice: string): Finding {
  return { impact: "data-loss", because, advice };
}

export function refresh(
  because: string,
  advice = "Allow it, and centrum apply rebuilds it.",
): Finding {
  return { impact: "full-refresh", because, advice };
}

/** A pipeline can rebuild its tables. Nothing can rebuild a plain table, so that is a loss. */
export function rebuild({ kind }: { readonly kind: Kind }, because: string): Finding {
  if (isStreaming({ kind })) return refresh(because);
  if (kind === "materialized_view") return { impact: "recompute", because };
  return dataLoss(
    `${because} Its rows cannot be carried over.`,
    "Create a new table beside it, or allow it.",
  );
}

/** The worst finding decides the impact and is reported first. */
export function changeOf(
  subject: Pick<Change, "env" | "object" | "path">,
  findings: readonly Finding[],
  { exact, former }: Bindings,
): Change[] {
  const ordered = findings.toSorted((a, b) => rankOf(b) - rankOf(a));
  const [worst] = ordered;
  if (!worst) return [];
  // A rebuild also settles the milder findings, so their advice is left out.
  const advised = isGuarded(worst) ? ordered.filter((it) => it.impact === worst.impact) : ordered;
  const advice = [...new Set(advised.flatMap((it) => it.advice ?? []))].join(" ");
  const change = {
    env: subject.env,
    object: subject.object,
    impact: worst.impact,
    because: ordered
      .flatMap((it) => [it.because, !isGuarded(worst) && it.unlessRebuilt])
      .filter(Boolean)
      .join(" "),
    advice: advice || "Deploy as usual.",
    warning: ordered.some((it) => it.warning),
    routine: ordered.every((it) => it.follows || (it.impact === "metadata" && !it.advice)),
    path: subject.path,
    ...(isGuarded(worst) && !ordered.some((it) => it.forbidden) && { allowance: exact, former }),
    ...(ordered.some((it) => it.manual) && { manual: true }),
  };
  return [change];
}
