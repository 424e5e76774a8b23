import { expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../test-runner.js";

/** Pick a weapon and swing once. `sword` and `bow` are the chances to win. */
const armory = (extra = "") => `
  import { defineGame, rule } from "fairfight";
  export default defineGame({
    name: "armory",
    rules: { sword: rule.chance(0.2), bow: rule.chance(0.3), paint: rule.integer(1) },
    outcomes: ["win", "lose"],
    strategies: { knight: () => "sword" },
    start: (rules) => ({
      result: undefined,
      choices: () => ["sword", "bow"],
      step({ dice, choice, tally }) {
        this.result = dice.chance(rules[choice] ${extra}) ? "win" : "lose";
        if (this.result === "win") tally("gold", 10);
      },
      outcome() { return this.result; },
    }),
  });`;

test("a patch is measured exactly, for best and for each of the game's strategies", () => {
  const cwd = scratchFolder({ "armory.js": armory(), "patch.yaml": "sword: 25%" });
  const { rows } = fairfightJson("compare armory.js --after patch.yaml --after bow=10%", { cwd });
  expect(rows.map(({ before, after }) => [before.strategy, after.strategy])).toEqual([
    ["best", "best"],
    ["knight", "knight"],
  ]);
  expect(rows[0].change.win.value).toBeCloseTo(0.25 - 0.3, 12);
  expect(rows[1].change.win.value).toBeCloseTo(0.25 - 0.2, 12);
  expect(rows[1].change.gold.low).toBeCloseTo(0.5, 12);
  expect(rows[1].change.steps).toEqual({ value: 0, low: 0, high: 0, isClear: false });

  const { stdout } = fairfight("compare armory.js --after bow=10% --strategy best --strategy random", { cwd });
  expect(stdout).toMatch(/^With best play, the patch lowers the chance of win from 30% to 20%\./);
  expect(stdout).toContain("Patch: bow 30% → 10%.");
  expect(stdout).toMatch(/Strategy: random\. Method: exact\.\n.*\nwin +25% +15% +-10 points/);
});

test("two files are compared, under the same --set", () => {
  const cwd = scratchFolder({ "old.js": armory(), "new.js": armory("* 2") });
  const { rows } = fairfightJson("compare old.js new.js --set bow=40% --strategy best", { cwd });
  expect(rows[0].before.outcomes.win.probability).toBeCloseTo(0.4, 12);
  expect(rows[0].after.outcomes.win.probability).toBeCloseTo(0.8, 12);
});

test("simulated sides share their dice, which shows a change that each side's own range would hide", () => {
  const cwd = scratchFolder({ "armory.js": armory() });
  const words = "compare armory.js --strategy knight --simulate --games 10000 --seed 3";
  const [{ before, after, change }] = fairfightJson(`${words} --after sword=20.5%`, { cwd }).rows;
  expect(after.outcomes.win.low).toBeLessThan(before.outcomes.win.high);
  expect(change.win).toMatchObject({ isClear: true });
  expect(change.win.low).toBeLessThan(0.005);
  expect(change.win.high).toBeGreaterThan(0.005);
  expect(change.win.high - change.win.low).toBeLessThan(0.004);

  const { stdout } = fairfight(`${words} --after paint=2`, { cwd });
  expect(stdout).toMatch(/makes no clear change.*on the same dice.*\nwin .*within the noise/s);
});

test.each([
  ["compare barrel", "Say what the patch is"],
  ["compare barrel --after helth=2", 'Did you mean "health"?'],
  ["compare barrel health=2", "--after"],
  ["compare barrel --after health=2 --strategy best --strategy sly", 'Unknown strategy "sly"'],
  ["compare barrel --after missing.yaml", "Can't read missing.yaml"],
])("%s is refused", (words, message) => {
  const { status, stderr } = fairfight(words);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});
