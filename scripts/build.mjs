// Bundles the library and the command line into dist/. Node loads a few chunks much faster than many
// small modules, and shared chunks give every entry point the same copy of the engine.
import { copyFileSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { transform } from "sucrase";
import manifest from "../package.json" with { type: "json" };

// esbuild makes a chunk for each set of entry points that share code, and Node takes about a millisecond to load
// one. When every command imports the whole library, the library is one chunk instead of twenty.
const wholeLibrary = {
  name: "whole-library",
  setup(bundler) {
    bundler.onLoad({ filter: /[\\/]src[\\/](cli|node)[\\/].*\.ts$/ }, ({ path }) => ({
      contents: `${readFileSync(path, "utf8")}import "fairfight";`,
      loader: "ts",
    }));
  },
};

// Commander asks for Node's modules with `require`, which a bundled ES module doesn't have.
const requiredBuiltIns = {
  name: "required-built-ins",
  setup(bundler) {
    bundler.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === "require-call" ? { path, namespace: "built-in" } : undefined,
    );
    bundler.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule("${path}");`,
    }));
  },
};

rmSync("dist", { recursive: true, force: true });
await build({
  entryPoints: {
    index: "src/index.ts",
    games: "src/games/index.ts",
    player: "src/player.ts",
    node: "src/node/index.ts",
    cli: "src/cli/main.ts",
    terminal: "src/cli/play/main-terminal.ts",
    worker: "src/node/worker.ts",
    "helper-thread": "src/node/helper-thread.ts",
  },
  outdir: "dist",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  mainFields: ["module", "main"],
  // Whatever every command imports is bundled, as each file takes a millisecond to load and sucrase has dozens.
  // The app bundles all but commander too, and their licenses are in dist/web/licenses.txt.
  external: Object.keys(manifest.dependencies),
  alias: { fairfight: "./src/index.ts", "fairfight/games": "./src/games/index.ts" },
  plugins: [wholeLibrary, requiredBuiltIns],
  logLevel: "warning",
});
// One character outside ASCII doubles the memory that a file's text takes, and the largest have theirs only in comments.
for (const path of readdirSync("dist").map((name) => `dist/${name}`)) {
  const comments = /^ *(\/\/|\/\*\*|\* ).*/gm;
  writeFileSync(
    path,
    readFileSync(path, "utf8").replace(comments, (line) => line.replace(/[^ -~]/g, "?")),
  );
}
copyFileSync("node_modules/commander/LICENSE", "dist/commander-license.txt");

// The starter game that `init` writes. Sucrase keeps its comments, which esbuild would drop.
const starter = readFileSync("examples/starter/brawl.ts", "utf8");
const { code } = transform(starter, { transforms: ["typescript"], disableESTransforms: true });
mkdirSync("dist/starter");
writeFileSync("dist/starter/ts.txt", starter);
writeFileSync("dist/starter/js.txt", code.replace(/(?<=\S) {2,}/g, " ").replace(/\n{3,}/g, "\n\n"));
