import { type Game, isGame, noGameExported } from "../game/define-game.js";
import { gameFault } from "../game/game-fault.js";
import { rememberCopy } from "./copies.js";
import { doInTime, doNow, type FileFunction, type Host, runFiles, type Work } from "./modules.js";
import { faultAt, lineAt, locate, rememberFile } from "./place.js";
import type { CompiledFile, Program } from "./program.js";
import { createRuntimes } from "./runtimes.js";
import { Slip } from "./slips/slip.js";

const RANDOM_AT_LOAD =
  "Math.random is called while the file loads, so every run would be of another game.\n" +
  "Roll in start instead, as in start: (rules, dice) => new Troll(dice.between(5, 24)).";

/** Runs a game's files, and gives its game. */
export async function runProgram({ files, packages }: Program, outerHost: Host): Promise<Game> {
  for (const file of files) rememberFile(file);
  // Deep enough to reach the game's own frame from inside the dice.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit ?? 0, 50);
  try {
    return await withoutMathRandom(async () => {
      const host = packages === undefined ? outerHost : await withPackages(packages, outerHost);
      return doInTime(loadCopy(files, files.map(evaluate), host));
    });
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

function* loadCopy(files: CompiledFile[], functions: FileFunction[], host: Host): Work<Game> {
  const runtimes = createRuntimes();
  const { default: game } = yield* runFiles(files, functions, host, runtimes);
  if (!isGame(game)) throw notAGame(game, files[0]);
  let spare: FileFunction[] | undefined;
  const fresh = (): Game => {
    // Copies of one function share its optimized code, and would slow the first. Another text is another function.
    spare ??= files.map((file) => evaluate({ ...file, code: `${file.code} ` }));
    return doNow(loadCopy(files, spare, host));
  };
  const code = files.map((file) => file.code).join("\n");
  rememberCopy(game, { runtimes, code, fresh: files.some(({ isAsync }) => isAsync) ? undefined : fresh });
  return game;
}

/** A value that is rolled while the files load would make each run another game, and each look exact. */
async function withoutMathRandom(load: () => Promise<Game>): Promise<Game> {
  const { random } = Math;
  let isLoading = true;
  // The game, or a package, may keep this function, to call in a step.
  const guard = (): number => {
    const slip = isLoading ? new Slip(RANDOM_AT_LOAD) : undefined;
    if (slip !== undefined && locate(slip.trace) !== undefined) throw slip;
    return Math.random === guard ? random() : Math.random();
  };
  Math.random = guard;
  try {
    return await load();
  } finally {
    isLoading = false;
    if (Math.random === guard) Math.random = random;
  }
}

function evaluate({ code, url }: CompiledFile): FileFunction {
  // biome-ignore lint/security/noGlobalEval: running the user's code is the job. Unlike `Function`, it adds no lines.
  return globalThis.eval(`${code}\n//# sourceURL=${url}`);
}

function notAGame(exported: unknown, file: CompiledFile): Error {
  const { message } = noGameExported(exported);
  // With no call of defineGame to point at, the place is the file itself.
  return faultAt(file, lineAt(file.code, Math.max(0, file.code.indexOf("defineGame("))), message);
}
