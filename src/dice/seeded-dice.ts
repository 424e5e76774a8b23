import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { markAsApparatus } from "../state/kinds.js";
import { checkChance, checkCount, checkOptions, checkRange, checkSides, totalWeight } from "./arguments.js";
import type { Dice } from "./dice.js";
import { rollTerm } from "./notation/roll.js";
import { parseNotation } from "./notation.js";
import { generatorFor, wholeBetween } from "./seed.js";

/** Dice that really roll. The same seed and stream give the same rolls everywhere. */
export class SeededDice implements Dice {
  private readonly generator: RandomGenerator;
  /** A field is quicker to read than another module's constant. */
  private readonly mostDraws = LIMITS.drawsPerStep;
  private drawsLeft = 0;
  private fractions: RandomGenerator | undefined = undefined;

  constructor(
    private readonly seed: number,
    private readonly stream = 0,
  ) {
    this.generator = generatorFor(seed, stream);
    this.beginStep();
  }

  /** Renews the allowance of draws that stops a step whose reroll loop never ends. */
  beginStep(): void {
    this.drawsLeft = this.mostDraws;
  }

  chance(p: number): boolean {
    if (!(typeof p === "number" && p >= 0 && p <= 1)) checkChance(p, "chance");
    this.spendDraw();
    return this.fallsBelow(p);
  }

  between(low: number, high: number): number {
    checkRange(low, high);
    this.spendDraw();
    return wholeBetween(this.generator, low, high);
  }

  pick<Option>(options: readonly Option[], weights?: readonly number[]): Option {
    checkOptions(options);
    if (weights === undefined) return options[this.between(0, options.length - 1)];
    const total = totalWeight(options, weights);
    this.spendDraw();
    let rest = ((this.word() + this.word() / 2 ** 32) / 2 ** 32) * total;
    for (let index = 0; index < weights.length; index++) {
      rest -= weights[index];
      if (rest < 0) return options[index];
    }
    return options[weights.findLastIndex((weight) => weight > 0)];
  }

  successes(count: number, p: number): number {
    checkCount(count, "successes");
    checkChance(p, "successes");
    this.spendDraw();
    let successes = 0;
    for (let tries = 0; tries < count; tries++) if (this.fallsBelow(p)) successes++;
    return successes;
  }

  pool(count: number, sides: number | readonly number[]): number[] {
    checkCount(count, "pool");
    checkSides(sides);
    this.spendDraw();
    const faces: number[] = [];
    for (let die = 0; die < count; die++) {
      faces.push(typeof sides === "number" ? this.die(sides) : sides[this.die(sides.length) - 1]);
    }
    return faces.sort(highestFirst);
  }

  roll(text: string): number {
    const { term } = parseNotation(text);
    this.spendDraw();
    return rollTerm(term, this.generator);
  }

  /** It has a generator of its own, so a game that uses `Math.random` for a detail rolls as it would without. */
  random(): number {
    this.spendDraw();
    // No seed that can be given is negative.
    this.fractions ??= generatorFor(-1 - this.seed, this.stream);
    return ((this.fractions.next() >>> 0) + (this.fractions.next() >>> 12) / 2 ** 20) / 2 ** 32;
  }

  private die(sides: number): number {
    return wholeBetween(this.generator, 1, sides);
  }

  /** Compares `p` with a uniform number 32 bits at a time, so even a tiny chance is met exactly. */
  private fallsBelow(p: number): boolean {
    const rest = p * 2 ** 32 - this.word();
    return rest >= 1 || (rest > 0 && this.fallsBelow(rest));
  }

  private word(): number {
    return this.generator.next() >>> 0;
  }

  private spendDraw(): void {
    this.drawsLeft = (this.drawsLeft - 1) | 0;
    if (this.drawsLeft < 0) throw tooManyDraws();
  }
}

markAsApparatus(SeededDice);

function highestFirst(a: number, b: number): number {
  return b - a;
}

export function tooManyDraws(): FairfightError {
  const message = `One step drew from the dice ${grouped(LIMITS.drawsPerStep)} times. Check that its loop can end.`;
  return new FairfightError(message);
}
