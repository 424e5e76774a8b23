import { HIDDEN, withRows } from "./network.js";

/**
 * Gathers the gradient of a batch's error, and moves the weights down it by the optimizer known as Adam. A row
 * that the batch didn't weigh is left alone.
 */
export class Adam {
  /** Shaped like the weights. */
  gradient: Float64Array = new Float64Array(0);
  private momenta: Float64Array = new Float64Array(0);
  private squares: Float64Array = new Float64Array(0);
  /** By row: how far its `squares` have filled in from zero. */
  private readonly biasCorrection: number[] = [];
  private readonly isTouched: boolean[] = [];
  private readonly touched: number[] = [];

  grow(rows: number): void {
    this.gradient = withRows(this.gradient, rows);
    this.momenta = withRows(this.momenta, rows);
    this.squares = withRows(this.squares, rows);
    while (this.biasCorrection.length < rows) {
      this.biasCorrection.push(0);
      this.isTouched.push(false);
    }
  }

  /** Notes that the row which starts here has a gradient. */
  touch(start: number): void {
    const row = (start / HIDDEN) | 0;
    if (!this.isTouched[row]) this.touched.push(row);
    this.isTouched[row] = true;
  }

  /** Ends a batch. Gives the number of weights moved. */
  descend(weights: Float64Array, rate: number): number {
    const { gradient, momenta, squares, biasCorrection } = this;
    const rows = this.touched.splice(0);
    for (const row of rows) {
      this.isTouched[row] = false;
      biasCorrection[row] += (1 - biasCorrection[row]) * SQUARES_RATE;
      const stride = rate * Math.sqrt(biasCorrection[row]);
      for (let at = row * HIDDEN; at < (row + 1) * HIDDEN; at++) {
        const slope = gradient[at];
        gradient[at] = 0;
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
