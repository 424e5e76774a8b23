/** In this folder a height is its place in this list, and the three form a ring: one step down from low is high. */
export const HEIGHTS = ["high", "medium", "low"] as const;

/** Stands for a height or a situation that the bout doesn't show yet. */
export const UNKNOWN = -1;

const LONGEST_REPEAT = 32;

/** What is left of a round's weight in the recent counts, one round later. */
const RECENCY = 0.8;

/** How many steps down the ring lead from one height to another: 0, 1, or 2, which is one step up. */
export function stepsDown(from: number, to: number): number {
  return to >= from ? to - from : to - from + 3;
}

/** The rounds fought so far, and the running totals that an attacker might go by. */
export class History {
  readonly strikes: number[] = [];
  readonly guards: number[] = [];
  readonly strikeCounts = [0, 0, 0];
  readonly guardCounts = [0, 0, 0];
  readonly recentStrikes = [0, 0, 0];
  readonly recentGuards = [0, 0, 0];
  /** For each guard, how often each guard has followed it. */
  readonly guardsAfter = [
    [0, 0, 0],
    [0, 0, 0],
    [0, 0, 0],
  ];
  /** The round in which each height was last struck. */
  readonly lastStruck = [0, 0, 0];
  /** For each lag, how many of the latest strikes in a row equal the strike that many rounds before. */
  readonly repeats: number[] = new Array(LONGEST_REPEAT + 1).fill(0);
  /** The shortest lag with the most repeats, or 0 if no lag has any. */
  bestLag = 0;

  get rounds(): number {
    return this.strikes.length;
  }

  /** `strike(1)` is the latest. */
  strike(roundsAgo: number): number {
    return roundsAgo > this.rounds ? UNKNOWN : this.strikes[this.rounds - roundsAgo];
  }

  guard(roundsAgo: number): number {
    return roundsAgo > this.rounds ? UNKNOWN : this.guards[this.rounds - roundsAgo];
  }

  add(strike: number, guard: number): void {
    const { repeats, strikes, rounds } = this;
    this.bestLag = 0;
    for (let lag = 1; lag <= Math.min(rounds, LONGEST_REPEAT); lag++) {
      repeats[lag] = strikes[rounds - lag] === strike ? repeats[lag] + 1 : 0;
      if (repeats[lag] > repeats[this.bestLag]) this.bestLag = lag;
    }
    for (let height = 0; height < 3; height++) {
      this.recentStrikes[height] *= RECENCY;
      this.recentGuards[height] *= RECENCY;
    }
    this.recentStrikes[strike]++;
    this.recentGuards[guard]++;
    this.strikeCounts[strike]++;
    this.guardCounts[guard]++;
    if (rounds > 0) this.guardsAfter[this.guard(1)][guard]++;
    this.lastStruck[strike] = rounds + 1;
    this.strikes.push(strike);
    this.guards.push(guard);
  }
}
