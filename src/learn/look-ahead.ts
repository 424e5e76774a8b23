import { highest } from "../base/collections.js";
import { RIVAL } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Snapshot } from "../state/snapshot.js";
import { type Moves, type Sandbox, soleSeat } from "./sandbox.js";
import type { ValueFunction } from "./value-function.js";

/** What one move leads to, over the ways that the dice can fall. */
export interface ActionValue {
  readonly worth: number;
  /** Of any path. */
  readonly least: number;
  readonly most: number;
  /** The variance of the worth from one path to another. */
  readonly variance: number;
  /** Some result of a draw was left out. */
  readonly isSampled: boolean;
  /** About the variance of `worth` itself. */
  readonly samplingVariance: number;
  /** No path changes the fight. */
  readonly isIdle: boolean;
}

/**
 * One position, from which moves are tried and taken back. It looks past a move that rolls no dice, such as a card that
 * is played, to the moves that follow it, up to `depth` in all.
 */
export class LookAhead {
  private readonly snapshot: Snapshot;

  constructor(
    private readonly sandbox: Sandbox,
    readonly fight: Fight,
    readonly moves: Moves,
    private readonly depth = 1,
  ) {
    this.snapshot = sandbox.save(fight);
  }

  tryAll(valueFunction: ValueFunction, breadth: number): ActionValue[] {
    const actionValues: ActionValue[] = [];
    for (let move = 0; move < this.moves.count; move++) actionValues.push(this.tryMove(move, valueFunction, breadth));
    return actionValues;
  }

  /**
   * Successive halving: starts narrow, the more so among many moves, and looks again, four times as broadly, at the
   * better moves that might be the best. Where both sides pick, any move may matter.
   */
  tryClosely(valueFunction: ValueFunction, narrowest: number, broadest: number): ActionValue[] {
    this.sandbox.fan.resample();
    const { count } = this.moves;
    const seat = soleSeat(this.moves);
    const sign = seat === RIVAL ? -1 : 1;
    let breadth = seat !== undefined && count > MANY_MOVES ? narrowest / 4 : narrowest;
    const actionValues = this.tryAll(valueFunction, breadth);
    let contenders = [...actionValues.keys()];
    for (breadth *= 4; breadth <= broadest && count > 1; breadth *= 4) {
      const byWorth = contenders.toSorted((a, b) => sign * (actionValues[b].worth - actionValues[a].worth));
      if (seat !== undefined) contenders = stillInDoubt(byWorth, actionValues);
      const sampled = contenders.filter((move) => actionValues[move].isSampled);
      if (contenders.length === 1 || sampled.length === 0) break;
      for (const move of sampled) actionValues[move] = this.tryMove(move, valueFunction, breadth);
    }
    // A move that dropped out must not win on its lucky first look.
    const best = Math.max(...contenders.map((move) => sign * actionValues[move].worth));
    return actionValues.map((value) =>
      value.isSampled && sign * value.worth > best
        ? { ...value, worth: sign * (best - Math.sqrt(value.samplingVariance)) }
        : value,
    );
  }

  tryMove(move: number, valueFunction: ValueFunction, breadth: number): ActionValue {
    const { fan } = this.sandbox;
    let mean = 0;
    let meanSquare = 0;
    let least = Number.POSITIVE_INFINITY;
    let most = Number.NEGATIVE_INFINITY;
    let sampledShare = 0;
    let isIdle = true;
    fan.forEachPath(breadth, () => {
      const worth = this.make(move, valueFunction);
      if (this.takeBack()) isIdle = false;
      mean += fan.weight * worth;
      meanSquare += fan.weight * worth * worth;
      least = Math.min(least, worth);
      most = Math.max(most, worth);
      if (fan.isSampled) sampledShare += fan.weight * fan.weight;
    });
    if (this.depth > 1 && !fan.hasDrawn && !isIdle) {
      const next = this.lookPast(move, valueFunction, breadth);
      if (next !== undefined) return { ...next, variance: 0, isIdle };
    }
    const variance = Math.max(0, meanSquare - mean * mean);
    const isSampled = sampledShare > 0;
    return { worth: mean, least, most, variance, isSampled, samplingVariance: variance * sampledShare, isIdle };
  }

  /** The best move after this one, unless the fight ends or the value function doesn't say how the next is chosen. */
  private lookPast(move: number, valueFunction: ValueFunction, breadth: number): ActionValue | undefined {
    const { sandbox, fight } = this;
    const gained = sandbox.move(fight, this.moves, move, valueFunction.payoff);
    const moves = sandbox.isOver(fight) ? undefined : sandbox.movesAt(fight);
    const seat = moves && soleSeat(moves);
    let best: ActionValue | undefined;
    if (moves !== undefined && (moves.count === 1 || valueFunction.critic.seats.includes(seat ?? -1))) {
      const actionValues = new LookAhead(sandbox, fight, moves, this.depth - 1).tryAll(valueFunction, breadth);
      best = highest(actionValues, ({ worth }) => (seat === RIVAL ? -worth : worth));
    }
    this.takeBack();
    return best && { ...best, worth: gained + best.worth };
  }

  /** Gives the worth of what the move led to. */
  make(move: number, valueFunction: ValueFunction): number {
    const { sandbox, fight } = this;
    const { payoff } = valueFunction;
    const gained = sandbox.move(fight, this.moves, move, payoff);
    return gained + (sandbox.endingOf(fight, payoff) ?? valueFunction.worthOf(fight));
  }

  /** False if nothing had changed. */
  takeBack(): boolean {
    this.sandbox.meter.visit(this.snapshot.size);
    return this.snapshot.restore();
  }
}

const MANY_MOVES = 8;
const FEWEST_CONTENDERS = 3;

/** Of some moves, from the best down, the better third of those that sampling may have put behind the best. */
function stillInDoubt(moves: readonly number[], actionValues: readonly ActionValue[]): number[] {
  const best = actionValues[moves[0]];
  const close = moves.filter((move) => {
    const { worth, isSampled, samplingVariance } = actionValues[move];
    // A sample that never varied, as one of a single path, may have missed anything.
    if (isSampled && samplingVariance === 0) return true;
    return Math.abs(worth - best.worth) <= 2 * Math.sqrt(samplingVariance + best.samplingVariance);
  });
  return close.slice(0, Math.max(FEWEST_CONTENDERS, Math.ceil(moves.length / 3)));
}
