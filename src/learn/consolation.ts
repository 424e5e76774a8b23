import type { Fight } from "../game/fight.js";
import type { Reader } from "./reader.js";
import type { Sandbox } from "./sandbox.js";
import type { Ending, Survey } from "./survey.js";

/**
 * Nothing is learned from games that are all lost. So while a side hardly ever gets its best outcome, any other ending
 * is worth more the more it looks like one that did: to leave a giant at death's door beats leaving it unhurt.
 */
export class Consolation {
  /** The share of the way to the best outcome that the nearest miss is given. */
  weight = MOST_WEIGHT;
  private games = 0;
  /** The share of recent games that won the prize. */
  private rate = 0;

  private constructor(
    private readonly reader: Reader,
    /** The worth of that best outcome. */
    private readonly prize: number,
    /** Nearness is `base` plus these times the inputs: a third at a usual miss, and 1 at the prize. */
    private readonly slopes: readonly number[],
    private readonly base: number,
  ) {}

  /** Nothing, unless random play left a side that learns with long odds, and yet found a way. */
  static for({ payoff, seats }: Sandbox, reader: Reader, { endings, scales }: Survey): Consolation | undefined {
    const { scores } = payoff;
    if (scores === undefined) return undefined;
    const worths = [...new Set(endings.map(({ outcome }) => scores[outcome]))];
    const prizes = [...(seats.player ? [] : [Math.max(...worths)]), ...(seats.rival ? [] : [Math.min(...worths)])];
    for (const prize of prizes) {
      const hits = endings.filter(({ outcome }) => scores[outcome] === prize);
      const misses = endings.filter(({ outcome, isFresh }) => isFresh && scores[outcome] !== prize);
      if (hits.filter(({ isFresh }) => isFresh).length >= LONG_ODDS * misses.length) continue;

      let [atMiss, gap] = [0, 0];
      const slopes = scales.map(({ unit, width }, input) => {
        const [hit, miss] = [momentsOf(hits, input), momentsOf(misses, input)];
        if (miss.variance === 0) return 0;
        const blur = (unit * width) / 8;
        const slope = (hit.mean - miss.mean) / (hit.variance + miss.variance + blur * blur);
        atMiss += slope * miss.mean;
        gap += slope * (hit.mean - miss.mean);
        return slope;
      });
      if (gap === 0) continue;
      const scale = 2 / 3 / gap;
      return new Consolation(
        reader,
        prize,
        slopes.map((slope) => slope * scale),
        1 / 3 - atMiss * scale,
      );
    }
    return undefined;
  }

  /** Consolation fades as the prize is won more often. What counts as often falls, as the best play may seldom win. */
  note(ending: number): void {
    this.rate += (Number(ending === this.prize) - this.rate) / 50;
    const often = 0.3 / (1 + ++this.games / 1000);
    this.weight = MOST_WEIGHT * Math.max(0, 1 - this.rate / often);
  }

  /** What an ending is taken to be worth. */
  readonly soften = (fight: Fight, worth: number): number => {
    if (this.weight === 0 || worth === this.prize) return worth;
    const { reader, slopes } = this;
    reader.read(fight);
    let nearness = this.base;
    for (let input = 0; input < slopes.length; input++) nearness += slopes[input] * reader.values[input];
    return worth + this.weight * Math.max(0, Math.min(1, nearness)) * (this.prize - worth);
  };
}

const MOST_WEIGHT = 0.9;
const LONG_ODDS = 0.05;

function momentsOf(endings: readonly Ending[], input: number): { mean: number; variance: number } {
  const values = endings.map(({ inputs }) => inputs[input] ?? 0);
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return { mean, variance: values.reduce((sum, value) => sum + (value - mean) * (value - mean), 0) / values.length };
}
