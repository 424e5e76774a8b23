import { matchName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { SEATS } from "../game/evenness.js";
import { isShortOnlyForStandIn } from "../game/floor.js";
import { SCORE } from "../game/goal.js";
import type { Report } from "../game/report.js";
import { asksForEven, parseTarget, sideOf, type Target, type Verdict } from "../game/targets.js";
import { rosterTarget } from "../rules/roster-targets.js";
import { distributionsFor, estimateOf, nameOf, parseQuantity, subjectIn, whyUnreadable } from "./quantity.js";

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
    return { ...target, verdict: name === undefined ? "unknown" : judge(report, target) };
  });
}

/** A target is met, or missed, only with the figure's whole range, and a stand-in's miss may not be the best play's. */
function judge(report: Report, target: Target): Verdict["verdict"] {
  if (whyUnreadable(report, [target.name]) !== undefined) return "unknown";
  const { low, high } = estimateOf(report, target.name);
  const side = sideOf(target, low);
  const isSure = side === sideOf(target, high) && !isShortOnlyForStandIn(report, target, low);
  return isSure ? (["low", "met", "high"] as const)[side + 1] : "unclear";
}

function nameIn({ outcomes, measures }: Report, typed: string): string | undefined {
  const known = [...Object.keys(outcomes), ...Object.keys(measures)];
  const name = matchName(typed, known) ?? (typed === "score" ? matchName(SCORE, known) : undefined);
  const quantity = parseQuantity(typed);
  const measure = quantity && matchName(quantity.measure, Object.keys(measures));
  return name ?? (quantity && measure && nameOf({ ...quantity, measure }));
}
