import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseQuantity, subjectIn, whyUnreadable } from "../evaluate/quantity.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { roundStep } from "../rules/round-values.js";
import { kindOf, type Rules, type RuleValue, type RuleValues, type ValuesOf } from "../rules/rule.js";
import { Study, type StudyOptions } from "./study.js";
import { countSteps, parseVary, type Range, stepValues, type Variation, type Vary, valuesOf } from "./vary.js";

export interface SweepOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** One rule or two. */
  vary: Vary<R>;
  /** What to chart, by default the goal: outcomes, measures, or names such as "steps.over8". Each measure gets its distribution. */
  show?: string | readonly string[];
}

export interface Sweep<R extends Rules = Rules, Outcome extends string = string> {
  axes: Axis[];
  /** What to chart. */
  show: string;
  /** The other names that were asked for. */
  alsoShow?: string[];
  /** In the axes' order, the last one changing fastest. */
  points: Report<R, Outcome>[];
  /** Points that the game's `check` rejects, or that have no answer. */
  skipped: { rules: Partial<ValuesOf<R>>; reason: string }[];
  /** The signal cut the sweep short, and `points` are those that were done. */
  stopped?: true;
}

export interface Axis {
  rule: string;
  values: RuleValue[];
}

const USUAL_STEPS = 20;
const USUAL_STEPS_ON_A_MAP = 10;

/** The odds at each value of one rule, or at each pair of values of two. */
export async function sweep<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: SweepOptions<NoInfer<R>>,
): Promise<Sweep<R, Outcome>> {
  const study = new Study(game, options);
  const axes = planAxes(parseVary(game, options.vary), study.question.rules);
  const changes = axes.reduce<RuleValues[]>(
    (points, { rule, values }) => points.flatMap((point) => values.map((value) => ({ ...point, [rule]: value }))),
    [{}],
  );
  const points = changes.map((change) => study.rulesWith(change));
  const allowed = points.filter((rules) => study.objection(rules) === undefined);
  if (allowed.length === 0) throw new FairfightError(`The game rejects every point: ${study.objection(points[0])}`);
  const samples = [allowed[allowed.length >> 1], allowed[0], ...allowed.slice(-1)];
  const asked = new Set<string>();
  for (const typed of [options.show ?? []].flat()) asked.add(await study.findName(typed, samples));
  const names = asked.size > 0 ? [...asked] : [await study.findName(undefined, samples)];
  const measures = [...asked]
    .map((name) => parseQuantity(name)?.measure ?? name)
    .filter((name) => !(game as Game).outcomes.includes(name));

  const answers = await study.answerAll(points, [...new Set(measures)]);
  const done = answers.map((answer) =>
    typeof answer === "object" ? (whyUnreadable(answer, names) ?? answer) : answer,
  );
  const reports = done.filter((answer) => typeof answer === "object");
  const skipped = done.flatMap((reason, index) =>
    typeof reason === "string" ? { rules: changes[index], reason } : [],
  );
  if (reports.length === 0) {
    options.signal?.throwIfAborted();
    throw new FairfightError(`No point has an answer. ${skipped[0].reason}`, { kind: "no-answer" });
  }
  const [show, ...alsoShow] = names.map((name) => subjectIn(reports, name).name);
  const result: Sweep = {
    axes,
    show,
    ...(alsoShow.length > 0 && { alsoShow }),
    points: reports,
    skipped,
    ...(done.includes(undefined) && { stopped: true }),
  };
  return result as Sweep<R, Outcome>;
}

function planAxes(variations: Variation[], start: RuleValues): Axis[] {
  if (variations.length > 2) {
    throw new FairfightError(`A sweep varies one rule or two, not ${variations.length}. To search more, use balance.`);
  }
  const steps = variations.length === 1 ? USUAL_STEPS : USUAL_STEPS_ON_A_MAP;
  const plans = variations.map((variation) => planValues(variation, start[variation.name], steps));
  const count = plans.reduce((product, plan) => product * (Array.isArray(plan) ? plan.length : countSteps(plan)), 1);
  if (count > LIMITS.sweepPoints) {
    const size = count < 1e15 ? grouped(count) : count.toExponential(0);
    throw new FairfightError(
      `This sweep has ${size} points, and the limit is ${grouped(LIMITS.sweepPoints)}. ` +
        "Take a shorter range, or a longer step as in low..high:step.",
    );
  }
  return plans.map((plan, index) => ({
    rule: variations[index].name,
    values: Array.isArray(plan) ? plan : stepValues(plan),
  }));
}

function planValues(variation: Variation, start: RuleValue, steps: number): RuleValue[] | Required<Range> {
  const { declared, range } = variation;
  if (range === undefined) return valuesOf(variation, start, steps);
  const { low, high, step = kindOf(declared).scale?.isWhole ? 1 : evenStep(high - low, steps) } = range;
  return { low, high, step };
}

/** A step that lands on the far end, and is round if it can be. */
function evenStep(span: number, steps: number): number {
  const round = roundStep(span / steps);
  const fits = (step: number): boolean => Math.abs(span / step - Math.round(span / step)) < 1e-9;
  return [round, round / 2, round / 5].find((step) => fits(step) && span / step <= 2 * steps) ?? span / steps;
}
