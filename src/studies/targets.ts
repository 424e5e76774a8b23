import { FairfightError, quote } from "../base/error.js";
import { parseChance, parseNumber } from "../base/values.js";
import type { RuleValues } from "../rules/rule.js";
import { findFigure } from "./figure.js";
import type { Study } from "./study.js";
import { requireForward, splitRange } from "./vary.js";

/** Outcomes and measures, each with what it should be. */
export type Targets<Outcome extends string = string> = { readonly [Name in Outcome]?: TargetValue } & {
  readonly [measure: string]: TargetValue | undefined;
};

/** A value, a range that may be open at one end, or text such as "50%", "8..12" or "..12". */
export type TargetValue = number | string | { readonly low?: number | string; readonly high?: number | string };

/** A target is met from `low` to `high`, which include the tolerance. An open end is absent. */
export interface Target {
  name: string;
  kind: "outcome" | "measure";
  /** Unless the target was a range. */
  value?: number;
  low?: number;
  high?: number;
}

/** One percentage point of a chance, or one percent of a measure. */
const USUAL_TOLERANCE = 0.01;

/** `points` are where to look for the game's measures. */
export async function parseTargets(
  study: Study,
  typed: Targets,
  within: number | string | undefined,
  points: readonly RuleValues[],
): Promise<Target[]> {
  const tolerance = within === undefined ? undefined : parseNumber(within, "The tolerance");
  if (tolerance !== undefined && tolerance < 0) {
    throw new FairfightError(`The tolerance can't be below 0, as ${quote(within)} is.`);
  }
  const targets: Target[] = [];
  for (const [typedName, wanted] of Object.entries(typed ?? {})) {
    if (wanted === undefined) continue;
    const name = await findFigure(study, typedName, points);
    if (targets.some((other) => other.name === name)) throw new FairfightError(`${name} has two targets. Keep one.`);
    targets.push(parseTarget(name, study.game.outcomes.includes(name) ? "outcome" : "measure", wanted, tolerance));
  }
  if (targets.length === 0) throw new FairfightError(`Name a target, as in ${study.game.outcomes[0]}=50%.`);
  return targets;
}

export function usualTolerance(kind: Target["kind"], value: number): number {
  return USUAL_TOLERANCE * (kind === "outcome" ? 1 : Math.abs(value) || 1);
}

function parseTarget(name: string, kind: Target["kind"], wanted: TargetValue, within?: number): Target {
  const parse = (typed: number | string): number =>
    (kind === "outcome" ? parseChance : parseNumber)(typed, `The target for ${name}`);
  const ends = typeof wanted === "object" ? [wanted?.low, wanted?.high] : splitRange(String(wanted));
  if (ends !== undefined) {
    const [low, high] = ends.map((end) => (end === undefined || end === "" ? undefined : parse(end)));
    if (low === undefined && high === undefined) throw new FairfightError(`The range for ${name} has no ends.`);
    if (low !== undefined && high !== undefined) requireForward(low, high, name, ends);
    return { name, kind, low, high };
  }
  const value = parse(wanted as number | string);
  const tolerance = within ?? usualTolerance(kind, value);
  if (kind === "outcome" && tolerance >= 1) {
    throw new FairfightError(
      `Every chance is within ${tolerance} of the target for ${name}. Did you mean ${tolerance}%?`,
    );
  }
  return { name, kind, value, low: value - tolerance, high: value + tolerance };
}
