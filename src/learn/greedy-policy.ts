import type { Fight } from "../game/fight.js";
import { type ActionValue, LookAhead } from "./look-ahead.js";
import { drawMove, equilibriumOf } from "./profile.js";
import { RepetitionPenalty } from "./repetition-penalty.js";
import type { Mover, Moves, Sandbox } from "./sandbox.js";
import type { ValueFunction } from "./value-function.js";

/** About how many paths a move is tried on: at first, and at most. */
export const NARROWEST = 16;
export const BROADEST = 1024;

/** Takes the move that the value function rates highest, one step ahead. */
export class GreedyPolicy {
  constructor(
    private readonly sandbox: Sandbox,
    private readonly valueFunction: ValueFunction,
    public broadest: number,
  ) {}

  newGame(): Mover {
    const { valueFunction, sandbox } = this;
    const penalty = new RepetitionPenalty(valueFunction.network.span);
    return (fight, moves) => {
      if (moves.count === 1) return 0;
      valueFunction.startAfresh();
      valueFunction.worthOf(fight);
      const position = valueFunction.hash;
      const actionValues = this.lookAhead(fight, moves, NARROWEST, this.broadest);
      const move = drawMove(equilibriumOf(moves, penalty.discount(position, moves, actionValues)), sandbox.fan.random);
      penalty.note(position, moves, move, actionValues[move]);
      return move;
    };
  }

  /** What each move is worth, all looked at with the same care. */
  weigh(fight: Fight, moves: Moves): number[] {
    this.valueFunction.startAfresh();
    return this.lookAhead(fight, moves, BROADEST, BROADEST).map(({ worth }) => worth);
  }

  private lookAhead(fight: Fight, moves: Moves, narrowest: number, broadest: number): ActionValue[] {
    return new LookAhead(this.sandbox, fight, moves).tryClosely(this.valueFunction, narrowest, broadest);
  }
}
