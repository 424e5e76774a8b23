// The plain rules that lose least at a fixed set of weighted positions, by local search.
import { LIMITS } from "../base/limits.js";
import { Cases, wordsIn } from "./cases.js";
import type { Field } from "./fields.js";
import { nearMixes } from "./mixes.js";
import { commonest, type Move } from "./moves.js";
import type { PlainRule, PlainRules } from "./plain-rules.js";
import { type Position, total } from "./positions.js";

/** What taking a position's options with these chances gives away. */
export type Regret = (position: Position, shares: readonly number[]) => number;

/** The last of the plain rules is `otherwise`. */
const MOST_RULES = LIMITS.plainRules - 1;
const CASES_FOR_A_MIX = 100;
/** With fewer cases than this, there is time to try others in place of several rules. */
const CASES_TO_SWAP = 3000;

export class RuleSearch {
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
    for (const move of moves) this.admit(move);
    this.lastResort = this.lossesOf(({ options, first }) => options.map((_, option) => Number(option === first)));
  }

  /** Mends each rule in turn, then adds rules while they pay, then tries others in place of the weakest. */
  improve(start: PlainRules = { rules: [], otherwise: this.moves }): PlainRules {
    for (const move of [...start.rules.map(({ move }) => move), ...start.otherwise]) this.admit(move);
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
      offer(this.retuned(best));
    };
    mend();
    while (best.rules.length < MOST_RULES && offer(this.retuned(this.withRule(best))));
    if (start.rules.length === 0) mend();
    const rests = best.rules.map((_, place) => removed(best, place)).sort((a, b) => this.cost(a) - this.cost(b));
    for (const rest of rests.slice(0, Math.ceil(CASES_TO_SWAP / this.all.length))) {
      offer(this.retuned(this.withRule(this.retuned(rest))));
    }
    return best;
  }

  /** With no rules at all: the moves in their best order, after one of these mixes if that loses less. */
  bestOrder(mixes: readonly Move[]): readonly Move[] {
    const pure = this.reordered({ rules: [], otherwise: this.moves });
    const mixed = mixes.map((mix) => ({ rules: [], otherwise: [this.admit(mix), ...pure.otherwise] }));
    return this.trimmed(this.retuned(this.cheapest([pure, ...mixed]))).otherwise;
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

  /** Suits each mix to the cases that it decides. */
  private retuned({ rules, otherwise }: PlainRules): PlainRules {
    let left = this.all;
    const retune = (rule: PlainRule): Move => {
      const decided = this.cases.within(left, rule.when).map((one) => this.positions[one]);
      left = this.passing([rule], left);
      if (rule.move.mix === undefined) return rule.move;
      const weights = new Map(decided.filter(rule.move.sharesAt).map((at) => [at, this.weights.get(at) as number]));
      const heaviest = commonest(weights, CASES_FOR_A_MIX);
      const choices = [...new Set(heaviest.flatMap(({ options }) => options))];
      const lossOf = ({ sharesAt }: Move): number => total(heaviest.map((at) => this.lossAt(at, sharesAt(at))));
      let [best, least] = [rule.move, lossOf(rule.move)];
      for (let before: Move | undefined; before !== best && best.mix; ) {
        before = best;
        for (const near of nearMixes(best.mix, choices)) {
          const loss = lossOf(near);
          if (loss < least - this.price / 100) [best, least] = [near, loss];
        }
      }
      return this.admit(best);
    };
    return {
      rules: rules.map((rule) => ({ ...rule, move: retune(rule) })),
      otherwise: otherwise.map((move) => retune({ move, when: [] })),
    };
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

  private admit(move: Move): Move {
    if (!this.losses.has(move)) this.losses.set(move, this.lossesOf(move.sharesAt));
    return move;
  }

  private lossesOf(sharesAt: Move["sharesAt"]): Float64Array {
    return Float64Array.from(this.positions, (position) => this.lossAt(position, sharesAt(position)));
  }

  private lossAt(position: Position, shares: readonly number[] | undefined): number {
    return shares ? (this.weights.get(position) as number) * this.regret(position, shares) : Number.NaN;
  }
}

/** The rules and their conditions, counted. */
export function lengthOf({ rules }: PlainRules): number {
  return rules.reduce((sum, { when }) => sum + 1 + wordsIn(when), 0);
}

function removed({ rules, otherwise }: PlainRules, place: number): PlainRules {
  return { rules: rules.toSpliced(place, 1), otherwise };
}
