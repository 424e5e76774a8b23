import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { offerHelpers } from "../explore/batches/crew.js";
import type { Game } from "../game/define-game.js";
import type { Namespace } from "../load/modules.js";
import type { Program } from "../load/program.js";
import { importsGames, runProgram } from "../load/run-program.js";
import { startHelper } from "./start-helper.js";

/** Runs a program, in which "fairfight" and "fairfight/games" are the running copy. */
export async function runInNode(program: Program): Promise<Game> {
  const modules = new Map<string, Namespace>([["fairfight", await import("../index.js")]]);
  if (importsGames(program)) modules.set("fairfight/games", await import("../games/index.js"));
  const game = await runProgram(program, {
    module: (name) => modules.get(name) ?? builtInModule(name),
    placeOf(url) {
      const filename = fileURLToPath(url);
      return { filename, dirname: dirname(filename), require: (specifier) => createRequire(url)(specifier) };
    },
  });
  offerHelpers(game, () => startHelper(program));
  return game;
}

function builtInModule(name: string): Namespace {
  const module = process.getBuiltinModule(name);
  return { ...module, default: module };
}
