import { withMathRandom } from "../dice/math-random.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Seats } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { decisionAt, openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import type { GameStart } from "./screen.js";

/** A narrated game played over again in silence, as the solver knows it. It catches up only when it is asked for. */
export class SilentReplay {
  private readonly dice: SeededDice;
  private readonly behind: Seats[] = [];
  private fight: Fight | undefined;

  constructor(
    private readonly game: Game,
    private readonly start: GameStart,
  ) {
    this.dice = new SeededDice(start.seed, start.gamesPlayed);
  }

  /** `seats` repeat the picks of one step, and any rolls of the fight's dice that went into them. */
  follow(seats: Seats): void {
    this.behind.push(seats);
  }

  /** The fight after every step followed so far, at its decision. */
  catchUp(): { fight: Fight; dice: SeededDice } {
    const { dice } = this;
    const mathRandom = (): number => dice.random();
    return { fight: withMathRandom(mathRandom, () => this.playSteps()), dice };
  }

  private playSteps(): Fight {
    const { game, start, dice } = this;
    const turn = openTurn(dice, () => {});
    const rolls = { dice, ownDice: dice };
    const fight = this.fight ?? startFight(game, start.rules, dice, start.gamesPlayed);
    this.fight = fight;
    for (const seats of this.behind.splice(0)) {
      outcomeIndex(game, fight);
      dice.beginStep();
      playTurn(game, fight, turn, seats, rolls);
    }
    outcomeIndex(game, fight);
    decisionAt(game, fight);
    return fight;
  }
}
