import { type Menu, NOTHING_TO_DECIDE } from "../../chain/chain.js";
import { type Decision, inOrder, type Seats, type Side } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Choice, Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { chooserFor, type Players } from "../../game/players.js";
import { decisionAt, openTurn, startFight, takeStep } from "../../game/referee.js";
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
  /** What the last step had for `best` to decide among. */
  menu: Menu = NOTHING_TO_DECIDE;
  playerChose = false;
  rivalChose = false;
  isSimultaneous = false;
  private readonly choosers: Partial<Seats>;
  private readonly rolls = { dice: this.dice, ownDice: this.dice };
  private readonly turn = openTurn(this.dice, (name, amount = 1) => this.tallies.add(name, amount));

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    players: Players,
    usesDefineRoll: boolean,
  ) {
    this.choosers = {
      player: chooserFor(game, players.strategy, "player"),
      rival: chooserFor(game, players.rival, "rival"),
    };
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

  /** Where `best` decides, it takes action number `action`, counting round the menu. */
  step(fight: Fight, action: number): void {
    this.clear();
    try {
      const decision = decisionAt(fight);
      if (decision === undefined) takeStep(fight, this.turn);
      else this.decide(fight, decision, action);
    } catch (thrown) {
      throw blame(thrown);
    }
  }

  private clear(): void {
    this.menu = NOTHING_TO_DECIDE;
    this.tallies.clearStep();
  }

  private decide(fight: Fight, decision: Decision, action: number): void {
    const { choosers, rolls } = this;
    this.playerChose ||= decision.player.length > 0;
    this.rivalChose ||= decision.rival.length > 0;
    this.isSimultaneous ||= decision.isSecret;
    const player = choosers.player ? [] : inOrder(decision.player);
    const rival = choosers.rival ? [] : inOrder(decision.rival);
    const replies = rival.length || 1;
    if (player.length + rival.length > 0) this.menu = { player, rival, actions: (player.length || 1) * replies };
    const pick = (side: Side, listed: Choice | undefined): Choice | undefined =>
      listed ?? (decision[side].length > 0 ? choosers[side]?.(fight, decision, rolls) : undefined);
    const playersPick = pick("player", player[Math.floor(action / replies) % (player.length || 1)]);
    takeStep(fight, this.turn, decision, playersPick, pick("rival", rival[action % replies]));
  }
}

function blame(thrown: unknown): unknown {
  return thrown === CUT ? thrown : gameFault(thrown);
}
