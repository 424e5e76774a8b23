import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { findCondition } from "../evaluate/measures.js";
import {
  type Estimate,
  estimateOf,
  isUnreported,
  subjectIn,
  whyUnreadable,
  withSameMeasures,
} from "../evaluate/quantity.js";
import { parseQuantity } from "../evaluate/quantity-name.js";
import type { Game } from "../game/define-game.js";
import { STEPS } from "../game/referee.js";
import type { Report } from "../game/report.js";
import { roundStep } from "../rules/round-values.js";
import { kindOf, type Rules, type RuleValue, type RuleValues, type ValuesOf } from "../rules/rule.js";
import { type Change, changeIn } from "./change.js";
import { Study, type StudyOptions } from "./study.js";
import { countSteps, parseVary, type Range, stepValues, type Variation, type Vary, valuesOf } from "./vary.js";

export interface SweepOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** One rule or two. */
  vary: Vary<R>;
  /** What to chart, by default the goal: outcomes, measures, or names such as "steps.over8". Each measure gets its distribution. */
  show?: string | readonly string[];
  /** Only the fights that end in this outcome, or with this measure true. */
  given?: string;
}

export interface Sweep<R extends Rules = Rules, Outcome extends string = string> {
  axes: Axis[];
  /** What to chart. */
  show: string;
  /** The other names that were asked for. */
  alsoShow?: string[];
  /** In the axes' order, the last one changing fastest. */
  points: Report<R, Outcome>[];
  /** Along one rule that is no number: its values, from the highest `show` to the lowest. */
  ranking?: Rank[];
  /** With that: the odds under the rule's usual value, if they have an answer. */
  usual?: Report<R, Outcome>;
  /** Points that the game's `check` rejects, or that have no answer. */
  skipped: { rules: Partial<ValuesOf<R>>; reason: string }[];
  /** The signal cut the sweep short, and `points` are those that were done. */
  stopped?: true;
}

export interface Axis {
  rule: string;
  values: RuleValue[];
}

export interface Rank {
  value: RuleValue;
  /** In `show`, from the usual value's. Absent for that one. */
  change?: Change;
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
  const questions = samples.map((rules) => ({ ...study.question, rules }));
  const given = options.given === undefined ? undefined : await findCondition(questions, String(options.given));
  study.question.given = given;
  // The condition would leave nothing to chart.
  const isSettled = given && (given.test ? names[0] === given.name : (game as Game).outcomes.includes(names[0]));
  if (isSettled && asked.size === 0) names[0] = STEPS;
  const measures = [...asked]
    .map((name) => parseQuantity(name)?.measure ?? name)
    .filter((name) => !(game as Game).outcomes.includes(name));

  const [{ rule, values }] = axes;
  const isRanked = axes.length === 1 && typeof values[0] !== "number";
  const usualAt = isRanked ? values.indexOf(study.question.rules[rule]) : undefined;
  const answers = await study.answerAll(usualAt === -1 ? [...points, study.question.rules] : points, [
    ...new Set(measures),
  ]);
  const done = readable(answers, names);
  const usual = usualAt === undefined ? undefined : usualAt === -1 ? done.pop() : done[usualAt];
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
    ...(isRanked && rank(reports, rule, show, typeof usual === "object" ? usual : undefined)),
    skipped,
    ...(done.includes(undefined) && { stopped: true }),
  };
  return result as Sweep<R, Outcome>;
}

/** A report that lacks a distribution gives way to the reason. One in which no fight reports a measure says so. */
function readable(answers: (Report | string | undefined)[], names: string[]): (Report | string | undefined)[] {
  const reports = withSameMeasures(answers.filter((answer) => typeof answer === "object"));
  const text = reports.find(({ measures }) => names.some((name) => measures[name]?.isText));
  if (text !== undefined) throw new FairfightError(String(whyUnreadable(text, names)));
  return answers.map((answer) => {
    if (typeof answer !== "object") return answer;
    const report = reports.shift() as Report;
    return (
      whyUnreadable(
        report,
        names.filter((name) => !isUnreported(report, name)),
      ) ?? report
    );
  });
}

function rank(reports: Report[], rule: string, show: string, usual?: Report): Pick<Sweep, "ranking" | "usual"> {
  const figures = new Map(reports.map((report) => [report, estimateOf(report, show)]));
  const order = ([, a]: [Report, Estimate], [, b]: [Report, Estimate]): number =>
    Number(Number.isNaN(a.value)) - Number(Number.isNaN(b.value)) ||
    b.value - a.value ||
    Number(a.against) - Number(b.against);
  const ranking = [...figures].sort(order).map(([report]) => ({
    value: report.rules[rule],
    ...(usual && report !== usual && { change: changeIn(show, { report: usual }, { report }) }),
  }));
  return { ranking, ...(usual && { usual }) };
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
