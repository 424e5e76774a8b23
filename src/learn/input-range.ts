import { type Scale, scaleFor } from "./encoding.js";

/** The values that one input has been seen to take. */
export class InputRange {
  private lowest: number;
  private highest: number;
  /** In games that were played from their start. */
  private lowestFresh: number;
  private highestFresh: number;
  private isWhole = true;
  private changes = 0;
  /** Those that only set bits, or only cleared them. */
  private maskChanges = 0;

  constructor(private last: number) {
    this.lowest = last;
    this.highest = last;
    this.lowestFresh = last;
    this.highestFresh = last;
  }

  /** How many bits it has, if it is used as a set of flags. A count changes like one only about half the time. */
  get bits(): number {
    const isMask = this.isWhole && this.lowest >= 0 && this.highest >= 7 && this.maskChanges > 0.9 * this.changes + 10;
    return isMask ? 32 - Math.clz32(this.highest) : 0;
  }

  note(value: number, isFresh: boolean, followsLast: boolean): void {
    const { last, lowest, highest } = this;
    if (followsLast && value !== last && value !== 0 && last !== 0) {
      this.changes++;
      if ((value & last) === Math.min(value, last)) this.maskChanges++;
    }
    this.last = value;
    this.isWhole &&= Number.isInteger(value);
    if (isFresh) {
      this.lowestFresh = Math.min(this.lowestFresh, value);
      this.highestFresh = Math.max(this.highestFresh, value);
    }
    this.lowest = Math.min(lowest, value);
    this.highest = Math.max(highest, value);
  }

  /** Going on from the archive drives a count of rounds far beyond what any one game sees, so fresh games bound the range. */
  scale(sample: readonly number[]): Scale {
    const median = sample.toSorted((a, b) => a - b)[sample.length >> 1];
    const bound = 2 * (this.highestFresh - this.lowestFresh) || Number.POSITIVE_INFINITY;
    const activity = sample.filter((value) => value !== median).length / sample.length;
    return scaleFor(median, Math.min(this.highest - this.lowest, bound), this.isWhole, activity);
  }
}
