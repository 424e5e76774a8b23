import { LIMITS } from "../base/limits.js";
import type { Dice } from "../dice/dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Chooser, Decision, Rolls, Seats, Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { SCORE, type Scores } from "../game/goal.js";
import {
  checkTally,
  finalMeasures,
  openTurn,
  outcomeIndex,
  playTurn,
  STEPS,
  startFight,
  tooManySteps,
} from "../game/referee.js";
import { ownDiceFor } from "../game/streams.js";
import type { RuleValues } from "../rules/rule.js";
import { type Log, note } from "./log.js";
import { emptySample, record, type Sample } from "./sample.js";

/** Which games to play. Game number `n` rolls stream `n` of the seed, wherever and whenever it is played. */
export interface Block {
  seed: number;
  firstGame: number;
  games: number;
}

/** All that the games of a block have in common. */
export interface Table {
  game: Game;
  rules: RuleValues;
  /** A side with no chooser can't be played. */
  seats: Partial<Seats>;
  scores?: Scores;
  /** Is told how each game went. */
  log?: Log;
}

/** Plays a block of games in silence. Gives `undefined` if a side that has no chooser meets a decision. */
export function playBlock(table: Table, { seed, firstGame, games }: Block): Sample | undefined {
  const playout = new Playout(table, seed);
  return runGameCode(() => {
    for (let number = firstGame; number < firstGame + games; number++) if (!playout.play(number)) return undefined;
    return playout.sample;
  });
}

/** A name that no game would give. */
const NO_TALLY = "\0";

class Playout implements Rolls {
  readonly sample: Sample;
  dice: SeededDice;
  private readonly seats: Seats;
  private hasEmptySeat = false;
  private number = 0;
  private rolledApart: SeededDice | undefined = undefined;
  private steps = 0;
  private readonly tallies = new Map<string, number>();
  private lastName = NO_TALLY;
  private lastTotal = 0;

  constructor(
    private readonly table: Table,
    private readonly seed: number,
  ) {
    this.sample = emptySample(table.game.outcomes.length);
    this.dice = new SeededDice(seed);
    this.seats = {
      player: table.seats.player ?? this.emptySeat("player"),
      rival: table.seats.rival ?? this.emptySeat("rival"),
    };
  }

  /** Most games never need these. */
  get ownDice(): Dice {
    this.rolledApart ??= ownDiceFor(this.seed, this.number);
    this.rolledApart.beginStep();
    return this.rolledApart;
  }

  /** Plays one game into the sample. False if it met a decision that nobody can make. */
  play(number: number): boolean {
    const { sample } = this;
    const { game, rules, scores, log } = this.table;
    this.number = number;
    this.dice = new SeededDice(this.seed, number);
    this.rolledApart = undefined;
    for (const name of this.tallies.keys()) this.tallies.set(name, 0);
    const fight = startFight(game, rules, this.dice);
    const outcome = this.playToEnd(game, fight, this.dice);
    if (this.hasEmptySeat) return false;

    sample.games++;
    sample.outcomes[outcome]++;
    record(sample.tallies, STEPS, this.steps);
    this.putTallyAway();
    for (const [name, total] of this.tallies) record(sample.tallies, name, total);
    const measures = finalMeasures(fight);
    for (const name in measures) record(sample.measures, name, measures[name]);
    const score = scores && (scores[game.outcomes[outcome]] ?? 0);
    if (score !== undefined) record(sample.measures, SCORE, score);
    if (log !== undefined) {
      const counts = [[game.outcomes[outcome], 1], [STEPS, this.steps], [SCORE, score ?? 0], ...this.tallies] as const;
      for (const [name, count] of counts) note(log, sample.games - 1, name, count, 0);
      for (const name in measures) note(log, sample.games - 1, name, Number(measures[name]), Number.NaN);
    }
    return true;
  }

  /** Gives the outcome's index. It is kept short, so that a step inlines. */
  private playToEnd(game: Game, fight: Fight, dice: SeededDice): number {
    const turn = openTurn(dice, this.tally);
    const { seats } = this;
    const mostSteps = LIMITS.steps;
    for (let steps = 0; ; steps++) {
      const outcome = outcomeIndex(game, fight);
      if (outcome >= 0) {
        this.steps = steps;
        return outcome;
      }
      if (steps === mostSteps) throw tooManySteps();
      dice.beginStep();
      const decision = playTurn(fight, turn, seats, this);
      if (decision !== undefined) {
        if (this.hasEmptySeat) return -1;
        this.noteDecision(decision);
      }
    }
  }

  private noteDecision({ player, rival, isSecret }: Decision): void {
    this.sample.playerChose ||= player.length > 0;
    this.sample.rivalChose ||= rival.length > 0;
    this.sample.isSimultaneous ||= isSecret;
  }

  /** The step is still taken, and then the block is given up. */
  private emptySeat(side: Side): Chooser {
    return (_fight, decision) => {
      this.hasEmptySeat = true;
      return decision[side][0];
    };
  }

  /** Most steps add to the tally that the one before did, so that one is kept at hand. */
  private readonly tally = (name: string, amount = 1): void => {
    if (name !== this.lastName || !Number.isFinite(amount)) this.switchTally(name, amount);
    this.lastTotal += amount;
  };

  private switchTally(name: string, amount: number): void {
    checkTally(name, amount);
    this.putTallyAway();
    this.lastName = name;
    this.lastTotal = this.tallies.get(name) ?? 0;
  }

  private putTallyAway(): void {
    if (this.lastName !== NO_TALLY) this.tallies.set(this.lastName, this.lastTotal);
    this.lastName = NO_TALLY;
  }
}
