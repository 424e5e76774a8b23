import type { Network } from "./network.js";

/**
 * How practice makes up for a win that is rare. Most games are then lost long before they end, and an error of one in a
 * million, which decides between the choices, is nothing beside the noise. So the dice are loaded toward the positions
 * with more hope, and each position's error counts in proportion to its hope. The two cancel, so the same thing is
 * learned as with fair dice, from far fewer games: this is importance sampling. Where the odds are even, it does little.
 */
export class LongOdds {
  /** Of the start of a game, as a share of the way from the worst outcome to the best. */
  private chance = 0.5;

  constructor(private readonly network: Network) {}

  /** Whether the rarer end comes so seldom that practice should often begin nearer to it. */
  get areLong(): boolean {
    return Math.min(this.chance, 1 - this.chance) < LONG;
  }

  noteStart(worth: number): void {
    const { low, span, isBounded } = this.network;
    if (isBounded) this.chance += ((worth - low) / span - this.chance) / GAMES_REMEMBERED;
  }

  /** The chance of the rarer end, and enough more that positions with less hope than the start all count alike. */
  hopeOf(worth: number): number {
    const { chance } = this;
    const { low, span, isBounded } = this.network;
    if (!isBounded) return 1;
    const [here, atStart] = chance < 0.5 ? [(worth - low) / span, chance] : [1 - (worth - low) / span, 1 - chance];
    return Math.max(0, here) + LEAST_HOPE + (STARTS * atStart) / (1 - 1.8 * atStart);
  }
}

const LONG = 0.05;
const GAMES_REMEMBERED = 10;
const STARTS = 4;
/** Where there is no win at all, the worths stop falling here. */
const LEAST_HOPE = 1e-9;
