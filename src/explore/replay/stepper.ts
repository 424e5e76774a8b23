import { knownSeats } from "../../chain/best-player.js";
import { type Menu, NOTHING_TO_DECIDE } from "../../chain/chain.js";
import { DrawTables } from "../../dice/draw-tables.js";
import { ReplayDice, type Steer } from "../../dice/replay-dice.js";
import {
  type Chooser,
  type Decision,
  type FixedSeats,
  type Options,
  openOptions,
  pickIn,
  type Seats,
} from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Fight } from "../../game/fight.js";
import { gameFault } from "../../game/game-fault.js";
import { type Choosing, noteDecision, type Players } from "../../game/players.js";
import { decisionAt, noteMover, openTurn, startFight, takeStep } from "../../game/referee.js";
import { loadedCopy } from "../../load/copies.js";
import { Meeting } from "../../load/meeting/runtime.js";
import type { Runtimes } from "../../load/runtimes.js";
import type { RuleValues } from "../../rules/rule.js";
import { Menus } from "../menus.js";
import { CallTables } from "../merge/call-tables.js";
import { FaceGroups } from "../merge/face-groups.js";
import type { SpeedUp } from "../out-of-reach.js";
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
  /** Absent if fairfight didn't load the game, and so didn't rewrite it. */
  readonly runtimes: Runtimes | undefined;
  readonly compounds: CompoundRolls | undefined;
  readonly faces = new FaceGroups(this.dice, this.tables);
  readonly tallies = new Tallies();
  readonly calls: CallTables | undefined;
  readonly choosing: Choosing = { chose: [], isSimultaneous: false, hasView: false };
  /** What the last step had for `best` to decide among. Equal menus are one object. */
  menu: Menu = NOTHING_TO_DECIDE;
  private decision: Decision | undefined = undefined;
  /** The menu by seat, and the joint action that the step takes from it. */
  private options: Options = [];
  private action = 0;
  /** Whether a strategy other than `best` chose in the last step. */
  private usedStrategy = false;
  private readonly menus = new Menus();
  readonly strategies: FixedSeats;
  private readonly seats: Seats;
  private readonly rolls = { dice: this.dice, ownDice: this.dice };
  /** Its `say` is fixed, so that a rewritten game can tell that `turn.say?.(…)` will never run. */
  readonly turn = Object.defineProperty(openTurn(this.dice, this.tallies.add), "say", {
    writable: false,
    configurable: false,
  });

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    private readonly players: Players,
    private readonly faulty: readonly SpeedUp[],
  ) {
    const fromMenu: Chooser = (_fight, _decision, seat) => pickIn(this.options, this.action, seat);
    // A position doesn't hold what a seat remembers, so play that goes by that is left to the solver.
    const bestPlay = players.bestPlay?.areOf === "memories" ? undefined : players.bestPlay;
    // A position whose best play wasn't solved counts as unexplored.
    this.strategies = knownSeats(game, rules, { ...players, bestPlay }, () => this.dice.cut());
    this.seats = this.strategies.map((strategy) => strategy ?? fromMenu);
    this.runtimes = loadedCopy(game)?.runtimes;
    // A meeting point's key may hold the function, which must then be known to be no step's own.
    this.runtimes?.$$watcher.adopt(Object.freeze(this.tallies.add), { name: "tally", isLasting: false });
    // No code of the game's calls this one, so no paths meet.
    if (faulty.includes("merging"))
      this.runtimes &&= { ...this.runtimes, $$meeting: new Meeting("whatever misled the merging") };
    if (this.runtimes !== undefined && !faulty.includes("call tables"))
      this.calls = new CallTables(this.dice, this.tables, this.tallies, this.runtimes);
    if (!faulty.includes("defineRoll"))
      this.compounds = this.tables.compounds = new CompoundRolls(this.tables, this.runtimes);
  }

  /** The work done within the dice. */
  get work(): number {
    return (this.compounds?.work ?? 0) + this.faces.work + (this.calls?.work ?? 0);
  }

  /** While this is on, a roll's faces that are read alike are one branch. The audit plays with every face. */
  groupFaces(isOn: boolean): void {
    if (isOn) this.faces.beginPosition();
    if (this.runtimes !== undefined) this.runtimes.$$meeting.faces = isOn ? this.faces : undefined;
  }

  /** While this is on, a call that changes nothing is one draw. */
  tabulateCalls(isOn: boolean): void {
    if (isOn) this.calls?.beginPosition();
    if (this.runtimes !== undefined) this.runtimes.$$meeting.calls = isOn ? this.calls : undefined;
  }

  /** One for the same game, which has seen no step. It is for short work, in which tables of calls would not pay. */
  another(): Stepper {
    return new Stepper(this.game, this.rules, this.players, [...this.faulty, "call tables"]);
  }

  /** Takes in the decisions that another has met. */
  hear({ chose, isSimultaneous, hasView }: Choosing): void {
    for (const [seat, hasChosen] of chose.entries()) if (hasChosen) this.choosing.chose[seat] = true;
    this.choosing.isSimultaneous ||= isSimultaneous;
    this.choosing.hasView ||= hasView;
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
      this.open(decisionAt(this.game, fight));
      if (this.decision === undefined) noteMover(this.game, fight, this.choosing.chose);
      this.take(fight, action);
    } catch (thrown) {
      this.blame(thrown);
    }
  }

  /** The same, for another copy of the position last stepped, whose decision is known. */
  stepAgain(fight: Fight, action: number): void {
    try {
      // A strategy is handed the fight's own lists. And whatever they give, these two may change it, as by sorting.
      if (this.usedStrategy) this.decision = decisionAt(this.game, fight);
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
    this.menu = NOTHING_TO_DECIDE;
    if (decision === undefined) return;
    noteDecision(this.choosing, decision);
    this.usedStrategy = decision.options.some(({ length }, seat) => length > 0 && this.strategies[seat]);
    this.options = openOptions(decision, this.strategies, this.players.restriction);
    this.menu = this.menus.of(this.options);
  }

  private take(fight: Fight, action: number): void {
    this.tallies.clear();
    this.action = action;
    takeStep(fight, this.turn, this.decision, this.seats, this.rolls);
  }

  private blame(thrown: unknown): undefined {
    if (!this.dice.isCut) throw gameFault(thrown);
  }
}
