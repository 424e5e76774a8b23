import { FairfightError, grouped } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import type { RuleValue } from "../../rules/rule.js";
import { kindOf } from "../../rules/rule.js";
import { countSteps, stepValues, type Variation, valuesOf } from "../vary.js";

type NumberKind = "integer" | "number" | "chance";
const roughMean = (value: string): number => Number(kindOf({ kind: "dice", value }).amountOf?.(value));

/** Odds change fastest near never and always. */
const TELLING_CHANCES = [0.01, 0.02, 0.03, 0.97, 0.98, 0.99];
/** Switching a flag or an option counts as much as changing a number by half. */
const SWITCH = 0.5;
/** A rule with no limit is searched to this many times its starting size, and a positive one is kept so at first. */
const REACH = 10;
const WIDER_REACH = 1000;

export type End = "low" | "high";

/**
 * One rule that the search may turn. A setting is a number: the rule's value itself, or a place in its list.
 * A position is a setting on a scale from 0 to 1 that gives small values their due in a range such as 1..1000.
 */
export class Dial {
  readonly name: string;
  readonly low: number;
  readonly high: number;
  /** The setting nearest to the starting rules. */
  readonly home: number;
  readonly list: readonly RuleValue[] | undefined;
  /** False for options, flags and text, where a neighbor in the list says nothing. */
  readonly isOrdered: boolean;
  /** The ends that we chose because the rule has no limit there. */
  readonly openEnds: End[] = [];
  private readonly kind: NumberKind;
  private readonly isChance: boolean;
  /** Positions are even up to about this size and logarithmic beyond; 0 if they are even throughout. */
  private readonly bend: number;

  /** `wider` names the open ends at which to search much further than usual. */
  constructor(
    variation: Variation,
    private readonly start: RuleValue,
    wider: readonly End[] = [],
  ) {
    const { name, declared, range } = variation;
    this.name = name;
    this.isChance = declared.kind === "chance";
    this.list = listOf(variation, start);
    this.isOrdered = typeof start === "number" || declared.kind === "dice";
    this.kind = this.list === undefined ? (declared.kind as NumberKind) : "integer";
    if (this.list !== undefined) {
      [this.low, this.high] = [0, this.list.length - 1];
      const changes = this.list.map((_, index) => this.change(index));
      this.home = changes.indexOf(changes.reduce((least, change) => Math.min(least, change)));
    } else {
      const reach = (end: End): number => (wider.includes(end) ? WIDER_REACH : REACH) * (Math.abs(Number(start)) || 1);
      const floor = Number(start) > 0 && !wider.includes("low") ? Number(this.kind === "integer") : -reach("low");
      this.low = range?.low ?? declared.min ?? floor;
      this.high = range?.high ?? declared.max ?? reach("high");
      if (range === undefined && declared.min === undefined) this.openEnds.push("low");
      if (range === undefined && declared.max === undefined) this.openEnds.push("high");
      this.home = this.snap(Number(start));
    }
    const span = this.high - this.low;
    const size = Math.abs(this.home) || Math.min(span / 10, 5);
    this.bend = this.kind === "chance" || this.list !== undefined || span <= 4 * size ? 0 : size;
  }

  get isWhole(): boolean {
    return this.kind === "integer";
  }

  valueAt(setting: number): RuleValue {
    return this.list === undefined ? setting : this.list[setting];
  }

  position(setting: number): number {
    const [low, high] = [this.straighten(this.low), this.straighten(this.high)];
    return (this.straighten(setting) - low) / (high - low || 1);
  }

  /** The roundest setting within `slack` of a position. */
  settingAt(position: number, slack: number): number {
    const [low, near, high] = [-slack, 0, slack].map((offset) => this.exactlyAt(position + offset));
    const [roundest = this.snap(near)] = this.roundSettings(low, high, near);
    return roundest;
  }

  /** A setting about `distance` away in position, and never the same one unless the range ends there. */
  moved(setting: number, distance: number): number {
    const moved = this.settingAt(this.position(setting) + distance, Math.abs(distance) / 5);
    return moved === setting && this.isWhole ? this.snap(setting + Math.sign(distance)) : moved;
  }

  /** The settings from `low` to `high`, roundest first. No change at all is the roundest. */
  *roundSettings(low: number, high: number, near: number): Generator<number> {
    const [from, to] = [Math.max(low, this.low), Math.min(high, this.high)];
    if (from <= this.home && this.home <= to) yield this.home;
    if (this.list === undefined) yield* kindOf({ kind: this.kind, value: 0 }).scale?.roundValues(from, to, near) ?? [];
    else {
      const places = [0, 1, -1, 2].map((offset) => Math.floor(Math.max(from, Math.min(to, near))) + offset);
      yield* places.filter((at) => at >= from && at <= to).sort((a, b) => Math.abs(a - near) - Math.abs(b - near));
    }
  }

  /** About `count` round settings from end to end, or all there are if that is not many more. */
  grid(count: number): number[] {
    const span = this.high - this.low;
    if (!this.isOrdered || (this.isWhole && span < 1.5 * count))
      return Array.from({ length: span + 1 }, (_, index) => this.low + index);
    const even = Array.from({ length: count }, (_, index) => this.settingAt(index / (count - 1), 0.15 / (count - 1)));
    const telling = this.kind === "chance" && count > 2 * TELLING_CHANCES.length ? TELLING_CHANCES : [];
    const settings = [this.low, this.home, this.high, ...even, ...telling];
    return [...new Set(settings.filter((at) => at >= this.low && at <= this.high))].sort((a, b) => a - b);
  }

  /** How far a setting is from the starting rules: in points for a chance, else as a share of the starting value. */
  change(setting: number): number {
    const value = this.valueAt(setting);
    if (value === this.start) return 0;
    if (!this.isOrdered) return SWITCH;
    const [from, to] = [this.start, value].map((one) => (typeof one === "string" ? roughMean(one) : Number(one)));
    return Math.abs(to - from) / (this.isChance ? 1 : Math.abs(from) || 1);
  }

  private snap(setting: number): number {
    return Math.max(this.low, Math.min(this.high, this.isWhole ? Math.round(setting) + 0 : setting));
  }

  private exactlyAt(position: number): number {
    if (position <= 0 || position >= 1) return position <= 0 ? this.low : this.high;
    const straight = (1 - position) * this.straighten(this.low) + position * this.straighten(this.high);
    return this.bend === 0 ? straight : this.bend * Math.sinh(straight);
  }

  private straighten(setting: number): number {
    return this.bend === 0 ? setting : Math.asinh(setting / this.bend);
  }
}

function listOf(variation: Variation, start: RuleValue): RuleValue[] | undefined {
  const { name, declared, range } = variation;
  if (range?.step !== undefined) {
    const stepped = { ...range, step: range.step };
    if (countSteps(stepped) <= LIMITS.sweepPoints) return stepValues(stepped);
    throw new FairfightError(`The range of ${name} has over ${grouped(LIMITS.sweepPoints)} steps. Leave the step out.`);
  }
  const list = variation.list ?? (kindOf(declared).scale ? undefined : valuesOf(variation, start, 0));
  if (declared.kind === "dice") return list?.toSorted((a, b) => roughMean(String(a)) - roughMean(String(b)));
  return typeof start === "number" ? list?.toSorted((a, b) => Number(a) - Number(b)) : list;
}
