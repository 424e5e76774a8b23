import type { Dice } from "../dice/dice.js";
import {
  type Decision,
  inOrder,
  type Restriction,
  type Rolls,
  restricted,
  type Seats,
  type Side,
} from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import {
  checkTally,
  decisionAt,
  finalMeasures,
  type OpenTurn,
  openTurn,
  outcomeIndex,
  STEPS,
  startFight,
  takeStep,
} from "../game/referee.js";
import { fightRules } from "../rules/fight-rules.js";
import type { RuleValues } from "../rules/rule.js";
import { Snapshot } from "../state/snapshot.js";
import { passingTo } from "./kept-dice.js";
import { Meter } from "./meter.js";
import type { Payoff } from "./payoff.js";
import { findTables, type Tables } from "./tables.js";
import { TrialDice } from "./trial-dice.js";
import { seededUniform } from "./uniform.js";

/**
 * The moves open to the sides that learn, as a grid: the player picks a row, and the rival a column. A side that has
 * no pick to make has the one option `undefined`. Move number `row × columns + column` is a cell.
 */
export interface Moves {
  readonly decision: Decision | undefined;
  readonly rows: readonly (Choice | undefined)[];
  readonly columns: readonly (Choice | undefined)[];
  readonly count: number;
}

/** Picks the moves of one game. */
export type Mover = (fight: Fight, moves: Moves) => number;

/** Runs fights in silence, on dice of its own. A side with a seat follows it, and any other is the learner's. */
export class Sandbox {
  readonly meter = new Meter();
  readonly dice = new TrialDice(seededUniform(0, 0), this.meter);
  readonly tables: Tables;
  payoff: Payoff = { sign: 1 };
  /** While set, it stands in for the worth of an outcome. */
  soften: ((fight: Fight, worth: number) => number) | undefined = undefined;
  /** What tallies and steps have added to the worth, since this was last set. */
  gained = 0;
  /** While set, it collects the names of tallies, with their totals. */
  tallies: Map<string, number> | undefined = undefined;
  /** A fight has rolled the dice that `start` was given, after it had started. */
  keepsDice = false;
  private isStarting = false;
  /** The size of the fight last saved. */
  private size = 0;
  private readonly rolls: Rolls = { dice: this.dice, ownDice: this.dice };
  private readonly turn: OpenTurn = openTurn(this.dice, (name, amount = 1) => this.tally(name, amount));
  readonly openingDice: Dice = passingTo(() => {
    this.keepsDice ||= !this.isStarting;
    return this.dice;
  });

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    readonly seats: Partial<Seats>,
    readonly restriction?: Restriction,
  ) {
    this.tables = findTables(fightRules(rules, game.rules), this.start(), this.start());
  }

  start(): Fight {
    this.dice.beginStep();
    this.meter.step();
    this.isStarting = true;
    const fight = startFight(this.game, this.rules, this.openingDice);
    this.isStarting = false;
    return fight;
  }

  save(fight: Fight): Snapshot {
    const snapshot = new Snapshot(fight, this.tables);
    this.size = snapshot.size;
    this.meter.visit(4 * snapshot.size);
    return snapshot;
  }

  isOver(fight: Fight): boolean {
    return outcomeIndex(this.game, fight) >= 0;
  }

  /** What the ending is worth, or `undefined` while the fight goes on. */
  endingOf(fight: Fight): number | undefined {
    const outcome = outcomeIndex(this.game, fight);
    if (outcome < 0) return undefined;
    const { sign, scores, measure = STEPS } = this.payoff;
    if (scores === undefined) return sign * Number(finalMeasures(fight)[measure] ?? 0);
    return this.soften?.(fight, scores[outcome]) ?? scores[outcome];
  }

  movesAt(fight: Fight, decision = decisionAt(fight)): Moves {
    const rows = this.optionsOf(restricted(decision, this.restriction), "player");
    const columns = this.optionsOf(decision, "rival");
    const options = rows.length + columns.length;
    // The game must find them, and they are sorted by insertion.
    this.meter.multiply(options * (50 + options));
    return { decision, rows, columns, count: rows.length * columns.length };
  }

  /** One step if there was a choice of moves. If not, all the steps until there is one. */
  move(fight: Fight, { decision, rows, columns, count }: Moves, move: number): void {
    this.step(fight, decision, rows[Math.floor(move / columns.length)], columns[move % columns.length]);
    for (let steps = 1; count === 1 && steps < LONGEST_MOVE && !this.isOver(fight); steps++) {
      const next = decisionAt(fight);
      if (next !== undefined && (this.isOpen(next, "player") || this.isOpen(next, "rival"))) return;
      this.step(fight, next, next?.player[0], next?.rival[0]);
    }
  }

  private step(fight: Fight, decision: Decision | undefined, row?: Choice, column?: Choice): void {
    this.dice.beginStep();
    this.meter.step();
    if (this.payoff.measure === STEPS) this.gained += this.payoff.sign;
    if (decision === undefined) takeStep(fight, this.turn);
    else {
      const playersPick = this.pick(fight, decision, "player", row);
      takeStep(fight, this.turn, decision, playersPick, this.pick(fight, decision, "rival", column));
    }
  }

  private pick(fight: Fight, decision: Decision, side: Side, learnersPick: Choice | undefined): Choice | undefined {
    const seat = this.seats[side];
    if (seat === undefined || decision[side].length === 0) return learnersPick;
    // `best` reads the whole fight to look it up.
    this.meter.visit(10 + 4 * this.size);
    return seat(fight, decision, this.rolls);
  }

  private isOpen(decision: Decision, side: Side): boolean {
    return decision[side].length > 1 && this.seats[side] === undefined;
  }

  private optionsOf(decision: Decision | undefined, side: Side): readonly (Choice | undefined)[] {
    const hasNone = decision === undefined || decision[side].length === 0 || this.seats[side] !== undefined;
    return hasNone ? NO_PICK : inOrder(decision[side]);
  }

  private tally(name: string, amount: number): void {
    if (name === this.payoff.measure) this.gained += this.payoff.sign * amount;
    if (this.tallies === undefined && Number.isFinite(amount)) return;
    checkTally(name, amount);
    this.tallies?.set(name, (this.tallies.get(name) ?? 0) + amount);
  }
}

const NO_PICK = [undefined];
/** In steps. A fight that goes on for ever with no decision must still come back. */
const LONGEST_MOVE = 100;
