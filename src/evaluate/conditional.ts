import { FairfightError, grouped, quote } from "../base/error.js";
import type { Condition } from "../game/condition.js";
import { type Conditional, type Report, UNREPORTED } from "../game/report.js";
import { describeOtherTexts, measureOf } from "./quantity.js";

/** The report for the fights that meet a condition. It is an error if none does. */
export function reportGiven(whole: Report, condition: Condition, conditional: Conditional): Report {
  if (conditional.given.probability === 0) throw neverMet(whole, condition, conditional);
  const { name, test } = condition;
  const { outcomes, measures } = conditional;
  // A floor is for all fights.
  const { floor: _floor, ...report } = { ...whole, ...conditional };
  // Whatever the method, there is no doubt about the condition itself.
  for (const outcome of test === undefined ? Object.keys(outcomes) : []) {
    const probability = Number(outcome === name);
    outcomes[outcome] = { probability, low: probability, high: probability };
  }
  if (test?.measure === name) measures[name] = { mean: 1, isChance: true, distribution: [[1, 1]] };
  const every = Object.keys(whole.measures).map((one) => [
    one,
    whole.tallies?.includes(one) ? measureOf(report, one) : (measures[one] ?? UNREPORTED),
  ]);
  return { ...report, measures: Object.fromEntries(every) };
}

function neverMet(whole: Report, { name, test }: Condition, { given }: Conditional): FairfightError {
  const what = test === undefined ? `in ${quote(name)}` : `with ${name}`;
  const cause =
    whole.games !== undefined
      ? `None of the ${grouped(whole.games)} simulated games ended ${what}, so there is nothing to report of those that do. More --games may find some.`
      : given.high > 0
        ? `No fight that was worked out ends ${what}, so there is nothing to report of those that do.`
        : `With these rules and this play, a fight never ends ${what}, so there is nothing to report.`;
  const others = describeOtherTexts([whole], name);
  return new FairfightError(others === undefined ? cause : `${cause}\n${others}`, { kind: "no-answer" });
}
