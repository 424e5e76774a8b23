import { matchName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { SEATS } from "../game/evenness.js";
import { isMetOnlyForStandIn, isShortOnlyForStandIn } from "../game/floor.js";
import { SCORE } from "../game/goal.js";
import type { Report } from "../game/report.js";
import { asksForEven, parseTarget, sideOf, type Target, type Verdict, withVerdict } from "../game/targets.js";
import { rosterTarget } from "../rules/roster-targets.js";
import { estimateOf, subjectIn, whyUnreadable } from "./quantity.js";
import { distributionsFor, nameOf, parseQuantity } from "./quantity-name.js";

/** The measures whose distributions a report needs, if it is to be judged by its game's targets. */
export function shownForTargets({ targets = {} }: Game): string[] {
  return distributionsFor(Object.keys(targets));
}

/** How a report stands to each of its game's targets, but for those that only `matchups` can judge. */
export function verdictsOn(report: Report, { rules, targets = {} }: Game): Verdict[] {
  return Object.entries(targets).flatMap(([typed, wanted]) => {
    if (wanted === undefined || rosterTarget(rules, typed)) return [];
    const name = asksForEven(wanted) ? SEATS : nameIn(report, typed);
    const target = parseTarget(subjectIn([report], name ?? typed), wanted);
    return name === undefined ? withVerdict(target, "unknown") : verdictOn(report, target);
  });
}

/** A target is met, or missed, only with the figure's whole range, and a stand-in's verdict may not be the best play's. */
export function verdictOn(report: Report, target: Target): Verdict {
  if (whyUnreadable(report, [target.name]) !== undefined) return withVerdict(target, "unknown");
  const { value, low, high } = estimateOf(report, target.name);
  const side = sideOf(target, low);
  const isForStandIn = isShortOnlyForStandIn(report, target, low) || isMetOnlyForStandIn(report, target, low);
  const isSure = side === sideOf(target, high) && !isForStandIn;
  return withVerdict(target, isSure ? (["low", "met", "high"] as const)[side + 1] : "unclear", value);
}

function nameIn({ outcomes, measures }: Report, typed: string): string | undefined {
  const known = [...Object.keys(outcomes), ...Object.keys(measures)];
  const name = matchName(typed, known) ?? (typed === "score" ? matchName(SCORE, known) : undefined);
  const quantity = parseQuantity(typed);
  const measure = quantity && matchName(quantity.measure, Object.keys(measures));
  return name ?? (quantity && measure && nameOf({ ...quantity, measure }));
}
