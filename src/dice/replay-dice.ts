import { LIMITS } from "../base/limits.js";
import { HiddenState } from "../base/out-of-reach.js";
import { markAsApparatus } from "../state/kinds.js";
import { checkChance, checkCount, checkOptions, checkRange, checkSides, totalWeight } from "./arguments.js";
import type { LikeCards } from "./deck.js";
import type { CompoundDice, RollBody, RollValue } from "./define-roll.js";
import type { Distribution } from "./distribution.js";
import type { DrawTables } from "./draw-tables.js";
import { rollTerm } from "./notation/roll.js";
import { parseNotation } from "./notation.js";
import { Script, unrepeatable } from "./script.js";
import { generatorFor } from "./seed.js";
import { tooManyDraws } from "./seeded-dice.js";

/** Chooses the branch at a new draw. `chances` is absent when all are equal. */
export type Steer = (size: number, chances: readonly number[] | undefined, depth: number) => number;

/** The draws of a path so far, newest first. Paths share the draws that they begin with. */
export interface Trail {
  readonly before: Trail | undefined;
  readonly depth: number;
  readonly branch: number;
  readonly size: number;
  readonly table: Distribution<unknown> | undefined;
}

/** Thrown through a step to leave a path unfinished. It is no Error, because a stack trace is slow to make. */
export const CUT = Symbol("This path of the dice is not followed.");

/** How finely `random` is sampled. */
const FRACTIONS = 2 ** 30;

export function tooManyFractions(call: string): HiddenState {
  const message = `The game calls ${call}, which has too many results to list.`;
  return new HiddenState(`${message}\nFor exact odds, ask the dice for what you need, as in dice.chance(0.5).`, {
    stack: new Error().stack,
  });
}

/** An option of a pick is compared with no more of those before it, so that a long list stays quick. */
const MOST_OPTIONS_COMPARED = 20;

/**
 * Dice that follow a script, and ask `steer` where it runs out. Running a step, calling `advance`, and running it again
 * visits every way that the dice can fall.
 */
export class ReplayDice implements CompoundDice {
  /** The chance of the path so far. */
  weight = 1;
  /** The draws made so far on this path. */
  depth = 0;
  /** Whether this path was given up. A game might swallow `CUT`, so this is what counts. */
  isCut = false;
  /** A path is cut when it comes to a new draw after this many. */
  deepest = 2 ** 30;
  /** Without one, a new draw takes its first branch. */
  steer: Steer | undefined = undefined;

  readonly script = new Script();

  /** The table behind each scripted draw, so that a replay needs no look-up. */
  private readonly drawn: (Distribution<unknown> | undefined)[] = [];
  private tablesKnown = 0;
  private certainties = 0;

  constructor(private readonly tables: DrawTables) {}

  get likeCards(): LikeCards | undefined {
    return this.tables.compounds;
  }

  /** Forgets the script. */
  reset(steer?: Steer): void {
    this.script.length = 0;
    this.steer = steer;
    this.rewind();
  }

  /** Goes back to the start of the same path. */
  rewind(): void {
    this.weight = 1;
    this.tablesKnown = this.script.length;
    this.depth = 0;
    this.isCut = false;
    this.certainties = 0;
  }

  /** Moves on to the next path. False when there is none. */
  advance(): boolean {
    if (this.depth < this.script.length) throw unrepeatable();
    if (!this.script.advance()) return false;
    this.rewind();
    return true;
  }

  /** This path so far. It must begin with `start`. */
  trail(start?: Trail): Trail | undefined {
    const { branches, sizes } = this.script;
    let trail = start;
    for (let at = start?.depth ?? 0; at < this.depth; at++) {
      trail = { before: trail, depth: at + 1, branch: branches[at], size: sizes[at], table: this.drawn[at] };
    }
    return trail;
  }

  /** Makes an earlier path the script. */
  retrace(trail: Trail | undefined): void {
    for (let draw = trail; draw !== undefined; draw = draw.before) {
      this.script.branches[draw.depth - 1] = draw.branch;
      this.script.sizes[draw.depth - 1] = draw.size;
      this.drawn[draw.depth - 1] = draw.table;
    }
    this.keep(trail?.depth ?? 0);
  }

  /** Forgets all but the script's first draws, and goes back to its start. The next `alike` draws will be as before. */
  keep(draws: number, alike = 0): void {
    this.script.length = draws;
    this.rewind();
    this.tablesKnown += alike;
  }

  /** Gives up this path. */
  cut(): never {
    this.isCut = true;
    throw CUT;
  }

  chance(p: number): boolean {
    if (!(p > 0 && p < 1 && typeof p === "number")) return this.certainty(p);
    const hits = this.branch(2, p) === 0;
    this.weight *= hits ? p : 1 - p;
    return hits;
  }

  between(low: number, high: number): number {
    checkRange(low, high);
    const size = high - low + 1;
    const branch = this.branch(size, undefined);
    this.weight /= size;
    return low + branch;
  }

  pick<Option>(options: readonly Option[], weights?: readonly number[]): Option {
    checkOptions(options);
    if (weights === undefined && this.tables.isSampling) return options[this.between(0, options.length - 1)];
    return options[this.drawFrom(this.scripted<number>() ?? possiblePicks(options, weights))];
  }

  /** A `pick` among cards that are all different and all possible, which needs none of its checks. */
  placeByCount(counts: readonly number[]): number {
    return this.drawFrom(this.scripted<number>() ?? sharesOf(counts));
  }

  successes(count: number, p: number): number {
    checkCount(count, "successes");
    checkChance(p, "successes");
    return this.drawFrom(this.scripted<number>() ?? this.tables.successes(count, p));
  }

  pool(count: number, sides: number | readonly number[]): number[] {
    checkCount(count, "pool");
    checkSides(sides);
    if (this.tables.isSampling) return this.dieByDie(count, sides);
    return this.drawFrom(this.scripted<readonly number[]>() ?? this.tables.pool(count, sides)).slice();
  }

  roll(text: string): number {
    if (this.tables.isSampling) return this.sampledRoll(text);
    return this.drawFrom(this.scripted<number>() ?? this.tables.roll(text));
  }

  random(): number {
    if (this.tables.isSampling) return (this.between(0, FRACTIONS - 1) + 0.5) / FRACTIONS;
    this.tables.refusal ??= tooManyFractions("dice.random()");
    throw this.tables.refusal;
  }

  compound(body: RollBody, args: RollValue[], defined: object): RollValue {
    const { compounds } = this.tables;
    if (compounds === undefined) return body(this, ...args);
    return this.drawFrom(this.scripted<RollValue>() ?? compounds.distribution(body, args, defined));
  }

  private dieByDie(count: number, sides: number | readonly number[]): number[] {
    const faces: number[] = [];
    while (faces.length < count) faces.push(typeof sides === "number" ? this.between(1, sides) : this.pick(sides));
    return faces.sort((a, b) => b - a);
  }

  /** Where the totals are too many to list, the draw is of a seed to roll with. */
  private sampledRoll(text: string): number {
    const table = this.tables.quickRoll(text);
    return table ? this.drawFrom(table) : rollTerm(parseNotation(text).term, generatorFor(this.between(0, 2 ** 30), 0));
  }

  /** The table that the next draw had when this path last came to it, if it did. */
  scripted<Value>(): Distribution<Value> | undefined {
    return this.depth < this.tablesKnown ? (this.drawn[this.depth] as Distribution<Value> | undefined) : undefined;
  }

  drawFrom<Value>(table: Distribution<Value>): Value {
    const { values, chances, rest } = table;
    const size = rest > 0 ? values.length + 1 : values.length;
    const branch = this.branch(size, chances);
    while (this.drawn.length < this.depth) this.drawn.push(undefined);
    if (this.drawn[this.depth - 1] !== table) this.drawn[this.depth - 1] = table;
    if (branch === values.length) {
      this.weight *= rest;
      this.cut();
    }
    this.weight *= chances[branch];
    return values[branch];
  }

  /** The branch that the next draw takes. A single chance is that of the first of two. */
  private branch(size: number, chances: readonly number[] | number | undefined): number {
    const { depth, script } = this;
    if (depth >= script.length) {
      script.extend(size, this.steer === undefined && depth < this.deepest ? 0 : this.steered(size, chances));
    }
    this.depth = depth + 1;
    return script.follow(depth, size);
  }

  private steered(size: number, chances: readonly number[] | number | undefined): number {
    if (this.steer === undefined || this.depth >= this.deepest) this.cut();
    return this.steer(size, typeof chances === "number" ? [chances, 1 - chances] : chances, this.depth);
  }

  private certainty(p: number): boolean {
    checkChance(p, "chance");
    if (++this.certainties > LIMITS.drawsPerStep) throw tooManyDraws();
    return p === 1;
  }
}

markAsApparatus(ReplayDice);

/** The places of the options that can come up. Equal options are one branch, as no code could tell them apart. */
function possiblePicks(options: readonly unknown[], weights: readonly number[] | undefined): Distribution {
  const total = weights === undefined ? options.length : totalWeight(options, weights);
  const values: number[] = [];
  const chances: number[] = [];
  for (let index = 0; index < options.length; index++) {
    const weight = weights === undefined ? 1 : weights[index];
    if (weight === 0) continue;
    let branch = Math.max(0, values.length - MOST_OPTIONS_COMPARED);
    while (branch < values.length && !Object.is(options[values[branch]], options[index])) branch++;
    if (branch < values.length) chances[branch] += weight;
    else {
      values.push(index);
      chances.push(weight);
    }
  }
  for (let branch = 0; branch < chances.length; branch++) chances[branch] /= total;
  return { values, chances, rest: 0 };
}

/** By length: the numbers from 0. */
const PLACES: number[][] = [];

function sharesOf(counts: readonly number[]): Distribution {
  let total = 0;
  const chances: number[] = [];
  for (let place = 0; place < counts.length; place++) total += counts[place];
  for (let place = 0; place < counts.length; place++) chances.push(counts[place] / total);
  PLACES[counts.length] ??= counts.map((_, place) => place);
  return { values: PLACES[counts.length], chances, rest: 0 };
}
