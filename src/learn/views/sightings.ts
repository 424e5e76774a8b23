/** Counts how often each of very many features comes up, in fixed memory. Those that share their last bits add up. */
export class Sightings {
  private readonly counts = new Uint16Array(2 ** 22);

  /** Counts one more, and says whether that makes `times`. If so, its count starts again. */
  reaches(feature: number, times: number): boolean {
    const slot = feature & (this.counts.length - 1);
    if (++this.counts[slot] < times) return false;
    this.counts[slot] = 0;
    return true;
  }
}
