import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { defineConfig, type Plugin } from "vite";
import { readVocabulary } from "./scripts/vocabulary.ts";

const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

const WORKER_CHUNKS = [
  // What the games use of "fairfight". Left with its index, it would bring in the engines for the first view.
  { name: "floor", test: /src[\\/](base|dice|rules|game)[\\/]/ },
  // Keeps shared code out of a worker's entry, so that no chunk imports the entry and risks running it again.
  { name: "start", tags: ["$initial" as const], test: (id: string) => !id.includes(".worker.ts") },
];

const ALIASES = { "fairfight/games": path("src/games/index.ts"), fairfight: path("src/index.ts") };

/** The folder of each package that is bundled, by name. */
const bundled = new Map<string, string>();

export default defineConfig({
  root: path("src/web"),
  // Relative URLs, so that the built folder works from any static host and sub-folder.
  base: "./",
  logLevel: "warn",
  resolve: { alias: ALIASES },
  plugins: [provideVocabulary(), notePackages(), writeLicenses(), buildSentPage()],
  worker: {
    format: "es",
    plugins: () => [notePackages()],
    rolldownOptions: { treeshake: { moduleSideEffects: false }, output: { codeSplitting: { groups: WORKER_CHUNKS } } },
  },
  build: { outDir: path("dist/web"), emptyOutDir: true, target: "es2023", chunkSizeWarningLimit: 600 },
});

function provideVocabulary(): Plugin {
  const id = "virtual:vocabulary";
  return {
    name: "provide-vocabulary",
    resolveId: (wanted) => (wanted === id ? `\0${id}` : undefined),
    load: (wanted) => (wanted === `\0${id}` ? `export default ${JSON.stringify(readVocabulary())};` : undefined),
  };
}

function notePackages(): Plugin {
  return {
    name: "note-packages",
    renderChunk(_code, { moduleIds }): void {
      for (const id of moduleIds) {
        const [folder, name] = /^[^\0].*node_modules[\\/]((?:@[^\\/]+[\\/])?[^\\/]+)/.exec(id) ?? [];
        if (folder !== undefined) bundled.set(name, folder);
      }
    },
  };
}

/** Vite's own `build.license` leaves out what only the workers use. */
function writeLicenses(): Plugin {
  return {
    name: "write-licenses",
    generateBundle(): void {
      const notices = [...bundled].sort().map(([name, folder]) => {
        const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
        return [`# ${name}`, ...files.map((file) => readFileSync(join(folder, file), "utf8").trim())].join("\n\n");
      });
      this.emitFile({ type: "asset", fileName: "licenses.txt", source: `${notices.join("\n\n")}\n` });
    },
  };
}

/** The parts of the page that `web --out` writes. A page on disk can load nothing, so each is one plain script. */
function buildSentPage(): Plugin {
  return {
    name: "build-sent-page",
    async closeBundle(): Promise<void> {
      await build({
        entryPoints: { page: path("src/web/sent/sent.tsx"), worker: path("src/web/worker/task.worker.ts") },
        outdir: path("dist/page"),
        bundle: true,
        minify: true,
        target: "es2023",
        alias: ALIASES,
        loader: { ".svg": "dataurl" },
        // Only the editor compiles code.
        external: ["*/load/draft.js"],
        logLevel: "warning",
      });
    },
  };
}
