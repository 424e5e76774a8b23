// What a seat knows in a game with a `view`. Before every step it sees its view, whose turn it is and its own options,
// and it remembers all that it saw and chose. The solver and live games both come here, so they agree on what that is.
import { isObject } from "../base/collections.js";
import { FairfightError, quote } from "../base/error.js";
import { extendWords, wordsOf } from "../state/data-words.js";
import { type Decision, inOrder, type Seat } from "./decision.js";
import type { Game } from "./define-game.js";
import type { Choice, Fight } from "./fight.js";
import { seatsOf } from "./seats.js";

/** Plain data. */
export type View = string | number | boolean | null | undefined | readonly View[] | { readonly [field: string]: View };

/** All that one seat sees before one step. */
export interface Observation {
  readonly seat: Seat;
  /** A copy, which later steps leave as it is. */
  readonly view: View;
  /** The seats that have a decision to make. */
  readonly toMove: readonly Seat[];
  /** Its own, sorted by name. */
  readonly options: readonly Choice[];
}

/** One seat's past in one game. */
export class Memory {
  /** By step, the present one included. */
  readonly observations: Observation[] = [];
  /** By step, where the seat chose. */
  readonly choices: (Choice | undefined)[] = [];
  /** The words for its first so many steps, which `wordsOfPast` keeps up. */
  readonly digested = new Int32Array(2);
  stepsDigested = 0;

  see(observation: Observation): void {
    this.observations.push(observation);
  }

  choose(choice: Choice): void {
    this.choices[this.observations.length - 1] = choice;
  }
}

/** What every seat remembers of one game. Whoever plays the game out keeps one, and has it see each step coming. */
export class Memories {
  /** By seat. */
  private readonly memories: Memory[];
  private readonly observer: Observer;

  /** Nothing, for a fight with no `view`. */
  static of(game: Game, fight: Fight): Memories | undefined {
    return typeof fight.view === "function" ? new Memories(game, fight) : undefined;
  }

  private constructor(game: Game, fight: Fight) {
    this.memories = game.seatNames.map(() => new Memory());
    this.observer = new Observer(game, seatsOf(game, fight));
  }

  /** Call it once before every step. It gives the decision back with the memories, to which `takeStep` adds the picks. */
  see(fight: Fight, decision: Decision | undefined): Decision | undefined {
    const { memories } = this;
    this.observer.observe(fight, decision, (observation) => memories[observation.seat].see(observation));
    return decision && { ...decision, memories };
  }
}

/** Shows fights to some seats. An outcome's name may be no seat's, so a view's fault counts only once its seat decides. */
export class Observer {
  private readonly faults: unknown[] = [];
  private readonly hasDecided: boolean[] = [];

  constructor(
    private readonly game: Game,
    private readonly seats: readonly Seat[],
  ) {}

  /** Call it after `decisionAt`, as `choices()` may sort a field. */
  observe(fight: Fight, decision: Decision | undefined, show: (observation: Observation) => void): void {
    const { faults, hasDecided } = this;
    const options = decision?.options ?? [];
    const toMove: Seat[] = [];
    for (let seat = 0; seat < options.length; seat++) if (options[seat].length > 0) toMove.push(seat);
    for (const seat of this.seats) {
      let view: View;
      try {
        if (faults[seat] === undefined) view = viewOf(this.game, fight, seat);
      } catch (thrown) {
        faults[seat] = thrown;
      }
      hasDecided[seat] ||= toMove.includes(seat);
      if (faults[seat] === undefined) show({ seat, view, toMove, options: inOrder(options[seat] ?? []) });
      else if (hasDecided[seat]) throw faults[seat];
    }
  }
}

/** A copy of what a seat can see now. The fight must have a `view`. */
export function viewOf({ seatNames }: Game, fight: Fight, seat: Seat): View {
  const view = fight.view?.(seatNames[seat]);
  if (view === undefined) throw notPlain(fight, `view(${quote(seatNames[seat])}) returns nothing`);
  return plainCopy(view, [], fight);
}

/** At a decision: two words that stand for all that came before it, and are the same on any thread. */
export function wordsOfPast(memory: Memory): Int32Array {
  const { digested, observations, choices } = memory;
  for (; memory.stepsDigested < observations.length; memory.stepsDigested++) {
    const choice = choices[memory.stepsDigested - 1];
    if (choice !== undefined) extendWords(digested, 0, wordsOf(choice), 0);
    extendWords(digested, 0, wordsOf(observations[memory.stepsDigested]), 0);
  }
  return digested;
}

/** Data that goes deeper than this is taken to hold itself. */
const DEEPEST = 50;

function plainCopy(value: unknown, path: (string | number)[], fight: Fight): View {
  if (isAtom(value)) return value;
  if (path.length > DEEPEST) throw notPlain(fight, `${path[0]} goes round in a circle`);
  const isList = Array.isArray(value);
  if (isList || (isObject(value) && (Object.getPrototypeOf(value) ?? Object.prototype) === Object.prototype)) {
    // Practice copies millions of views, and most of what they hold needs no more than a spread.
    const copy = (isList ? [...value] : { ...value }) as Record<string | number, unknown>;
    for (const key of isList ? value.keys() : Object.keys(copy)) {
      if (isAtom(copy[key])) continue;
      path.push(key);
      copy[key] = plainCopy(copy[key], path, fight);
      path.pop();
    }
    return copy as View;
  }
  // A bundler may have put an underscore before a class's name.
  const kind = isObject(value)
    ? `an object of the class ${value.constructor?.name.replace(/^_/, "")}`
    : `a ${typeof value}`;
  throw notPlain(fight, `${path.join(".") || "it"} is ${kind}`);
}

function isAtom(value: unknown): value is Exclude<View, object> {
  const type = typeof value;
  return type === "number" || type === "string" || type === "boolean" || value === undefined || value === null;
}

function notPlain(fight: Fight, cause: string): FairfightError {
  return new FairfightError(
    `view() must return plain data: numbers, texts and booleans, in lists and plain objects. But ${cause}.\n` +
      "Return just what the seat can see, as in { hand: [...this.hands[seat]], left: this.deck.size }.",
    { trace: { source: String(fight.view) } },
  );
}
