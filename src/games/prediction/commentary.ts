import { type Claim, claimsOf, exactCycle } from "./claim.js";
import { type Belief, Forecaster } from "./forecaster.js";
import { HABITS } from "./habits.js";
import type { History } from "./history.js";

/**
 * Nothing is claimed until the forecasts have explained the strikes this many times better than pure chance.
 * If the strikes are pure chance, that happens in at most one bout in this many, however long (Ville's inequality).
 */
const PROOF = 25;

/** A habit is named with this much support and weight, and stays the reading until it falls below the next two. */
const TO_NAME = { support: 20, weight: 0.25 };
const TO_KEEP = { support: 2, weight: 0.05 };

/** A claim that rests on a strike or two is not made. Three strikes alike have a strength of 3.3. */
const LEAST_STRENGTH = 2;

/** What the attacker did in a situation that hasn't come up for this many rounds is old news. */
const RECENT_ROUNDS = 15;

/** So that the defender doesn't chatter. */
const ROUNDS_BETWEEN_REMARKS = 5;

/**
 * Puts the expert's beliefs into words. It replays the bout on a forecaster of its own, and only when asked, so
 * that a bout that nobody watches pays nothing for it.
 */
export class Commentary {
  private readonly forecaster = new Forecaster();
  private evidence = 1;
  private reading: string | undefined;
  private lastRemarkRound = Number.NEGATIVE_INFINITY;
  /** The latest rounds' situations, each by habit. */
  private readonly recentSituations: number[][] = [];
  /** For each reading, the rounds fought while it stood. */
  private readonly records = new Map<string, { rounds: number; blocks: number }>();

  remark(history: History): string | undefined {
    this.catchUp(history);
    if (this.lastRemarkRound !== history.rounds) return undefined;
    return this.reading === undefined
      ? "The defender has lost your trail."
      : `The defender sees it: "${this.reading}."`;
  }

  verdict(history: History): string {
    this.catchUp(history);
    const cost = ({ rounds, blocks }: { rounds: number; blocks: number }): number => blocks - rounds / 3;
    const [costliest] = [...this.records].sort(([, a], [, b]) => cost(b) - cost(a));
    if (costliest === undefined) return "The defender found no habit.";
    const [reading, record] = costliest;
    if (cost(record) <= 0) return `The defender gained nothing by its reading: "${reading}."`;
    return `Costliest habit: "${reading}." Once seen: ${record.blocks} of ${record.rounds} blocked.`;
  }

  private catchUp({ strikes, guards }: History): void {
    for (let round = this.forecaster.history.rounds; round < strikes.length; round++) {
      this.follow(strikes[round], guards[round]);
    }
  }

  private follow(strike: number, guard: number): void {
    const { forecaster } = this;
    const record = this.reading === undefined ? undefined : this.records.get(this.reading);
    if (record !== undefined) {
      record.rounds++;
      if (strike === guard) record.blocks++;
    }
    if (this.evidence < PROOF) this.evidence *= 3 * forecaster.forecast[strike];
    if (this.recentSituations.push([...forecaster.situations]) > RECENT_ROUNDS) this.recentSituations.shift();
    forecaster.learn(strike, guard);

    const { rounds } = forecaster.history;
    if (this.evidence < PROOF || rounds < this.lastRemarkRound + ROUNDS_BETWEEN_REMARKS) return;
    const reading = this.read();
    if (reading === this.reading) return;
    this.reading = reading;
    this.lastRemarkRound = rounds;
    if (reading !== undefined && !this.records.has(reading)) this.records.set(reading, { rounds: 0, blocks: 0 });
  }

  /** The reading stands while any likely habit bears it out. After that, the weightiest habit gives the next. */
  private read(): string | undefined {
    const beliefs = this.forecaster.beliefs().sort((a, b) => b.weight - a.weight);
    const [leader] = beliefs;
    if (leader.support < TO_KEEP.support) return undefined;
    const cycle = exactCycle(this.forecaster.history);
    if (cycle !== undefined && (cycle.isWholeBout || leader.habit.kind !== "reaction")) return cycle.words;

    const bearsOut = (belief: Belief): boolean =>
      belief.weight >= TO_KEEP.weight && this.claims(belief).some(({ words }) => words === this.reading);
    if (beliefs.some(bearsOut)) return this.reading;
    const [claim] = this.claims(leader);
    const isSure = leader.support >= TO_NAME.support && leader.weight >= TO_NAME.weight;
    return isSure && claim?.strength >= LEAST_STRENGTH ? claim.words : this.reading;
  }

  private claims(belief: Belief): Claim[] {
    const habit = HABITS.indexOf(belief.habit);
    return claimsOf(belief, (situation) => this.recentSituations.some((byHabit) => byHabit[habit] === situation));
  }
}
