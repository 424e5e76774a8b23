import { LIMITS } from "../base/limits.js";
import { withMathRandom } from "../dice/math-random.js";
import { type Condition, meets } from "../game/condition.js";
import type { FixedSeats, Seats } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { MeasureValue } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { SCORE, type Scores } from "../game/goal.js";
import { noteDecision } from "../game/players.js";
import { checkTally, finalMeasures, playOut, STEPS, startFight, tooManySteps } from "../game/referee.js";
import { GameRolls } from "../game/streams.js";
import type { RuleValues } from "../rules/rule.js";
import { type Log, note } from "./log.js";
import { emptySample, record, recordText, type Sample } from "./sample.js";

/** Which games to play. Game number `n` rolls stream `n` of the seed, wherever and whenever it is played. */
export interface Block {
  seed: number;
  firstGame: number;
  games: number;
}

/** All that the games of a block have in common. */
export interface BlockSetup {
  game: Game;
  rules: RuleValues;
  seats: FixedSeats;
  scores?: Scores;
  given?: Condition;
  /** Is told how each game went. */
  log?: Log;
}

/** Plays a block of games in silence. Gives `undefined` if an open seat meets a decision. */
export function playBlock(setup: BlockSetup, { seed, firstGame, games }: Block): Sample | undefined {
  const playout = new Playout(setup);
  let rolls: GameRolls;
  const mathRandom = (): number => rolls.dice.random();
  return runGameCode(() => {
    try {
      withMathRandom(mathRandom, () => {
        for (let number = firstGame; number < firstGame + games; number++) {
          rolls = new GameRolls(seed, number);
          playout.play(rolls);
        }
      });
      return playout.sample;
    } catch (thrown) {
      if (thrown === OPEN_SEAT) return undefined;
      throw thrown;
    }
  });
}

const OPEN_SEAT = Symbol("Nobody can make this decision.");
/** A name that no game would give. */
const NO_TALLY = "\0";

interface Total {
  readonly name: string;
  total: number;
}

class Playout {
  readonly sample: Sample;
  private readonly seats: Seats;
  private readonly tallies = new Map<string, Total>();
  /** Most steps add to the tally that the one before did, so that one is kept at hand. */
  private last: Total = { name: NO_TALLY, total: 0 };

  constructor(private readonly setup: BlockSetup) {
    this.sample = emptySample(setup.game.outcomes.length);
    if (setup.given !== undefined) this.sample.given = emptySample(setup.game.outcomes.length);
    this.seats = setup.seats.map((choose) => (fight, decision, seat, rolls) => {
      if (choose === undefined) throw OPEN_SEAT;
      noteDecision(this.sample, decision);
      return choose(fight, decision, seat, rolls);
    });
  }

  /** Plays one game into the sample. */
  play(rolls: GameRolls): void {
    const { sample } = this;
    const { game, rules, scores, given, log } = this.setup;
    for (const tally of this.tallies.values()) tally.total = 0;
    const fight = startFight(game, rules, rolls.dice);
    const named = fight.toMove && sample.chose;
    const { outcome, steps } = playOut(game, fight, this.seats, rolls, LIMITS.steps, this.tally, named);
    if (outcome < 0) throw tooManySteps();

    const measures = finalMeasures(fight);
    const score = scores && (scores[game.outcomes[outcome]] ?? 0);
    this.count(sample, outcome, steps, measures, score);
    if (given !== undefined && meets(given, game.outcomes[outcome], measures))
      this.count(sample.given as Sample, outcome, steps, measures, score);
    if (log !== undefined) {
      const counts = [
        [game.outcomes[outcome], 1],
        [STEPS, steps],
        [SCORE, score ?? 0],
      ] as const;
      for (const [name, count] of counts) note(log, sample.games - 1, name, count, 0);
      for (const { name, total } of this.tallies.values()) note(log, sample.games - 1, name, total, 0);
      for (const name in measures) note(log, sample.games - 1, name, Number(measures[name]), Number.NaN);
    }
  }

  private count(
    sample: Sample,
    outcome: number,
    steps: number,
    measures: Readonly<Record<string, MeasureValue>>,
    score?: number,
  ): void {
    sample.games++;
    sample.outcomes[outcome]++;
    record(sample.tallies, STEPS, steps);
    for (const { name, total } of this.tallies.values()) record(sample.tallies, name, total);
    for (const name in measures) {
      const value = measures[name];
      if (typeof value === "string") recordText(sample, name, value);
      else record(sample.measures, name, value);
    }
    if (score !== undefined) record(sample.measures, SCORE, score);
  }

  private readonly tally = (name: string, amount = 1): void => {
    if (name !== this.last.name || !Number.isFinite(amount)) this.switchTally(name, amount);
    this.last.total += amount;
  };

  private switchTally(name: string, amount: number): void {
    checkTally(name, amount);
    this.last = this.tallies.get(name) ?? { name, total: 0 };
    this.tallies.set(name, this.last);
  }
}
