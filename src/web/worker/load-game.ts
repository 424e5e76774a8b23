// Runs in workers only: the page never runs a game's code.

import { FairfightError, type Trace } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import type { GameSource } from "../source/game-source.js";
import type { Place, Problem } from "../source/problem.js";
import type { UsersModule } from "./users-module.js";

/** Set once this worker has begun to load a user's code. A worker loads one game in its life. */
let usersModule: UsersModule | undefined;

/** Loads the worker's game. In a user's code, "fairfight" is the copy that this worker runs. */
export async function loadGame(source: GameSource): Promise<Game> {
  if (source.kind === "built-in") {
    const games: Record<string, unknown> = await import("../../games/index.js");
    return games[source.name] as Game;
  }
  const { UsersModule } = await import("./users-module.js");
  usersModule = new UsersModule(source);
  return usersModule.importGame();
}

/** Whatever was thrown in this worker, ready to post to the page, with its line in the user's code. */
export function toProblem(thrown: unknown): Problem {
  if (!(thrown instanceof FairfightError)) {
    return { kind: "bug", message: thrown instanceof Error ? (thrown.stack ?? thrown.message) : String(thrown) };
  }
  return { kind: thrown.kind, message: thrown.message, place: locate(thrown.trace) };
}

/** Where in the user's code a trace points. It may come from any worker that has loaded the same game. */
export function locate(trace: Trace = {}): Place | undefined {
  return usersModule?.locate(trace);
}
