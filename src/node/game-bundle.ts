import { statSync } from "node:fs";
import { extname, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, type BuildOptions, build, type Message, type Plugin } from "esbuild";
import { FairfightError, grouped } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { onFile } from "./file-error.js";
import { messageAt } from "./place.js";

/** A game file and all that it imports, fairfight aside, as one ES module. */
export interface GameBundle {
  code: string;
  /** A source map, as JSON. Its sources are relative to the current folder. */
  map: string;
  /** The absolute path of every file that went in. */
  files: string[];
}

/** For this process and its workers: "fairfight" and "fairfight/games" are the running copy. */
export function bundleForNode(path: string): Promise<GameBundle> {
  const url = JSON.stringify(pathToFileURL(path).href);
  return bundle(path, {
    platform: "node",
    define: { "import.meta.url": url },
    // For the CommonJS packages that a game may import.
    banner: { js: `const require = process.getBuiltinModule("module").createRequire(${url});` },
    plugins: [runningCopy],
  });
}

/** For a page, which links the imports of "fairfight" and "fairfight/games" itself. */
export function bundleForBrowser(path: string): Promise<GameBundle> {
  return bundle(path, { platform: "browser", external: ["fairfight"] });
}

async function bundle(path: string, options: BuildOptions): Promise<GameBundle> {
  const file = onFile("read", path, () => statSync(path));
  if (file.isDirectory()) throw new FairfightError(`Can't read ${path}: it is a folder.`);
  if (file.size > LIMITS.gameFileBytes) {
    throw new FairfightError(`${path} is too large for a game file: over ${grouped(LIMITS.gameFileBytes)} bytes.`);
  }
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [resolve(path)],
      // Without this, GAME.TS would have none.
      loader: { [extname(path)]: /ts$/i.test(path) ? "ts" : "js" },
      outfile: "game.mjs",
      bundle: true,
      format: "esm",
      target: "es2023",
      charset: "utf8",
      // A game means the same wherever it lies, whatever tsconfig.json is above it.
      tsconfigRaw: {},
      sourcemap: "external",
      logLevel: "silent",
      ...options,
      write: false,
      metafile: true,
    });
    const output = (ending: string): string => outputFiles.find((file) => file.path.endsWith(ending))?.text ?? "";
    const files = Object.keys(metafile.inputs)
      .filter((input) => !input.startsWith("running:"))
      .map((input) => resolve(input));
    return { code: output(".mjs"), map: output(".map"), files };
  } catch (error) {
    const [first] = (error as Partial<BuildFailure>).errors ?? [];
    throw first === undefined ? error : bundleFault(path, first);
  }
}

function bundleFault(path: string, { text, location, notes }: Message): FairfightError {
  const guess = notes.find((note) => note.text.startsWith("Did you mean"))?.text.replace(/ instead\?$/, "?");
  const mend = text.startsWith("Could not resolve")
    ? "Check the path, or install that package beside the game."
    : /^(Expected|Unexpected|Unterminated|Syntax)/.test(text)
      ? "This is a syntax error. Look for a missing bracket, quote or comma, here or just above."
      : guess;
  const message = `${text.replace('"running:', '"')}.${mend ? `\n${mend}` : ""}`;
  if (location === null) return new FairfightError(`${path}: ${message}`);
  return new FairfightError(messageAt({ file: location.file, line: location.line, text: location.lineText }, message));
}

/** Stands in for fairfight with a module that lists its exports, so that a misspelt import is caught at its line. */
const runningCopy: Plugin = {
  name: "running-copy",
  setup(bundler): void {
    bundler.onResolve({ filter: /^fairfight(\/games)?$/ }, ({ path }) => ({ path, namespace: "running" }));
    bundler.onResolve({ filter: /^file:/, namespace: "running" }, ({ path }) => ({ path, external: true }));
    bundler.onLoad({ filter: /./, namespace: "running" }, async ({ path }) => {
      const url = import.meta.resolve(path);
      return { contents: `export { ${Object.keys(await import(url))} } from ${JSON.stringify(url)};` };
    });
  },
};
