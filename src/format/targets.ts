import { nearestName } from "../base/names.js";
import { describeOtherTexts, whyUnreadable } from "../evaluate/quantity.js";
import { isMetOnlyForStandIn } from "../game/floor.js";
import type { Report } from "../game/report.js";
import { isChance, type Target, type Verdict } from "../game/targets.js";
import { namedFigure } from "./figure.js";
import { isUnsettled } from "./floor.js";

/** "win = 50% ± 1%", "steps from 8 to 12", "steps at most 12". */
export function describeTarget(target: Target | Verdict): string {
  const { name, low, high, isStrict } = target;
  const value = "verdict" in target ? target.aim : target.value;
  const show = (number: number, digits = 10): string =>
    isChance(target) ? `${Number((number * 100).toPrecision(digits))}%` : String(Number(number.toPrecision(digits)));
  if (target.isEven) return `every seat within ${show(Number(high))} of an even share`;
  if (low === undefined) return `${name} ${isStrict ? "under" : "at most"} ${show(Number(high))}`;
  if (high === undefined) return `${name} ${isStrict ? "over" : "at least"} ${show(low)}`;
  if (value === undefined) return `${name} from ${show(low)} to ${show(high)}`;
  return `${name} = ${show(value, 6)} ± ${show(high - value, 3)}`;
}

const VERDICTS = { met: "met", low: "missed", high: "missed", unclear: "too close to call" };

/** "Target missed: win from 60% to 70%. It is 75%, too high." */
export function describeVerdict(report: Report, target: Verdict): string {
  const { name, verdict } = target;
  const wanted = describeTarget(target);
  if (verdict === "unknown") {
    const meant = nearestName(name, [...Object.keys(report.outcomes), ...Object.keys(report.measures)]);
    const missing = `This report has no ${name}.${meant === undefined ? "" : ` Did you mean ${meant}?`}`;
    return `Target not judged: ${wanted}. ${whyUnreadable(report, [name]) ?? missing}`;
  }
  const { text, interval = text } = namedFigure(report, name);
  if (verdict === "unclear" && isUnsettled(report, target))
    return `Target not settled: ${wanted}. It is ${text} for the stand-in, and the best play may yet meet it.`;
  if (verdict === "unclear" && isMetOnlyForStandIn(report, target, Number(target.value)))
    return `Target not settled: ${wanted}. It is ${text} for the stand-in, and the best play may go past it.`;
  if (target.isEven) return `Target ${VERDICTS[verdict]}: ${wanted}. Their chances run from ${text}.`;
  if (verdict === "unclear") return `Target too close to call: ${wanted}. It is ${interval}.`;
  const figure = verdict === "met" ? `It is ${text}.` : `It is ${text}, too ${verdict}.`;
  return `Target ${VERDICTS[verdict]}: ${wanted}. ${describeOtherTexts([report], name) ?? figure}`;
}
