import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseInteger, requireWithin } from "../base/values.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import { isChance, sideOf, type Target, type Targets } from "../game/targets.js";
import { withinColumn } from "../rules/cells.js";
import { contendersIn } from "../rules/contenders.js";
import { rosterTarget } from "../rules/roster-targets.js";
import type { Rules, RuleValues, ValuesOf } from "../rules/rule.js";
import type { Evaluator, Finding } from "./evaluators/evaluator.js";
import { reportEvaluator } from "./evaluators/report-evaluator.js";
import { tableEvaluator } from "./evaluators/table-evaluator.js";
import { type Matchups, rosterTargetsIn } from "./matchups.js";
import { RuleSpace, type Searched } from "./rule-space.js";
import type { Evaluation, Measurement, Point } from "./search/archive.js";
import type { SearchLimits } from "./search/multistart.js";
import { type SearchResult, search } from "./search/search.js";
import { isFaultOfPoint, Study, type StudyOptions } from "./study.js";
import { parseVary, type Vary } from "./vary.js";

export interface BalanceOptions<R extends Rules = Rules, Outcome extends string = string> extends StudyOptions<R> {
  /** They must all hold together. By default, the game's own. `averages` and `matchups` are about all its units. */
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
  start: ValuesOf<R>;
  searched: Searched[];
  /** Where a target is about all the units: their table where the search began. */
  before?: Matchups;
  /** Each meets every target, and is confirmed. The smallest change comes first. */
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
  const isForTable = rosterTargetsIn(game, typed).length > 0;
  const variations = parseVary(game, options.vary).map((one) =>
    isForTable ? { ...one, declared: withinColumn(game.rules, one.declared) } : one,
  );
  const space = new RuleSpace(study, variations);
  const grid = options.grid === undefined ? undefined : parseGridSize(options.grid);
  const evaluators = await evaluatorsOf(study, typed, space.samples(), options.within);
  const criteria = evaluators.flatMap((evaluator) => evaluator.criteria);
  const tried = new Set<string>();

  /** Why some points could not be tried, by message. */
  const obstacles = new Map<string, { error: FairfightError; rules: RuleValues }>();
  const measure = async (point: Point, fidelity: number): Promise<Measurement | undefined> => {
    const rules = space.rulesAt(point);
    if (rules === undefined) return undefined;
    try {
      const objection = study.objection(rules);
      if (objection !== undefined) throw new FairfightError(objection);
      const parts = await Promise.all(evaluators.map((evaluator) => evaluator.measure(rules, fidelity)));
      study.tellProgress(tried.add(String(point)).size);
      const estimates = parts.flatMap((part) => part.estimates);
      return { estimates, isFinal: parts.every(({ isFinal }) => isFinal), proxies: parts.at(-1)?.proxies };
    } catch (error) {
      // A search goes to values that the author never thought of. That the game breaks there is no reason to stop.
      if (!isFaultOfPoint(error) || study.isStopped) throw error;
      if (!obstacles.has(error.message)) obstacles.set(error.message, { error, rules });
      return undefined;
    }
  };
  const limits = (): SearchLimits => ({ ...evaluators[0].limits(space.parameters.length), ...(grid && { grid }) });
  const bands = criteria.map((target) => ({ ...target, isChance: isChance(target) }));
  const searchIn = ({ parameters }: RuleSpace): Promise<SearchResult> =>
    search({ parameters, targets: bands, measure }, limits(), options.signal);
  let found = await searchIn(space);
  const isInVain = (): boolean => found.solutions.length === 0 && !study.isStopped;
  const wider = isInVain() ? space.widenedPast(found.closest) : undefined;
  if (wider !== undefined) found = await searchIn(wider);
  if (isInVain() && evaluators.some((evaluator) => evaluator.reconsider?.())) found = await searchIn(wider ?? space);

  const { solutions, closest } = found;
  if (closest === undefined) throw options.signal?.reason ?? [...obstacles.values()].at(-1)?.error;
  const shown = solutions.length > 0 ? solutions : [closest];
  const findingAt = async ({ point }: Evaluation): Promise<Finding> =>
    Object.assign(
      {},
      ...(await Promise.all(evaluators.map((evaluator) => evaluator.findingAt(space.rulesAt(point) as RuleValues)))),
    );
  const reports = await Promise.all(shown.map(findingAt));
  for (const { error, rules } of [...obstacles.values()].slice(0, MOST_OBSTACLES_TOLD)) study.tellSkipped(rules, error);
  if (solutions.length === 0 && !study.isStopped) tellIfUnsure(study, reports[0], closest, criteria);
  return {
    targets: evaluators.flatMap(({ targets }) => targets),
    start: study.question.rules,
    searched: (wider ?? space).describe(limits().grid),
    ...(evaluators[0].before && { before: evaluators[0].before }),
    solutions: solutions.length > 0 ? reports : [],
    closest: reports[0],
    ...(study.isStopped && { stopped: true }),
  };
}

function parseGridSize(typed: number): number {
  return requireWithin(parseInteger(typed, "The grid"), { min: 2, max: LIMITS.sweepPoints }, "The grid");
}

/** One for the targets that are about all the units, and one for the others, as far as there are any. */
async function evaluatorsOf(
  study: Study,
  typed: Targets,
  samples: RuleValues[],
  within?: number | string,
): Promise<Evaluator[]> {
  const { game } = study;
  const forTable = rosterTargetsIn(game, typed, within);
  const others = Object.entries(typed).filter(
    ([name, wanted]) => wanted !== undefined && !rosterTarget(game.rules, name),
  );
  const evaluators = [
    ...(forTable.length > 0 ? [await tableEvaluator(study, forTable, samples[0])] : []),
    ...(others.length > 0 ? [await reportEvaluator(study, Object.fromEntries(others), samples, within)] : []),
  ];
  if (evaluators.length > 0) return evaluators;
  const [name, value] = contendersIn(game.rules) ? ["averages", "45%..55%"] : [game.outcomes[0], "50%"];
  throw new FairfightError(
    `Name a target, as in --target ${name}=${value}, or give the game targets: { ${name}: "${value}" }.`,
  );
}

function tellIfUnsure(study: Study, closest: Finding, { estimates }: Evaluation, criteria: Target[]): void {
  if (criteria.some((target, at) => sideOf(target, estimates[at].value) !== 0)) return;
  const doubt =
    (closest.matchups?.simulated ?? closest.games) === undefined
      ? "its bounds reach outside, so it is not called a solution. Try a wider target. A higher --max-states may settle it too."
      : "its 95% range reaches outside, so it is not called a solution. Try a wider target. More --games may settle it too.";
  study.tell({ message: `With ${study.describeChanges(closest.rules)} the figure meets the target, but ${doubt}` });
}
