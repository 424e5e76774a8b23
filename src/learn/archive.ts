import type { Fight } from "../game/fight.js";
import type { Scale } from "./encoding.js";
import type { Sandbox } from "./sandbox.js";

/** A position to play on from. */
export interface ExploringStart {
  revisit(): Fight;
}

/**
 * For each value of each input, the position that has it and has the most moves left to live, as in Go-Explore and
 * MAP-Elites. So for each wound that a giant has had, it holds the fight in which the hunter was least hurt: a ladder
 * of positions that leads up to the win, found without knowing which field is which.
 */
export class Archive {
  private readonly cells: Cell[] = [];
  /** By input, and then by its value in units. */
  private readonly cellsByValue: Map<number, Cell>[] = [];
  /** The moves from the start of a fight to where this walk began. */
  private depth = 0;
  private walks = 0;
  private walksAtLastEntry = 0;

  /** The inputs times the `slopes` add up to the moves left, give or take a constant. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly scales: readonly Scale[],
    private readonly slopes: readonly number[],
  ) {}

  get starts(): ExploringStart[] {
    return [...new Set(this.cells.map(({ start }) => start))];
  }

  /** Nothing has been added for a long while. */
  isExhausted(patience: number): boolean {
    return this.walks > patience * (FEWEST_WALKS + 2 * this.walksAtLastEntry);
  }

  /** Now and then a new fight, and otherwise a position that has seldom been tried. */
  nextStart(): Fight {
    const { sandbox, cells } = this;
    this.depth = 0;
    if (this.walks++ % WALKS_PER_NEW_FIGHT === 0 || cells.length === 0) return sandbox.start();
    const drawn = Array.from({ length: TOURNAMENT }, () => sandbox.dice.pick(cells));
    const cell = drawn.reduce((a, b) => (b.tries < a.tries ? b : a));
    cell.tries++;
    this.depth = cell.depth;
    return cell.start.revisit();
  }

  /** Keeps the position, so many `moves` into the walk, wherever it is the best so far. False if that is nowhere. */
  offer(fight: Fight, moves: number, values: Float64Array, inputs: number): boolean {
    const { slopes, scales, cellsByValue } = this;
    const depth = this.depth + moves;
    // There may be a deadline that random play never lives to meet, so the quicker way is the better.
    let life = -HASTE * depth;
    for (let input = 0; input < slopes.length; input++) life += slopes[input] * values[input];
    let start: ExploringStart | undefined;
    for (let input = 0; input < inputs; input++) {
      const level = Math.round(values[input] / (scales[input]?.unit || 1));
      cellsByValue[input] ??= new Map();
      const known = cellsByValue[input].get(level);
      if (known === undefined ? cellsByValue[input].size >= MOST_VALUES : life <= known.life) continue;
      start ??= this.startAt(fight);
      const cell = Object.assign(known ?? {}, { start, life, depth, tries: 0 });
      if (known === undefined) this.cells.push(cell);
      cellsByValue[input].set(level, cell);
      this.walksAtLastEntry = this.walks;
    }
    this.sandbox.meter.visit(inputs);
    return start !== undefined;
  }

  private startAt(fight: Fight): ExploringStart {
    const snapshot = this.sandbox.save(fight);
    return {
      revisit(): Fight {
        snapshot.restore();
        return fight;
      },
    };
  }
}

interface Cell {
  start: ExploringStart;
  life: number;
  depth: number;
  /** The walks that have begun here since it last changed. */
  tries: number;
}

const FEWEST_WALKS = 1000;
const WALKS_PER_NEW_FIGHT = 10;
/** The moves of life that each move already made is reckoned to cost. */
const HASTE = 0.5;
const TOURNAMENT = 4;
/** Of one input. A count of turns has no end of them. */
const MOST_VALUES = 500;
