import { replaceMathRandom, withMathRandom } from "../dice/math-random.js";
import { type Game, isGame, noGameExported } from "../game/define-game.js";
import { gameFault, Slip } from "../game/game-fault.js";
import { forgetImports } from "../rules/roster.js";
import { rememberCopy } from "./copies.js";
import { doInTime, doNow, type FileFunction, type Host, runFiles, type Work } from "./modules.js";
import { faultAt, lineAt, locate, rememberFile } from "./place.js";
import type { CompiledFile, Program } from "./program.js";
import { createRuntimes } from "./runtimes.js";

const RANDOM_AT_LOAD =
  "Math.random is called while the file loads, so every run would be of another game.\n" +
  "Roll in start instead, as in start: (rules, dice) => new Troll(dice.between(5, 24)).";

/** Runs a game's files, and gives its game. */
export async function runProgram(program: Program, outerHost: Host): Promise<Game> {
  for (const file of program.files) rememberFile(file);
  // Deep enough to reach the game's own frame from inside the dice.
  Error.stackTraceLimit = Math.max(Error.stackTraceLimit ?? 0, 50);
  const putBack = replaceMathRandom(refuseAtLoad);
  try {
    return await doInTime(loadCopy(program, outerHost, evaluate));
  } catch (thrown) {
    throw gameFault(thrown);
  } finally {
    putBack();
  }
}

/** Whether a program imports the built-in games, which a host loads only then. */
export function importsGames({ files, packages }: Program): boolean {
  return [...files, packages].some((file) => file?.requests.some(({ target }) => target === "fairfight/games"));
}

function* loadCopy(program: Program, outerHost: Host, functionOf: (file: CompiledFile) => FileFunction): Work<Game> {
  const { files, packages } = program;
  const runtimes = createRuntimes();
  const namespaces =
    packages && (yield* runFiles([packages], [functionOf({ ...packages, url: "packages" })], outerHost, runtimes));
  const host: Host = { ...outerHost, module: (name) => (namespaces?.[name] as never) ?? outerHost.module(name) };
  let game: unknown;
  try {
    game = (yield* runFiles(files, files.map(functionOf), host, runtimes)).default;
  } finally {
    forgetImports();
  }
  if (!isGame(game)) throw notAGame(game, files[0]);
  runtimes.$$watcher.isBlind ||= packages !== undefined;
  runtimes.$$watcher.finishLoading();
  const again = functionOf === evaluate ? evaluateApart() : functionOf;
  const fresh = (): Game => withMathRandom(undefined, () => doNow(loadCopy(program, outerHost, again)));
  rememberCopy(game, { runtimes, fresh: [...files, packages].some((file) => file?.isAsync) ? undefined : fresh });
  return game;
}

/** Copies of one function share its optimized code, and would slow the first. Another text is another function. */
function evaluateApart(): typeof evaluate {
  const functions = new Map<string, FileFunction>();
  return (file) => {
    if (!functions.has(file.url)) functions.set(file.url, evaluate({ ...file, code: `${file.code} ` }));
    return functions.get(file.url) as FileFunction;
  };
}

/** A value that is rolled while the files load would make each run another game, and each look exact. */
function refuseAtLoad(): number {
  const slip = new Slip(RANDOM_AT_LOAD);
  if (locate(slip.trace) !== undefined) throw slip;
  return withMathRandom(undefined, Math.random);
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
