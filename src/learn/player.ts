import type { Chooser, Decision, Rolls, Seats, Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import type { RuleValues } from "../rules/rule.js";
import { Appraiser } from "./appraiser.js";
import type { Learned } from "./learned.js";
import { Mind } from "./mind.js";
import { payoffOf } from "./payoff.js";
import { planFor, replies } from "./plan.js";
import { Reader } from "./reader.js";
import { type Mover, Sandbox } from "./sandbox.js";
import { seededUniform } from "./uniform.js";

/** Each list has an entry for each of a side's options, in the order of the decision. */
export interface Estimates {
  /** The chance of the goal's outcome, or the mean of its measure (for a tally, what is still to come). */
  values: number[];
  /** Where picks are secret: how often it would take each. */
  mix?: number[];
  /** The values of every pair of options: the player's by name, and for each of those the rival's. */
  pairs: number[];
}

/**
 * Plays by what was learned. It remembers where each fight has been, so it suits games that are played from start to
 * end, and not an engine that jumps between positions.
 */
export class LearnedPlayer {
  private readonly sandbox: Sandbox;
  private readonly mind: Mind;

  /** `seats` are those that it learned against. */
  constructor(
    game: Game,
    rules: RuleValues,
    private readonly learned: Learned,
    seats: Partial<Seats> = {},
  ) {
    this.sandbox = new Sandbox(game, rules, seats, learned.restriction);
    this.sandbox.payoff = payoffOf(game, learned.goal);
    const reader = new Reader(learned.layout, this.sandbox.tables);
    reader.isOpen = false;
    const appraiser = new Appraiser(reader, learned.encoding, learned.network, this.sandbox.meter);
    this.mind = new Mind(this.sandbox, appraiser, learned.broadest);
  }

  chooser(side: Side): Chooser {
    const movers = new WeakMap<Fight, Mover>();
    return (fight, decision, rolls) => {
      if (decision[side].length === 1) return decision[side][0];
      const mover = movers.get(fight) ?? this.mind.newGame();
      movers.set(fight, mover);
      const moves = this.sandbox.movesAt(fight, decision);
      const seed = rolls.ownDice.between(0, 2 ** 30);
      const move = this.think(seed, rolls, () => mover(fight, moves));
      const { rows, columns } = moves;
      return (side === "player" ? rows[Math.floor(move / columns.length)] : columns[move % columns.length]) as Choice;
    };
  }

  /** It rolls none of `rolls`. */
  weigh(fight: Fight, decision: Decision, side: Side, rolls: Pick<Rolls, "dice">): Estimates {
    const moves = this.sandbox.movesAt(fight, decision);
    const worths = this.think(0, rolls, () => this.mind.weigh(fight, moves));
    const plan = planFor(moves, worths);
    const byOption = replies(plan, worths)[side];
    const [options, shares] = side === "player" ? [moves.rows, plan.rows] : [moves.columns, plan.columns];
    const places = decision[side].map((option) => options.indexOf(option));
    return {
      // Adding 0 turns -0 into 0.
      values: places.map((place) => this.sandbox.payoff.sign * byOption[place] + 0),
      pairs: worths.map((worth) => this.sandbox.payoff.sign * worth),
      mix: decision.isSecret ? places.map((place) => shares[place]) : undefined,
    };
  }

  /** Meanwhile, real dice that the fight keeps pass their draws to the sandbox's. */
  private think<Result>(seed: number, { dice }: Pick<Rolls, "dice">, thought: () => Result): Result {
    this.sandbox.dice.uniform = seededUniform(seed, 0);
    if (!this.learned.keepsDice) return thought();
    Object.assign(dice, this.sandbox.openingDice);
    try {
      return thought();
    } finally {
      for (const method of Object.keys(this.sandbox.openingDice)) Reflect.deleteProperty(dice, method);
    }
  }
}
