import pLimit from "p-limit";
import { FairfightError, grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { type Answer, DEFAULT_GAMES, type Question } from "../../evaluate/question.js";
import type { Budget } from "../../explore/budget.js";
import { formatList } from "../../format/number.js";
import { BEST, isLearned, seatsThatChoose, strategiesOf } from "../../game/players.js";
import type { Method } from "../../game/report.js";
import { baseOf } from "../../game/skill.js";
import { type Contenders, findContenders } from "../../rules/contenders.js";
import type { RuleValue, RuleValues } from "../../rules/rule.js";
import type { Study } from "../study.js";
import { type Bout, Pairing } from "./pairing.js";

/** Every unit against every other. Rows and columns are in the order of the tournament's `options`. */
export interface ScoreTable {
  scores: Score[][];
  averages: Score[];
  /** The least sure way in which any score was found. */
  method: Method;
  bouts: Bout[];
}

export interface Score {
  value: number;
  /** How far the truth may be from it: certainly if bounded, and 19 times in 20 if simulated. */
  margin: number;
}

/** For a search: a quick table, with this share of the usual games where it is simulated. */
export interface Draft {
  shareOfGames: number;
}

/** A whole table may take the effort of so many answers of `odds`, within these shares of one for each bout. */
const ANSWERS = 6;
const SHARE = { least: 0.02, most: 0.2 };
/** Once most of the first bouts have proved too large to solve, the others are solved only within this work. */
const QUICK_WORK = 2e6;
const FEWEST_DRAFT_GAMES = 100;
const ROUNDING = 1e-9;

export class Tournament {
  readonly between: Contenders;
  readonly options: readonly RuleValue[];
  /** Each unit against the next comes first. These are audited, and the rest only if one of them gives cause. */
  private readonly pairs: [first: number, second: number][];
  private readonly pairings: Pairing[];
  /** The bouts of the first table, by pair, which say how to go about a draft's. */
  private opening?: Bout[];
  private areSeatsAlike = true;
  /** A learned player is slow, and chooses for itself how many games it can afford. */
  private readonly mayLearn: boolean;

  constructor(
    private readonly study: Study,
    between?: readonly string[],
    private readonly isExact = false,
  ) {
    const { rules, outcomes } = study.game;
    this.between = findContenders(rules, between);
    this.options = rules[this.between[0]].options ?? [];
    const count = this.options.length;
    if (count > LIMITS.matchupUnits) {
      throw new FairfightError(
        `A table of matchups can have ${LIMITS.matchupUnits} units, not ${grouped(count)}. Give it fewer, with --roster.`,
      );
    }
    if (outcomes.length < 2) {
      throw new FairfightError('Matchups need an outcome for each seat\'s win, as in outcomes: ["a", "b", "draw"].');
    }
    const { game, players, method } = study.question;
    const strategies = seatsThatChoose(game).map((seat) => strategiesOf(game, players)[seat]);
    this.mayLearn = strategies.some((name) => isLearned(game, name) || (baseOf(name) === BEST && method === "any"));
    const places = [...this.options.keys()];
    this.pairs = places.slice(1).flatMap((gap) => places.map((at): [number, number] => [at, (at + gap) % count]));
    const seatsOf = (pair: number[]): RuleValues =>
      Object.fromEntries(pair.map((unit, seat) => [this.between[seat], this.options[unit]]));
    this.pairings = this.pairs.map((pair) => new Pairing(study, seatsOf(pair)));
  }

  /** A mirror match is never played, as over both seats it scores a half. */
  async table(
    rules: RuleValues,
    draft?: Draft,
    onProgress?: (done: number, total: number) => void,
  ): Promise<ScoreTable> {
    const lanes = pLimit(this.study.question.runner.threads);
    const bouts: Bout[] = [];
    let done = 0;
    const play = (numbers: number[], budget: Partial<Budget>): Promise<unknown> =>
      lanes.map(numbers, async (number) => {
        try {
          bouts[number] = await this.bout(rules, number, budget, draft);
        } catch (error) {
          lanes.clearQueue();
          throw error;
        }
        onProgress?.(++done, this.pairs.length);
      });
    // Where the seats have made no difference, a draft plays each pair one way round.
    const isHalved = draft !== undefined && this.areSeatsAlike;
    const numbers = [...this.pairs.keys()].filter((number) => !isHalved || number < this.reverseOf(number));
    await play(numbers.splice(0, draft ? 0 : this.options.length), {});
    const isSound = ({ notices, basis }: Bout): boolean => notices.length === 0 && !basis.restsOn;
    const skipsAudit = (draft ? (this.opening ?? []) : bouts).every(isSound);
    const isLarge = bouts.filter(({ basis }) => basis.games).length > this.options.length / 2;
    await play(numbers, { skipsAudit, ...(isLarge && !this.mayLearn && { quickWork: QUICK_WORK }) });
    for (const number of isHalved ? numbers : []) bouts[this.reverseOf(number)] = reversed(bouts[number]);
    const isAlike = ({ score, margin }: Bout, number: number): boolean => {
      const other = reversed(bouts[this.reverseOf(number)]);
      return margin + other.margin < ROUNDING && Math.abs(score - other.score) < ROUNDING;
    };
    if (draft === undefined) this.areSeatsAlike &&= bouts.every(isAlike);
    this.opening ??= bouts;
    return this.tabulate(bouts);
  }

  /** The work done so far, in whole tables. */
  get tablesPlayed(): number {
    return this.pairings.reduce((sum, { played }) => sum + played, 0) / this.pairings.length;
  }

  /** The whole answer for the units that the rules seat, or else for the first two, if the game rejects those. */
  answerFor(all: RuleValues): Promise<Answer> {
    const rules = this.study.objection(all) === undefined ? all : this.pairings[0].seated(all);
    return this.study.answer(rules, { ...this.question(0), rules });
  }

  /** Tells what the user should know of how a table was found. */
  tell(rules: RuleValues, { bouts }: ScoreTable): void {
    const [first, second, ...rest] = this.study.game.outcomes;
    const others = rest.filter((name) => Object.hasOwn(bouts[0].basis.strategies ?? {}, name));
    if (others.length > 0)
      this.study.tell({
        message: `A score compares ${first} with ${second}, so a win for ${formatList(others, "or")} counts as a draw.`,
      });
    for (const [number, { notices }] of bouts.entries()) {
      for (const notice of notices) this.study.tell(notice, this.pairings[number].seated(rules));
    }
  }

  /** The number of the same pair in the other seats. */
  private reverseOf(number: number): number {
    const [first, second] = this.pairs[number];
    const count = this.options.length;
    return (((first - second + count) % count) - 1) * count + second;
  }

  private async bout(rules: RuleValues, number: number, budget: Partial<Budget>, draft?: Draft): Promise<Bout> {
    const pairing = this.pairings[number];
    const question = this.question(number, draft);
    try {
      return await pairing.bout(rules, { ...question, budget: { ...question.budget, ...budget } }, Boolean(draft));
    } catch (error) {
      if (!(error instanceof FairfightError) || draft) throw error;
      const seats = Object.entries(pairing.seats).map((seat) => seat.join("="));
      throw new FairfightError(`${error.message}\nThat was with ${seats.join(" ")}.`, error);
    }
  }

  private question(number: number, draft?: Draft): Question {
    const { question } = this.study;
    const share = Math.min(SHARE.most, Math.max(SHARE.least, ANSWERS / this.pairs.length));
    const budget = { ...question.budget, share, isPatient: this.isExact };
    // Each pair has dice of its own, so that their errors cancel in an average. A draft's are not the confirmation's.
    const seed = (question.seed + 2 * number + (draft ? 1 : 0)) % Number.MAX_SAFE_INTEGER;
    const games = question.games ?? (this.mayLearn ? undefined : Number((share * DEFAULT_GAMES).toPrecision(1)));
    const usual = { ...question, budget, seed, games, method: this.isExact ? "exact" : question.method } as const;
    const { games: played, standsIn } = this.opening?.[number].basis ?? {};
    if (draft === undefined || played === undefined) return usual;
    return {
      ...usual,
      games: Math.max(FEWEST_DRAFT_GAMES, Math.round(played * draft.shareOfGames)),
      budget: { ...budget, quickWork: 1 },
      method: standsIn ? "glance" : usual.method,
    };
  }

  private tabulate(bouts: Bout[]): ScoreTable {
    const method = (["simulation", "equilibrium", "bounded"] as const).find((one) =>
      bouts.some(({ basis }) => basis.method === one),
    );
    const seated = this.options.map((): Bout[] => []);
    for (const [number, [first, second]] of this.pairs.entries()) seated[first][second] = bouts[number];
    // Each of a unit's bouts, as it sees it.
    const meetings = (unit: number, other: number): Bout[] =>
      unit === other ? [] : [seated[unit][other], reversed(seated[other][unit])];
    const places = [...this.options.keys()];
    return {
      scores: places.map((unit) => places.map((other) => meanOf(meetings(unit, other)))),
      averages: places.map((unit) => meanOf(places.flatMap((other) => meetings(unit, other)))),
      method: method ?? "exact",
      bouts,
    };
  }
}

/** As the second seat sees it. */
function reversed(bout: Bout): Bout {
  return { ...bout, score: 1 - bout.score };
}

/** Bounds add up, where the luck of separate simulations partly cancels. */
function meanOf(bouts: Bout[]): Score {
  if (bouts.length === 0) return { value: 0.5, margin: 0 };
  let [total, bounds, squares] = [0, 0, 0];
  for (const { score, margin, basis } of bouts) {
    total += score;
    if (basis.method === "simulation") squares += margin ** 2;
    else bounds += margin;
  }
  return { value: total / bouts.length, margin: (bounds + Math.sqrt(squares)) / bouts.length };
}
