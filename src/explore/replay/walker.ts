import type { Fight } from "../../game/fight.js";
import { CUT, type Steer } from "./replay-dice.js";
import type { Stepper } from "./stepper.js";

/** A steered path through a reroll loop might never leave it. */
const DEEPEST_WALKED_STEP = 2000;

/** Takes one steered step, or with no fight, starts one. Gives `undefined` if the path was cut. */
export function walkStep(stepper: Stepper, fight: Fight | undefined, action: number, steer: Steer): Fight | undefined {
  const { dice } = stepper;
  dice.reset(steer);
  dice.cutoff = 0;
  dice.deepest = DEEPEST_WALKED_STEP;
  try {
    if (fight !== undefined) stepper.step(fight, action);
    const next = fight ?? stepper.start();
    return dice.isCut ? undefined : next;
  } catch (thrown) {
    if (thrown !== CUT) throw thrown;
    return undefined;
  }
}
