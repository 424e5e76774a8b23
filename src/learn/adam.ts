import { HIDDEN, withRows } from "./network.js";

/**
 * Gathers the slopes of a batch's error, and moves each weight down its own slope by the method known as Adam. A row
 * that the batch didn't weigh is left alone.
 */
export class Adam {
  /** Shaped like the weights. */
  slopes: Float64Array = new Float64Array(0);
  private momenta: Float64Array = new Float64Array(0);
  private squares: Float64Array = new Float64Array(0);
  /** By row: how far its `squares` have filled in from zero. */
  private readonly warmth: number[] = [];
  private readonly isTouched: boolean[] = [];
  private readonly touched: number[] = [];

  grow(rows: number): void {
    this.slopes = withRows(this.slopes, rows);
    this.momenta = withRows(this.momenta, rows);
    this.squares = withRows(this.squares, rows);
    while (this.warmth.length < rows) {
      this.warmth.push(0);
      this.isTouched.push(false);
    }
  }

  /** Notes that the row which starts here is getting slopes. */
  touch(start: number): void {
    const row = (start / HIDDEN) | 0;
    if (!this.isTouched[row]) this.touched.push(row);
    this.isTouched[row] = true;
  }

  /** Ends a batch. Gives the number of weights moved. */
  descend(weights: Float64Array, rate: number): number {
    const { slopes, momenta, squares, warmth } = this;
    const rows = this.touched.splice(0);
    for (const row of rows) {
      this.isTouched[row] = false;
      warmth[row] += (1 - warmth[row]) * SQUARES_RATE;
      const stride = rate * Math.sqrt(warmth[row]);
      for (let at = row * HIDDEN; at < (row + 1) * HIDDEN; at++) {
        const slope = slopes[at];
        slopes[at] = 0;
        momenta[at] += (slope - momenta[at]) * MOMENTUM_RATE;
        squares[at] += (slope * slope - squares[at]) * SQUARES_RATE;
        weights[at] -= (stride * momenta[at]) / Math.sqrt(squares[at] + 1e-12);
      }
    }
    return rows.length * HIDDEN;
  }
}

const MOMENTUM_RATE = 0.25;
const SQUARES_RATE = 0.005;
