// Once a restored fight is known to differ from a live one, finds the likeliest place where its state hides.
import { isObject } from "../../base/collections.js";
import type { FairfightError } from "../../base/error.js";
import { HiddenState } from "../../base/out-of-reach.js";
import { naturally } from "../../dice/steering.js";
import type { Fight } from "../../game/fight.js";
import { fieldsOf } from "../../state/fields.js";
import type { Atoms } from "../../state/rows/atoms.js";
import type { Workbench } from "../workbench.js";

export function explainHiddenState(fight: Fight, atoms: Atoms): HiddenState {
  const held = [{ value: fight, path: "" }, ...fieldsOf(fight)].map(({ value, path }): [object, string] => [
    value as object,
    path,
  ]);
  for (const [object, path] of held) {
    const source = isObject(object) ? classTexts(object).find((text) => /\.#[\w$]/.test(text)) : undefined;
    if (source !== undefined) {
      const [name] = /(?<=\.)#[\w$]+/.exec(source) ?? [];
      const message = `State hides in the #private member ${name}, which can't be saved and restored.`;
      return new HiddenState(`${message}\nUse TypeScript's private instead of #.`, { source });
    }
    if (atoms.hasChanged(object)) {
      return new HiddenState(
        `State hides in ${path === "" ? "the fight itself" : `the field ${path}`}, an object that all fights share, such as a module variable.\n` +
          "Make a new one, or a copy, in start.",
        { source: String(fight.step) },
      );
    }
  }
  for (const [code, path] of held) {
    if (typeof code !== "function" || !isTiedToItsObject(String(code))) continue;
    return new HiddenState(
      `State hides behind ${path}, an arrow function or bound function that stays tied to the object it was made in.\n` +
        "Write it as a method.",
      { source: String(code) },
    );
  }
  return new HiddenState(
    "State hides outside the fight's fields, probably in a closure or a module variable.\n" +
      "Keep all that changes in fields of the fight, and draw all chance from the dice.",
    { source: String(fight.step) },
  );
}

/** A restored fight lacks its #private members, and so throws where a live one would not. */
export function blameHiddenState(error: FairfightError, { stepper, states }: Workbench): FairfightError {
  if (error.kind !== "input" || !/private (member|field|method)|Receiver must be/.test(error.message)) return error;
  const fight = stepper.walk(
    undefined,
    0,
    naturally(() => 0.5),
  );
  return fight === undefined ? error : explainHiddenState(fight, states.codec.atoms);
}

/**
 * Runs `work` with `Math.random` made to stop it, since chance that bypasses the dice can't be enumerated. The
 * listener is not the game's code, so `work` is handed a way to call it that lifts the ban.
 */
export function forbiddingMathRandom<News, Result>(
  listener: (news: News) => void,
  work: (tell: (news: News) => void) => Result,
): Result {
  const { random } = Math;
  let refusal: HiddenState | undefined;
  const forbidden = (): never => {
    const message = "The game calls Math.random, whose odds can't be worked out, and which no seed repeats.";
    refusal ??= new HiddenState(`${message}\nDraw all chance from the dice, as in dice.chance(0.5).`, {
      stack: new Error().stack,
    });
    throw refusal;
  };
  Math.random = forbidden;
  try {
    const result = work((news) => {
      Math.random = random;
      listener(news);
      Math.random = forbidden;
    });
    // The game's own try and catch may have swallowed it.
    if (refusal !== undefined) throw refusal;
    return result;
  } finally {
    Math.random = random;
  }
}

function classTexts(object: object): string[] {
  const prototype = Object.getPrototypeOf(object);
  return prototype === null ? [] : [String(prototype.constructor), ...classTexts(prototype)];
}

function isTiedToItsObject(text: string): boolean {
  const isArrow = /^(\(|[\w$]+\s*=>)/.test(text);
  return (isArrow && /\bthis\b/.test(text)) || /^function \(\) \{\s*\[native code\]/.test(text);
}
