import type { Estimate } from "../../evaluate/quantity.js";
import { sideOf } from "../../game/targets.js";
import { Band, NOT_NEGATIVE, type SearchTarget } from "./band.js";
import type { Parameter } from "./parameter.js";

/** How hard to look at a point. Each step up to `fine` should halve the error, and `final` confirms. */
export const FIDELITY = { roughest: 0, rough: 1, fair: 2, fine: 3, final: 4 };
/** The log-odds of 1e-300. */
const FARTHEST_LEVEL = 690;
/** Widens a 95% interval to three standard errors. */
const BEYOND_DOUBT = 1.5;
/** In levels, for a pair that is out of order by its whole size. It is more than a game gains by such a change. */
const PRICE_OF_DISORDER = 100;

/** One setting for each parameter. */
export type Point = readonly number[];

/** All that a search knows of what it balances. */
export interface Space {
  parameters: readonly Parameter[];
  targets: readonly SearchTarget[];
  /** The places of two parameters, of which the first may come to no more than the second. */
  order?: readonly (readonly [lesser: number, greater: number])[];
  /** Where to search from, if not from the starting rules. */
  start?: Point;
  /** `undefined` where the point is not allowed. It is asked for many points at once. */
  measure(point: Point, fidelity: number): Promise<Measurement | undefined>;
}

export interface Measurement {
  /** One for each target. */
  estimates: Estimate[];
  /** No higher fidelity would give a better one. */
  isFinal: boolean;
  /** Other figures, for where every game ends alike: longer fights, say, may be nearer to a win. */
  proxies?: Readonly<Record<string, number>>;
}

/** How one point stands to the targets. */
export type Evaluation = ReturnType<Archive["assess"]>;
export type Evaluate = (point: Point) => Promise<Evaluation>;
export type Score = (evaluation: Evaluation) => number;

/** Evaluates the points of a space, each at no higher fidelity than it must, and remembers them. */
export class Archive {
  readonly parameters: readonly Parameter[];
  /** One for each target, and then one for each pair in the order. */
  readonly bands: readonly Band[];
  readonly home: Point;
  /** Every target is open at one end, so only the least change that meets them is of interest. */
  readonly wantsLeast: boolean;
  private readonly asked = new Map<string, Promise<Evaluation>>();
  private readonly finest = new Map<string, Evaluation>();

  constructor(private readonly space: Space) {
    this.parameters = space.parameters;
    this.bands = [...space.targets, ...(space.order ?? []).map(() => NOT_NEGATIVE)].map((target) => new Band(target));
    this.home = this.parameters.map((parameter) => parameter.home);
    this.wantsLeast = this.bands.every(({ isOpen }) => isOpen);
  }

  /** The best evaluation of each allowed point, the closest to the targets first. */
  get evaluations(): Evaluation[] {
    return [...this.finest.values()].filter(({ isAllowed }) => isAllowed).sort(closestFirst);
  }

  /** While every point is flat: each proxy and its opposite, as we can't know which way is the good one. */
  get proxies(): Score[] {
    const { evaluations } = this;
    const names = evaluations.every(({ isFlat }) => isFlat)
      ? Object.keys(evaluations[0]?.proxies ?? {}).slice(0, 4)
      : [];
    return names.flatMap((name) => [1, -1].map((way) => (one: Evaluation) => way * Number(one.proxies?.[name])));
  }

  /** Looks harder and harder, until it is clear how far off the point is. */
  async look(point: Point, most = FIDELITY.fine, fidelity = FIDELITY.roughest): Promise<Evaluation> {
    const key = `${point} ${fidelity}`;
    if (!this.asked.has(key)) {
      this.asked.set(
        key,
        this.space.measure(point, fidelity).then((found) => this.assess(point, fidelity, found)),
      );
    }
    const evaluation = (await this.asked.get(key)) as Evaluation;
    if (fidelity > (this.finest.get(`${point}`)?.fidelity ?? -1)) this.finest.set(`${point}`, evaluation);
    return evaluation.isFinal || evaluation.isSharp || fidelity >= most
      ? evaluation
      : this.look(point, most, fidelity + 1);
  }

  async confirm(evaluation: Evaluation): Promise<Evaluation> {
    return evaluation.isFinal ? evaluation : this.look(evaluation.point, FIDELITY.final, FIDELITY.final);
  }

  /** Rules a point out, or else confirms it. Once a confirmation has `missed`, looks are trusted that much less. */
  async settle(point: Point, missed?: Evaluation): Promise<Evaluation> {
    const evaluation = await this.look(point);
    return evaluation.isRuledOut && evaluation.gap >= 2 * (missed?.gap ?? 0) ? evaluation : this.confirm(evaluation);
  }

  /** The size of the change from the starting rules. */
  change(point: Point): number {
    return sum(this.parameters.map((parameter, index) => parameter.change(point[index])));
  }

  /** The targets' levels as they are given, and after them the order's, which take no measuring. */
  withOrderAt(point: Point, levels: readonly number[]): number[] {
    const { targets, order = [] } = this.space;
    const slacks = order.map((pair) => {
      const [lesser, greater] = pair.map((index) => this.parameters[index].amountAt(point[index]));
      const size = Math.max(...pair.map((index) => Math.abs(this.parameters[index].amountAt(this.home[index]))));
      return (PRICE_OF_DISORDER * (greater - lesser)) / (size || 1);
    });
    return [...levels.slice(0, targets.length), ...slacks];
  }

  /** The distance from the targets in levels: what the search makes small. */
  miss(levels: readonly number[]): number {
    return sum(this.bands.map((band, index) => band.miss(levels[index])));
  }

  /** The largest difference in position on any parameter. */
  distance(a: Point, b: Point): number {
    return Math.max(...this.parameters.map((one, index) => Math.abs(one.position(a[index]) - one.position(b[index]))));
  }

  assess(point: Point, fidelity: number, found?: Measurement) {
    const { estimates = [], isFinal = true, proxies } = found ?? {};
    const slacks = (found ? this.withOrderAt(point, []) : []).map((value) => ({ value, low: value, high: value }));
    const standings = [...estimates, ...slacks].map((estimate, index) => stand(this.bands[index], estimate, isFinal));
    const levels = standings.map(({ level }) => Math.max(-FARTHEST_LEVEL, Math.min(FARTHEST_LEVEL, level)));
    return {
      ...{ point, fidelity, estimates, isFinal, proxies, levels, isAllowed: found !== undefined },
      /** For each target: below (-1) or above (1) it beyond doubt, else 0. */
      sides: standings.map(({ side }) => side),
      isInOrder: standings.slice(estimates.length).every(({ isMet }) => isMet),
      isMet: found !== undefined && standings.every(({ isMet }) => isMet),
      /** So near to every target that its games can't tell. */
      isNear: found !== undefined && standings.every(({ isNear }) => isNear),
      isRuledOut: found === undefined || standings.some(({ side }) => side !== 0),
      /** More games would not change what the search does with it. */
      isSharp: standings.every(({ isSharp }) => isSharp),
      /** Never, always or infinite: it gives no hint of which way is better. */
      isFlat: found === undefined || standings.some(({ isMet, level }) => !isMet && !Number.isFinite(level)),
      miss: found === undefined ? Infinity : this.miss(levels),
      gap: sum(standings.map(({ gap }) => gap)),
      change: this.change(point),
    };
  }
}

/** Whether the targets may be met between two evaluations: none is missed on the same side at both. */
export function brackets(a: Evaluation, b: Evaluation): boolean {
  return a.isAllowed && b.isAllowed && a.sides.every((side, index) => side === 0 || side !== b.sides[index]);
}

export function smallestFirst(a: Evaluation, b: Evaluation): number {
  return a.change - b.change || (String(a.point) < String(b.point) ? -1 : 1);
}

export function closestFirst(a: Evaluation, b: Evaluation): number {
  // Exact figures that differ only by rounding tie. A gap can't tell 1e-77 from 1e-20, but the miss can.
  const differ = (x: number, y: number): number => (Math.abs(x - y) > 1e-9 * Math.min(x, y) ? x - y : 0);
  return (
    Number(b.isInOrder) - Number(a.isInOrder) || differ(a.gap, b.gap) || differ(a.miss, b.miss) || smallestFirst(a, b)
  );
}

export function sum(terms: readonly number[]): number {
  return terms.reduce((total, term) => total + term, 0);
}

/**
 * A final figure is the last word: it meets the target with its whole range, or else misses by the end that is out.
 * Any other meets it by being near or, once its range could fit, with half of that range.
 */
function stand(band: Band, estimate: Estimate, isFinal: boolean) {
  const { value, low, high, against } = estimate;
  const sideAt = (figure: number): number => sideOf(band.target, figure);
  const telling = (isFinal ? [value, low, high].find(sideAt) : undefined) ?? value;
  const [below, above] = [low, high].map((end) => sideAt(value + BEYOND_DOUBT * (end - value || 0)));
  const isNear = sideAt(telling) === 0 || (!isFinal && band.gap(value) < band.width(estimate) / 4);
  const isNarrow = high - low < Number(band.target.high) - Number(band.target.low);
  return {
    side: isFinal || below === above ? sideAt(telling) : 0,
    isNear,
    isMet: isNear && (isFinal || !isNarrow || [low, high].every((end) => sideAt((value + end) / 2) === 0)),
    isSharp: band.width(estimate) <= band.gap(value) || (below === 0 && above === 0),
    level: band.levelOf(telling, telling === value ? against : undefined),
    gap: band.gap(value),
  };
}
