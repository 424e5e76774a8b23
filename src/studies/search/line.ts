import type { Dial } from "./dial.js";
import { FINE, largest, type Point, type Reading, type Space } from "./space.js";

/** Neighboring readings, in the dial's order, between the first and last of which the targets may be met. */
export type Stretch = Reading[];

const MOST_TRIES = 80;
const MOST_COSTLY_TRIES = 12;
/** In positions. */
const LEAST_DETOUR = 0.03;
const HALVINGS_TO_AN_EDGE = { whole: 24, fractional: 8 };

/** The points that differ from one point in one dial alone. */
export class Line {
  readonly dial: Dial;
  private readonly readings = new Map<number, Reading | undefined>();

  constructor(
    private readonly space: Space,
    private readonly through: Point,
    private readonly index: number,
  ) {
    this.dial = space.dials[index];
  }

  /** All that has been read on this line, in the dial's order. */
  get known(): Reading[] {
    const readings = [...this.readings.values()].filter((reading) => reading !== undefined);
    return readings.sort((a, b) => this.settingOf(a) - this.settingOf(b));
  }

  settingOf({ point }: Reading): number {
    return point[this.index];
  }

  /** Reads these settings, and the last that the game's `check` allows beside each one that it rejects. */
  async scan(settings: readonly number[], mostGames = FINE, fewestGames?: number): Promise<void> {
    const edges = settings.slice(1).flatMap((setting, before) => this.edgeBetween(settings[before], setting));
    const outward = [...new Set([...settings, ...edges])].sort((a, b) => this.dial.change(a) - this.dial.change(b));
    await this.space.study.map(outward, async (setting) => {
      this.readings.set(setting, await this.space.read(this.pointAt(setting), mostGames, fewestGames));
    });
  }

  stretches(readings = this.known): Stretch[] {
    if (!this.dial.isOrdered) return readings.filter(({ isPlausible }) => isPlausible).map((reading) => [reading]);
    const stretches: Stretch[] = [];
    for (const [place, reading] of readings.entries()) {
      const before = readings[place - 1];
      if (before?.isPlausible) stretches.at(-1)?.push(reading);
      else if (before !== undefined && mayMeetBetween(before, reading)) stretches.push([before, reading]);
      else if (reading.isPlausible) stretches.push([reading]);
    }
    return stretches;
  }

  /** The roundest setting in a stretch that meets the targets: confirmed, unless a `draft` will do. */
  async narrow(stretch: Stretch, { draft = false, mostGames = FINE } = {}): Promise<Reading | undefined> {
    const tried = new Set<number>();
    let current: Stretch | undefined = stretch;
    let costlyTries = 0;
    let borderline: Reading | undefined;
    for (let tries = 1; current !== undefined && tries <= MOST_TRIES && costlyTries < MOST_COSTLY_TRIES; tries++) {
      const setting = this.nextTry(current, tried, tries);
      if (setting === undefined) break;
      tried.add(setting);
      let reading = await this.space.read(this.pointAt(setting), mostGames);
      if (draft && reading?.isPlausible) return reading;
      if (reading !== undefined && !reading.isConfirmed && isWorthConfirming(reading)) {
        reading = await this.space.confirm(reading);
      }
      if (reading?.isConfirmed && this.space.size !== "small") costlyTries++;
      if (reading?.isConfirmed && reading.isMet) return reading;
      // The figure meets the targets, though its interval does not. That will do if no other setting is surer.
      if (reading?.isConfirmed && reading.gap === 0) borderline ??= reading;
      this.readings.set(setting, reading);
      const [from, to]: number[] = this.endsOf(current);
      const parts = this.stretches(
        this.known.filter((one) => this.settingOf(one) >= from && this.settingOf(one) <= to),
      );
      current = parts.find(crosses) ?? parts.find((part) => part.some(({ isMet }) => isMet)) ?? parts[0];
    }
    return borderline;
  }

  private nextTry(stretch: Stretch, tried: Set<number>, tries: number): number | undefined {
    const isFresh = (setting: number): boolean =>
      !tried.has(setting) && (this.readings.get(setting)?.isPlausible ?? true);
    const open = stretch.filter((reading) => reading.isPlausible && isFresh(this.settingOf(reading)));
    if (open.some((reading) => reading.isMet && this.settingOf(reading) === this.dial.home)) return this.dial.home;
    // A simulation too coarse for the tolerance can't say where to look, so its points are confirmed by halves.
    const vague = open.filter(isVague);
    if (vague.length > 0) return this.settingOf(vague[vague.length >> 1]);

    const [from, to] = this.endsOf(stretch);
    const windows = [
      // Straight lines close in slowly on a sharp bend, so every third try halves the stretch.
      tries % 3 === 0 && open.length === 0 ? undefined : this.likelyWindow(stretch),
      open.length === 0 ? [from + (to - from) / 3, to - (to - from) / 3, (from + to) / 2] : undefined,
    ];
    for (const [low, high, near] of windows.filter((window) => window !== undefined)) {
      for (const setting of this.dial.roundSettings(low, high, near)) if (isFresh(setting)) return setting;
      const nearest = this.dial.isWhole
        ? [Math.round(near), Math.floor(near), Math.ceil(near)].find(isFresh)
        : undefined;
      if (nearest !== undefined) return nearest;
    }
    return open.length === 0
      ? undefined
      : this.settingOf(open.reduce((best, one) => (one.miss < best.miss ? one : best)));
  }

  /** Where straight lines between the readings meet the targets, and the best place within that. */
  private likelyWindow(stretch: Stretch): [low: number, high: number, near: number] | undefined {
    const spots = stretch.filter(({ isMet }) => isMet).map((one) => ({ at: this.settingOf(one), miss: one.miss }));
    const reached = spots.map(({ at }) => at);
    for (const [before, reading] of stretch.slice(1).entries()) {
      const pair = [stretch[before], reading];
      if (pair.some(({ isFlat }) => isFlat)) continue;
      const [from, to] = this.endsOf(pair);
      const at = (share: number): number => from + Math.max(0, Math.min(1, share)) * (to - from);
      const [enter, leave] = this.sharesWithin(pair, "edges");
      if (enter > leave) continue;
      // Where the game is cheap to solve, a rounder value that the line says just misses is worth a try. Where
      // the line comes from simulations, one that it says just hits is likely to waste a confirmation.
      const benefit = { small: 0.1, large: -0.1 * (leave - enter), costly: 0 }[this.space.size];
      reached.push(at(enter - benefit), at(leave + benefit));
      const [first, last] = this.sharesWithin(pair, "core");
      const nearestHome = Math.max(at(first), Math.min(at(last), this.dial.home));
      spots.push(
        first <= last ? { at: nearestHome, miss: 0 } : { at: at((enter + leave) / 2), miss: Number.MAX_VALUE },
      );
    }
    const fromHome = (at: number): number => Math.abs(at - this.dial.home);
    const [best] = spots.sort((a, b) => a.miss - b.miss || fromHome(a.at) - fromHome(b.at));
    if (best === undefined) return undefined;
    // A target can go on being met far beyond where it first is, and roundness is not worth going there.
    const isRange = this.space.aims.every(({ target }) => target.value === undefined);
    const way = Math.abs(this.dial.position(best.at) - this.dial.position(this.dial.home));
    const detour = Math.max(LEAST_DETOUR, way / (isRange ? 8 : 2));
    const [low, high] = [-detour, detour].map((distance) => this.dial.moved(best.at, distance));
    return [Math.max(low, Math.min(...reached)), Math.min(high, Math.max(...reached)), best.at];
  }

  /** The part of the way from one reading to the next, from 0 to 1, where every level is inside its band. */
  private sharesWithin([from, to]: Reading[], band: "edges" | "core"): [number, number] {
    let [enter, leave] = [0, 1];
    for (const [index, aim] of this.space.aims.entries()) {
      const start = from.standings[index].level;
      const rise = to.standings[index].level - start || Number.MIN_VALUE;
      const shares = aim[band].map((edge) => (edge - start) / rise);
      enter = Math.max(enter, Math.min(...shares));
      leave = Math.min(leave, Math.max(...shares));
    }
    return [enter, leave];
  }

  private edgeBetween(one: number, other: number): number[] {
    const allows = (setting: number): boolean => this.space.allows(this.pointAt(setting));
    if (!this.dial.isOrdered || allows(one) === allows(other)) return [];
    let [allowed, rejected] = allows(one) ? [one, other] : [other, one];
    for (let halving = 0; halving < HALVINGS_TO_AN_EDGE[this.dial.isWhole ? "whole" : "fractional"]; halving++) {
      const [middle] = this.space.between(this.pointAt(allowed), this.pointAt(rejected), 0.5).slice(this.index);
      if (allows(middle)) allowed = middle;
      else rejected = middle;
    }
    return [allowed];
  }

  private endsOf(stretch: Stretch): number[] {
    return [stretch[0], stretch[stretch.length - 1]].map((reading) => this.settingOf(reading));
  }

  private pointAt(setting: number): Point {
    return this.through.with(this.index, setting);
  }
}

function mayMeetBetween(a: Reading, b: Reading): boolean {
  return a.standings.every(({ side }, index) => side === 0 || side !== b.standings[index].side);
}

function crosses(stretch: Stretch): boolean {
  return stretch[0].standings.some(({ side }, index) => side * stretch[stretch.length - 1].standings[index].side < 0);
}

function isVague(reading: Reading): boolean {
  return !reading.isConfirmed && largest(reading, "error") > 2;
}

function isWorthConfirming(reading: Reading): boolean {
  return reading.isPlausible && (isVague(reading) || reading.standings.every(({ gap, error }) => gap <= error / 2));
}
