import { FairfightError } from "../../base/error.js";
import { DEFAULT_GAMES } from "../../evaluate/question.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Study } from "../study.js";
import type { Aim, Standing } from "./aim.js";
import type { Dial } from "./dial.js";
import { type Estimate, FIRST_GAMES, type Gauge, type Size } from "./gauge.js";

/** One setting for each dial. */
export type Point = readonly number[];

/** What was found at one point. */
export interface Reading extends Estimate {
  point: Point;
  /** One for each target. */
  standings: Standing[];
  isMet: boolean;
  /** No target is missed beyond doubt. */
  isPlausible: boolean;
  isFlat: boolean;
  /** The distance from the targets on the aims' scales: what the search makes small. */
  miss: number;
  /** The same in the targets' own units: what makes a point the closest. */
  gap: number;
  /** The size of the change from the starting rules. */
  change: number;
  /** How long the changed values are to write. */
  digits: number;
}

/** How hard to look at a point: the most games to play there. */
export const ROUGH = 1024;
export const FINE = 16_384;

/** A mean has no floor or ceiling, so a few games that agree prove less about it. */
const FEWEST_GAMES_FOR_A_MEAN = 256;
const FINALISTS = 6;
const FINAL_ROUNDS = 3;
/** A point whose games are longer than this gets fewer of them. */
const MOST_STEPS_PER_GAME_ASKED = 1000;
const MOST_GAMES_TO_CONFIRM = 10 * DEFAULT_GAMES;

/** The rule values that a search may try, and all that it has found out about them. */
export class Space {
  readonly home: Point;
  /** Why some points could not be tried, by message, with the rules of the first. */
  readonly obstacles = new Map<string, { error: FairfightError; rules: RuleValues }>();
  private found = new Map<string, Reading>();

  constructor(
    readonly study: Study,
    private readonly gauge: Gauge,
    readonly size: Size,
    readonly dials: readonly Dial[],
    readonly aims: readonly Aim[],
  ) {
    this.home = dials.map((dial) => dial.home);
  }

  /** The best reading so far of each point, closest to the targets first. */
  get readings(): Reading[] {
    return [...this.found.values()].sort(closestFirst);
  }

  /** The same space over longer ranges. What has been found still holds. */
  widenedTo(dials: readonly Dial[]): Space {
    const wider = new Space(this.study, this.gauge, this.size, dials, this.aims);
    wider.found = this.found;
    return wider;
  }

  rulesAt(point: Point): RuleValues {
    return rulesAt(this.study, this.dials, point);
  }

  allows(point: Point): boolean {
    return this.study.objection(this.rulesAt(point)) === undefined;
  }

  /** Plays more and more games, until it is clear how far off the point is. `undefined`: the game can't run there. */
  read(point: Point, mostGames = FINE, fewestGames = FIRST_GAMES): Promise<Reading | undefined> {
    return this.attempt(point, async (rules) => {
      const hasMean = this.aims.some((aim) => aim.target.kind === "measure");
      const fewest = Math.max(fewestGames, hasMean ? FEWEST_GAMES_FOR_A_MEAN : 0);
      for (let games = FIRST_GAMES; ; games *= 4) {
        const reading = this.judge(point, await this.gauge.estimate(rules, games));
        const steps = games * (reading.report.measures.steps?.mean ?? 0);
        const isSpent = games >= mostGames || 2 * steps > mostGames * MOST_STEPS_PER_GAME_ASKED;
        const isEnough = isSettled(reading) && games >= fewest;
        if (reading.isConfirmed || reading.report.method !== "simulation" || isSpent || isEnough) return reading;
        // The longest simulations are still to come, and a game of middling size is quicker to solve.
        const solved = games === ROUGH ? await this.gauge.solveWithin(rules, 4 * steps) : undefined;
        if (solved !== undefined) return this.judge(point, solved);
      }
    });
  }

  async readAll(points: readonly Point[], mostGames = FINE): Promise<Reading[]> {
    const readings = await this.study.map(points, (point) => this.read(point, mostGames));
    return readings.filter((reading) => reading !== undefined);
  }

  /** The nearest misses, closest first, once each has had enough of the same games to be compared. */
  async finalists(): Promise<Reading[]> {
    for (let round = 0; round < FINAL_ROUNDS; round++) {
      const points = this.readings.slice(0, FINALISTS).map(({ point }) => point);
      await this.study.map(points, (point) => this.read(point, 4 * ROUGH, 4 * ROUGH));
    }
    return this.readings.slice(0, FINALISTS);
  }

  /** Finds a point's odds afresh, by the best method within reach. */
  async confirm(draft: Reading): Promise<Reading | undefined> {
    if (draft.isConfirmed) return draft;
    return this.attempt(draft.point, async (rules) => {
      const reading = this.judge(draft.point, await this.gauge.confirm(rules));
      const error = largest(reading, "error");
      const isTooFew = reading.report.games !== undefined && this.study.options.games === undefined && error > 0.5;
      if (!isTooFew || largest(reading, "gap") > error) return reading;
      const games = Math.min(MOST_GAMES_TO_CONFIRM, DEFAULT_GAMES * Math.ceil((error / 0.4) ** 2));
      return this.judge(draft.point, await this.gauge.confirm(rules, games));
    });
  }

  /** The largest difference in position on any dial. */
  distance(a: Point, b: Point): number {
    return Math.max(...this.dials.map((dial, index) => Math.abs(dial.position(a[index]) - dial.position(b[index]))));
  }

  /** A round point about `share` of the way from one to another. */
  between(from: Point, to: Point, share: number): Point {
    return this.dials.map((dial, index) => {
      const [start, end] = [dial.position(from[index]), dial.position(to[index])];
      return start === end
        ? from[index]
        : dial.settingAt(start + share * (end - start), (share * Math.abs(end - start)) / 10);
    });
  }

  private async attempt(point: Point, find: (rules: RuleValues) => Promise<Reading>): Promise<Reading | undefined> {
    this.study.options.signal?.throwIfAborted();
    const rules = this.rulesAt(point);
    try {
      const objection = this.study.objection(rules);
      if (objection !== undefined) throw new FairfightError(objection);
      return this.keep(await find(rules));
    } catch (error) {
      // A search goes to values that the author never thought of. That the game breaks there is no reason to stop.
      if (!(error instanceof FairfightError) || this.study.isStopped) throw error;
      if (!this.obstacles.has(error.message)) this.obstacles.set(error.message, { error, rules });
      return undefined;
    }
  }

  private keep(reading: Reading): Reading {
    const key = String(reading.point);
    const trust = ({ isConfirmed, report }: Reading): number =>
      isConfirmed ? Number.POSITIVE_INFINITY : (report.games ?? 0);
    const known = this.found.get(key);
    if (known === undefined || trust(reading) > trust(known)) this.found.set(key, reading);
    this.study.tellProgress(this.found.size);
    return reading;
  }

  private judge(point: Point, estimate: Estimate): Reading {
    const standings = this.aims.map((aim) => aim.judge(estimate.report, estimate.isConfirmed));
    return {
      ...estimate,
      point,
      standings,
      isMet: standings.every(({ isMet }) => isMet),
      isPlausible: standings.every(({ side }) => side === 0),
      isFlat: standings.some(({ isFlat, isMet }) => isFlat && !isMet),
      miss: Math.hypot(...this.aims.map((aim, index) => aim.shortfall(standings[index].level))),
      gap: Math.hypot(...standings.map(({ gap }) => gap)),
      change: this.dials.reduce((sum, dial, index) => sum + dial.change(point[index]), 0),
      digits: point.filter((setting, index) => setting !== this.home[index]).join().length,
    };
  }
}

export function rulesAt(study: Study, dials: readonly Dial[], point: Point): RuleValues {
  return study.rulesWith(Object.fromEntries(dials.map((dial, index) => [dial.name, dial.valueAt(point[index])])));
}

function closestFirst(a: Reading, b: Reading): number {
  // Exact figures that differ only by rounding tie. A gap can't tell 1e-77 from 1e-20, but the miss can.
  const differ = (one: number, other: number): number =>
    Math.abs(one - other) > 1e-9 * Math.min(one, other) ? one - other : 0;
  return differ(a.gap, b.gap) || differ(a.miss, b.miss) || a.digits - b.digits || smallestFirst(a, b);
}

export function smallestFirst(a: Reading, b: Reading): number {
  return a.change - b.change || String(a.point).localeCompare(String(b.point));
}

export function largest({ standings }: Reading, figure: "gap" | "error"): number {
  return Math.max(...standings.map((standing) => standing[figure]));
}

function isSettled(reading: Reading): boolean {
  return largest(reading, "error") <= (reading.isMet ? 0.25 : 0.4 * largest(reading, "gap"));
}
