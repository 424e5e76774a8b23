import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** The folders that are built on the engine. */
const BEYOND_THE_ENGINE = /^(cli|web|studies|games)\//;
const RUNS_THE_BUILD = /import \{[^}]*\b(CLI|fairfight|fairfightJson|describeIn\w+)\b[^}]*\}/;

export default defineConfig(({ mode }) => ({
  resolve: { alias: { "fairfight/games": source("games/index.ts"), fairfight: source("index.ts") } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    tags: [{ name: "slow", description: "Takes over a second, so test:fast leaves it out." }],
    // Its modules name each other without endings, which only a bundler follows.
    server: { deps: { inline: ["sucrase"] } },
    // Loading the engine anew for each file would take as long as the tests do.
    ...(mode === "fast" && { include: engineTests(), isolate: false, maxWorkers: "100%" }),
  },
}));

/** Every test file of the engine that runs on the source, and not through the built command or a browser. */
function engineTests(): string[] {
  return readdirSync(source(""), { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll("\\", "/"))
    .filter((path) => path.endsWith(".test.ts") && !BEYOND_THE_ENGINE.test(path))
    .filter((path) => !RUNS_THE_BUILD.test(readFileSync(source(path), "utf8")))
    .map((path) => `src/${path}`);
}
