import { seededRandom } from "../dice/steering.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, type Decision, type FixedSeats, pickIn, type Rolls, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import type { RuleValues } from "../rules/rule.js";
import { GreedyPolicy } from "./greedy-policy.js";
import type { Learned } from "./learned.js";
import { axisOf, equilibriumOf, optionWorths } from "./profile.js";
import { Reader } from "./reader.js";
import { type Mover, Sandbox } from "./sandbox.js";
import { ValueFunction } from "./value-function.js";

interface Manner {
  /** What some classes and functions were called when it learned. */
  readonly oldNames?: ReadonlyMap<unknown, string>;
  /** It always tries moves on the same rolls, so only a secret move depends on the seed. */
  readonly isSteadfast?: boolean;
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
    readonly learned: Learned,
    seats: FixedSeats,
    private readonly manner: Manner = {},
  ) {
    this.sandbox = new Sandbox(game, rules, seats, learned.restriction);
    const reader = new Reader(learned.layout, this.sandbox.tables, manner.oldNames);
    reader.isOpen = false;
    const { encoding, critics, broadest, depth } = learned;
    const valueFunctions = critics.map((critic) => new ValueFunction(this.sandbox, reader, encoding, critic));
    this.policy = new GreedyPolicy(this.sandbox, valueFunctions, broadest, depth);
  }

  readonly choose: Chooser = (fight, decision, seat, rolls) => {
    if (decision.options[seat].length === 1) return decision.options[seat][0];
    const movers = this.movers.get(fight) ?? this.sandbox.seats.map(() => this.policy.newGame());
    this.movers.set(fight, movers);
    const moves = this.sandbox.movesAt(fight, decision);
    const seed = this.manner.isSteadfast && !decision.isSecret ? 0 : rolls.ownDice.between(0, 2 ** 30);
    const move = this.think(seed, rolls, () => movers[seat](fight, moves));
    return pickIn(moves.options, move, seat);
  };

  /** It rolls none of `rolls`. For a tally, a worth is what is still to come. */
  advise(fight: Fight, decision: Decision, seat: Seat, rolls: Pick<Rolls, "dice">): Advice {
    const moves = this.sandbox.movesAt(fight, decision);
    const worths = this.think(0, rolls, () => this.policy.weigh(fight, moves, seat));
    const profile = equilibriumOf(moves, worths);
    const { sign } = this.policy.valueFunctionOf(seat).payoff;
    // Adding 0 turns -0 into 0.
    const inGoalsTerms = (worth: number): number => sign * worth + 0;
    return {
      options: moves.options[seat],
      shares: Array.from(profile[axisOf(seat)]),
      worths: optionWorths(profile, axisOf(seat), worths).map(inGoalsTerms),
      pairs: worths.map(inGoalsTerms),
    };
  }

  /** Meanwhile, real dice that the fight keeps pass their draws to the sandbox's. */
  private think<Result>(seed: number, { dice }: Pick<Rolls, "dice">, thought: () => Result): Result {
    this.sandbox.fan.random = seededRandom(seed, 0);
    if (!this.learned.keepsDice) return thought();
    const own = Object.getOwnPropertyDescriptors(dice);
    Object.assign(dice, this.sandbox.openingDice);
    try {
      return thought();
    } finally {
      for (const method of Object.keys(this.sandbox.openingDice)) {
        if (method in own) Object.defineProperty(dice, method, own[method]);
        else Reflect.deleteProperty(dice, method);
      }
    }
  }
}
