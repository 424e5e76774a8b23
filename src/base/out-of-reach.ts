import { FairfightError, type Trace } from "./error.js";

/** Why a method stops. The game is not at fault, so another method may still answer. */
export function outOfReach(message: string, trace?: Trace): FairfightError {
  return new FairfightError(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
}
