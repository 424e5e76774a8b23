import { expect, test } from "vitest";
import { fairfight, fairfightJson } from "../test-runner.js";

test("list names the three games", () => {
  expect(fairfight("list").stdout).toMatch(/^barrel +\w.*\nduel +\w.*\nzombie +\w.*\n$/);
  expect(fairfightJson("list").games.map(({ name }) => name)).toEqual(["barrel", "duel", "zombie"]);
});

test("rules shows values as a designer would print them", () => {
  const { stdout } = fairfight("rules zombie");
  expect(stdout).toMatch(/\ngunHit +20% +0% to 100% +\w.*\nbluntHit +1\/3 .*\nscavenging +no +yes or no/s);
  expect(stdout).toMatch(/\nclassic +nothing\n.*Strategies: best, learned, random, careful.*\nOutcomes: win, lose\n$/s);
});

test("rules --json gives the values that the flags set", () => {
  expect(fairfightJson("rules zombie --preset campaign --set people=3")).toMatchObject({
    rules: { people: { kind: "integer", value: 3, min: 1 }, scavenging: { kind: "flag", value: true } },
    presets: ["classic", "balanced", "campaign"],
    strategies: expect.arrayContaining(["careful", "stay"]),
    outcomes: ["win", "lose"],
  });
});
