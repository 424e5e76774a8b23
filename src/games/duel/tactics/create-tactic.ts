import { FairfightError } from "fairfight";
import { Adaptive } from "./adaptive.js";
import { Expert } from "./expert.js";
import type { Tactic } from "./tactic.js";
import { Unskilled } from "./unskilled.js";

export const TACTIC_NAMES = Object.freeze(["unskilled", "adaptive", "expert"] as const);

export type TacticName = (typeof TACTIC_NAMES)[number];

export const WARM_UP = 3;

/** A tactic that has seen nothing yet. Only `adaptive` warms up. */
export function createTactic(name: TacticName, { warmUp = WARM_UP }: { readonly warmUp?: number } = {}): Tactic {
  switch (name) {
    case "unskilled":
      return new Unskilled();
    case "adaptive":
      return new Adaptive(warmUp);
    case "expert":
      return new Expert();
    default:
      throw new FairfightError(`Unknown tactic ${JSON.stringify(name)}.\nChoose from: ${TACTIC_NAMES.join(", ")}.`);
  }
}
