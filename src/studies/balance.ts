import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseInteger, requireWithin } from "../base/values.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { Rules, RulesOf, RuleValue, RuleValues } from "../rules/rule.js";
import { Aim } from "./search/aim.js";
import { Dial, type End } from "./search/dial.js";
import { Gauge } from "./search/gauge.js";
import { searchOneRule } from "./search/one-rule.js";
import { cluesIn, highest, type Score } from "./search/plateau.js";
import { scatter } from "./search/scatter.js";
import { searchSeveralRules } from "./search/several-rules.js";
import { largest, type Point, type Reading, rulesAt, Space, smallestFirst } from "./search/space.js";
import { Study, type StudyOptions } from "./study.js";
import { parseTargets, type Target, type Targets } from "./targets.js";
import { parseVary, type Vary } from "./vary.js";

export interface BalanceOptions<R extends Rules = Rules, Outcome extends string = string> extends StudyOptions<R> {
  /** They must all hold together. */
  targets: Targets<Outcome>;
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

export interface Searched {
  rule: string;
  /** Unless only listed `values` were open. */
  range?: { low: number; high: number };
  values?: RuleValue[];
  /** With one rule: every crossing that these values reveal was followed up. */
  grid?: RuleValue[];
}

const GRID = { small: 41, large: 21, solved: 11, costly: 6 };
const MOST_OBSTACLES_TOLD = 3;

/** Rule values that meet the targets. Where none do, `solutions` is empty. */
export async function balance<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: BalanceOptions<NoInfer<R>, NoInfer<Outcome>>,
): Promise<Balance<R, Outcome>> {
  return (await search(new Study(game, options), options)) as Balance<R, Outcome>;
}

async function search(study: Study, options: BalanceOptions): Promise<Balance> {
  const start = study.question.rules;
  const variations = parseVary(study.game, options.vary);
  const dialsOf = (wider: End[][] = []): Dial[] =>
    variations.map((one, index) => new Dial(one, start[one.name], wider[index]));
  const gridSize = options.grid === undefined ? undefined : parseGridSize(options.grid);
  const samples = allowedSamples(study, dialsOf());
  const targets = await parseTargets(study, options.targets, options.within, samples);
  const aims = targets.map((target) => new Aim(target));
  const gauge = new Gauge(study);
  const size = await gauge.calibrate(samples[0]);

  const gridOf = ({ dials }: Space): number[] | undefined =>
    dials.length === 1
      ? dials[0].grid(gridSize ?? GRID[size === "large" && gauge.mustSolve ? "solved" : size])
      : undefined;
  const solutions: Reading[] = [];
  const searchIn = (space: Space): Promise<void> => {
    const grid = gridOf(space);
    return grid === undefined ? searchSeveralRules(space, solutions) : searchOneRule(space, grid, solutions);
  };
  let space = new Space(study, gauge, size, dialsOf(), aims);
  try {
    await searchIn(space);
    const wider = solutions.length > 0 ? [] : endsToWiden(space, await space.finalists());
    if (wider.flat().length > 0) {
      space = space.widenedTo(dialsOf(wider));
      await searchIn(space);
    }
    if (solutions.length === 0) await confirmClosest(space);
    if (solutions.length === 0 && gauge.forgetStandIns()) {
      space = new Space(study, gauge, size, space.dials, aims);
      await searchIn(space);
      if (solutions.length === 0) await confirmClosest(space);
    }
  } catch (error) {
    if (!study.isStopped || space.readings.length === 0) throw error;
  }

  const closest = solutions.sort(smallestFirst)[0] ?? (await nearestMiss(space));
  if (solutions.length === 0 && closest.isConfirmed && closest.gap === 0) solutions.push(closest);
  tellNotices(space, solutions.length > 0 ? solutions : [closest]);
  return {
    targets,
    start,
    searched: space.dials.map((dial) => describe(dial, gridOf(space))),
    solutions: solutions.map(({ report }) => report),
    closest: closest.report,
    ...(study.isStopped && { stopped: true }),
  };
}

function parseGridSize(typed: number): number {
  return requireWithin(parseInteger(typed, "The grid"), { min: 2, max: LIMITS.sweepPoints }, "The grid");
}

/** A few points to try the game out at, the starting rules first if the game allows them. */
function allowedSamples(study: Study, dials: Dial[]): RuleValues[] {
  const allows = (point: Point): boolean => study.objection(rulesAt(study, dials, point)) === undefined;
  const home = dials.map((dial) => dial.home);
  const points = [home, ...scatter(dials, 3, allows)].filter(allows);
  if (points.length > 0) return points.map((point) => rulesAt(study, dials, point));
  throw new FairfightError(`The game rejects every value tried: ${study.objection(rulesAt(study, dials, home))}`);
}

/** For each dial, the ends that we chose and that the nearest miss lies against. */
function endsToWiden({ dials }: Space, [closest]: Reading[]): End[][] {
  return dials.map((dial, index) => {
    const position = closest === undefined ? 0.5 : closest.isFlat ? 1 : dial.position(closest.point[index]);
    return dial.openEnds.filter((end) => (end === "low" ? position < 0.01 : position > 0.9));
  });
}

/** On a plateau the simulations all tie, so it solves the longest fights, and the shortest or the most changed. */
async function confirmClosest(space: Space): Promise<void> {
  const [finalist] = await space.finalists();
  if (finalist === undefined) return;
  const { readings } = space;
  const scores: Score[] = [...cluesIn(readings).slice(0, 2), ({ change }) => change];
  const extremes = [...new Set(scores.map((score) => highest(readings, score)))].slice(0, 2);
  const isTied = finalist.isFlat && finalist.report.method === "simulation";
  await space.study.map(isTied ? extremes : [finalist], (reading) => space.confirm(reading));
}

async function nearestMiss(space: Space): Promise<Reading> {
  const { study, readings, obstacles } = space;
  const nearest =
    readings.find(({ isConfirmed, gap }) => isConfirmed && gap === 0) ??
    readings.find(({ isConfirmed }) => isConfirmed || study.isStopped);
  if (nearest === undefined) throw [...obstacles.values()].at(-1)?.error;
  // After a stop, a small simulation says what it is. A quick solve would say "exact" without having been audited.
  if (nearest.isConfirmed || nearest.report.method === "simulation") return nearest;
  return { ...nearest, report: await study.answer(nearest.report.rules, { signal: undefined }) };
}

function tellNotices({ study, obstacles }: Space, shown: Reading[]): void {
  for (const notice of shown.flatMap(({ notices }) => notices)) study.tell(notice);
  for (const { error, rules } of [...obstacles.values()].slice(0, MOST_OBSTACLES_TOLD)) study.tellSkipped(rules, error);
  const unsure = shown.find((one) => one.isConfirmed && one.gap === 0 && (!one.isMet || largest(one, "error") > 1));
  if (unsure === undefined) return;
  const doubt = unsure.report.games === undefined ? "its bounds reach" : "its 95% interval reaches";
  study.tell({
    message: `With ${study.describeChanges(unsure.report.rules)} the figure meets the target, but ${doubt} outside.`,
  });
}

function describe(dial: Dial, grid: number[] | undefined): Searched {
  const { name, list, low, high } = dial;
  return {
    rule: name,
    ...(list === undefined ? { range: { low, high } } : { values: [...list] }),
    ...(grid !== undefined && { grid: grid.map((setting) => dial.valueAt(setting)) }),
  };
}
