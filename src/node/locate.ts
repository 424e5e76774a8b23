// Turns a trace, from this thread or a worker, into a place in the user's own files.
import { SourceMap } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Notice, Trace } from "../base/error.js";
import type { GameBundle } from "./game-bundle.js";
import { messageAt, type Place } from "./place.js";

const bundles = new Map<string, GameBundle>();

/** Remembers a bundle, and gives a URL that imports it. The URL holds the code, so no file is left behind. */
export function registerBundle(bundle: GameBundle): string {
  const name = `fairfight-game-${bundles.size}.mjs`;
  bundles.set(name, bundle);
  return `data:text/javascript;base64,${Buffer.from(`${bundle.code}//# sourceURL=${name}`).toString("base64")}`;
}

/** The message of a notice or an error, with its `file:line` if its trace passes through a game file. */
export function locatedMessage({ message, trace = {} }: Notice): string {
  const place = locate(trace);
  return place === undefined ? message : messageAt(place, message);
}

export function locate({ source, stack = "" }: Trace): Place | undefined {
  const places = [...(source ? placesOfSource(source) : []), ...placesOnStack(stack)];
  // A fault inside a package is mended where the game calls it.
  return places.find(({ file }) => !file.includes("node_modules")) ?? places.at(0);
}

/** Where each line of a bundle was written, for a page that has no reader of source maps. */
export function placesOfLines(bundle: GameBundle): (Place | undefined)[] {
  const origins = originsIn(bundle);
  return bundle.code.split("\n").map((text, line) => origins(line, text.length - text.trimStart().length)[0]);
}

function placesOfSource(source: string): Place[] {
  return [...bundles.values()].flatMap((bundle) => {
    const index = bundle.code.indexOf(source);
    if (index < 0) return [];
    const lines = bundle.code.slice(0, index).split("\n");
    return originsIn(bundle)(lines.length - 1, lines[lines.length - 1].length);
  });
}

function placesOnStack(stack: string): Place[] {
  return [...stack.matchAll(/(fairfight-game-\d+\.mjs):(\d+):(\d+)/g)].flatMap(([, name, line, column]) => {
    const bundle = bundles.get(name);
    return bundle === undefined ? [] : originsIn(bundle)(Number(line) - 1, Number(column) - 1);
  });
}

/** Looks up nothing for the code that the bundler added. `line` and `column` count from 0. */
function originsIn(bundle: GameBundle): (line: number, column: number) => Place[] {
  const payload = JSON.parse(bundle.map);
  const map = new SourceMap(payload);
  const texts: (string[] | undefined)[] = payload.sourcesContent.map((text: string | null) => text?.split(/\r\n?|\n/));
  return (line, column) => {
    const entry = map.findEntry(line, column);
    if (!("originalSource" in entry) || entry.generatedLine !== line) return [];
    const { originalSource, originalLine } = entry;
    const url = new URL(originalSource, pathToFileURL("./"));
    if (url.protocol !== "file:") return [];
    const text = texts[payload.sources.indexOf(originalSource)]?.[originalLine] ?? "";
    return [{ file: fileURLToPath(url), line: originalLine + 1, text }];
  };
}
