import type { Dice } from "fairfight";
import { type ByHeight, drawHeight, type Height, listByHeight, noCounts, percent, shares, total } from "./heights.js";
import { readPattern } from "./pattern.js";
import { COUNTS, type DuelRules } from "./rules.js";

/** Makes the attacks, and counts them by height. */
export class Attacker {
  private readonly rules: DuelRules;
  readonly attacks = noCounts();
  private readonly pattern?: readonly Height[];

  constructor(rules: DuelRules) {
    this.rules = rules;
    if (rules.attacker === "pattern") this.pattern = readPattern(rules.pattern);
  }

  /** A human's strike arrives as `chosen`. */
  attack(dice: Dice, chosen: Height | undefined): Height {
    const height = chosen ?? this.nextInPattern() ?? drawHeight(dice, this.rules);
    this.attacks[height]++;
    return height;
  }

  /** A mix has chances of its own. For a pattern or a human, they are the shares of the strikes so far. */
  probabilities(): Readonly<ByHeight> {
    const { attacker, high, medium, low } = this.rules;
    return attacker === "mix" ? { high, medium, low } : shares(this.attacks);
  }

  isHuman(): boolean {
    return this.rules.attacker === "human";
  }

  /** An even mix is blocked one time in three, wherever the guard is. */
  isUnpredictable(): boolean {
    const { attacker, high, medium, low } = this.rules;
    return attacker === "mix" && high === medium && medium === low;
  }

  /**
   * The counts as one number. Two heights that a mix strikes equally often can swap counts without changing the
   * odds, so theirs are put in order, which halves the positions to solve.
   */
  countsKey(): number {
    const { rules } = this;
    let { high, medium, low } = this.attacks;
    if (rules.attacker === "mix") {
      if (rules.high === rules.medium && high < medium) [high, medium] = [medium, high];
      if (rules.high === rules.low && high < low) [high, low] = [low, high];
      if (rules.medium === rules.low && medium < low) [medium, low] = [low, medium];
    }
    return (high * COUNTS + medium) * COUNTS + low;
  }

  toString(): string {
    return `Attacker probabilities: ${listByHeight(this.probabilities(), percent)}`;
  }

  private nextInPattern(): Height | undefined {
    return this.pattern?.[total(this.attacks) % this.pattern.length];
  }
}
