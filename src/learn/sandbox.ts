import { FairfightError } from "../base/error.js";
import type { Dice } from "../dice/dice.js";
import { DrawTables } from "../dice/draw-tables.js";
import { withMathRandom } from "../dice/math-random.js";
import { ReplayDice } from "../dice/replay-dice.js";
import { seededRandom } from "../dice/steering.js";
import {
  type Chooser,
  type Decision,
  type FixedSeats,
  jointActions,
  type Options,
  openOptions,
  pickIn,
  type Restriction,
  type Rolls,
  type Seat,
  type Seats,
  SIDES,
} from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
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
import { FanOut } from "./fan-out.js";
import { passingTo } from "./kept-dice.js";
import { Meter } from "./meter.js";
import type { Payoff } from "./payoff.js";
import { findTables, type Tables } from "./tables.js";

/** The joint actions of the seats that learn. */
export interface Moves {
  readonly decision: Decision | undefined;
  readonly options: Options;
  readonly count: number;
}

/** The seat that has a pick to make, unless several have, or none. */
export function soleSeat({ options, count }: Moves): Seat | undefined {
  const seat = options.findIndex(({ length }) => length === count);
  return count > 1 && seat >= 0 ? seat : undefined;
}

/** Picks the moves of one game. */
export type Mover = (fight: Fight, moves: Moves) => number;

/** Runs fights in silence, on dice of its own. The open seats are the learner's. */
export class Sandbox {
  readonly meter = new Meter();
  readonly fan = new FanOut(seededRandom(0, 0), this.meter);
  readonly dice = new ReplayDice(new DrawTables(true));
  readonly tables: Tables;
  /** By seat: whether it has had a decision. */
  readonly chose: boolean[] = [];
  /** While set, it collects the names of tallies, with their totals. */
  tallies: Map<string, number> | undefined = undefined;
  /** A fight has rolled the dice that `start` was given, after it had started. */
  keepsDice = false;
  private isStarting = false;
  private payoff: Payoff | undefined = undefined;
  /** What tallies and steps have added to the worth during this move. */
  private gained = 0;
  /** The size of the fight last saved. */
  private size = 0;
  /** The move that is being made, and the options that it picks from. */
  private action = 0;
  private options: Options = [];
  private readonly choosers: Seats;
  private readonly rolls: Rolls = { dice: this.dice, ownDice: this.dice };
  private readonly turn: OpenTurn = openTurn(this.dice, (name, amount = 1) => this.tally(name, amount));
  private readonly mathRandom = (): number => this.dice.random();
  readonly openingDice: Dice = passingTo(() => {
    this.keepsDice ||= !this.isStarting;
    return this.dice;
  });

  constructor(
    readonly game: Game,
    private readonly rules: RuleValues,
    readonly seats: FixedSeats,
    readonly restriction?: Restriction,
  ) {
    this.choosers = seats.map((choose) =>
      choose ? this.metered(choose) : (_fight, _decision, seat) => pickIn(this.options, this.action, seat),
    );
    this.tables = findTables(fightRules(rules, game.rules), this.start(), this.start());
  }

  start(): Fight {
    this.dice.reset(this.fan.steer);
    this.meter.step();
    this.isStarting = true;
    const fight = withMathRandom(this.mathRandom, () => startFight(this.game, this.rules, this.openingDice));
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
  endingOf(fight: Fight, { sign, scores, measure = STEPS }: Payoff): number | undefined {
    const outcome = outcomeIndex(this.game, fight);
    if (outcome < 0) return undefined;
    return scores === undefined ? sign * Number(finalMeasures(fight)[measure] ?? 0) : scores[outcome];
  }

  movesAt(fight: Fight, decision = decisionAt(this.game, fight)): Moves {
    const options = decision ? openOptions(decision, this.seats, this.restriction) : NO_OPTIONS;
    const listed = options.reduce((sum, { length }) => sum + (length || 1), 0);
    // The game must find them, and they are sorted by insertion.
    this.meter.multiply(listed * (50 + listed));
    return { decision, options, count: jointActions(options) };
  }

  /**
   * One step if there was a choice of moves. If not, all the steps until there is one. Gives what tallies and steps
   * added to the payoff.
   */
  move(fight: Fight, { decision, options, count }: Moves, move: number, payoff?: Payoff): number {
    this.payoff = payoff;
    this.gained = 0;
    this.step(fight, decision, options, move);
    for (let steps = 1; count === 1 && steps < LONGEST_MOVE && !this.isOver(fight); steps++) {
      const next = decisionAt(this.game, fight);
      if (next?.options.some(({ length }, seat) => length > 1 && !this.seats[seat])) break;
      this.step(fight, next, next?.options ?? NO_OPTIONS, 0);
    }
    return this.gained;
  }

  /** Plays until the fight ends, the meter reads `mostEffort`, or `mostMoves` are made. Gives the moves made. */
  playOn(fight: Fight, mover: Mover, mostEffort: number, mostMoves = Number.POSITIVE_INFINITY): number {
    let made = 0;
    for (; made < mostMoves && this.meter.effort < mostEffort && !this.isOver(fight); made++) {
      const moves = this.movesAt(fight);
      this.move(fight, moves, mover(fight, moves));
    }
    return made;
  }

  readonly anyMove: Mover = (_fight, { count }) => this.dice.between(0, count - 1);

  private step(fight: Fight, decision: Decision | undefined, options: Options, action: number): void {
    this.dice.reset(this.fan.steer);
    this.meter.step();
    if (this.payoff?.measure === STEPS) this.gained += this.payoff.sign;
    if (decision !== undefined) {
      if (decision.hasView) throw new FairfightError("A game with view() can't be learned.", { kind: "no-answer" });
      for (let seat = 0; seat < decision.options.length; seat++) this.chose[seat] ||= decision.options[seat].length > 0;
    }
    this.options = options;
    this.action = action;
    withMathRandom(this.mathRandom, () => takeStep(fight, this.turn, decision, this.choosers, this.rolls));
  }

  private metered(choose: Chooser): Chooser {
    return (fight, decision, seat, rolls) => {
      // `best` reads the whole fight to look it up.
      this.meter.visit(10 + 4 * this.size);
      return choose(fight, decision, seat, rolls);
    };
  }

  private tally(name: string, amount: number): void {
    if (name === this.payoff?.measure) this.gained += this.payoff.sign * amount;
    if (this.tallies === undefined && Number.isFinite(amount)) return;
    checkTally(name, amount);
    this.tallies?.set(name, (this.tallies.get(name) ?? 0) + amount);
  }
}

const NO_OPTIONS: Options = SIDES.map(() => []);
/** In steps. A fight that goes on for ever with no decision must still come back. */
const LONGEST_MOVE = 100;
