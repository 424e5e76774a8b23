import { FairfightError, type Trace } from "../base/error.js";

/** Why the exact engine stops. The game is not at fault, so it can still be simulated. */
class OutOfReach extends FairfightError {
  constructor(message: string, trace: Trace = {}) {
    super(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
  }
}

export function outOfReach(message: string, trace?: Trace): FairfightError {
  return new OutOfReach(message, trace);
}

/** A restored fight was caught differing from a live one. */
export class HiddenState extends OutOfReach {}

export type SpeedUp = "key" | "defineRoll";

/** A speed-up was caught changing the game, which may yet be solved without it. */
export class FaultySpeedUp extends OutOfReach {
  constructor(
    readonly speedUp: SpeedUp,
    message: string,
    trace: Trace,
  ) {
    super(message, trace);
  }
}
