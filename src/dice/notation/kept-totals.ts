import { binomial, sum } from "../distribution.js";
import type { Kept } from "./term.js";
import { mostExplosions, NEGLIGIBLE, NO_DICE, type Spend, type Totals } from "./totals.js";

export interface Face {
  /** What it adds to the total, if it is kept. */
  worth: number;
  chance: number;
  /** Whether it brings one more die. */
  explodes: boolean;
}

/**
 * The total of the dice that are kept. It lines them up by going through the faces from one end, and deciding how
 * many dice show each. Exactly `count` dice stop, on a face that doesn't explode, and any number burst.
 */
export function sumKept(lowestFirst: readonly Face[], count: number, kept: Kept, spend: Spend): Totals {
  const faces = kept.isHighestFirst ? lowestFirst.toReversed() : lowestFirst;
  // The chance that a die stops on this face or a later one.
  const stopsFrom = new Float64Array(faces.length + 1);
  for (let at = faces.length - 1; at >= 0; at--) {
    stopsFrom[at] = stopsFrom[at + 1] + (faces[at].explodes ? 0 : faces[at].chance);
  }
  forecast(faces, count, kept, stopsFrom[0], spend);

  const finished = new Mixture();
  let lines: Line[] = [{ stops: 0, bursts: 0, totals: NO_DICE }];
  // To the exploding faces still to come, one that has had its turn is as good as a stop.
  let settled = stopsFrom[0];
  let rest = 0;
  for (const [at, { worth, chance, explodes }] of faces.entries()) {
    const next = new Map<number, Mixture>();
    for (const { stops, bursts, totals } of lines) {
      const placed = stops + bursts;
      const room = kept.to - placed;
      const split = explodes
        ? explosions(count + bursts, chance / (settled + chance), room)
        : { chances: binomial(count - stops, chance, stopsFrom[at + 1]), rest: 0 };
      if (split.rest > 0) rest += split.rest * sum(totals.chances);
      const most = Math.min(room, split.chances.length - 1);
      const isLastStop = !explodes && stopsFrom[at + 1] === 0;
      for (let shown = isLastStop ? most : 0; shown <= most; shown++) {
        const gain = worth * Math.max(0, placed + shown - Math.max(placed, kept.from));
        const key = bursts * (count + 1) + stops + shown * (explodes ? count + 1 : 1);
        if (shown === room) finished.add(totals, gain, sum(split.chances, shown));
        else next.set(key, (next.get(key) ?? new Mixture()).add(totals, gain, split.chances[shown]));
      }
    }
    if (explodes) settled += chance;
    lines = Array.from(next, ([key, mixture]) => {
      return { stops: key % (count + 1), bursts: Math.floor(key / (count + 1)), totals: mixture.totals() };
    });
  }
  for (const { totals } of lines) finished.add(totals, 0, 1);
  return { ...finished.totals(), rest };
}

/** The ways in which so many dice are in line so far, by the total of those that are kept. */
interface Line {
  stops: number;
  bursts: number;
  totals: Totals;
}

/** Totals that come about in one of several ways. */
class Mixture {
  private readonly parts: { totals: Totals; gain: number; share: number }[] = [];
  private held = 0;

  add(totals: Totals, gain: number, share: number): this {
    this.parts.push({ totals, gain, share });
    this.held += totals.chances.length;
    if (this.held > MOST_HELD) this.parts.splice(0, this.parts.length, { totals: this.totals(), gain: 0, share: 1 });
    return this;
  }

  totals(): Totals {
    let [lowest, end] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const { totals, gain } of this.parts) {
      lowest = Math.min(lowest, totals.lowest + gain);
      end = Math.max(end, totals.lowest + gain + totals.chances.length);
    }
    const chances = new Float64Array(end - lowest);
    for (const { totals, gain, share } of this.parts) {
      const offset = totals.lowest + gain - lowest;
      for (let index = 0; index < totals.chances.length; index++)
        chances[offset + index] += totals.chances[index] * share;
    }
    this.held = 0;
    return { lowest, chances, rest: 0 };
  }
}

/** Parts that hold more chances than this are added up, to free their memory. */
const MOST_HELD = 2_000_000;

/**
 * How often a face with this chance comes up before `stops` dice have shown another: the negative binomial. If
 * `room` is finite, the caller adds up all from there on, so the list goes far enough to leave nothing out.
 */
function explosions(stops: number, chance: number, room: number): { chances: number[]; rest: number } {
  const ratio = (shown: number): number => (chance * (stops + shown)) / (shown + 1);
  const mode = Math.floor(((stops - 1) * chance) / (1 - chance));
  const odds = new Array<number>(mode + 1).fill(1);
  for (let shown = mode; shown > 0; shown--) odds[shown - 1] = odds[shown] / ratio(shown - 1);
  const anchor = Number.isFinite(room) ? Math.max(mode, room) : mode;
  let beyond = 1;
  for (let shown = mode; shown <= anchor || beyond > NEGLIGIBLE * odds[anchor]; shown++) {
    odds.push(odds[shown] * ratio(shown));
    beyond = (odds[shown + 1] * ratio(shown + 1)) / (1 - ratio(shown + 1));
  }
  const scale = sum(odds);
  return { chances: odds.map((each) => each / scale), rest: Number.isFinite(room) ? 0 : beyond / scale };
}

function forecast(faces: readonly Face[], count: number, { from, to }: Kept, stop: number, spend: Spend): void {
  const bursts = faces.some((face) => face.explodes) ? mostExplosions(count, stop) : 0;
  const places = Math.min(to, count + bursts);
  const step = Math.max(1, Math.abs(faces[0].worth - faces[faces.length - 1].worth));
  const lines = Math.min(to, count) * Math.max(1, Math.min(to, bursts));
  const workOnLine = 20 * (count + bursts) + 500 + places * (20 + ((places - from - 1) * step) / 12);
  spend(faces.length * lines * workOnLine, (places - from) * step);
}
