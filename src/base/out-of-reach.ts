import { FairfightError, type Trace } from "./error.js";

/** Why a method stops. The game is not at fault, so another method may still answer. */
export function outOfReach(message: string, trace?: Trace): FairfightError {
  return new FairfightError(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
}

/** A restored fight was caught differing from a live one. The game is not at fault, so it can still be simulated. */
export class HiddenState extends FairfightError {
  constructor(message: string, trace?: Trace) {
    super(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
  }
}
