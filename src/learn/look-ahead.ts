import { RIVAL } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Snapshot } from "../state/snapshot.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { ValueFunction } from "./value-function.js";

/** What one move leads to, over the ways that the dice can fall. */
export interface ActionValue {
  readonly worth: number;
  /** The variance of the worth from one path to another. */
  readonly variance: number;
  /** About the variance of `worth` itself. It is 0 if no result of any draw was left out. */
  readonly samplingVariance: number;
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
    sandbox.fan.resample();
  }

  tryAll(valueFunction: ValueFunction, breadth: number): ActionValue[] {
    const actionValues: ActionValue[] = [];
    for (let move = 0; move < this.moves.count; move++) actionValues.push(this.tryMove(move, valueFunction, breadth));
    return actionValues;
  }

  /**
   * Starts narrow, and looks again, four times as broadly, at the moves that might be the best.
   * Where both sides pick, any move may matter.
   */
  tryClosely(valueFunction: ValueFunction, narrowest: number, broadest: number): ActionValue[] {
    const actionValues = this.tryAll(valueFunction, narrowest);
    const seat = soleSeat(this.moves);
    const sign = seat === RIVAL ? -1 : 1;
    for (let breadth = 4 * narrowest; breadth <= broadest; breadth *= 4) {
      const best = actionValues.reduce((a, b) => (sign * b.worth > sign * a.worth ? b : a));
      const contenders = [...actionValues.keys()].filter((move) => {
        const { worth, samplingVariance } = actionValues[move];
        return (
          seat === undefined ||
          Math.abs(worth - best.worth) <= 1.5 * Math.sqrt(samplingVariance + best.samplingVariance)
        );
      });
      const sampled = contenders.filter((move) => actionValues[move].samplingVariance > 0);
      if (contenders.length === 1 || sampled.length === 0) break;
      for (const move of sampled) actionValues[move] = this.tryMove(move, valueFunction, breadth);
    }
    return actionValues;
  }

  private tryMove(move: number, valueFunction: ValueFunction, breadth: number): ActionValue {
    const { sandbox, fight, snapshot } = this;
    const { fan } = sandbox;
    let mean = 0;
    let meanSquare = 0;
    let sampledShare = 0;
    let isIdle = true;
    fan.forEachPath(breadth, () => {
      sandbox.gained = 0;
      sandbox.move(fight, this.moves, move);
      const worth = sandbox.gained + (sandbox.endingOf(fight) ?? valueFunction.worthOf(fight));
      if (snapshot.restore()) isIdle = false;
      sandbox.meter.visit(snapshot.size);
      mean += fan.weight * worth;
      meanSquare += fan.weight * worth * worth;
      if (fan.isSampled) sampledShare += fan.weight * fan.weight;
    });
    const variance = Math.max(0, meanSquare - mean * mean);
    return { worth: mean, variance, samplingVariance: variance * sampledShare, isIdle };
  }
}
