import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseInteger, requireWithin } from "../base/values.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { isChance, sideOf, type Target } from "../game/targets.js";
import { withinColumn } from "../rules/cells.js";
import type { Rules, RuleValues, ValuesOf } from "../rules/rule.js";
import type { Evaluator, Finding } from "./evaluators/evaluator.js";
import { evaluatorOf, scenarioEvaluator } from "./evaluators/scenario-evaluator.js";
import { type Matchups, rosterTargetsIn } from "./matchups.js";
import { RuleSpace, type Searched } from "./rule-space.js";
import { type ScenarioOptions, scenariosOf } from "./scenarios.js";
import type { Evaluation, Measurement, Point } from "./search/archive.js";
import type { SearchLimits } from "./search/multistart.js";
import { type Aim, searchInParts } from "./search/parts.js";
import type { SearchResult } from "./search/search.js";
import { isFaultOfPoint, Study } from "./study.js";
import { parseVary, type Vary } from "./vary.js";

export interface BalanceOptions<R extends Rules = Rules, Outcome extends string = string>
  extends ScenarioOptions<R, Outcome> {
  /** The rules that may change. */
  vary: Vary<R>;
  /** How far from a target's value will do: by default one percentage point, or 1% of a measure's target. */
  within?: number | string;
  /** With one rule, about how many of its values to look at for crossings. */
  grid?: number;
  /** The varied cells of a column keep their order of size, dice by their mean. They may tie. */
  keepOrder?: boolean;
}

export interface Balance<R extends Rules = Rules, Outcome extends string = string> {
  /** With scenarios, those of each in turn. */
  targets: Target[];
  /** The rules before any change. */
  start: ValuesOf<R>;
  searched: Searched[];
  keepsOrder?: true;
  /** Where a target is about all the units: their table where the search began. */
  before?: Matchups;
  /** Each meets every target, and is confirmed. The smallest change comes first. With scenarios, there is at most one. */
  solutions: Finding<Report<R, Outcome>>[];
  /** The first solution or, if there is none, the nearest miss. */
  closest: Finding<Report<R, Outcome>>;
  /** The signal cut the search short. With no solution, `closest` may be one of its small simulations. */
  stopped?: true;
}

const MOST_OBSTACLES_TOLD = 3;

/** Rule values that meet the targets. Where none do, `solutions` is empty. */
export async function balance<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: BalanceOptions<NoInfer<R>, NoInfer<Outcome>>,
): Promise<Balance<R, Outcome>> {
  return (await findBalance(new Study(game, options), options)) as Balance<R, Outcome>;
}

async function findBalance(study: Study, options: BalanceOptions): Promise<Balance> {
  const { game } = study;
  const typed = options.targets ?? game.targets ?? {};
  const scenarios = scenariosOf(study, options);
  const wanted = scenarios.length > 0 ? scenarios.map(({ targets }) => targets) : [typed];
  const isForTable = wanted.some((targets) => rosterTargetsIn(game, targets).length > 0);
  const variations = parseVary(game, options.vary).map((one) =>
    isForTable ? { ...one, declared: withinColumn(game.rules, one.declared) } : one,
  );
  const fixed = variations.find(
    ({ name }) => scenarios.length > 0 && scenarios.every(({ own }) => Object.hasOwn(own, name)),
  );
  if (fixed !== undefined) throw new FairfightError(`Every scenario sets ${fixed.name}, so it can't be varied.`);
  const space = new RuleSpace(study, variations);
  const order = options.keepOrder ? space.columnOrder() : [];
  const grid = options.grid === undefined ? undefined : parseGridSize(options.grid);
  const samples = space.samples();
  const evaluators = await Promise.all(
    scenarios.length > 0
      ? scenarios.map((scenario) => scenarioEvaluator(scenario, samples, options.within))
      : [evaluatorOf(study, typed, samples, options.within)],
  );
  const tried = new Set<string>();

  /** Why some points could not be tried, by message. */
  const obstacles = new Map<string, { error: FairfightError; rules: RuleValues }>();
  const measure = async (evaluator: Evaluator, point: Point, fidelity: number): Promise<Measurement | undefined> => {
    const rules = space.rulesAt(point);
    if (rules === undefined) return undefined;
    try {
      const objection = study.objection(rules);
      if (objection !== undefined) throw new FairfightError(objection);
      const measurement = await evaluator.measure(rules, fidelity);
      study.tellProgress(tried.add(String(point)).size);
      return measurement;
    } catch (error) {
      // A search goes to values that the author never thought of. That the game breaks there is no reason to stop.
      if (!isFaultOfPoint(error) || study.isStopped) throw error;
      if (!obstacles.has(error.message)) obstacles.set(error.message, { error, rules });
      return undefined;
    }
  };
  const aims = evaluators.map(
    (evaluator): Aim => ({
      targets: evaluator.criteria.map((target) => ({ ...target, isChance: isChance(target) })),
      measure: (point, fidelity) => measure(evaluator, point, fidelity),
      limits: (parameters): SearchLimits => ({ ...evaluator.limits(parameters), ...(grid && { grid }) }),
    }),
  );
  const searchIn = ({ parameters }: RuleSpace): Promise<SearchResult> =>
    searchInParts(aims, { parameters, order }, options.signal);
  let found = await searchIn(space);
  const isInVain = (): boolean => found.solutions.length === 0 && !study.isStopped;
  const wider = isInVain() ? space.widenedPast(found.closest) : undefined;
  if (wider !== undefined) found = await searchIn(wider);
  if (isInVain() && evaluators.filter((evaluator) => evaluator.reconsider?.()).length > 0)
    found = await searchIn(wider ?? space);

  const { solutions, closest } = found;
  if (closest === undefined) throw options.signal?.reason ?? [...obstacles.values()].at(-1)?.error;
  const shown = solutions.length > 0 && scenarios.length === 0 ? solutions : [closest];
  const findingAt = async ({ point }: Evaluation): Promise<Finding> => {
    const rules = space.rulesAt(point) as RuleValues;
    const findings = await Promise.all(evaluators.map((evaluator) => evaluator.findingAt(rules)));
    if (scenarios.length === 0) return findings[0];
    return { ...findings[0], rules, scenarios: findings.map((report, at) => ({ name: scenarios[at].name, report })) };
  };
  const reports = await Promise.all(shown.map(findingAt));
  for (const { error, rules } of [...obstacles.values()].slice(0, MOST_OBSTACLES_TOLD)) study.tellSkipped(rules, error);
  const criteria = evaluators.flatMap((evaluator) => evaluator.criteria);
  if (isInVain()) tellIfUnsure(study, reports[0], closest, criteria);
  return {
    targets: evaluators.flatMap(({ targets }) => targets),
    start: study.question.rules,
    searched: (wider ?? space).describe(Math.min(...aims.map((aim) => aim.limits(space.parameters.length).grid))),
    ...(options.keepOrder && { keepsOrder: true }),
    ...(scenarios.length === 0 && evaluators[0].before && { before: evaluators[0].before }),
    solutions: solutions.length > 0 ? reports : [],
    closest: reports[0],
    ...(study.isStopped && { stopped: true }),
  };
}

function parseGridSize(typed: number): number {
  return requireWithin(parseInteger(typed, "The grid"), { min: 2, max: LIMITS.sweepPoints }, "The grid");
}

function tellIfUnsure(study: Study, closest: Finding, { estimates, isInOrder }: Evaluation, criteria: Target[]): void {
  if (!isInOrder) study.tell({ message: "Even the closest values don't keep the order." });
  if (!isInOrder || criteria.some((target, at) => sideOf(target, estimates[at].value) !== 0)) return;
  const reports = closest.scenarios?.map(({ report }) => report) ?? [closest];
  const doubt = reports.every((report) => (report.matchups?.simulated ?? report.games) === undefined)
    ? "its bounds reach outside, so it is not called a solution. Try a wider target. A higher --max-states may settle it too."
    : "its 95% range reaches outside, so it is not called a solution. Try a wider target. More --games may settle it too.";
  study.tell({ message: `With ${study.describeChanges(closest.rules)} the figure meets the target, but ${doubt}` });
}
