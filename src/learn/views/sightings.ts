/** Counts how often each of very many features comes up, in fixed memory. Those that share their last bits add up. */
export class Sightings {
  private readonly counts = new Uint8Array(2 ** 22);

  /** `often` is at most 255. */
  constructor(private readonly often: number) {}

  /** Counts one more. Once that makes it often, its count starts again. */
  isOften(feature: number): boolean {
    const slot = feature & (this.counts.length - 1);
    this.counts[slot] = (this.counts[slot] + 1) % this.often;
    return this.counts[slot] === 0;
  }
}
