import { type Menu, NOTHING_TO_DECIDE } from "../../chain/chain.js";
import { DrawTables } from "../../dice/draw-tables.js";
import { ReplayDice, type Steer } from "../../dice/replay-dice.js";
import { type Decision, restricted, type Seats, type Side } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Choice, Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { type Choosing, type Players, seatedChooser } from "../../game/players.js";
import { decisionAt, openTurn, startFight, takeStep } from "../../game/referee.js";
import type { RuleValues } from "../../rules/rule.js";
import { Menus } from "../menus.js";
import { CompoundRolls } from "./compound-rolls.js";
import { Tallies } from "./tallies.js";

/** A steered path through a reroll loop might never leave it. */
const DEEPEST_WALKED_STEP = 2000;

/**
 * Starts and steps the fights of one game on replay dice, and notes what each step did. When the dice cut a path,
 * the call just returns, with `dice.isCut` set.
 */
export class Stepper {
  readonly tables = new DrawTables();
  readonly dice = new ReplayDice(this.tables);
  readonly compounds: CompoundRolls | undefined;
  readonly tallies = new Tallies();
  readonly choosing: Choosing = { playerChose: false, rivalChose: false, isSimultaneous: false };
  /** What the last step had for `best` to decide among. Equal menus are one object. */
  menu: Menu = NOTHING_TO_DECIDE;
  private decision: Decision | undefined = undefined;
  /** Whether a strategy other than `best` chose in the last step. */
  private usedStrategy = false;
  private readonly menus = new Menus();
  private readonly strategies: Partial<Seats>;
  private readonly rolls = { dice: this.dice, ownDice: this.dice };
  /** Its `say` is fixed, so that a rewritten game can tell that `turn.say?.(…)` will never run. */
  private readonly turn = Object.defineProperty(openTurn(this.dice, this.tallies.add), "say", {
    writable: false,
    configurable: false,
  });

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    private readonly players: Players,
    usesDefineRoll: boolean,
  ) {
    this.strategies = {
      player: seatedChooser(game, players, "player"),
      rival: seatedChooser(game, players, "rival"),
    };
    this.compounds = this.tables.compounds = usesDefineRoll ? new CompoundRolls(this.tables, game) : undefined;
  }

  start(): Fight | undefined {
    this.menu = NOTHING_TO_DECIDE;
    this.tallies.clear();
    try {
      return startFight(this.game, this.rules, this.dice);
    } catch (thrown) {
      return this.blame(thrown);
    }
  }

  /** Where `best` decides, it takes action number `action`, counting round the menu. */
  step(fight: Fight, action: number): void {
    try {
      this.open(decisionAt(fight));
      this.take(fight, action);
    } catch (thrown) {
      this.blame(thrown);
    }
  }

  /** The same, for another copy of the position last stepped, whose decision is known. */
  stepAgain(fight: Fight, action: number): void {
    try {
      // A strategy is handed the fight's own lists. And whatever they give, these two may change it, as by sorting.
      if (this.usedStrategy) this.decision = decisionAt(fight);
      else {
        fight.choices?.();
        fight.rivalChoices?.();
      }
      this.take(fight, action);
    } catch (thrown) {
      this.blame(thrown);
    }
  }

  /** Takes one steered step, or with no fight, starts one. Gives `undefined` if the path was cut. */
  walk(fight: Fight | undefined, action: number, steer: Steer): Fight | undefined {
    const { dice } = this;
    dice.reset(steer);
    dice.deepest = DEEPEST_WALKED_STEP;
    if (fight !== undefined) this.step(fight, action);
    const next = fight ?? this.start();
    return dice.isCut ? undefined : next;
  }

  private open(decision: Decision | undefined): void {
    this.decision = decision;
    this.usedStrategy = false;
    this.menu =
      decision === undefined ? NOTHING_TO_DECIDE : this.menuFor(restricted(decision, this.players.restriction));
  }

  private menuFor({ player, rival, isSecret }: Decision): Menu {
    const { choosing, strategies } = this;
    choosing.playerChose ||= player.length > 0;
    choosing.rivalChose ||= rival.length > 0;
    choosing.isSimultaneous ||= isSecret;
    return this.menus.of(strategies.player ? [] : player, strategies.rival ? [] : rival);
  }

  private take(fight: Fight, action: number): void {
    this.tallies.clear();
    if (this.decision === undefined) takeStep(fight, this.turn);
    else this.decide(fight, this.decision, action);
  }

  private decide(fight: Fight, decision: Decision, action: number): void {
    const { player, rival } = this.menu;
    const playersPick =
      player.length > 0
        ? player[((action / (rival.length || 1)) | 0) % player.length]
        : this.ask("player", fight, decision);
    const rivalsPick = rival.length > 0 ? rival[action % rival.length] : this.ask("rival", fight, decision);
    takeStep(fight, this.turn, decision, playersPick, rivalsPick);
  }

  private ask(side: Side, fight: Fight, decision: Decision): Choice | undefined {
    if ((side === "player" ? decision.player : decision.rival).length === 0) return undefined;
    this.usedStrategy = true;
    return this.strategies[side]?.(fight, decision, this.rolls);
  }

  private blame(thrown: unknown): undefined {
    if (!this.dice.isCut) throw gameFault(thrown);
  }
}
