// Weighted positions laid out in columns, and the search for the conditions that best pick some of them out.
import type { Field, Value } from "./fields.js";
import { type Condition, holds } from "./plain-rules.js";
import type { Position } from "./positions.js";

interface Column {
  readonly field: Field;
  /** Each once. Numbers are in order. */
  readonly values: Value[];
  readonly isOrdered: boolean;
  /** By case: an index into `values`. */
  readonly ranks: Int32Array;
}

export interface Region {
  when: Condition[];
  /** What its cases gain, less the price of its conditions. */
  gain: number;
}

const MOST_CONDITIONS = 3;
/** A number with more values than this is an amount, and a rule about one value of it would be a fluke. */
const MOST_LABELS = 6;

export class Cases {
  private readonly columns = new Map<Field, Column>();
  private readonly sums: Float64Array;

  /** `fields` gives the place of each in a position's values. A condition must gain `price` to be worth its words. */
  constructor(
    positions: readonly Position[],
    fields: ReadonlyMap<Field, number>,
    private readonly price: number,
  ) {
    this.sums = new Float64Array(positions.length);
    for (const [field, place] of fields) {
      const all = positions.map(({ values }) => values[place]);
      const values = [...new Set(all)];
      // `sort` puts undefined last.
      const isOrdered = values.every(
        (value) => value === undefined || (typeof value === "number" && !Number.isNaN(value)),
      );
      if (isOrdered) values.sort((a, b) => (a as number) - (b as number));
      const ranks = new Map(values.map((value, rank) => [value, rank]));
      this.columns.set(field, {
        field,
        values,
        isOrdered,
        ranks: new Int32Array(all.map((value) => ranks.get(value) as number)),
      });
    }
  }

  /** Those of the cases that meet every condition. */
  within(cases: readonly number[], when: readonly Condition[]): readonly number[] {
    return when.reduce((left, condition) => {
      const { values, ranks } = this.columns.get(condition.field) as Column;
      const isMet = values.map((value) => holds(condition, value));
      return left.filter((one) => isMet[ranks[one]]);
    }, cases);
  }

  /** Adds one condition at a time, and after each, chooses the earlier ones afresh. `gains` are by case. */
  bestRegion(cases: readonly number[], gains: Float64Array): Region {
    const gainOf = (when: Condition[]): number =>
      this.within(cases, when).reduce((sum, one) => sum + gains[one], 0) - this.price * wordsIn(when);
    let best: Region = { when: [], gain: gainOf([]) };
    // A region that gains may lie in no half that does, so a second search makes light of losses as it narrows down.
    for (const isHopeful of [false, true]) {
      for (let when: Condition[] = []; when.length < MOST_CONDITIONS; ) {
        const left = this.within(cases, when);
        const next = this.bestCondition(left, isHopeful ? evenedOut(left, gains) : gains);
        if (next === undefined) break;
        const revised = this.revised(cases, gains, [...when, next]);
        const gain = gainOf(revised);
        if (gain > best.gain) best = { when: revised, gain };
        if (!isHopeful && revised.length <= when.length) break;
        when = isHopeful ? [...when, next] : revised;
      }
    }
    return best;
  }

  /** Chooses each condition afresh, given the others. */
  private revised(cases: readonly number[], gains: Float64Array, when: Condition[]): Condition[] {
    if (when.length === 1) return when;
    return when.reduce(([, ...others]) => {
      const again = this.bestCondition(this.within(cases, others), gains);
      return again ? [...others, again] : others;
    }, when);
  }

  /** Nothing, if none gains more than taking all the cases does. */
  private bestCondition(cases: readonly number[], gains: Float64Array): Condition | undefined {
    const { sums } = this;
    const whole = cases.reduce((sum, one) => sum + gains[one], 0);
    // Of conditions that differ only by rounding, the one about the plainest field comes first, and stays.
    const margin = this.price * 1e-6;
    let most = whole;
    let best: Condition | undefined;
    for (const { field, values, isOrdered, ranks } of this.columns.values()) {
      const surcharge = this.price * ((field.wordiness ?? 1) - 1);
      sums.fill(0, 0, values.length);
      for (let at = 0; at < cases.length; at++) sums[ranks[cases[at]]] += gains[cases[at]];
      const consider = (gain: number, test: Condition["test"], rank: number): void => {
        if (gain - surcharge <= most + margin) return;
        most = gain - surcharge;
        best = { field, test, value: values[rank] };
      };
      const numbers = isOrdered ? values.length - Number(values[values.length - 1] === undefined) : 0;
      for (let rank = 0, under = 0, over = 0; rank < numbers; rank++) {
        under += sums[rank];
        over += sums[numbers - 1 - rank];
        consider(under, "≤", rank);
        consider(over, "≥", numbers - 1 - rank);
      }
      if (numbers > MOST_LABELS) continue;
      for (let rank = 0; rank < values.length; rank++) consider(sums[rank], "=", rank);
      for (let rank = 0; rank < values.length; rank++) consider(whole - sums[rank], "≠", rank);
    }
    return best;
  }
}

/** How much there is to remember in some conditions: 1 for each plain one. */
export function wordsIn(when: readonly Condition[]): number {
  return when.reduce((sum, { field }) => sum + (field.wordiness ?? 1), 0);
}

/** The gains, with the losses among these cases scaled down until they no longer outweigh the rest. */
function evenedOut(cases: readonly number[], gains: Float64Array): Float64Array {
  const [won, lost] = [1, -1].map((sign) => cases.reduce((sum, one) => sum + Math.max(0, sign * gains[one]), 0));
  return lost <= won ? gains : gains.map((gain) => (gain < 0 ? (gain * won) / lost : gain));
}
