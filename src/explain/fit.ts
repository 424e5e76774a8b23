// The plain rules that lose least at a fixed set of weighted positions, by local search.
import { LIMITS } from "../base/limits.js";
import { Cases } from "./cases.js";
import type { Field } from "./fields.js";
import type { Move } from "./moves.js";
import type { PlainRule, PlainRules } from "./plain-rules.js";
import type { Position } from "./positions.js";

/** What taking a position's options with these chances gives away. */
export type Regret = (position: Position, shares: readonly number[]) => number;

/** The last of the plain rules is `otherwise`. */
const MOST_RULES = LIMITS.plainRules - 1;

export class Fit {
  private readonly positions: Position[];
  private readonly all: number[];
  private readonly cases: Cases;
  /** By case, with its weight. NaN where the move can't be made. */
  private readonly losses = new Map<Move, Float64Array>();
  private readonly lastResort: Float64Array;

  /** A rule, and each of its conditions, must save `price` to be worth its words. */
  constructor(
    private readonly weights: ReadonlyMap<Position, number>,
    fields: ReadonlyMap<Field, number>,
    private readonly moves: readonly Move[],
    private readonly regret: Regret,
    private readonly price: number,
  ) {
    this.positions = [...weights.keys()];
    this.all = this.positions.map((_, one) => one);
    this.cases = new Cases(this.positions, fields, price);
    for (const move of moves) this.losses.set(move, this.lossesOf(move.sharesAt));
    this.lastResort = this.lossesOf(({ options, first }) => options.map((_, option) => Number(option === first)));
  }

  /** Mends each rule in turn, then adds rules while they pay, then tries another in place of the weakest. */
  improve(start: PlainRules = { rules: [], otherwise: this.moves }): PlainRules {
    let best = this.reordered(start);
    const offer = (other: PlainRules): boolean => {
      const isBetter = this.cost(other) < this.cost(best) - this.price / 100;
      if (isBetter) best = this.reordered(other);
      return isBetter;
    };
    const mend = (): void => {
      for (let place = best.rules.length - 1; place >= 0; place--) {
        const rest = removed(best, place);
        offer(this.cheapest([rest, this.withRuleAt(rest, place)]));
      }
    };
    mend();
    while (best.rules.length < MOST_RULES && offer(this.withRule(best)));
    if (start.rules.length === 0) mend();
    if (best.rules.length > 0) offer(this.withRule(this.cheapest(best.rules.map((_, place) => removed(best, place)))));
    return best;
  }

  /** Without the moves of `otherwise` that it never comes to. */
  trimmed({ rules, otherwise }: PlainRules): PlainRules {
    let left = this.passing(rules);
    const used = otherwise.filter((move) => {
      const before = left.length;
      left = this.passing([{ move, when: [] }], left);
      return left.length < before;
    });
    return { rules, otherwise: used };
  }

  private withRule(plain: PlainRules): PlainRules {
    return this.cheapest(Array.from({ length: plain.rules.length + 1 }, (_, place) => this.withRuleAt(plain, place)));
  }

  private withRuleAt({ rules, otherwise }: PlainRules, place: number): PlainRules {
    const reaching = this.passing(rules.slice(0, place));
    const now = this.lossesUnder({ rules: rules.slice(place), otherwise });
    let [best, most]: [PlainRule | undefined, number] = [undefined, 0];
    for (const [move, losses] of this.losses) {
      const gains = now.map((loss, one) => loss - losses[one] || 0);
      const cases = reaching.filter((one) => gains[one] !== 0);
      if (cases.reduce((sum, one) => sum + Math.max(0, gains[one]), 0) <= most + this.price) continue;
      const { when, gain } = this.cases.bestRegion(cases, gains);
      if (gain > most) [best, most] = [{ move, when }, gain];
    }
    return { rules: best === undefined ? rules : rules.toSpliced(place, 0, best), otherwise };
  }

  /** Takes each move of `otherwise` to its best place. */
  private reordered({ rules, otherwise }: PlainRules): PlainRules {
    const left = this.passing(rules);
    const lossOf = (order: readonly Move[]): number => {
      const columns = [...order.map((move) => this.losses.get(move) as Float64Array), this.lastResort];
      let sum = 0;
      for (const one of left) {
        let place = 0;
        while (Number.isNaN(columns[place][one])) place++;
        sum += columns[place][one];
      }
      return sum;
    };
    let [order, least] = [otherwise, lossOf(otherwise)];
    for (const move of [...otherwise, ...otherwise]) {
      const others = order.filter((other) => other !== move);
      for (let place = 0; place <= others.length; place++) {
        const loss = lossOf(others.toSpliced(place, 0, move));
        if (loss < least - this.price / 100) [order, least] = [others.toSpliced(place, 0, move), loss];
      }
    }
    return { rules, otherwise: order };
  }

  private cheapest(candidates: readonly PlainRules[]): PlainRules {
    const costs = candidates.map((plain) => this.cost(plain));
    return candidates[costs.indexOf(Math.min(...costs))];
  }

  private cost(plain: PlainRules): number {
    return this.lossesUnder(plain).reduce((sum, loss) => sum + loss, this.price * lengthOf(plain));
  }

  private lossesUnder({ rules, otherwise }: PlainRules): Float64Array {
    const result = this.lastResort.slice();
    for (const { move, when } of [...rules, ...otherwise.map((move) => ({ move, when: [] }))].reverse()) {
      const losses = this.losses.get(move) as Float64Array;
      for (const one of this.cases.within(this.all, when)) if (!Number.isNaN(losses[one])) result[one] = losses[one];
    }
    return result;
  }

  /** The cases that none of these rules decides. */
  private passing(rules: readonly PlainRule[], cases = this.all): number[] {
    const isDecided = new Uint8Array(this.all.length);
    for (const { move, when } of rules) {
      const losses = this.losses.get(move) as Float64Array;
      for (const one of this.cases.within(cases, when)) if (!Number.isNaN(losses[one])) isDecided[one] = 1;
    }
    return cases.filter((one) => isDecided[one] === 0);
  }

  private lossesOf(sharesAt: Move["sharesAt"]): Float64Array {
    return Float64Array.from(this.positions, (position) => {
      const shares = sharesAt(position);
      return shares ? (this.weights.get(position) as number) * this.regret(position, shares) : Number.NaN;
    });
  }
}

/** The rules and their conditions, counted. */
export function lengthOf({ rules }: PlainRules): number {
  return rules.reduce((sum, { when }) => sum + 1 + when.length, 0);
}

function removed({ rules, otherwise }: PlainRules, place: number): PlainRules {
  return { rules: rules.toSpliced(place, 1), otherwise };
}
