import { seededRandom } from "../dice/steering.js";
import { RIVAL, type Seat } from "../game/decision.js";
import { type GreedyPolicy, NARROWEST } from "./greedy-policy.js";
import type { Estimate } from "./learned.js";
import { LookAhead } from "./look-ahead.js";
import { SECOND } from "./meter.js";
import { withRandomPicks } from "./profile.js";
import { momentsOf } from "./regression.js";
import type { Mover, Sandbox } from "./sandbox.js";
import type { ValueFunction } from "./value-function.js";

/** Tries players out, on dice that no practice and no report rolls. */
export class Examiner {
  constructor(
    private readonly sandbox: Sandbox,
    /** Of one trial. */
    private readonly effort: number,
  ) {}

  /** What a game is worth to the first team. */
  worthOf(policy: GreedyPolicy): Estimate {
    return this.estimate(policy.valueFunctions[0], () => policy.newGame(), this.effort);
  }

  /** A player's games against itself say nothing of its strength. So each side that learns plays in turn, and
   * any other that does chooses at random. */
  strengthOf(policy: GreedyPolicy, sides: readonly (readonly Seat[])[]): Estimate {
    if (sides.length === 0) return this.worthOf(policy);
    let [mean, variance] = [0, 0];
    for (const seats of sides) {
      const newMover = (): Mover => {
        const mover = policy.newGame();
        return (fight, moves) => withRandomPicks(moves, seats, () => mover(fight, moves), this.sandbox.fan.random);
      };
      const side = this.estimate(policy.valueFunctionOf(seats[0]), newMover, this.effort / sides.length);
      mean += seats[0] === RIVAL ? -side.mean : side.mean;
      variance += side.error * side.error;
    }
    return { mean, error: Math.sqrt(variance) };
  }

  /**
   * A game's result, less its luck: how much better each roll fell than the look-ahead expected. That leaves the worth
   * of the start plus the TD errors, which has the same mean, however wrong the value function, and far less variance.
   */
  private estimate(valueFunction: ValueFunction, newMover: () => Mover, effort: number): Estimate {
    const { sandbox } = this;
    const { meter, fan } = sandbox;
    const { random } = fan;
    const began = meter.effort;
    const results: number[] = [];
    while (results.length < 2 || (results.length < MOST_GAMES && meter.effort < began + effort)) {
      fan.random = seededRandom(results.length, TRIAL_STREAM);
      const [fight, mover] = [sandbox.start(), newMover()];
      let result = sandbox.endingOf(fight, valueFunction.payoff) ?? valueFunction.worthOf(fight);
      const scoring: Mover = (_fight, moves) => {
        const move = mover(fight, moves);
        fan.resample();
        result += new LookAhead(sandbox, fight, moves).tryMove(move, valueFunction, NARROWEST).worth;
        result -= valueFunction.worthOf(fight);
        return move;
      };
      sandbox.playOn(fight, scoring, meter.effort + SECOND);
      // A game that never ends scores as the worst do.
      results.push(sandbox.isOver(fight) ? result : Math.min(valueFunction.network.low, ...results));
    }
    fan.random = random;
    const { mean, variance } = momentsOf(results);
    return { mean, error: Math.sqrt(variance / (results.length - 1)) };
  }
}

/** Whether the first is higher by more than luck explains, and by enough to matter beside `scale`. */
export function isClearlyAbove(first: Estimate, second: Estimate, scale: number): boolean {
  const error = Math.sqrt(first.error * first.error + second.error * second.error);
  return first.mean - second.mean > Math.max(2 * error, Math.abs(scale) / 100);
}

const TRIAL_STREAM = 2 ** 31 - 1;
const MOST_GAMES = 2000;
