import { quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import {
  checkTally,
  finalMeasures,
  nameClash,
  openChoices,
  outcomeIndex,
  STEPS,
  startFight,
  takeStep,
  tooManySteps,
} from "../game/referee.js";
import type { Host } from "./host.js";
import type { GameResult, GameStart } from "./screen.js";
import type { Seats } from "./seats.js";

/** One game of a sitting, from its start to its outcome. */
export class NarratedGame {
  private readonly dice: SeededDice;
  /** Choices made for the player roll apart from the fight, so that typing the same choices replays the game. */
  private readonly playerDice: SeededDice;
  private readonly tallies = new Map<string, number>();

  constructor(
    private readonly game: Game,
    private readonly start: GameStart,
    private readonly host: Host,
    private readonly seats: Seats,
  ) {
    this.dice = new SeededDice(start.seed, start.gamesPlayed);
    this.playerDice = new SeededDice(start.seed, -1 - start.gamesPlayed);
  }

  async play(): Promise<GameResult> {
    const { game, start, host, dice, tally } = this;
    await host.screen.beginGame?.(start);
    const fight = this.run(() => startFight(game, start.rules, dice, start.gamesPlayed));
    for (let steps = 0; ; steps++) {
      const outcome = this.run(() => outcomeIndex(game, fight));
      if (outcome >= 0) return this.finish(fight, game.outcomes[outcome], steps);
      if (steps === LIMITS.steps) throw tooManySteps();
      await host.screen.beginStep?.(steps + 1);
      dice.beginStep();
      this.playerDice.beginStep();
      const choices = this.run(() => openChoices(fight));
      const choice = choices.length > 0 ? await this.decide(fight, choices) : undefined;
      this.run(() => takeStep(fight, { dice, choice, say: host.narrate, tally }));
    }
  }

  private async decide(fight: Fight, choices: readonly Choice[]): Promise<Choice> {
    const { host, seats, playerDice } = this;
    const isRival = this.run(() => fight.rivalChooses?.());
    const hints = isRival ? undefined : seats.hints(fight, choices);
    if (hints !== undefined) host.screen.hint?.(hints);

    const computer = await seats.computer(isRival ? "rival" : "player");
    if (computer === undefined) return host.decide(choices, () => seats.understudy()(fight, choices, playerDice));
    const choice = this.run(() => computer.choose(fight, choices, isRival ? this.dice : playerDice));
    host.remark(`${isRival ? "The rival" : `The strategy ${quote(computer.strategy)}`} chooses ${choice}.`);
    return choice;
  }

  private async finish(fight: Fight, outcome: string, steps: number): Promise<GameResult> {
    const measures = this.run(() => finalMeasures(fight));
    const clash = Object.keys(measures).find((name) => this.tallies.has(name));
    if (clash !== undefined) throw nameClash(this.game, clash);
    const result = { outcome, measures: { [STEPS]: steps, ...Object.fromEntries(this.tallies), ...measures } };
    await this.host.screen.endGame?.(result);
    return result;
  }

  private run<Result>(gameCode: () => Result): Result {
    try {
      return gameCode();
    } catch (thrown) {
      throw this.host.blame(thrown);
    }
  }

  private readonly tally = (name: string, amount = 1): void => {
    checkTally(name, amount);
    this.tallies.set(name, (this.tallies.get(name) ?? 0) + amount);
  };
}
