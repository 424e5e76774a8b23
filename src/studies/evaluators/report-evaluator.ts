import { FairfightError } from "../../base/error.js";
import { estimateOf, quantityIn, requireReadable, subjectIn } from "../../evaluate/quantity.js";
import { distributionsFor, nameOf } from "../../evaluate/quantity-name.js";
import { SEATS } from "../../game/evenness.js";
import { meansIn, type Report } from "../../game/report.js";
import { asksForEven, parseTarget, type Target, type Targets, type TargetValue } from "../../game/targets.js";
import type { RuleValues } from "../../rules/rule.js";
import type { SearchLimits } from "../search/multistart.js";
import type { Study } from "../study.js";
import type { Evaluator } from "./evaluator.js";
import { MultiFidelity, type Size } from "./multi-fidelity.js";

const LIMITS_BY_SIZE: Record<Size, SearchLimits> = {
  small: { solutions: 3, grid: 41, points: 500 },
  large: { solutions: 3, grid: 21, points: 250 },
  solved: { solutions: 3, grid: 11, points: 150 },
  costly: { solutions: 3, grid: 6, points: 50 },
};

/** Evaluates by the figures of one report. `samples` are a few points to try the game out at. */
export async function reportEvaluator(
  study: Study,
  typed: Targets,
  samples: RuleValues[],
  within?: number | string,
): Promise<Evaluator> {
  const wanted = await nameTargets(study, typed, samples);
  const answers = new MultiFidelity(study, distributionsFor([...wanted.keys()]));
  const first = await answers.calibrate(samples[0]);
  const targets = [...wanted].map(([name, value]) => parseTarget(subjectIn([first], name), value, within));
  const criteria = targets.flatMap((target) => criteriaOf(first, target));
  requireReadable(first, [...wanted.keys()]);
  return {
    targets,
    criteria,
    limits: () => LIMITS_BY_SIZE[answers.size],
    async measure(rules, fidelity) {
      const { report, isFinal } = await answers.measure(rules, fidelity, criteria);
      requireReadable(report, [...wanted.keys()]);
      const proxies = Object.fromEntries(meansIn(report).map((name) => [name, estimateOf(report, name).value || 0]));
      return { estimates: criteria.map(({ name }) => estimateOf(report, name)), isFinal, proxies };
    },
    findingAt: async (rules) => study.deliver(await answers.answerAt(rules)),
    reconsider: () => answers.forgetStandIns(),
  };
}

/** What is wanted, under each target's proper name. */
async function nameTargets(study: Study, typed: Targets, points: RuleValues[]): Promise<Map<string, TargetValue>> {
  const targets = new Map<string, TargetValue>();
  for (const [typedName, wanted] of Object.entries(typed)) {
    if (wanted === undefined) continue;
    const name = asksForEven(wanted) ? typedName : await study.findName(typedName, points);
    if (targets.has(name)) throw new FairfightError(`${name} has two targets. Keep one.`);
    // A slip should not wait for the game to be tried out.
    parseTarget({ name, kind: study.game.outcomes.includes(name) ? "outcome" : "measure" }, wanted);
    targets.set(name, wanted);
  }
  return targets;
}

/** A percentile moves in jumps, and the farthest seat changes, so the search is given the chances that decide them. */
function criteriaOf(report: Report, target: Target): Target[] {
  const { isEven, high = 0 } = target;
  const leadOf = (seat: string): Target => ({ name: `${SEATS}.${seat}`, kind: "measure", value: 0, low: -high, high });
  if (isEven) return Object.keys(report.outcomes).map(leadOf);
  const quantity = quantityIn(report, target.name);
  if (quantity?.form !== "p") return [target];
  const share = quantity.amount / 100;
  const [short, within] = target.isStrict ? (["atMost", "under"] as const) : (["under", "atMost"] as const);
  const tails = [
    { form: short, amount: target.low, high: share * (1 - 1e-8) },
    { form: within, amount: target.high, low: share * (1 + 0.999e-9) },
  ] as const;
  return tails.flatMap(({ form, amount, ...limits }) =>
    amount === undefined
      ? []
      : { name: nameOf({ ...quantity, form, amount }), kind: "measure", isChance: true, ...limits },
  );
}
