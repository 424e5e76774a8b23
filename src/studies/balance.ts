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
import { type Finding, type Judge, together } from "./judge.js";
import { type Matchups, rosterTargetsIn } from "./matchups.js";
import { reportJudge } from "./report-judge.js";
import { tableJudge } from "./roster/table-judge.js";
import { RuleSpace, type Searched } from "./rule-space.js";
import { type Found, search } from "./search/search.js";
import type { Patience } from "./search/several-dials.js";
import type { Measurement, Point, Reading } from "./search/survey.js";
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
  const judge = await judgeOf(study, typed, space.samples(), options.within);
  const tried = new Set<string>();

  /** Why some points could not be tried, by message. */
  const obstacles = new Map<string, { error: FairfightError; rules: RuleValues }>();
  const measure = async (point: Point, effort: number): Promise<Measurement | undefined> => {
    const rules = space.rulesAt(point);
    if (rules === undefined) return undefined;
    try {
      const objection = study.objection(rules);
      if (objection !== undefined) throw new FairfightError(objection);
      const measurement = await judge.measure(rules, effort);
      study.tellProgress(tried.add(String(point)).size);
      return measurement;
    } catch (error) {
      // A search goes to values that the author never thought of. That the game breaks there is no reason to stop.
      if (!isFaultOfPoint(error) || study.isStopped) throw error;
      if (!obstacles.has(error.message)) obstacles.set(error.message, { error, rules });
      return undefined;
    }
  };
  const patience = (): Patience => ({ ...judge.patience(space.dials.length), ...(grid && { grid }) });
  const bands = judge.criteria.map((target) => ({ ...target, isChance: isChance(target) }));
  const searchIn = ({ dials }: RuleSpace): Promise<Found> =>
    search({ dials, targets: bands, measure }, patience(), options.signal);
  let found = await searchIn(space);
  const isInVain = (): boolean => found.solutions.length === 0 && !study.isStopped;
  const wider = isInVain() ? space.widenedPast(found.closest) : undefined;
  if (wider !== undefined) found = await searchIn(wider);
  if (isInVain() && judge.reconsider?.()) found = await searchIn(wider ?? space);

  const { solutions, closest } = found;
  if (closest === undefined) throw options.signal?.reason ?? [...obstacles.values()].at(-1)?.error;
  const shown = solutions.length > 0 ? solutions : [closest];
  const reports = await Promise.all(shown.map(({ point }) => judge.findingAt(space.rulesAt(point) as RuleValues)));
  for (const { error, rules } of [...obstacles.values()].slice(0, MOST_OBSTACLES_TOLD)) study.tellSkipped(rules, error);
  if (solutions.length === 0 && !study.isStopped) tellIfUnsure(study, reports[0], closest, judge.criteria);
  return {
    targets: judge.targets,
    start: study.question.rules,
    searched: (wider ?? space).describe(patience().grid),
    ...(judge.before && { before: judge.before }),
    solutions: solutions.length > 0 ? reports : [],
    closest: reports[0],
    ...(study.isStopped && { stopped: true }),
  };
}

function parseGridSize(typed: number): number {
  return requireWithin(parseInteger(typed, "The grid"), { min: 2, max: LIMITS.sweepPoints }, "The grid");
}

/** One for the targets that are about all the units, and one for the others, as far as there are any. */
async function judgeOf(study: Study, typed: Targets, samples: RuleValues[], within?: number | string): Promise<Judge> {
  const { game } = study;
  const forTable = rosterTargetsIn(game, typed, within);
  const others = Object.entries(typed).filter(
    ([name, wanted]) => wanted !== undefined && !rosterTarget(game.rules, name),
  );
  const judges = [
    ...(forTable.length > 0 ? [await tableJudge(study, forTable, samples[0])] : []),
    ...(others.length > 0 ? [await reportJudge(study, Object.fromEntries(others), samples, within)] : []),
  ];
  if (judges.length > 0) return judges.reduce(together);
  const [name, value] = contendersIn(game.rules) ? ["averages", "45%..55%"] : [game.outcomes[0], "50%"];
  throw new FairfightError(
    `Name a target, as in --target ${name}=${value}, or give the game targets: { ${name}: "${value}" }.`,
  );
}

function tellIfUnsure(study: Study, closest: Finding, { estimates }: Reading, criteria: Target[]): void {
  if (criteria.some((target, at) => sideOf(target, estimates[at].value) !== 0)) return;
  const doubt =
    (closest.matchups?.simulated ?? closest.games) === undefined
      ? "its bounds reach outside, so it is not called a solution. Try a wider target or a higher --max-states."
      : "its 95% range reaches outside, so it is not called a solution. Try a wider target or more --games.";
  study.tell({ message: `With ${study.describeChanges(closest.rules)} the figure meets the target, but ${doubt}` });
}
