import { RIVAL } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Snapshot } from "../state/snapshot.js";
import type { Appraiser } from "./appraiser.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";

/** What one move leads to, over the ways that the dice can fall. */
export interface Prospect {
  readonly worth: number;
  /** The variance of the worth from one path to another. */
  readonly spread: number;
  /** About the variance of `worth` itself. It is 0 if no result of any draw was left out. */
  readonly doubt: number;
  /** No path changes the fight. */
  readonly isIdle: boolean;
}

/** One position, from which moves are tried and taken back. */
export class LookAhead {
  private readonly snapshot: Snapshot;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly fight: Fight,
    readonly moves: Moves,
  ) {
    this.snapshot = sandbox.save(fight);
    sandbox.dice.resample();
  }

  tryAll(appraiser: Appraiser, breadth: number): Prospect[] {
    const prospects: Prospect[] = [];
    for (let move = 0; move < this.moves.count; move++) prospects.push(this.tryMove(move, appraiser, breadth));
    return prospects;
  }

  /**
   * Starts narrow, and looks again, four times as broadly, at the moves that might be the best.
   * Where both sides pick, any move may matter.
   */
  tryClosely(appraiser: Appraiser, narrowest: number, broadest: number): Prospect[] {
    const prospects = this.tryAll(appraiser, narrowest);
    const seat = soleSeat(this.moves);
    const sign = seat === RIVAL ? -1 : 1;
    for (let breadth = 4 * narrowest; breadth <= broadest; breadth *= 4) {
      const best = prospects.reduce((a, b) => (sign * b.worth > sign * a.worth ? b : a));
      const contenders = [...prospects.keys()].filter((move) => {
        const { worth, doubt } = prospects[move];
        return seat === undefined || Math.abs(worth - best.worth) <= 1.5 * Math.sqrt(doubt + best.doubt);
      });
      const doubtful = contenders.filter((move) => prospects[move].doubt > 0);
      if (contenders.length === 1 || doubtful.length === 0) break;
      for (const move of doubtful) prospects[move] = this.tryMove(move, appraiser, breadth);
    }
    return prospects;
  }

  /** Makes the move with whatever the dice give, and says what the result is worth. */
  private makeMove(move: number, appraiser: Appraiser): number {
    const { sandbox, fight } = this;
    sandbox.gained = 0;
    sandbox.move(fight, this.moves, move);
    return sandbox.gained + (sandbox.endingOf(fight) ?? appraiser.worthOf(fight));
  }

  private tryMove(move: number, appraiser: Appraiser, breadth: number): Prospect {
    const { dice, meter } = this.sandbox;
    let mean = 0;
    let meanSquare = 0;
    let sampledShare = 0;
    let isIdle = true;
    dice.fanOut(breadth);
    do {
      const worth = this.makeMove(move, appraiser);
      if (this.snapshot.restore()) isIdle = false;
      meter.visit(this.snapshot.size);
      mean += dice.weight * worth;
      meanSquare += dice.weight * worth * worth;
      if (dice.isSampled) sampledShare += dice.weight * dice.weight;
    } while (dice.nextPath());
    const spread = Math.max(0, meanSquare - mean * mean);
    return { worth: mean, spread, doubt: spread * sampledShare, isIdle };
  }
}
