import { highest } from "../base/collections.js";
import type { Game } from "../game/define-game.js";
import type { Method, Report } from "../game/report.js";
import { parseTarget, sideOf, type Target, type Targets, type Verdict, withVerdict } from "../game/targets.js";
import type { Contenders } from "../rules/contenders.js";
import { rosterTarget } from "../rules/roster-targets.js";
import type { Rules, RuleValues } from "../rules/rule.js";
import { solveMatrixGame } from "../solve/matrix-game.js";
import { cyclesOfCounters } from "./roster/counters.js";
import { type Score, type ScoreTable, Tournament } from "./roster/tournament.js";
import { Study, type StudyOptions } from "./study.js";

export interface MatchupsOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** The rules for the first seat and the second. By default, the first two that have the same options. */
  between?: readonly (keyof R & string)[];
  /** Fail instead of simulating, and take as long as the exact answer needs. */
  exact?: boolean;
}

/** A score is the chance of winning plus half that of any outcome but the two seats' wins, averaged over both seats. */
export interface Matchups
  extends Pick<
    Report,
    | "game"
    | "goal"
    | "standsIn"
    | "isSimultaneous"
    | "restsOn"
    | "assumes"
    | "strategies"
    | "gain"
    | "hasView"
    | "repliesCycle"
  > {
  names: string[];
  /** Each row's score against each column, both in the order of `names`. */
  scores: number[][];
  /** Against all the others. */
  averages: Record<string, number>;
  /** How often players who know the table pick each unit, when neither sees the other's pick. */
  mix: Record<string, number>;
  /** The least sure way in which any score was found. */
  method: Method;
  /** The units that lose against the mix, with their scores against it. */
  unpicked: Record<string, number>;
  /** In each, a unit counters the next, and the last the first. */
  cycles: string[][];
  /** Unless exact: how far the truth may be from each figure. */
  margins?: { scores: number[][]; averages: Record<string, number> };
  /** If any was: how many of the fights were simulated, and the fewest games in one. */
  simulated?: { fights: number; games: number; seed: number };
  /** Who decided, where there are choices. Where that differs between fights, all are listed. */
  strategy?: string;
  rival?: string;
  /** Whether the game's targets for `averages` and `matchups` are met. */
  targets?: Verdict[];
  between: Contenders;
  /** All the others. */
  rules: RuleValues;
}

/** Exact scores are right to this. */
const ROUNDING = 1e-9;

/** Every unit against every other: which is too strong, and what informed players would pick. */
export async function matchups<R extends Rules>(
  game: Game<R>,
  options: MatchupsOptions<NoInfer<R>> = {},
): Promise<Matchups> {
  const study = new Study(game, options);
  const tournament = new Tournament(study, options.between, options.exact);
  const { rules } = study.question;
  const table = await tournament.table(rules, undefined, (done, total) => study.tellProgress(done, total));
  tournament.tell(rules, table);
  return describeTable(study, tournament, rules, table, rosterTargetsIn(game, game.targets));
}

/** Those of some targets that are about the table. */
export function rosterTargetsIn({ rules }: Game, targets: Targets = {}, within?: number | string): Target[] {
  return Object.entries(targets).flatMap(([typed, wanted]) => {
    const name = rosterTarget(rules, typed);
    if (name === undefined || wanted === undefined) return [];
    return parseTarget({ name, kind: "measure", isChance: true }, wanted, within);
  });
}

/** The scores that a target is about. */
export function scoresFor({ name }: Target, { scores, averages }: ScoreTable): Score[] {
  return name === "averages" ? averages : scores.flatMap((row, unit) => row.toSpliced(unit, 1));
}

export function describeTable(
  { game, question }: Study,
  { between, options }: Tournament,
  rules: RuleValues,
  table: ScoreTable,
  targets: Target[],
): Matchups {
  const names = options.map(String);
  const byName = (numbers: number[]): Record<string, number> =>
    Object.fromEntries(names.map((name, unit) => [name, numbers[unit]]));
  const figures = (part: keyof Score): Required<Matchups>["margins"] => ({
    scores: table.scores.map((row) => row.map((score) => score[part])),
    averages: byName(table.averages.map((score) => score[part])),
  });
  const { scores, averages } = figures("value");
  const { rowMix } = solveMatrixGame(scores.flat(), names.length, names.length);
  const againstMix = (row: Score[], part: keyof Score): number =>
    row.reduce((sum, score, other) => sum + score[part] * rowMix[other], 0);
  const unpicked = table.scores.flatMap((row, unit) => {
    const score = againstMix(row, "value");
    return score + againstMix(row, "margin") < 0.5 - ROUNDING ? [[names[unit], score]] : [];
  });
  const basis = basisOf(table, question.seed);
  const verdicts = targets.map((target) => judge(target, scoresFor(target, table), basis.standsIn));
  return {
    game: game.name,
    names,
    scores,
    averages,
    mix: byName(rowMix),
    method: table.method,
    unpicked: Object.fromEntries(unpicked),
    cycles: cyclesOfCounters(table.scores).map((cycle) => cycle.map((unit) => names[unit])),
    ...(table.method !== "exact" && { margins: figures("margin") }),
    ...basis,
    ...(targets.length > 0 && { targets: verdicts }),
    between,
    rules: Object.fromEntries(Object.entries(rules).filter(([name]) => !between.includes(name))),
  };
}

function basisOf({ bouts }: ScoreTable, seed: number): Partial<Matchups> {
  const bases = bouts.map(({ basis }) => basis);
  const listed = (side: "strategy" | "rival"): string =>
    [...new Set(bases.flatMap((one) => one[side] ?? []))].join(" or ");
  const games = bases.flatMap((basis) => basis.games ?? []).sort((a, b) => a - b);
  const restsOn = [...new Set(bases.flatMap((basis) => basis.restsOn ?? []))];
  const basis = {
    simulated: games.length > 0 && { fights: games.length, games: games[0], seed },
    strategy: listed("strategy"),
    rival: listed("rival"),
    strategies: bases.find(({ strategies }) => strategies)?.strategies,
    hasView: bases.some(({ hasView }) => hasView),
    repliesCycle: bases.some(({ repliesCycle }) => repliesCycle),
    goal: bases.find(({ goal }) => goal)?.goal,
    standsIn: bases.some(({ standsIn }) => standsIn),
    isSimultaneous: bases.some(({ isSimultaneous }) => isSimultaneous),
    assumes: bases.find(({ assumes }) => assumes)?.assumes,
    restsOn: restsOn.length > 0 && restsOn,
  };
  const gains = bases.flatMap(({ gain }) => gain ?? []);
  const stated = Object.fromEntries(Object.entries(basis).filter(([, value]) => value));
  return { ...stated, ...(gains.length > 0 && { gain: gains.reduce((a, b) => Math.max(a, b)) }) };
}

/** A target is met, or missed, only with a score's whole range. The best play may score otherwise than its stand-in. */
function judge(target: Target, scores: Score[], standsIn = false): Verdict {
  const sides = scores.map(({ value, margin }) => [value - margin, value + margin].map((end) => sideOf(target, end)));
  const isSurely = (side: number): boolean => !standsIn && sides.some(([low, high]) => low === side && high === side);
  const isUnclear = standsIn || sides.flat().some((side) => side !== 0);
  const { low = 0, high = 1 } = target;
  const farthest = highest(scores, ({ value }) => Math.abs(2 * value - low - high)).value;
  return withVerdict(target, isSurely(1) ? "high" : isSurely(-1) ? "low" : isUnclear ? "unclear" : "met", farthest);
}
