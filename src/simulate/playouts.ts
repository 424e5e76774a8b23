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
}

/** Plays a block of games in silence. Gives `undefined` if a side that has no chooser meets a decision. */
export function playBlock(table: Table, { seed, firstGame, games }: Block): Sample | undefined {
  const playout = new Playout(table, seed);
  return runGameCode(() => {
    for (let number = firstGame; number < firstGame + games; number++) if (!playout.play(number)) return undefined;
    return playout.sample;
  });
}

class Playout implements Rolls {
  readonly sample: Sample;
  dice: SeededDice;
  private readonly seats: Seats;
  private hasEmptySeat = false;
  private number = 0;
  private rolledApart: SeededDice | undefined = undefined;
  private steps = 0;
  private lastTally = 0;
  // Two short lists: a game has few tallies, and a Map here would cost as much as a simple game's step.
  private readonly tallyNames: string[] = [];
  private readonly tallyTotals: number[] = [];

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
    const { game, rules, scores } = this.table;
    this.number = number;
    this.dice = new SeededDice(this.seed, number);
    this.rolledApart = undefined;
    this.tallyTotals.fill(0);
    const fight = startFight(game, rules, this.dice);
    const outcome = this.playToEnd(game, fight, this.dice);
    if (this.hasEmptySeat) return false;

    sample.games++;
    sample.outcomes[outcome]++;
    record(sample.tallies, STEPS, this.steps);
    for (const [index, name] of this.tallyNames.entries()) record(sample.tallies, name, this.tallyTotals[index]);
    const measures = finalMeasures(fight);
    for (const name in measures) record(sample.measures, name, measures[name]);
    if (scores !== undefined) record(sample.measures, SCORE, scores[game.outcomes[outcome]] ?? 0);
    return true;
  }

  /** Gives the outcome's index. It is kept short, so that a step inlines. */
  private playToEnd(game: Game, fight: Fight, dice: SeededDice): number {
    const turn = openTurn(dice, this.tally);
    for (this.steps = 0; ; ) {
      const outcome = outcomeIndex(game, fight);
      if (outcome >= 0) return outcome;
      if (++this.steps > LIMITS.steps) throw tooManySteps();
      dice.beginStep();
      const decision = playTurn(fight, turn, this.seats, this);
      if (decision !== undefined) {
        if (this.hasEmptySeat) return -1;
        this.note(decision);
      }
    }
  }

  private note({ player, rival, isSecret }: Decision): void {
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

  private readonly tally = (name: string, amount = 1): void => {
    const isLast = typeof name === "string" && name === this.tallyNames[this.lastTally];
    if (!isLast || !Number.isFinite(amount)) this.findTally(name, amount);
    this.tallyTotals[this.lastTally] += amount;
  };

  private findTally(name: string, amount: number): void {
    checkTally(name, amount);
    if (!this.tallyNames.includes(name)) {
      this.tallyNames.push(name);
      this.tallyTotals.push(0);
    }
    this.lastTally = this.tallyNames.indexOf(name);
  }
}
