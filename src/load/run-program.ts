import { type Game, isGame, noGameExported } from "../game/define-game.js";
import { gameFault } from "../game/game-fault.js";
import { rememberCopy } from "./copies.js";
import { doInTime, doNow, type FileFunction, type Host, runFiles } from "./modules.js";
import { faultAt, locate, rememberFile } from "./place.js";
import type { CompiledFile, Program } from "./program.js";
import { createRuntimes } from "./runtimes.js";

/** Runs a game's files, and gives its game. */
export async function runProgram({ files, packages }: Program, outerHost: Host): Promise<Game> {
  for (const file of files) rememberFile(file);
  // Deep enough to reach the game's own frame from inside the dice.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit ?? 0, 50);
  try {
    const host = packages === undefined ? outerHost : await withPackages(packages, outerHost);
    const runtimes = createRuntimes();
    const { default: game } = await doInTime(runFiles(files, files.map(evaluate), host, runtimes));
    if (!isGame(game)) throw notAGame(game, files[0]);
    rememberCopy(game, {
      runtimes,
      fresh: files.some(({ isAsync }) => isAsync) ? undefined : freshCopier(files, host),
    });
    return game;
  } catch (thrown) {
    throw gameFault(thrown);
  }
}

/** Whether a program imports the built-in games, which a host loads only then. */
export function importsGames({ files, packages }: Program): boolean {
  return [...files, packages].some((file) => file?.requests.some(({ target }) => target === "fairfight/games"));
}

/** Packages run once, and all copies of the game share them. */
async function withPackages(packages: CompiledFile, host: Host): Promise<Host> {
  const namespaces = await doInTime(
    runFiles([packages], [evaluate({ ...packages, url: "packages" })], host, createRuntimes()),
  );
  return { ...host, module: (name) => (namespaces[name] as never) ?? host.module(name) };
}

function freshCopier(files: CompiledFile[], host: Host): () => Game {
  let functions: FileFunction[] | undefined;
  return () => {
    // Copies of one function share its optimized code, and would slow the first. Another text is another function.
    functions ??= files.map((file) => evaluate({ ...file, code: `${file.code} ` }));
    return doNow(runFiles(files, functions, host, createRuntimes())).default as Game;
  };
}

function evaluate({ code, url }: CompiledFile): FileFunction {
  // biome-ignore lint/security/noGlobalEval: running the user's code is the job. Unlike `Function`, it adds no lines.
  return globalThis.eval(`${code}\n//# sourceURL=${url}`);
}

function notAGame(exported: unknown, file: CompiledFile): Error {
  const error = noGameExported(exported);
  // With no call of defineGame to point at, the place is the file itself.
  return locate(error.trace) === undefined ? faultAt(file, 1, error.message) : error;
}
