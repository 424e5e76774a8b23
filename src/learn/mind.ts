import type { Fight } from "../game/fight.js";
import type { Appraiser } from "./appraiser.js";
import { LookAhead, type Prospect } from "./look-ahead.js";
import { Patience } from "./patience.js";
import { drawMove, equilibriumOf } from "./profile.js";
import type { Mover, Moves, Sandbox } from "./sandbox.js";

/** About how many paths a move is tried on: at first, and at most. */
export const NARROWEST = 16;
export const BROADEST = 1024;

/** Plays as well as it can with what has been learned. */
export class Mind {
  constructor(
    private readonly sandbox: Sandbox,
    private readonly appraiser: Appraiser,
    public broadest: number,
  ) {}

  newGame(): Mover {
    const { appraiser, sandbox } = this;
    const patience = new Patience(appraiser.network.span);
    return (fight, moves) => {
      if (moves.count === 1) return 0;
      appraiser.startAfresh();
      appraiser.worthOf(fight);
      const position = appraiser.digest;
      const prospects = this.lookAhead(fight, moves, NARROWEST, this.broadest);
      const move = drawMove(equilibriumOf(moves, patience.discount(position, moves, prospects)), sandbox.dice.uniform);
      patience.note(position, moves, move, prospects[move]);
      return move;
    };
  }

  /** What each move is worth, all looked at with the same care. */
  weigh(fight: Fight, moves: Moves): number[] {
    this.appraiser.startAfresh();
    return this.lookAhead(fight, moves, BROADEST, BROADEST).map(({ worth }) => worth);
  }

  private lookAhead(fight: Fight, moves: Moves, narrowest: number, broadest: number): Prospect[] {
    return new LookAhead(this.sandbox, fight, moves).tryClosely(this.appraiser, narrowest, broadest);
  }
}
