import type { Program } from "../load/program.js";

/** Where the browser app asks for the game file. On a static host this holds `null`. */
export const SERVED_FILE_URL = "served-file.json";

/** A game file as `fairfight web` hands it to the browser app. Plain data. */
export type ServedFile = { name: string; text: string } & ({ program: Program } | { fault: ServedFault });

export interface ServedFault {
  message: string;
  /** `file` is relative to the game file's folder. */
  place?: { file: string; line: number };
}
