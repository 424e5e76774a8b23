import { FairfightError, grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { SeededDice } from "../../dice/seeded-dice.js";
import type { Kind } from "../../rules/kinds/kind.js";
import { number } from "../../rules/kinds/numbers.js";
import { kindOf, type RuleValue } from "../../rules/rule.js";
import { countSteps, stepValues, type Variation, valuesOf } from "../vary.js";

/** Odds change fastest near never and always. */
const TELLING_CHANCES = [0.01, 0.02, 0.03, 0.97, 0.98, 0.99];
/** Switching a flag or an option counts as much as changing a number by half. */
const SWITCH = 0.5;
/** A rule with no limit is searched to this many times its starting size. */
const REACH = { first: 10, wider: 1000 };

export type End = "low" | "high";

/** Round settings at random, the same every time. Many fall on the ends, where a hopeless game is likeliest to turn. */
export function scatter(parameters: readonly Parameter[], count: number): number[][] {
  const dice = new SeededDice(0);
  return Array.from({ length: count }, () =>
    parameters.map((parameter) => {
      const position = dice.between(-3, 23) / 20;
      const [setting] = parameter.roundest(position - 0.01, position + 0.01, position);
      return setting;
    }),
  );
}

/**
 * One rule that the search may turn. A setting is a number: the rule's value itself, or a place in its list.
 * A position is a setting on a scale from 0 to 1 that gives small values their due in a range such as 1..1000.
 */
export class Parameter {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  /** The setting nearest to the starting rules. */
  readonly home: number;
  readonly list: readonly RuleValue[] | undefined;
  readonly isWhole: boolean;
  /** False for options, flags and text, where a neighbor in the list says nothing. */
  readonly isOrdered: boolean;
  /** The ends that we chose because the rule has no limit there. */
  readonly openEnds: End[];
  private readonly kind: Kind<RuleValue>;
  /** Positions are even up to about this size, and logarithmic beyond. */
  private readonly bend: number;

  /** `wider` names the open ends at which to go much further, and below zero. */
  constructor(
    private readonly variation: Variation,
    private readonly start: RuleValue,
    wider: readonly End[] = [],
  ) {
    const { name, declared, range } = variation;
    const { low = declared.min, high = declared.max } = range ?? {};
    this.name = name;
    this.kind = kindOf(declared);
    this.isOrdered = this.kind.amountOf?.(start) !== undefined;
    this.list = this.listed();
    this.isWhole = this.list !== undefined || this.kind.scale?.isWhole === true;
    this.openEnds = (["low", "high"] as const).filter((end) => !this.list && { low, high }[end] === undefined);
    const unit = this.kind.scale?.unitAt(Number(start)) ?? 1;
    const reach = (end: End): number => unit * (wider.includes(end) ? REACH.wider : REACH.first);
    const floor = Number(start) > 0 && !wider.includes("low") ? Number(this.isWhole) : -reach("low");
    [this.low, this.high] = this.list ? [0, this.list.length - 1] : [low ?? floor, high ?? reach("high")];
    const changes = this.list?.map((_, index) => this.change(index));
    this.home = changes?.indexOf(changes.reduce((a, b) => Math.min(a, b))) ?? this.clamp(Number(start));
    const size = 2 * Math.max(unit, Math.abs(this.home));
    this.bend = this.list || this.high - this.low <= size ? 1e6 * size : size;
  }

  valueAt(setting: number): RuleValue {
    return this.list === undefined ? setting : this.list[setting];
  }

  /** How much a setting is: a number itself, and dice their mean. */
  amountAt(setting: number): number {
    return this.kind.amountOf?.(this.valueAt(setting)) ?? 0;
  }

  /** How far a setting is from the starting rules: in points for a chance, else as a share of the starting value. */
  change(setting: number): number {
    const [from, to] = [this.start, this.valueAt(setting)].map((value) => this.kind.amountOf?.(value));
    if (from === undefined || to === undefined) return this.valueAt(setting) === this.start ? 0 : SWITCH;
    return Math.abs(to - from) / (this.kind.scale?.unitAt(from) ?? (Math.abs(from) || 1));
  }

  position(setting: number): number {
    const [low, here, high] = [this.low, setting, this.high].map((one) => Math.asinh(one / this.bend));
    return (here - low) / (high - low || 1);
  }

  /** The settings between two positions, roundest first, then nearest to a third. No change at all is the roundest. */
  *roundest(...positions: [from: number, to: number, near: number]): Generator<number> {
    const [from, to, near] = positions.map((position) => this.exactlyAt(position));
    const [low, high] = [Math.min(from, to), Math.max(from, to)];
    if (low <= this.home && this.home <= high) yield this.home;
    // A sheet has no way to write a third, so its chances are as round as any number.
    const { cell, kind } = this.variation.declared;
    const { scale } = cell && kind === "chance" ? number : this.kind;
    if (this.list === undefined) yield* scale?.roundValues(low, high, near) ?? [];
    yield this.isWhole ? Math.round(near) + 0 : near;
    if (this.isWhole) yield* [Math.floor(near), Math.ceil(near) + 0];
  }

  /** A round setting about `distance` away in position, and never the same one unless the range ends there. */
  moved(setting: number, distance: number): number {
    const from = this.position(setting);
    const [moved] = this.roundest(from + 0.8 * distance, from + 1.2 * distance, from + distance);
    return moved === setting && this.isWhole ? this.clamp(setting + Math.sign(distance)) : moved;
  }

  /** A setting each way, which stops at the starting value; of an unordered parameter, every other one. */
  neighbors(setting: number, distance: number): number[] {
    const stop = (to: number): number => ((setting - this.home) * (to - this.home) < 0 ? this.home : to);
    const settings = this.isOrdered ? [-distance, distance].map((way) => stop(this.moved(setting, way))) : this.grid(0);
    return settings.filter((to) => to !== setting);
  }

  /** About `count` round settings from end to end, or all there are if that is not many more. */
  grid(count: number): number[] {
    const span = this.high - this.low;
    const isShort = !this.isOrdered || (this.isWhole && span < 1.5 * count);
    if (isShort) return Array.from({ length: span + 1 }, (_, index) => this.low + index);
    const even = Array.from({ length: count }, (_, step) => {
      const [setting] = this.roundest((step - 0.2) / (count - 1), (step + 0.2) / (count - 1), step / (count - 1));
      return setting;
    });
    const hasTelling = this.variation.declared.kind === "chance" && !this.list && count > 2 * TELLING_CHANCES.length;
    const settings = [this.low, this.home, this.high, ...even, ...(hasTelling ? TELLING_CHANCES : [])];
    return [...new Set(settings.map((setting) => this.clamp(setting)))].sort((a, b) => a - b);
  }

  clamp(setting: number): number {
    return Math.max(this.low, Math.min(this.high, setting));
  }

  private exactlyAt(position: number): number {
    if (position <= 0 || position >= 1) return position <= 0 ? this.low : this.high;
    const [low, high] = [this.low, this.high].map((end) => Math.asinh(end / this.bend));
    return Number((this.bend * Math.sinh(low + position * (high - low))).toPrecision(14));
  }

  private listed(): RuleValue[] | undefined {
    const { range, list } = this.variation;
    if (range?.step !== undefined) {
      const stepped = { ...range, step: range.step };
      if (countSteps(stepped) <= LIMITS.sweepPoints) return stepValues(stepped);
      const limit = grouped(LIMITS.sweepPoints);
      throw new FairfightError(`The range of ${this.name} has over ${limit} steps. Leave the step out.`);
    }
    if (list === undefined && this.kind.scale !== undefined) return undefined;
    const amountOf = (value: RuleValue): number => this.kind.amountOf?.(value) ?? 0;
    return valuesOf(this.variation, this.start, 0).toSorted((a, b) => amountOf(a) - amountOf(b));
  }
}
