import { FairfightError, quote } from "../base/error.js";
import { DICE_METHODS } from "../dice/dice.js";

/** A mistake that is one on any path. A check that plays trial games passes it on, where it would let a throw go. */
export class Slip extends FairfightError {}

let lastThrow: { thrown: unknown; stack: string } | undefined;

/** Turns whatever a game's own code threw into an error for its author. */
export function gameFault(thrown: unknown): FairfightError {
  if (thrown instanceof FairfightError) return thrown;
  if (!(thrown instanceof Error)) {
    const message = `The game threw ${quote(thrown)}.\nThrow a new Error("…") instead, which remembers its line.`;
    return new FairfightError(message, { trace: { stack: lastThrow?.thrown === thrown ? lastThrow?.stack : "" } });
  }
  const lines = [`The game threw ${thrown.name}: ${thrown.message}`, ...advice(thrown)];
  return new FairfightError(lines.join("\n"), { trace: { stack: thrown.stack } });
}

/** Calls a game's own code, and blames the game for what it throws. */
export function runGameCode<Result>(code: () => Result): Result {
  try {
    return code();
  } catch (thrown) {
    throw gameFault(thrown);
  }
}

/** Only an Error has a stack, so a loaded game says here what it is about to throw, and where. */
export function noteThrow<Thrown>(thrown: Thrown, stack: string): Thrown {
  lastThrow = { thrown, stack };
  return thrown;
}

/** Firefox has a type of its own for it. */
export function isStackOverflow(thrown: unknown): boolean {
  return (
    thrown instanceof Error &&
    /^(Range|Internal)Error$/.test(thrown.name) &&
    /call stack|recursion/.test(thrown.message)
  );
}

function advice(error: Error): string[] {
  const { message, stack = "" } = error;
  if (isStackOverflow(error)) return ["A function calls itself without end. Check what should stop it."];
  if (/read.?only|not extensible|Cannot delete property/.test(message)) {
    return ["The rules can't be changed during a fight. Copy the value into a field of the fight, and change that."];
  }
  if (/\bsay\d* is not a function/.test(message)) return ["say is undefined when nobody listens. Write say?.(line)."];
  const [, method = ""] = /\.(\w+) is not a function/.exec(message) ?? [];
  if (method === "shuffle")
    return ["Cards in a Deck need no shuffling: it has no order, and deck.draw(dice) takes a card at random."];
  if (DICE_METHODS.includes(method)) return [`${method} is a method of the dice, which come as step({ dice }).`];
  if (method === "draw" || method === "deal")
    return [`${method} is a method of a Deck, as in deck.draw(dice). To take one of a list, write dice.pick(list).`];
  if (Object.hasOwn(Array.prototype, method)) {
    return [`${method} is for lists. If this is a Deck, use its add, remove, draw or count, or list it: [...deck].`];
  }
  if (/of undefined/.test(message) && /<instance_members_initializer>/.test(stack)) {
    return [
      "A field's initializer runs before the constructor's parameters are set. Set this field in the constructor.",
    ];
  }
  return [];
}
