import type { Program } from "../load/program.js";

/** The element that holds a `SentGame`, as JSON. */
export const SENT_GAME_ID = "sent-game";

/** What `fairfight web GAME --out` puts in its page, beside the app. Plain data. */
export interface SentGame {
  source: { kind: "built-in"; name: string } | { kind: "file"; program: Program };
  /** Without its folder. */
  fileName?: string;
  /** The script of the app's workers. */
  worker: string;
}
