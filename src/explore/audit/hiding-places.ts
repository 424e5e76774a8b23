// Once a restored fight is known to differ from a live one, finds the likeliest place where its state hides.
import { isObject } from "../../base/collections.js";
import type { FairfightError } from "../../base/error.js";
import { HiddenState } from "../../base/out-of-reach.js";
import { withMathRandom } from "../../dice/math-random.js";
import { tooManyFractions } from "../../dice/replay-dice.js";
import { naturally } from "../../dice/steering.js";
import { type Fight, OPTIONAL_METHODS } from "../../game/fight.js";
import { fieldsOf } from "../../state/fields.js";
import { privateMemberOf } from "../../state/private-members.js";
import { namesOf, type Watcher } from "../../state/watcher.js";
import type { Workbench } from "../workbench.js";

const METHODS: readonly unknown[] = ["step", "outcome", ...OPTIONAL_METHODS];

export function explainHiddenState(fight: Fight, watcher: Watcher): HiddenState {
  watcher.look();
  const step = { source: String(fight.step) };
  const fields = fieldsOf(fight);
  for (const { path, value } of [{ path: "", value: fight }, ...fields]) {
    const name = isObject(value) && privateMemberOf(value);
    if (name) {
      const message = `State hides in the #private member ${name}, which can't be saved and restored.`;
      return new HiddenState(`${message}\nUse TypeScript's private instead of #.`, {
        source: String(value.constructor),
      });
    }
    if (!watcher.changes.some(({ holder }) => holder === value)) continue;
    return new HiddenState(
      `State hides in ${path === "" ? "the fight itself" : `the field ${path}`}, an object that all fights share, such as a module variable.\n` +
        "Make a new one, or a copy, in start.",
      step,
    );
  }
  const origins = watcher.changes.map(({ origin }) => origin).filter(({ name, trace }) => trace && name !== "this");
  if (origins.length > 0) {
    const cause = `${namesOf(origins)} is outside the fight's fields, yet it carries a value from one step to the next.`;
    return new HiddenState(`${cause}\nFor exact odds, make it a field of the fight.`, origins[0].trace);
  }
  const code = fields.find(
    ({ value, holder, key }) => typeof value === "function" && holder.constructor !== Object && !METHODS.includes(key),
  );
  if (code !== undefined) {
    const message = `State probably hides behind ${code.path}, an arrow function or bound function that stays tied to the object it was made in.`;
    return new HiddenState(`${message}\nWrite it as a method.`, { source: String(code.value) });
  }
  return new HiddenState(
    "State hides outside the fight's fields, probably in a closure or a module variable.\n" +
      "Keep all that changes in fields of the fight, and draw all chance from the dice.",
    step,
  );
}

/** A restored fight lacks its #private members, and so throws where a live one would not. */
export function blameHiddenState(error: FairfightError, { stepper, watcher }: Workbench): FairfightError {
  const lacksMember = error.kind === "input" && /private (member|field|method)|Receiver must be/.test(error.message);
  if (!lacksMember && !(error instanceof HiddenState && error.trace.source === undefined && !error.trace.stack))
    return error;
  const fight = stepper.walk(
    undefined,
    0,
    naturally(() => 0.5),
  );
  return fight === undefined ? error : explainHiddenState(fight, watcher);
}

/**
 * Runs `work` with `Math.random` made to stop it, since its results can't be enumerated. The
 * listener is not the game's code, so `work` is handed a way to call it that lifts the ban.
 */
export function forbiddingMathRandom<News, Result>(
  listener: (news: News) => void,
  work: (tell: (news: News) => void) => Result,
): Result {
  let refusal: HiddenState | undefined;
  const forbidden = (): never => {
    refusal ??= tooManyFractions("Math.random");
    throw refusal;
  };
  const result = withMathRandom(forbidden, () => work((news) => withMathRandom(undefined, () => listener(news))));
  // The game's own try and catch may have swallowed it.
  if (refusal !== undefined) throw refusal;
  return result;
}
