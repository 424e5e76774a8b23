// Shares batches out among threads. A helper first explores as far as this thread has, which gives it the same
// vocabulary, so that a row means the same to both. From then on it repeats whatever adds to that.

import type { Game } from "../../game/define-game.js";
import { isReference } from "../../state/kinds.js";
import { forbiddingMathRandom } from "../audit/hiding-places.js";
import type { Workbench } from "../workbench.js";
import { type Batch, expandBatch, type Fragment } from "./batch.js";

/** Another thread, which has loaded the same game. Nothing ever waits for it, so it may be slow, or fail. */
export interface Helper {
  post(message: unknown): void;
  /** Its next answer, if one has come. */
  receive(): Answer | undefined;
  close(): void;
}

/** What adds to a vocabulary: a text or the like that was met in passing, or a position that leads to something new. */
export type Lesson = { atom: unknown } | { batch: Batch };

export interface Round {
  readonly number: number;
  readonly lessons: readonly Lesson[];
  /** What the vocabulary must then be. */
  readonly vocabulary: string;
  readonly batches: readonly Batch[];
  /** Shared memory: how many of the batches have been claimed. */
  readonly claims: Int32Array;
}

export interface Answer {
  readonly round: number;
  readonly batch: number;
  readonly fragment: Fragment;
}

const starters = new WeakMap<Game["start"], () => Helper>();

/** Says how to start a helper for a game. Only a host that has shared memory can. */
export function offerHelpers(game: Game, start: () => Helper): void {
  starters.set(game.start, start);
}

export class Crew {
  private readonly helpers: Helper[];
  private lessons: Lesson[] = [];
  private atomsTold: number;
  private rounds = 0;

  /** `briefing` is each helper's first message. */
  constructor(
    private readonly bench: Workbench,
    threads: number,
    briefing: unknown,
  ) {
    const start = starters.get(bench.stepper.game.start);
    this.helpers = start ? Array.from({ length: threads - 1 }, start) : [];
    for (const helper of this.helpers) helper.post(briefing);
    this.atomsTold = bench.states.codec.atoms.values.length;
  }

  /** The batches' fragments, in order. */
  *expand(batches: readonly Batch[]): Generator<Fragment> {
    const { bench, helpers } = this;
    this.noteAtoms();
    const claims = new Int32Array(helpers.length > 0 ? new SharedArrayBuffer(4) : new ArrayBuffer(4));
    const round: Round = {
      number: ++this.rounds,
      lessons: this.lessons,
      vocabulary: bench.states.codec.vocabulary,
      batches,
      claims,
    };
    this.lessons = [];
    for (const helper of helpers) helper.post(round);
    const fragments: Fragment[] = [];
    const lacks = (batch: number): boolean => {
      for (const helper of helpers) {
        for (let answer = helper.receive(); answer; answer = helper.receive()) {
          if (answer.round === round.number) fragments[answer.batch] ??= answer.fragment;
        }
      }
      return fragments[batch] === undefined;
    };
    for (let next = 0; next < batches.length; next++) {
      while (lacks(next)) {
        // With nothing left to claim, this thread races the helper that has the batch.
        const claimed = Atomics.add(claims, 0, 1);
        const batch = claimed < batches.length ? claimed : next;
        const fragment = expandBatch(bench, batches[batch], false, () => batch === claimed || lacks(batch));
        fragments[batch] ??= fragment;
      }
      yield fragments[next];
    }
  }

  /** Expands a batch that may add to the vocabulary. Call it between rounds. */
  learn(batch: Batch): Fragment {
    this.noteAtoms();
    this.lessons.push({ batch });
    const fragment = expandBatch(this.bench, batch, true);
    this.atomsTold = this.bench.states.codec.atoms.values.length;
    return fragment;
  }

  close(): void {
    for (const helper of this.helpers.splice(0)) helper.close();
  }

  private noteAtoms(): void {
    const { values } = this.bench.states.codec.atoms;
    for (const atom of values.slice(this.atomsTold)) {
      if (isReference(atom) || typeof atom === "symbol") this.close();
      else this.lessons.push({ atom });
    }
    this.atomsTold = values.length;
  }
}

/** A helper's part in a round. It does nothing if its rows would mean something else. */
export function helpWith(bench: Workbench, round: Round, answer: (answer: Answer) => void): void {
  const { codec } = bench.states;
  for (const lesson of round.lessons) {
    if ("atom" in lesson) codec.atoms.add(lesson.atom);
    else expandBatch(bench, lesson.batch, true);
  }
  while (codec.vocabulary === round.vocabulary) {
    const batch = Atomics.add(round.claims, 0, 1);
    if (batch >= round.batches.length) return;
    const fragment = forbiddingMathRandom(
      () => {},
      () => expandBatch(bench, round.batches[batch]),
    );
    // The explorer must see for itself whatever changes outside the fight.
    if (bench.watcher.suspects()) return;
    answer({ round: round.number, batch, fragment });
  }
}
