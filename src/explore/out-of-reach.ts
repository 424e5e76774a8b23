import { FairfightError, type Trace } from "../base/error.js";

/** What the engine relies on to be quick, until it is caught changing the game. The first two are the game's own. */
export type SpeedUp = "key" | "defineRoll" | "merging" | "call tables" | "quick saving" | "batches";

/** A speed-up was caught changing the game, which may yet be solved without it. */
export class FaultySpeedUp extends FairfightError {
  constructor(
    readonly speedUp: SpeedUp,
    message: string,
    trace?: Trace,
  ) {
    super(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
  }
}
