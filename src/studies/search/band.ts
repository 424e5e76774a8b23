import type { Limits } from "../../game/targets.js";

/** How far inside a range to steer, in levels. The first is a point of an even chance. */
const INSET = { closed: 0.04, open: 0.004, linear: 1e-6 };

/** That a difference is not below 0. */
export const NOT_NEGATIVE: SearchTarget = { low: -INSET.linear, isChance: false, isLinear: true };

/** One that `isLinear` is its own level, and is known exactly, so the search may steer for its very edge. */
export type SearchTarget = Limits & { isChance: boolean; isLinear?: true };

/**
 * A target as the search sees it, in levels: log-odds for a chance and about the logarithm for a mean. On that scale
 * games come near to straight lines, even at 1e-77.
 */
export class Band {
  readonly edges: [low: number, high: number];
  /** What to steer for: far enough inside the edges that a near miss still meets the target. */
  readonly core: [low: number, high: number];
  /** How far one may safely stray from the core. */
  readonly leeway: number;
  readonly isOpen: boolean;
  private readonly size: number;

  constructor(readonly target: SearchTarget) {
    const { value = Number.NaN, low = -Infinity, high = Infinity, isChance, isLinear } = target;
    this.size = isChance || isLinear ? 1 : Math.max(...[low, high].filter(Number.isFinite).map(Math.abs)) || 1;
    const [bottom, middle, top] = [low, value, high].map((one) => this.levelOf(one));
    this.edges = [bottom, top];
    this.isOpen = !Number.isFinite(middle) && !Number.isFinite(top - bottom);
    const inset = isLinear ? INSET.linear : this.isOpen ? INSET.open : Math.min(INSET.closed, (top - bottom) / 2);
    this.core = Number.isFinite(middle) ? [middle, middle] : [bottom + inset, top - inset];
    this.leeway = 0.9 * Math.min(this.core[0] - bottom || Infinity, top - this.core[1] || Infinity, 1);
  }

  levelOf(value: number, against = 1 - value): number {
    if (this.target.isLinear) return value;
    if (!this.target.isChance) return Math.asinh((10 * value) / this.size);
    return Math.log(Math.max(0, value)) - Math.log(Math.max(0, against));
  }

  /** How far a level is from the core. */
  miss(level: number): number {
    return Math.max(0, this.core[0] - level, level - this.core[1]);
  }

  /** How far a figure is from the target: in points for a chance, else as a share of the target. */
  gap(value: number, { low = value, high = value } = this.target): number {
    return Math.max(0, low - value || 0, value - high || 0) / this.size;
  }

  /** How wide a figure's range is, in the same unit. */
  width({ low, high }: { low: number; high: number }): number {
    return (high - low || 0) / this.size;
  }
}
