import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { defineConfig, type TestProjectConfiguration } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

/** The folders that are built on the engine. */
const BEYOND_THE_ENGINE = /^src\/(cli|web|studies|games)\//;
const RUNS_THE_BUILD = /import \{[^}]*\b(CLI|fairfight|fairfightJson|describeIn\w+)\b[^}]*\}/;

export default defineConfig(({ mode }) => ({
  resolve: {
    alias: {
      "fairfight/games": source("games/index.ts"),
      "fairfight/player": source("player.ts"),
      fairfight: source("index.ts"),
    },
  },
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    tags: [{ name: "slow", description: "Takes more than a second or two, so test:fast leaves it out." }],
    // Its modules name each other without endings, which only a bundler follows.
    server: { deps: { inline: ["sucrase"] } },
    ...(mode === "fast" && { maxWorkers: "100%", projects: [engineTests(false), engineTests(true)] }),
  },
}));

/**
 * Every test file of the engine that runs on the source, and not through the built command or a browser. Loading the
 * engine anew for each would take as long as the tests do, so only those that mock a module are isolated.
 */
function engineTests(isolate: boolean): TestProjectConfiguration {
  const include = readdirSync(source(""), { recursive: true, encoding: "utf8" })
    .map((path) => `src/${path.replaceAll("\\", "/")}`)
    .filter((path) => path.endsWith(".test.ts") && !BEYOND_THE_ENGINE.test(path))
    .filter((path) => {
      const text = readFileSync(new URL(path, import.meta.url), "utf8");
      return !RUNS_THE_BUILD.test(text) && text.includes("vi.mock(") === isolate;
    });
  return { extends: true, test: { name: isolate ? "isolated" : "shared", include, isolate } };
}
