import type { Program } from "../../load/program.js";

export const BUILT_IN_GAMES = ["zombie", "barrel", "duel"] as const;

/** Where a game comes from. Plain data: the page hands it to a worker, and only the worker runs the game. */
export type GameSource = BuiltInSource | FileSource | DraftSource;

export interface BuiltInSource {
  kind: "built-in";
  name: (typeof BUILT_IN_GAMES)[number];
}

/** The file that `fairfight web FILE` serves, with the files that it imports. */
export interface FileSource {
  kind: "file";
  program: Program;
}

/** What is in the editor. */
export interface DraftSource {
  kind: "draft";
  /** TypeScript. */
  code: string;
  /** The text of each sheet that it can import, by file name. */
  sheets?: Readonly<Record<string, string>>;
  encodings?: Readonly<Record<string, string | undefined>>;
}
