import { seededRandom } from "../dice/steering.js";
import { type Chooser, type Decision, type FixedSeats, pickIn, type Rolls, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import type { RuleValues } from "../rules/rule.js";
import { GreedyPolicy } from "./greedy-policy.js";
import type { Learned } from "./learned.js";
import { payoffOf } from "./payoff.js";
import { equilibriumOf, optionWorths } from "./profile.js";
import { Reader } from "./reader.js";
import { type Mover, Sandbox } from "./sandbox.js";
import { ValueFunction } from "./value-function.js";

/** Each list has an entry for each of a seat's options, in the order of the decision. */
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
  private readonly policy: GreedyPolicy;
  /** By seat. */
  private readonly movers = new WeakMap<Fight, Mover[]>();

  /** `seats` are those that it learned against. */
  constructor(
    game: Game,
    rules: RuleValues,
    private readonly learned: Learned,
    seats: FixedSeats,
  ) {
    this.sandbox = new Sandbox(game, rules, seats, learned.restriction);
    this.sandbox.payoff = payoffOf(game, learned.goal);
    const reader = new Reader(learned.layout, this.sandbox.tables);
    reader.isOpen = false;
    const valueFunction = new ValueFunction(reader, learned.encoding, learned.network, this.sandbox.meter);
    this.policy = new GreedyPolicy(this.sandbox, valueFunction, learned.broadest);
  }

  readonly choose: Chooser = (fight, decision, seat, rolls) => {
    if (decision.options[seat].length === 1) return decision.options[seat][0];
    const movers = this.movers.get(fight) ?? this.sandbox.seats.map(() => this.policy.newGame());
    this.movers.set(fight, movers);
    const moves = this.sandbox.movesAt(fight, decision);
    const move = this.think(rolls.ownDice.between(0, 2 ** 30), rolls, () => movers[seat](fight, moves));
    return pickIn(moves.options, move, seat);
  };

  /** It rolls none of `rolls`. */
  weigh(fight: Fight, decision: Decision, seat: Seat, rolls: Pick<Rolls, "dice">): Estimates {
    const moves = this.sandbox.movesAt(fight, decision);
    const worths = this.think(0, rolls, () => this.policy.weigh(fight, moves));
    const profile = equilibriumOf(moves, worths);
    const byOption = optionWorths(profile, worths)[seat];
    const places = decision.options[seat].map((option) => moves.options[seat].indexOf(option));
    return {
      // Adding 0 turns -0 into 0.
      values: places.map((place) => this.sandbox.payoff.sign * byOption[place] + 0),
      pairs: worths.map((worth) => this.sandbox.payoff.sign * worth),
      mix: decision.isSecret ? places.map((place) => profile[seat][place]) : undefined,
    };
  }

  /** Meanwhile, real dice that the fight keeps pass their draws to the sandbox's. */
  private think<Result>(seed: number, { dice }: Pick<Rolls, "dice">, thought: () => Result): Result {
    this.sandbox.fan.random = seededRandom(seed, 0);
    if (!this.learned.keepsDice) return thought();
    Object.assign(dice, this.sandbox.openingDice);
    try {
      return thought();
    } finally {
      for (const method of Object.keys(this.sandbox.openingDice)) Reflect.deleteProperty(dice, method);
    }
  }
}
