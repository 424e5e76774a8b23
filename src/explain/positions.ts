// The positions that some way of playing meets, each with what its options are worth.

import type { Chooser, Decision, Rolls, Seats } from "../game/decision.js";
import type { Choice, Fight } from "../game/fight.js";
import { type Fingerprinter, fingerprinterFor } from "../game/fingerprint.js";
import { runGameCode } from "../game/game-fault.js";
import { wordsOfPast } from "../game/memory.js";
import { type Field, isValue, type Value } from "./fields.js";
import { type Batch, type Playtest, playBatch, visibleIn } from "./playtest.js";

/** What good play makes of the player's options at one decision. Each list is by option. */
export interface Judgment {
  readonly options: readonly Choice[];
  /** The chance that good play takes it. */
  readonly shares: readonly number[];
  /** What it gives away, in the goal's units, if good play follows. */
  readonly losses: readonly number[];
  /** What the position is worth. */
  readonly worth: number;
  /** The losses against each secret pick of a rival who would see through a habit. Otherwise only `losses`. */
  readonly replies: readonly (readonly number[])[];
  /** The seat has something to hide from others who adapt, so any other mix than good play's tells them something. */
  readonly isWatched?: boolean;
}

/** Gives nothing for a decision that it doesn't know. */
export type Judge = (fight: Fight, decision: Decision, rolls: Rolls) => Judgment | undefined;

export interface Position extends Judgment {
  /** By field. */
  readonly values: Value[];
  /** The option that the game lists first. */
  readonly first: number;
}

export interface Visits extends Batch {
  /** By option: the mean number of times in a game that it was taken there. */
  readonly taken: Map<Position, number[]>;
}

type Reader = (fight: unknown, view: unknown) => unknown;

export class Positions {
  /** The fields whose getters have thrown. No rule may read them. */
  readonly unsafe = new Set<Field>();
  private readonly known = new Map<number, Position | undefined>();
  private readonly fingerprint: Fingerprinter;
  private readonly readers: Reader[];

  constructor(
    private readonly playtest: Playtest,
    private readonly judge: Judge,
    readonly fields: readonly Field[],
  ) {
    this.fingerprint = runGameCode(() => fingerprinterFor(playtest.game, playtest.rules));
    this.readers = fields.map(({ code }) => new Function("fight", "view", `return ${code}`) as Reader);
  }

  /** Given only the player's chooser, the other seats play as in the playtest. */
  visit(play: Chooser | Seats, size = 1): Visits {
    const seats = typeof play === "function" ? this.playtest.seats.with(this.playtest.seat, play) : play;
    const taken = new Map<Position, number[]>();
    const noting: Chooser = (fight, decision, seat, rolls) => {
      const position = this.at(fight, decision, rolls);
      const choice = seats[seat](fight, decision, seat, rolls);
      if (position === undefined) return choice;
      const counts = taken.get(position) ?? position.options.map(() => 0);
      taken.set(position, counts);
      counts[position.options.indexOf(choice)]++;
      return choice;
    };
    const batch = playBatch({ ...this.playtest, seats }, noting, size);
    for (const [position, counts] of taken)
      taken.set(
        position,
        counts.map((count) => count / batch.games),
      );
    return { ...batch, taken };
  }

  private at(fight: Fight, decision: Decision, rolls: Rolls): Position | undefined {
    const { seat } = this.playtest;
    const [high, low] = decision.memories
      ? wordsOfPast(decision.memories[seat])
      : this.fingerprint(fight, decision, false);
    const key = high * 2 ** 21 + (low >>> 11);
    if (!this.known.has(key)) {
      const judgment = this.judge(fight, decision, rolls);
      const first = judgment?.options.indexOf(decision.options[seat][0]) ?? 0;
      const visible = visibleIn(fight, decision, seat);
      this.known.set(
        key,
        judgment && { ...judgment, first, values: this.fields.map((_, at) => this.read(visible, at)) },
      );
    }
    return this.known.get(key);
  }

  private read(visible: unknown, field: number): Value {
    try {
      const value = this.readers[field](visible, visible);
      if (isValue(value)) return value;
    } catch {}
    this.unsafe.add(this.fields[field]);
    return undefined;
  }
}

export function total(amounts: Iterable<number>): number {
  let sum = 0;
  for (const amount of amounts) sum += amount;
  return sum;
}
