import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";

const source = (path: string): string => fileURLToPath(new URL(`src/${path}`, import.meta.url));

export default defineConfig({
  resolve: { alias: { "fairfight/games": source("games/index.ts"), fairfight: source("index.ts") } },
  test: {
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Its modules name each other without endings, which only a bundler follows.
    server: { deps: { inline: ["sucrase"] } },
  },
});
