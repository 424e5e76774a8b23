import { LIMITS } from "../base/limits.js";
import type { Dice } from "../dice/dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import type { Chooser } from "../game/players.js";
import {
  checkTally,
  finalMeasures,
  openChoices,
  outcomeIndex,
  STEPS,
  startFight,
  takeStep,
  tooManySteps,
} from "../game/referee.js";
import type { RuleValues } from "../rules/rule.js";
import { emptySample, record, type Sample } from "./sample.js";

/** Which games to play. Game number `n` rolls stream `n` of the seed, wherever and whenever it is played. */
export interface Block {
  seed: number;
  firstGame: number;
  games: number;
}

/** A side with no chooser can't be played. */
export interface Choosers {
  player?: Chooser;
  rival?: Chooser;
}

const GAMES_BETWEEN_REPORTS = 1000;

/** Plays a block of games in silence. Gives `undefined` if a side that has no chooser meets a decision. */
export function playBlock(
  game: Game,
  rules: RuleValues,
  choosers: Choosers,
  { seed, firstGame, games }: Block,
  onProgress?: (games: number) => void,
): Sample | undefined {
  const playout = new Playout(game, rules, choosers);
  for (let played = 1; played <= games; played++) {
    if (!runGameCode(() => playout.play(new SeededDice(seed, firstGame + played - 1)))) return undefined;
    if (played % GAMES_BETWEEN_REPORTS === 0) onProgress?.(played);
  }
  return playout.sample;
}

class Playout {
  readonly sample: Sample;
  private steps = 0;
  private lastTally = 0;
  // Two short lists: a game has few tallies, and a Map here would cost as much as a simple game's step.
  private readonly tallyNames: string[] = [];
  private readonly tallyTotals: number[] = [];

  constructor(
    private readonly game: Game,
    private readonly rules: RuleValues,
    private readonly choosers: Choosers,
  ) {
    this.sample = emptySample(game.outcomes.length);
  }

  /** Plays one game into the sample. False if it met a decision that nobody can make. */
  play(dice: SeededDice): boolean {
    const { game, sample } = this;
    this.tallyTotals.fill(0);
    const fight = startFight(game, this.rules, dice);
    const outcome = this.playToEnd(fight, dice);
    if (outcome < 0) return false;

    sample.games++;
    sample.outcomes[outcome]++;
    record(sample.tallies, STEPS, this.steps);
    for (const [index, name] of this.tallyNames.entries()) record(sample.tallies, name, this.tallyTotals[index]);
    const measures = finalMeasures(fight);
    for (const name in measures) record(sample.measures, name, measures[name]);
    return true;
  }

  /** Gives the outcome's index, or -1 at a decision that nobody can make. It is kept short, so that a step inlines. */
  private playToEnd(fight: Fight, dice: SeededDice): number {
    const turn = { dice: dice as Dice, choice: undefined as Choice | undefined, say: undefined, tally: this.tally };
    for (this.steps = 0; ; takeStep(fight, turn)) {
      const outcome = outcomeIndex(this.game, fight);
      if (outcome >= 0) return outcome;
      if (++this.steps > LIMITS.steps) throw tooManySteps();
      dice.beginStep();
      const choices = openChoices(fight);
      if (choices.length === 0) turn.choice = undefined;
      else {
        turn.choice = this.decide(fight, choices, dice);
        if (turn.choice === undefined) return -1;
      }
    }
  }

  private decide(fight: Fight, choices: readonly Choice[], dice: Dice): Choice | undefined {
    const isRival = Boolean(fight.rivalChooses?.());
    this.sample[isRival ? "rivalChose" : "playerChose"] = true;
    return (isRival ? this.choosers.rival : this.choosers.player)?.(fight, choices, dice);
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
