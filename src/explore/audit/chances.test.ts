import { describe, expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative } from "../../evaluate/test-games.js";
import { loaded, oneStep } from "../merge/test-programs.js";

/** Takes a variable out of all that the rewritten code reports, as a fault in the rewriter would. */
const forgetting = (name) => (code) =>
  code.replaceAll(new RegExp(`\\$\\$call\\.part\\(${name}, \\d\\)|(?<=meet\\([^)]*)\\b${name}\\b`, "g"), "0");

async function solvedWithout(name, code) {
  const report = await odds(await loaded(code, {}, forgetting(name)), { games: 2000, seed: 1 });
  return { ...report, notice: report.notices?.join("\n") ?? "" };
}

/** The toss decides a chance at the very end, so a merge that forgets it loses no result. */
const tossThenSum = (count, ending) => `const toss = dice.between(0, 1); let sum = 0;
  for (let i = 0; i < ${count}; i++) sum += dice.between(1, 6); ${ending}`;

describe("a wrong merge is caught, and the game solved without merging", () => {
  test.each([
    ["by every path, however little it changes", 4, "0.5 + toss / 1e6", 0.5 + 0.5e-6],
    ["on real dice, where the paths are too many", 6, "0.3 + toss / 2", 0.55],
  ])("%s", async (_, count, chance, mean) => {
    const { method, measures, notice } = await solvedWithout(
      "toss",
      oneStep(tossThenSum(count, `this.value = dice.chance(${chance});`)),
    );
    expect(method).toBe("exact");
    expectRelative(measures.value.mean, mean);
    expect(notice).toMatch(/^Merging the paths .*\nThis answer does without that speed-up\.$/);
  });

  test("where it changes only a tally", async () => {
    const { measures, notice } = await solvedWithout(
      "toss",
      oneStep(tossThenSum(4, 'tally("heads", toss); this.value = sum;')),
    );
    expectRelative(measures.heads.mean, 0.5);
    expect(notice).toMatch(/^Merging/);
  });

  test("where it loses a result", async () => {
    const { measures, notice } = await solvedWithout("toss", oneStep(tossThenSum(4, "this.value = toss;")));
    expectRelative(measures.value.mean, 0.5);
    expect(notice).toMatch(/^Merging/);
  });

  test("in start", async () => {
    const code = oneStep("this.value = dice.chance(this.luck);", {
      inStart: tossThenSum(3, "const luck = dice.chance(0.3 + toss / 2) ? 1 : 0;"),
      fields: "luck,",
    });
    const { measures, notice } = await solvedWithout("toss", code);
    expectRelative(measures.value.mean, 0.55);
    expect(notice).toMatch(/^Merging/);
  });

  test("in the last of several positions alone", async () => {
    const step = tossThenSum(
      3,
      "const hit = dice.chance(0.5 + (this.round === 3 ? toss / 5 : 0)); if (this.round++ === 3) this.value = hit;",
    );
    const { measures, notice } = await solvedWithout("toss", oneStep(step, { fields: "round: 0," }));
    expectRelative(measures.value.mean, 0.6);
    expect(notice).toMatch(/^Merging/);
  });

  test("in a defineRoll's table", async () => {
    const above = `const attack = defineRoll((dice) => { ${tossThenSum(4, "return dice.chance(0.3 + toss / 2);")} });`;
    const { measures, notice } = await solvedWithout("toss", oneStep("this.value = attack(dice);", { above }));
    expectRelative(measures.value.mean, 0.55);
    expect(notice).toMatch(/one draw of a defineRoll/);
  });

  test("or simulated, if it is then out of reach", async () => {
    const { method, measures, notice } = await solvedWithout(
      "toss",
      oneStep(tossThenSum(20, "this.value = dice.chance(0.3 + toss / 2);")),
    );
    expect(method).toBe("simulation");
    expect(Math.abs(measures.value.mean - 0.55)).toBeLessThan(0.05);
    expect(notice).toMatch(/^Merging/);
  });
});

test.each([
  ["many results", tossThenSum(30, "this.value = sum + toss;"), 105.5],
  ["plays that are cut short", `while (!dice.chance(0.001)); this.value = dice.between(1, 6);`, 3.5],
  ["tallies that cancel", tossThenSum(5, 'tally("swing", (sum - 17.5) / 3); this.value = toss;'), 0.5],
])("a right merge raises no alarm, with %s", { tags: "slow" }, async (_, step, mean) => {
  const { method, measures, notices } = await odds(await loaded(oneStep(step)));
  expect([method, notices]).toEqual(["exact", undefined]);
  expectRelative(measures.value.mean, mean);
});

test.each([
  ["a variable", "let bonus = 0; const shot = ROLL(bonus);", "", "bonus = n; hits += shot(dice); bonus = 0;"],
  [
    "a constant's field that is put back",
    "const aim = { bonus: 0 }; const shot = ROLL(aim.bonus);",
    "",
    "aim.bonus = n; hits += shot(dice); aim.bonus = 0;",
  ],
  ["a variable of the step's own", "", "let bonus; const shot = ROLL(bonus);", "bonus = n; hits += shot(dice);"],
])("a file's defineRoll is done without if it reads %s", async (_, above, opening, use) => {
  const step = `${opening} let hits = 0; for (let n = 0; n < 3; n++) { ${use} } this.value = hits;`;
  const code = oneStep(step, { above }).replace(/ROLL\((.*?)\)/, "defineRoll((dice) => dice.between(1, 400) <= $1)");
  const { measures, notices } = await odds(await loaded(code), { exact: true });
  expectRelative(measures.value.mean, (0 + 1 + 2) / 400);
  expect(notices.join()).toMatch(/defineRoll gave different odds/);
});
