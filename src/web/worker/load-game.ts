// Runs in workers only: the page never runs a game's code.

import { FairfightError, type Trace } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { trust } from "../../checks/trust.js";
import type { Game } from "../../game/define-game.js";
import type { Namespace } from "../../load/modules.js";
import { locate as locateInFiles } from "../../load/place.js";
import type { Program } from "../../load/program.js";
import type { GameSource } from "../source/game-source.js";
import type { Problem } from "../source/problem.js";

/** The name of the editor's code, once this worker has begun to load it. A worker loads one game in its life. */
let draftName: string | undefined;

/** Loads the worker's game. In a user's code, "fairfight" is the copy that this worker runs. */
export async function loadGame(source: GameSource): Promise<Game> {
  if (source.kind === "built-in") return trust((await builtInGames())[source.name] as Game);
  if (source.kind === "file") return run(source.program);
  const { compileDraft, DRAFT_NAME } = await import("../../load/draft.js");
  draftName = DRAFT_NAME;
  return run(await compileDraft(source.code, source.sheets, source.encodings));
}

/** Whatever was thrown in this worker, ready to post to the page, with its line in the user's code. */
export function toProblem(thrown: unknown): Problem {
  if (!(thrown instanceof FairfightError)) {
    return { kind: "bug", message: thrown instanceof Error ? (thrown.stack ?? thrown.message) : String(thrown) };
  }
  return { kind: thrown.kind, message: thrown.message, place: locate(thrown.trace) };
}

/** Where in the user's code a trace points. It may come from any worker that has loaded the same game. */
export function locate(trace: Trace = {}): Problem["place"] {
  const { file, line } = locateInFiles(trace) ?? {};
  if (line === undefined) return undefined;
  return file === draftName ? { line } : { file, line };
}

async function run(program: Program): Promise<Game> {
  const [{ importsGames, runProgram }, library] = await Promise.all([
    import("../../load/run-program.js"),
    import("../../index.js"),
  ]);
  const games = importsGames(program) ? await builtInGames() : {};
  limitConsole();
  return runProgram(program, { module: (name) => (name === "fairfight" ? library : games) });
}

function builtInGames(): Promise<Namespace> {
  return import("../../games/index.js");
}

/** A log in `step` would be called millions of times, and the browser would keep every message. */
function limitConsole(): void {
  let messages = 0;
  for (const method of ["log", "info", "debug", "warn", "error"] as const) {
    const write = console[method];
    console[method] = (...parts: unknown[]): void => {
      if (++messages <= LIMITS.logs) write(...parts);
      else if (messages === LIMITS.logs + 1) write("The game's further console output is hidden.");
    };
  }
}
