import { FairfightError } from "../base/error.js";
import type { Seat } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import { LookAhead } from "./look-ahead.js";
import { drawMove, equilibriumOf } from "./profile.js";
import { RepetitionPenalty } from "./repetition-penalty.js";
import { type Mover, type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { ValueFunction } from "./value-function.js";

/** About how many paths a move is tried on: at first, and at most. */
export const NARROWEST = 16;
export const BROADEST = 1024;

/** Takes the move that its team's value function rates highest, one step ahead. */
export class GreedyPolicy {
  constructor(
    private readonly sandbox: Sandbox,
    readonly valueFunctions: readonly ValueFunction[],
    public broadest: number,
    public depth = 1,
  ) {}

  newGame(): Mover {
    const { sandbox } = this;
    const penalty = new RepetitionPenalty();
    return (fight, moves) => {
      if (moves.count === 1) return 0;
      const valueFunction = this.valueFunctionOf(soleSeat(moves));
      valueFunction.startAfresh();
      valueFunction.worthOf(fight);
      const { hash, network } = valueFunction;
      const actionValues = new LookAhead(sandbox, fight, moves, this.depth).tryClosely(
        valueFunction,
        NARROWEST,
        this.broadest,
      );
      const move = drawMove(
        equilibriumOf(moves, penalty.discount(hash, network, moves, actionValues)),
        sandbox.fan.random,
      );
      penalty.note(moves, move, actionValues[move]);
      return move;
    };
  }

  /** What each move is worth to a seat's team, all looked at with the same care. */
  weigh(fight: Fight, moves: Moves, seat: Seat): number[] {
    const valueFunction = this.valueFunctionOf(seat);
    valueFunction.startAfresh();
    this.sandbox.fan.resample();
    return new LookAhead(this.sandbox, fight, moves).tryAll(valueFunction, BROADEST).map(({ worth }) => worth);
  }

  valueFunctionOf(seat: Seat | undefined): ValueFunction {
    return valueFunctionFor(this.valueFunctions, seat);
  }
}

/** That of the seat's team. Where no one seat picks, it is the first. */
export function valueFunctionFor(valueFunctions: readonly ValueFunction[], seat: Seat | undefined): ValueFunction {
  const found = valueFunctions.find(({ critic }) => seat === undefined || critic.seats.includes(seat));
  if (found !== undefined) return found;
  const message = 'The strategy "learned" has to choose for a seat that it has never seen decide, and so not learned.';
  throw new FairfightError(message, { kind: "no-answer" });
}
