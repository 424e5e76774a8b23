import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fairfightJson, ROOT, scratchFolder } from "../test-runner.js";

const SMALL = "--set bossHealth=18 --set health=4";
const win = ({ outcomes }) => outcomes.win.probability;

test("the deckbuilder's rules win what they say when pasted, and restricted play is a game without the card", () => {
  const { simple, strategies, choices, mistakes, table } = fairfightJson(
    `explain examples/deckbuilder.ts ${SMALL} --against casual --by intent --by energy --seed 1 --threads 2`,
  );
  const source = readFileSync(join(ROOT, "examples/deckbuilder.ts"), "utf8");
  const cwd = scratchFolder({
    "pasted.ts": source.replace("strategies: {", () => `strategies: { simple: ${simple.code},`),
    "banned.ts": source.replace("(card) => COSTS", '(card) => card !== "Slash" && COSTS'),
  });
  const odds = (words) => win(fairfightJson(`odds ${words} ${SMALL}`, { cwd }));
  expect(odds("pasted.ts --strategy simple")).toBeCloseTo(win(simple.report), 12);
  expect(odds("banned.ts")).toBeCloseTo(win(choices.Slash.without), 12);

  const [random, casual, best] = strategies.map(win);
  expect(simple.rules.length).toBeLessThanOrEqual(8);
  expect((win(simple.report) - random) / (best - random)).toBeGreaterThan(0.9);
  expect(choices["end turn"].taken).toBeCloseTo(strategies[2].measures.turns.mean, 9);
  expect(mistakes.reduce((sum, { cost }) => sum + cost, 0)).toBeCloseTo(best - casual, 1);
  expect([table.rows, table.columns]).toEqual([
    ["jab", "rest", "smash"],
    [1, 2],
  ]);
});
