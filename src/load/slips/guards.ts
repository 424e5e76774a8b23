import { distance } from "fastest-levenshtein";
import { grouped, quote } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { hasSameLetters, nearestName } from "../../base/names.js";
import { beginLine, endLine } from "../../dice/math-random.js";
import { noteThrow, Slip } from "../../game/game-fault.js";
import { noteNan } from "../../game/nan.js";
import { methodsOf } from "./methods.js";

const { laps: MOST_LAPS, loopWork: MOST_WORK } = LIMITS;

/** `$$checks`: what the guards in one copy of a game call. Those on hot paths are small enough always to inline. */
export class Guards {
  readonly thrown = noteThrow;
  readonly beginLine = beginLine;
  readonly endLine = endLine;
  /** The laps, calls and items of lists that loops have gone through. */
  work = 0;

  stored(value: unknown, key: string, stack: string): unknown {
    // biome-ignore lint/suspicious/noSelfCompare: only NaN differs from itself, and this is less code than a call.
    if (value !== value) noteNan(key, stack);
    return value;
  }

  read(value: unknown, holder: Record<string, unknown>, name: string): unknown {
    return value === undefined ? this.absent(holder, name) : value;
  }

  /** Only the fight is held to its fields. Any other object may be one of a kind that has them or not. */
  absent(holder: Record<string, unknown>, name: string): undefined {
    if (typeof holder.step !== "function" || typeof holder.outcome !== "function" || name in holder) return;
    // A field that is like no other may be one that the author has yet to give a value, and the game is sound without.
    if (Object.keys(holder).some((field) => isSlipFor(name, field)))
      throw new Slip(unsetMessage(name, Object.keys(holder)));
  }

  /** Throws the TypeError that calling a missing method would, with the names that were open. */
  owner(holder: Record<string, unknown> | undefined, name: string, call: string): unknown {
    if (holder === undefined || holder === null || holder[name] !== undefined) return holder;
    const methods = methodsOf(holder);
    const meant = nearestName(name, methods);
    const guess = meant === undefined ? "" : ` Did you mean ${quote(meant)}?`;
    const choice = methods.length === 0 ? "" : `\nChoose from: ${methods.join(", ")}.`;
    throw new TypeError(`${call} is not a function.${guess}${choice}`);
  }

  lap(laps: number, since: number): void {
    if (laps > MOST_LAPS || ++this.work - since > MOST_WORK) throw endlessLoop(laps - 1);
  }

  walked(list: unknown): unknown {
    if (Array.isArray(list)) this.work += list.length;
    return list;
  }
}

export function unsetMessage(name: string, known: readonly string[]): string {
  const meant = nearestName(name, known);
  const mend = meant === undefined ? "Give it a first value, or read it with ??." : `Did you mean ${quote(meant)}?`;
  return `Nothing has a field ${quote(name)}, so it reads as undefined. ${mend}`;
}

/** The same but for case, for one letter, or for the order of the letters. */
export function isSlipFor(typed: string, name: string): boolean {
  const [a, b] = [typed, name].map((text) => text.toLowerCase());
  return distance(a, b) <= (b.length < 3 ? 0 : 1) || hasSameLetters(a, b);
}

function endlessLoop(laps: number): Slip {
  return new Slip(
    `This loop has gone round ${grouped(laps)} times without ending. Check that something in it makes its condition false.`,
  );
}
