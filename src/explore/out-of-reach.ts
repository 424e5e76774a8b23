import { FairfightError, type Trace } from "../base/error.js";

/** A restored fight was caught differing from a live one. The game is not at fault, so it can still be simulated. */
export class HiddenState extends FairfightError {
  constructor(message: string, trace?: Trace) {
    super(message, { kind: "no-answer", trace: { stack: undefined, ...trace } });
  }
}

/** What the engine relies on to be quick, until it is caught changing the game. The first two are the game's own. */
export type SpeedUp = "key" | "defineRoll" | "quick saving";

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
