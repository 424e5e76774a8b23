import { FairfightError, quote, type Trace } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { type Game, isGame, noGameExported } from "../../game/define-game.js";
import { gameFault } from "../../game/game-fault.js";
import type { DraftSource, FileSource } from "../source/game-source.js";
import type { Place } from "../source/problem.js";

/** The opening and the name of `import … from "name"`, `export … from "name"`, `import "name"` or `import("name")`. */
const IMPORT = /((?:(?:^|;)[ \t]*(?:(?:import|export)\b[^"'`;()=]*?\bfrom|import)|\bimport\()\s*["'])([^"'\n]+)/gm;

/** No other code is loaded from a blob and has frames on a stack. */
const USERS_FRAME = /blob:\S+?:(\d+):\d+\)?$/gm;

/** The editor's code or the served file, as a module of this worker. */
export class UsersModule {
  /** What was imported: JavaScript, with each line where the source has it. */
  private code = "";

  constructor(private readonly source: DraftSource | FileSource) {}

  async importGame(): Promise<Game> {
    const { kind, code } = this.source;
    const [library, games] = await Promise.all([import("../../index.js"), import("../../games/index.js")]);
    const urls = new Map([
      ["fairfight", reexport(library)],
      ["fairfight/games", reexport(games)],
    ]);
    this.code = link(kind === "draft" ? await compile(code) : code, urls, kind === "draft");

    limitConsole();
    // Deep enough to reach the game's own frame from inside the dice.
    Error.stackTraceLimit = 50;
    const { default: game } = await import(/* @vite-ignore */ moduleUrl(this.code)).catch((thrown: unknown) => {
      if (!(thrown instanceof SyntaxError) || this.locate({ stack: thrown.stack })) throw gameFault(thrown);
      const message = [...urls].reduce((text, [name, url]) => text.replace(url, name), thrown.message);
      throw faultAt(lineOfSyntaxError(thrown), `${message}.`);
    });
    if (isGame(game)) return game;
    throw noGameExported(game);
  }

  locate({ stack = "", source }: Trace): Place | undefined {
    const index = source ? this.code.indexOf(source) : -1;
    const lines = [...stack.matchAll(USERS_FRAME)].map(([, line]) => Number(line));
    if (index >= 0) lines.unshift(lineAt(this.code, index));
    const places = lines.map((line) => (this.source.kind === "draft" ? { line } : this.source.places[line - 1]));
    return places.find((place) => place) ?? undefined;
  }
}

async function compile(typeScript: string): Promise<string> {
  const result = (await import("./strip-types.js")).stripTypes(typeScript);
  if ("code" in result) return result.code;
  throw faultAt(result.line, result.message);
}

/** Workers have no import maps, so the names are replaced. A served file's other imports are already bundled. */
function link(code: string, urls: Map<string, string>, refusesOthers: boolean): string {
  return code.replace(IMPORT, (_, opening: string, name: string, index: number) => {
    if (urls.has(name) || !refusesOthers) return opening + (urls.get(name) ?? name);
    const mend = "For a game in several files, run: fairfight web my-game.ts";
    throw faultAt(lineAt(code, index), `The editor can import "fairfight", but not ${quote(name)}.\n${mend}`);
  });
}

/** A module that doesn't compile has no frame on its error's stack, but the browser's report of it has the line. */
function lineOfSyntaxError(error: SyntaxError): number | undefined {
  let line: number | undefined;
  const note = (event: ErrorEvent): void => {
    event.preventDefault();
    if (event.filename.startsWith("blob:")) line = event.lineno;
  };
  addEventListener("error", note, { once: true });
  reportError(error);
  return line;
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

function faultAt(line: number | undefined, message: string): FairfightError {
  return new FairfightError(message, { trace: { stack: line === undefined ? "" : `blob:game:${line}:1` } });
}

function lineAt(code: string, index: number): number {
  return code.slice(0, index).split("\n").length;
}

/** The URL of a module with these very exports. */
function reexport(exports: object): string {
  const key = `fairfight ${Object.keys(exports)}`;
  Object.assign(globalThis, { [key]: exports });
  return moduleUrl(`export const { ${Object.keys(exports)} } = globalThis[${JSON.stringify(key)}];`);
}

function moduleUrl(code: string): string {
  return URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
}
