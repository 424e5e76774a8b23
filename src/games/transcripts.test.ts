// People keep seeds, so a seed must tell the same story to the letter. The digests are of the first release's games.
import { createHash } from "node:crypto";
import { play } from "fairfight";
import { barrel, duel, zombie } from "fairfight/games";
import { expect, test } from "vitest";

const games = { barrel, duel, zombie };

test.each([
  ["zombie", { preset: "classic" }, "8c12f202078c63de"],
  ["zombie", { preset: "balanced" }, "470d0805e38df3cc"],
  ["zombie", { preset: "campaign", strategy: "careful" }, "c02e9cedaca0d789"],
  ["zombie", { preset: "campaign", strategy: "random" }, "cdfa412233c15871"],
  ["barrel", { rules: { health: 3 } }, "b310a420f0108199"],
  ["duel", { rules: { rounds: 40, high: 0.6, medium: 0.3, low: 0.1 } }, "9651f292fac996e6"],
  ["duel", { rules: { rounds: 60, defender: "expert", attacker: "pattern" } }, "3f184fa0f4ada421"],
  ["duel", { rules: { rounds: 60, defender: "expert", high: 0.6, medium: 0.3, low: 0.1 } }, "f528b4259fbdb816"],
  [
    "duel",
    { rules: { rounds: 50, defender: "expert", attacker: "human" }, strategy: "least-guarded" },
    "7fb3cd3b917ab140",
  ],
])("%s with %j", async (name, options, digest) => {
  const hash = createHash("sha256");
  const screen = { say: (line, cue) => void hash.update(JSON.stringify([line, cue])), ask: () => "no" };
  for (const seed of [1, 2, 3]) await play(games[name], { ...options, seed, setup: false, screen });
  expect(hash.digest("hex").slice(0, 16)).toBe(digest);
});
