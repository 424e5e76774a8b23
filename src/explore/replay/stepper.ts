import type { Dice } from "../../dice/dice.js";
import type { Game } from "../../game/define-game.js";
import type { Choice, Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { type Chooser, chooserFor, type Players } from "../../game/players.js";
import { openChoices, startFight, takeStep } from "../../game/referee.js";
import type { RuleValues } from "../../rules/rule.js";
import { CompoundRolls } from "./compound-rolls.js";
import { DrawTables } from "./draw-tables.js";
import { CUT, ReplayDice } from "./replay-dice.js";
import { Tallies } from "./tallies.js";

/** Starts and steps the fights of one game on replay dice, and notes what each step did. */
export class Stepper {
  readonly tables = new DrawTables();
  readonly dice = new ReplayDice(this.tables);
  readonly tallies = new Tallies();
  /** The choices that the last step had for `best` to decide among; 1 if it had none. */
  actions = 1;
  isRivalsTurn = false;
  playerChose = false;
  rivalChose = false;
  private readonly player: Chooser | undefined;
  private readonly rival: Chooser | undefined;
  private readonly turn = {
    dice: this.dice as Dice,
    choice: undefined as Choice | undefined,
    say: undefined,
    tally: (name: string, amount = 1): void => this.tallies.add(name, amount),
  };

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    players: Players,
    usesDefineRoll: boolean,
  ) {
    this.player = chooserFor(game, players.strategy);
    this.rival = chooserFor(game, players.rival);
    if (usesDefineRoll) this.tables.compounds = new CompoundRolls(this.tables);
  }

  start(): Fight {
    this.clear();
    try {
      return startFight(this.game, this.rules, this.dice);
    } catch (thrown) {
      throw blame(thrown);
    }
  }

  /** Where `best` decides, it takes choice number `action`, counting round the list. */
  step(fight: Fight, action: number): void {
    this.clear();
    try {
      const choices = openChoices(fight);
      this.turn.choice = choices.length === 0 ? undefined : this.decide(fight, choices, action);
      takeStep(fight, this.turn);
    } catch (thrown) {
      throw blame(thrown);
    }
  }

  private clear(): void {
    this.actions = 1;
    this.tallies.clearStep();
  }

  private decide(fight: Fight, choices: readonly Choice[], action: number): Choice {
    this.isRivalsTurn = Boolean(fight.rivalChooses?.());
    if (this.isRivalsTurn) this.rivalChose = true;
    else this.playerChose = true;
    const chooser = this.isRivalsTurn ? this.rival : this.player;
    if (chooser !== undefined) return chooser(fight, choices, this.dice);
    this.actions = choices.length;
    return choices[action % choices.length];
  }
}

function blame(thrown: unknown): unknown {
  return thrown === CUT ? thrown : gameFault(thrown);
}
