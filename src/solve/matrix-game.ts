import { withRoom } from "../base/growth.js";

/** How two sides who choose at once should play, when one gains what the other loses. */
export interface Equilibrium {
  value: number;
  /** The chance of each row, for the side that wants a high payoff. */
  rowMix: number[];
  /** The chance of each column, for the side that wants a low one. */
  columnMix: number[];
}

/** With payoffs scaled to lie from 1 to 2, anything smaller counts as 0. */
const NOISE = 1e-15;
/** Multiplying by this splits a number into two halves whose products are exact (Dekker). */
const SPLITTER = 2 ** 27 + 1;

// Each cell of the tableau is the sum of a number and its tail, which makes 32 digits. Payoffs that nearly tie need
// small pivots, and with 16 digits the mixes were then wrong by up to 1e-4. Kept between calls, as small games come
// by the million.
let tableau = new Float64Array(64);
let tails = new Float64Array(64);

/** `payoffs` are finite, and listed row by row. */
export function solveMatrixGame(payoffs: ArrayLike<number>, rows: number, columns: number): Equilibrium {
  return saddlePoint(payoffs, rows, columns) ?? simplex(payoffs, rows, columns);
}

/** Where neither side needs to mix. Options that are equally safe share evenly. */
function saddlePoint(payoffs: ArrayLike<number>, rows: number, columns: number): Equilibrium | undefined {
  const floors: number[] = [];
  const ceilings: number[] = [];
  for (let column = 0; column < columns; column++) ceilings.push(payoffs[column]);
  for (let row = 0, at = 0; row < rows; row++) {
    floors.push(payoffs[at]);
    for (let column = 0; column < columns; column++, at++) {
      if (payoffs[at] < floors[row]) floors[row] = payoffs[at];
      if (payoffs[at] > ceilings[column]) ceilings[column] = payoffs[at];
    }
  }
  const value = floors.reduce((a, b) => Math.max(a, b));
  if (ceilings.every((ceiling) => ceiling > value)) return undefined;
  const safest = (limits: number[]): number[] => asMix(limits.map((limit) => Number(limit === value)));
  return { value, rowMix: safest(floors), columnMix: safest(ceilings) };
}

/**
 * With every payoff positive, the columns' side wants weights with the greatest sum under which no row pays more
 * than 1. The value is 1 over that sum, and the rows' weights are the prices of their limits.
 */
function simplex(payoffs: ArrayLike<number>, rows: number, columns: number): Equilibrium {
  let least = payoffs[0];
  let most = least;
  for (let at = 0; at < rows * columns; at++) {
    least = Math.min(least, payoffs[at]);
    most = Math.max(most, payoffs[at]);
  }
  // The last column holds the limits, and the last row the prices.
  const width = columns + 1;
  const prices = rows * width;
  tableau = withRoom(tableau, prices + width);
  tails = withRoom(tails, prices + width).fill(0, 0, prices + width);
  // Which variable each line stands for: a column's weight, or as `~row`, a row's slack.
  const across: number[] = [];
  const down: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      tableau[row * width + column] = 1 + (payoffs[row * columns + column] - least) / (most - least);
    }
    tableau[row * width + columns] = 1;
    down.push(~row);
  }
  for (let column = 0; column < columns; column++) tableau[prices + across.push(column) - 1] = -1;
  tableau[prices + columns] = 0;

  // The simplex method takes about as many pivots as there are lines. The cap is for when rounding makes it circle.
  for (let pivots = 50 * (rows + columns); pivots > 0; pivots--) {
    let column = 0;
    for (let other = 1; other < columns; other++)
      if (tableau[prices + other] < tableau[prices + column]) column = other;
    const row = tableau[prices + column] < -NOISE ? tightestRow(column, rows, width) : -1;
    if (row < 0) break;
    pivot(row, column, rows + 1, width);
    [across[column], down[row]] = [down[row], across[column]];
  }

  const rowWeights = down.map(() => 0);
  const columnWeights = across.map(() => 0);
  for (let at = 0; at < columns; at++) if (across[at] < 0) rowWeights[~across[at]] = tableau[prices + at];
  for (let at = 0; at < rows; at++) if (down[at] >= 0) columnWeights[down[at]] = tableau[at * width + columns];
  const value = least + (most - least) * (1 / tableau[prices + columns] - 1);
  return { value, rowMix: asMix(rowWeights), columnMix: asMix(columnWeights) };
}

/** Of the rows whose limits are met first, give or take rounding, the one with the largest pivot (Harris's rule). */
function tightestRow(column: number, rows: number, width: number): number {
  let reach = Number.POSITIVE_INFINITY;
  for (let at = 0; at < rows * width; at += width) {
    const entry = tableau[at + column];
    if (entry > NOISE) reach = Math.min(reach, (Math.max(0, tableau[at + width - 1]) + NOISE) / entry);
  }
  let tightest = -1;
  for (let row = 0, largest = NOISE; row < rows; row++) {
    const entry = tableau[row * width + column];
    if (entry <= largest || tableau[row * width + width - 1] > reach * entry) continue;
    tightest = row;
    largest = entry;
  }
  return tightest;
}

function pivot(row: number, column: number, height: number, width: number): void {
  const start = row * width;
  const [divisor, divisorTail] = [tableau[start + column], tails[start + column]];
  set(start + column, 1, 0);
  if (tableau[start + width - 1] < 0) set(start + width - 1, 0, 0);
  for (let at = start; at < start + width; at++) {
    const quotient = tableau[at] / divisor;
    subtractProduct(at, quotient, 0, divisor, divisorTail);
    set(at, quotient, tableau[at] / divisor);
  }
  for (let other = 0; other < height * width; other += width) {
    const [factor, factorTail] = [tableau[other + column], tails[other + column]];
    if (other === start || factor === 0) continue;
    set(other + column, 0, 0);
    for (let at = 0; at < width; at++) {
      subtractProduct(other + at, factor, factorTail, tableau[start + at], tails[start + at]);
    }
  }
}

function subtractProduct(cell: number, a: number, aTail: number, b: number, bTail: number): void {
  const aHigh = SPLITTER * a - (SPLITTER * a - a);
  const bHigh = SPLITTER * b - (SPLITTER * b - b);
  const product = a * b;
  const lostInProduct = aHigh * bHigh - product + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
  const difference = tableau[cell] - product;
  const taken = tableau[cell] - difference;
  const lostInDifference = tableau[cell] - (difference + taken) + (taken - product);
  set(cell, difference, lostInDifference + tails[cell] - (lostInProduct + a * bTail + aTail * b));
}

function set(cell: number, number: number, tail: number): void {
  tableau[cell] = number + tail;
  tails[cell] = tail - (tableau[cell] - number);
}

function asMix(weights: number[]): number[] {
  const kept = weights.map((weight) => (weight > NOISE ? weight : 0));
  const total = kept.reduce((a, b) => a + b);
  return kept.map((weight) => weight / total);
}
