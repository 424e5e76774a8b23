import { SeededDice } from "../dice/seeded-dice.js";
import type { Chooser } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { decisionAt, openTurn, outcomeIndex, startFight, takeStep } from "../game/referee.js";
import type { GameStart } from "./screen.js";

/** What was chosen before one step. */
export interface Picks {
  player?: Choice;
  rival?: Choice;
  /** The rival's strategy may have rolled the fight's dice. */
  rivalsChooser?: Chooser;
}

/** A narrated game played over again in silence, as the solver knows it. It catches up only when it is asked for. */
export class SilentTwin {
  private readonly dice: SeededDice;
  private readonly behind: Picks[] = [];
  private fight: Fight | undefined;

  constructor(
    private readonly game: Game,
    private readonly start: GameStart,
  ) {
    this.dice = new SeededDice(start.seed, start.gamesPlayed);
  }

  follow(picks: Picks): void {
    this.behind.push(picks);
  }

  /** The fight after every step followed so far, at its decision. */
  catchUp(): { fight: Fight; dice: SeededDice } {
    const { game, start, dice } = this;
    const turn = openTurn(dice, () => {});
    const rolls = { dice, ownDice: dice };
    const fight = this.fight ?? startFight(game, start.rules, dice, start.gamesPlayed);
    this.fight = fight;
    for (const { player, rival, rivalsChooser } of this.behind.splice(0)) {
      outcomeIndex(game, fight);
      dice.beginStep();
      const decision = decisionAt(fight);
      if (decision !== undefined) rivalsChooser?.(fight, decision, rolls);
      takeStep(fight, turn, decision, player, rival);
    }
    outcomeIndex(game, fight);
    decisionAt(fight);
    return { fight, dice };
  }
}
