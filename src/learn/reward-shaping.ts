import { PLAYER, RIVAL } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Scale } from "./encoding.js";
import { momentsOf } from "./moments.js";
import type { Reader } from "./reader.js";
import type { Sandbox } from "./sandbox.js";
import type { Ending, Survey } from "./survey.js";
import type { ValueFunction } from "./value-function.js";

/**
 * Nothing is learned from games that are all lost. So while a side hardly ever gets its best outcome, the prize, any
 * other ending is worth more the more it looks like one that did: to leave a giant at death's door beats leaving it
 * unhurt.
 */
export class RewardShaping {
  private games = 0;

  private constructor(
    private readonly reader: Reader,
    private readonly prize: number,
    private readonly nearness: Nearness,
    /** The share of recent games that won the prize. */
    private rate: number,
  ) {}

  /** Nothing, unless random play left a side that learns with long odds, and yet found a way. */
  static for(
    { payoff, seats }: Sandbox,
    { reader, network }: ValueFunction,
    survey: Survey,
  ): RewardShaping | undefined {
    const { endings, scales } = survey;
    const { scores } = payoff;
    if (scores === undefined) return undefined;
    const worths = [...new Set(endings.map(({ outcome }) => scores[outcome]))];
    const prizes = [...(seats[PLAYER] ? [] : [Math.max(...worths)]), ...(seats[RIVAL] ? [] : [Math.min(...worths)])];
    for (const prize of prizes) {
      const hits = endings.filter(({ outcome }) => scores[outcome] === prize);
      const misses = endings.filter(({ outcome, isFresh }) => isFresh && scores[outcome] !== prize);
      if (hits.filter(({ isFresh }) => isFresh).length >= LONG_ODDS * misses.length) continue;
      const nearness = nearnessFor(hits, misses, scales);
      // A network that has been trained is given the benefit of the doubt.
      if (nearness !== undefined) return new RewardShaping(reader, prize, nearness, network.examplesSeen > 0 ? 1 : 0);
    }
    return undefined;
  }

  /**
   * The share of the way to the prize that the nearest miss is given. It fades as the prize is won more often, and
   * what counts as often falls, since even the best play may seldom win.
   */
  get weight(): number {
    const often = 0.3 / (1 + this.games / 1000);
    return 0.9 * Math.max(0, 1 - this.rate / often);
  }

  note(ending: number): void {
    this.games++;
    this.rate += (Number(ending === this.prize) - this.rate) / 50;
  }

  /** What an ending is taken to be worth. */
  readonly shapeReward = (fight: Fight, worth: number): number => {
    const { reader, weight, prize } = this;
    if (weight === 0 || worth === prize) return worth;
    reader.read(fight);
    return worth + weight * this.nearness(reader.values) * (prize - worth);
  };
}

const LONG_ODDS = 0.05;

/** From 0 to 1: a third for the inputs of a usual miss, and 1 for those of a usual hit. */
type Nearness = (inputs: Float64Array) => number;

/** Each input counts by how cleanly it tells hits from misses. One that is the same in every miss can't rank them. */
function nearnessFor(
  hits: readonly Ending[],
  misses: readonly Ending[],
  scales: readonly Scale[],
): Nearness | undefined {
  let [atMiss, gap] = [0, 0];
  const slopes = scales.map(({ unit, width }, input) => {
    const [hit, miss] = [hits, misses].map((endings) => momentsOf(endings.map(({ inputs }) => inputs[input] ?? 0)));
    if (miss.variance === 0) return 0;
    const blur = (unit * width) / 8;
    const slope = (hit.mean - miss.mean) / (hit.variance + miss.variance + blur * blur);
    atMiss += slope * miss.mean;
    gap += slope * (hit.mean - miss.mean);
    return slope;
  });
  if (gap === 0) return undefined;
  return (inputs) => {
    const way = slopes.reduce((sum, slope, input) => sum + slope * inputs[input], -atMiss) / gap;
    return Math.max(0, Math.min(1, (1 + 2 * way) / 3));
  };
}
