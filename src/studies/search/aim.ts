import type { Report } from "../../game/report.js";
import { figureOf, logOddsOf } from "../figure.js";
import { type Target, usualTolerance } from "../targets.js";

/** How one report stands to one target. */
export interface Standing {
  /** Below (-1) or above (1) the target beyond doubt, else 0. */
  side: number;
  isMet: boolean;
  /** From the figure to the target's nearer edge, in half-widths of the target. */
  gap: number;
  /** Half the figure's interval, in the same unit. */
  error: number;
  /** The figure on the aim's scale. */
  level: number;
  /** Never, always or infinite: the figure gives no hint of which way is better. */
  isFlat: boolean;
}

/** Exact figures are right to this, relatively, so one that lands on a target's very edge is inside. */
const ROUNDING = 1e-9;
/** Widens a 95% interval to three standard errors. */
const BEYOND_DOUBT = 1.53;
/** The log-odds of 1e-300, and of an outcome too rare for a search's simulations to see. */
const FARTHEST_LEVEL = 690;
const FARTHEST_SIMULATED_LEVEL = 12;

/**
 * A target as the search sees it: on a scale, log-odds for a chance and about the logarithm for a measure, on
 * which games come near to straight lines even at 1e-77.
 */
export class Aim {
  /** The target's edges, on that scale. */
  readonly edges: [low: number, high: number];
  /** What to steer for: far enough inside the edges that a near miss still meets the target. */
  readonly core: [low: number, high: number];
  private readonly low: number;
  private readonly high: number;
  private readonly halfWidth: number;
  private readonly size: number;

  constructor(readonly target: Target) {
    const { kind, value, low = Number.NEGATIVE_INFINITY, high = Number.POSITIVE_INFINITY } = target;
    this.size = Math.max(...[low, high].filter(Number.isFinite).map(Math.abs));
    this.low = low - ROUNDING * this.size;
    this.high = high + ROUNDING * this.size;
    const usual = usualTolerance(kind, this.size);
    this.halfWidth = Number.isFinite(high - low)
      ? (this.high - this.low) / 2 || ROUNDING
      : Math.min(usual, this.size / 2 || usual);
    const inset = Math.min(this.halfWidth / 2, usual);
    this.edges = [this.scale(this.low), this.scale(this.high)];
    const isInner = value !== undefined && (kind === "measure" || value % 1 !== 0);
    this.core = isInner
      ? [this.scale(value), this.scale(value)]
      : [
          this.scale(low > 0 || kind === "measure" ? low + inset : 0),
          this.scale(high < 1 || kind === "measure" ? high - inset : 1),
        ];
  }

  /** A confirmed report is the last word: it is never in doubt, and meets the target only with its interval. */
  judge(report: Report, isConfirmed: boolean): Standing {
    const { value, low, high } = figureOf(report, this.target.name);
    const error = Number.isFinite(high - low) ? (high - low) / 2 / this.halfWidth : 0;
    const gap = value > this.high ? value - this.high : value < this.low ? this.low - value : 0;
    // An interval that is about as wide as the target could hardly ever fit.
    const isMet = isConfirmed && error <= 0.5 && error > 0 ? low >= this.low && high <= this.high : gap === 0;
    const doubt = isConfirmed ? 0 : BEYOND_DOUBT;
    const isClear =
      gap > 0 &&
      (error === 0 || value + doubt * (high - value) < this.low || value - doubt * (value - low) > this.high);
    const isAbove = isConfirmed && gap === 0 ? high > this.high : value > this.high;

    const level = this.target.kind === "outcome" ? logOddsOf(report, this.target.name) : this.scale(value);
    const farthest =
      report.method === "simulation" && !Number.isFinite(level) ? FARTHEST_SIMULATED_LEVEL : FARTHEST_LEVEL;
    return {
      side: (isConfirmed ? !isMet : isClear) ? (isAbove ? 1 : -1) : 0,
      isMet,
      gap: gap / this.halfWidth,
      error,
      level: Math.max(-farthest, Math.min(farthest, level)),
      isFlat: !Number.isFinite(level),
    };
  }

  /** How far a level must move to reach the core. */
  shortfall(level: number): number {
    return Math.max(this.core[0], Math.min(this.core[1], level)) - level;
  }

  private scale(value: number): number {
    if (this.target.kind === "measure") return Math.asinh((10 * value) / (this.size || 1));
    const chance = Math.max(0, Math.min(1, value));
    return Math.log(chance) - Math.log1p(-chance);
  }
}
