import { type SparseRows, transpose } from "./loop.js";

const SMALLEST_PIECE_TO_CUT = 16;
/** A state with this many times the usual neighbors, such as the one that every failure resets to, is a hub. */
const HUB = 10;

/**
 * An order of removal that keeps elimination cheap (nested dissection). A band of states that cuts the loop in
 * two goes last, so that removing one half never adds a move to the other; each half is then cut in its turn.
 */
export function dissectionOrder(loop: SparseRows): Int32Array {
  const { size } = loop;
  const directions = [loop, transpose(loop)];
  const order = new Int32Array(size);
  let unplaced = size;
  const isPlaced = new Uint8Array(size);
  const place = (state: number): void => {
    isPlaced[state] = 1;
    order[--unplaced] = state;
  };

  const distance = new Int32Array(size);
  const lastSearch = new Int32Array(size);
  let searches = 0;
  /** The unplaced states connected to `origin`, nearest first. */
  const spreadFrom = (origin: number): number[] => {
    const found = [origin];
    lastSearch[origin] = ++searches;
    distance[origin] = 0;
    for (const state of found) {
      for (const { starts, columns } of directions) {
        for (let at = starts[state]; at < starts[state + 1]; at++) {
          const neighbor = columns[at];
          if (isPlaced[neighbor] === 1 || lastSearch[neighbor] === searches) continue;
          lastSearch[neighbor] = searches;
          distance[neighbor] = distance[state] + 1;
          found.push(neighbor);
        }
      }
    }
    return found;
  };

  const neighbors = (state: number): number =>
    directions.reduce((count, { starts }) => count + starts[state + 1] - starts[state], 0);
  const usualNeighbors = (2 * loop.starts[size]) / size;
  for (let state = 0; state < size; state++) if (neighbors(state) > HUB * usualNeighbors) place(state);

  for (let state = 0; state < size; state++) {
    while (isPlaced[state] === 0) {
      // Measured from a far corner, the states at one distance make a short cut across the piece.
      const piece = spreadFrom(spreadFrom(state).at(-1) as number);
      const band = piece.length <= SMALLEST_PIECE_TO_CUT ? piece : narrowestBand(piece, distance);
      for (const member of band) place(member);
    }
  }
  return order;
}

/** The states at the distance that best combines being few with splitting the piece evenly. */
function narrowestBand(piece: number[], distance: Int32Array): number[] {
  let best = { from: 0, to: piece.length, cost: Number.POSITIVE_INFINITY };
  for (let from = 0, to = 0; from < piece.length; from = to) {
    while (to < piece.length && distance[piece[to]] === distance[piece[from]]) to++;
    const cost = (to - from) / (from * (piece.length - to));
    if (cost < best.cost) best = { from, to, cost };
  }
  return piece.slice(best.from, best.to);
}
