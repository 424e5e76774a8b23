import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseInteger, requireWithin } from "../base/values.js";
import { distributionsFor, estimateOf, nameOf, quantityIn, subjectIn, whyUnreadable } from "../evaluate/quantity.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { isChance, parseTarget, sideOf, type Target, type Targets, type TargetValue } from "../game/targets.js";
import type { Rules, RulesOf, RuleValues } from "../rules/rule.js";
import { Gauge, type Size } from "./gauge.js";
import { RuleSpace, type Searched } from "./rule-space.js";
import { type Found, search } from "./search/search.js";
import type { Patience } from "./search/several-dials.js";
import type { Measurement, Point } from "./search/survey.js";
import { isFaultOfPoint, Study, type StudyOptions } from "./study.js";
import { parseVary, type Vary } from "./vary.js";

export interface BalanceOptions<R extends Rules = Rules, Outcome extends string = string> extends StudyOptions<R> {
  /** They must all hold together. By default, the game's own. */
  targets?: Targets<Outcome>;
  /** The rules that may change. */
  vary: Vary<R>;
  /** How far from a target's value will do: by default one percentage point, or 1% of a measure's target. */
  within?: number | string;
  /** With one rule, about how many of its values to look at for crossings. */
  grid?: number;
}

export interface Balance<R extends Rules = Rules, Outcome extends string = string> {
  targets: Target[];
  /** The rules before any change. */
  start: RulesOf<R>;
  searched: Searched[];
  /** Each meets every target, and is confirmed. The smallest change comes first. */
  solutions: Report<R, Outcome>[];
  /** The first solution or, if there is none, the nearest miss. */
  closest: Report<R, Outcome>;
  /** The signal cut the search short. With no solution, `closest` may be one of its small simulations. */
  stopped?: true;
}

const PATIENCE: Record<Size, Patience> = {
  small: { solutions: 3, grid: 41, points: 500 },
  large: { solutions: 3, grid: 21, points: 250 },
  solved: { solutions: 3, grid: 11, points: 150 },
  costly: { solutions: 3, grid: 6, points: 50 },
};
const MOST_OBSTACLES_TOLD = 3;

/** Rule values that meet the targets. Where none do, `solutions` is empty. */
export async function balance<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: BalanceOptions<NoInfer<R>, NoInfer<Outcome>>,
): Promise<Balance<R, Outcome>> {
  return (await findBalance(new Study(game, options), options)) as Balance<R, Outcome>;
}

async function findBalance(study: Study, options: BalanceOptions): Promise<Balance> {
  const space = new RuleSpace(study, parseVary(study.game, options.vary));
  const grid = options.grid === undefined ? undefined : parseGridSize(options.grid);
  const samples = space.samples();
  const wanted = await nameTargets(study, options.targets ?? study.game.targets, samples);
  const gauge = new Gauge(study, distributionsFor([...wanted.keys()]));
  const first = await gauge.calibrate(samples[0]);
  const targets = [...wanted].map(([name, value]) => parseTarget(subjectIn([first], name), value, options.within));
  const criteria = targets.flatMap((target) => criteriaOf(first, target));
  const fault = whyUnreadable(first, [...wanted.keys()]);
  if (fault !== undefined) throw new FairfightError(fault, { kind: "no-answer" });

  /** Why some points could not be tried, by message. */
  const obstacles = new Map<string, { error: FairfightError; rules: RuleValues }>();
  const measure = async (point: Point, effort: number): Promise<Measurement | undefined> => {
    const rules = space.rulesAt(point);
    if (rules === undefined) return undefined;
    try {
      const objection = study.objection(rules);
      if (objection !== undefined) throw new FairfightError(objection);
      const { report, isFinal } = await gauge.measure(rules, effort, criteria);
      study.tellProgress(gauge.points);
      const clues = Object.fromEntries(
        Object.keys(report.measures).map((name) => [name, estimateOf(report, name).value]),
      );
      return { estimates: criteria.map(({ name }) => estimateOf(report, name)), isFinal, clues };
    } catch (error) {
      // A search goes to values that the author never thought of. That the game breaks there is no reason to stop.
      if (!isFaultOfPoint(error) || study.isStopped) throw error;
      if (!obstacles.has(error.message)) obstacles.set(error.message, { error, rules });
      return undefined;
    }
  };
  const patience = (): Patience => ({ ...PATIENCE[gauge.size], ...(grid && { grid }) });
  const bands = criteria.map((target) => ({ ...target, isChance: isChance(target) }));
  const searchIn = ({ dials }: RuleSpace): Promise<Found> =>
    search({ dials, targets: bands, measure }, patience(), options.signal);
  let found = await searchIn(space);
  const isInVain = (): boolean => found.solutions.length === 0 && !study.isStopped;
  const wider = isInVain() ? space.widenedPast(found.closest) : undefined;
  if (wider !== undefined) found = await searchIn(wider);
  if (isInVain() && gauge.forgetStandIns()) found = await searchIn(wider ?? space);

  const { solutions, closest } = found;
  if (closest === undefined) throw options.signal?.reason ?? [...obstacles.values()].at(-1)?.error;
  const shown = solutions.length > 0 ? solutions : [closest];
  const answers = await Promise.all(shown.map(({ point }) => gauge.answerAt(space.rulesAt(point) as RuleValues)));
  const reports = answers.map((answer) => study.deliver(answer));
  for (const { error, rules } of [...obstacles.values()].slice(0, MOST_OBSTACLES_TOLD)) study.tellSkipped(rules, error);
  if (solutions.length === 0 && !study.isStopped) tellIfUnsure(study, reports[0], criteria);
  return {
    targets,
    start: study.question.rules,
    searched: (wider ?? space).describe(patience().grid),
    solutions: solutions.length > 0 ? reports : [],
    closest: reports[0],
    ...(study.isStopped && { stopped: true }),
  };
}

function parseGridSize(typed: number): number {
  return requireWithin(parseInteger(typed, "The grid"), { min: 2, max: LIMITS.sweepPoints }, "The grid");
}

/** What is wanted, under each target's proper name. */
async function nameTargets(
  study: Study,
  typed: Targets | undefined,
  points: RuleValues[],
): Promise<Map<string, TargetValue>> {
  const targets = new Map<string, TargetValue>();
  for (const [typedName, wanted] of Object.entries(typed ?? {})) {
    if (wanted === undefined) continue;
    const name = await study.findName(typedName, points);
    if (targets.has(name)) throw new FairfightError(`${name} has two targets. Keep one.`);
    // A slip should not wait for the game to be tried out.
    parseTarget({ name, kind: study.game.outcomes.includes(name) ? "outcome" : "measure" }, wanted);
    targets.set(name, wanted);
  }
  if (targets.size > 0) return targets;
  const [outcome] = study.game.outcomes;
  throw new FairfightError(
    `Name a target, as in --target ${outcome}=50%, or give the game targets: { ${outcome}: "50%" }.`,
  );
}

/** A percentile moves in jumps, so the search is given the chances that decide it, which move smoothly. */
function criteriaOf(report: Report, target: Target): Target[] {
  const quantity = quantityIn(report, target.name);
  if (quantity?.form !== "p") return [target];
  const share = quantity.amount / 100;
  const tails = [
    { form: "under", amount: target.low, high: share * (1 - 1e-8) },
    { form: "atMost", amount: target.high, low: share * (1 + 0.999e-9) },
  ] as const;
  return tails.flatMap(({ form, amount, ...limits }) =>
    amount === undefined
      ? []
      : { name: nameOf({ ...quantity, form, amount }), kind: "measure", isChance: true, ...limits },
  );
}

function tellIfUnsure(study: Study, closest: Report, criteria: Target[]): void {
  if (criteria.some((target) => sideOf(target, estimateOf(closest, target.name).value) !== 0)) return;
  const doubt =
    closest.games === undefined
      ? "its bounds reach outside, so it is not called a solution. Try a wider target or a higher --max-states."
      : "its 95% range reaches outside, so it is not called a solution. Try a wider target or more --games.";
  study.tell({ message: `With ${study.describeChanges(closest.rules)} the figure meets the target, but ${doubt}` });
}
