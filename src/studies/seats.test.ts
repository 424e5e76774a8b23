import { expect, test } from "vitest";
import { odds } from "../evaluate/odds.js";
import { outcomeFigure } from "../format/chance.js";
import { comparisonSummary } from "../format/compare.js";
import { describeProof } from "../format/report.js";
import { describeVerdict } from "../format/targets.js";
import { defineGame } from "../game/define-game.js";
import { rule } from "../rules/rule.js";
import { balance } from "./balance.js";
import { compare } from "./compare.js";

const SEATS = ["first", "second", "third"];

/** Each seat has one throw at the target, and the first to hit wins. The last has no choice but to throw. */
function darts(parts = {}) {
  return defineGame({
    name: "darts",
    rules: { first: rule.chance(0.2), second: rule.chance(0.2), third: rule.chance(0.2) },
    outcomes: [...SEATS, "nobody"],
    faceUp: true,
    start: (rules) => ({
      turn: 0,
      isHit: false,
      toMove() {
        return SEATS[this.turn];
      },
      choices() {
        return this.turn < 2 ? ["throw", "pass"] : [];
      },
      step({ dice, choice = "throw" }) {
        if (choice === "throw" && dice.chance(rules[SEATS[this.turn]])) this.isHit = true;
        else this.turn++;
      },
      outcome() {
        return this.isHit ? SEATS[this.turn] : this.turn === 3 ? "nobody" : undefined;
      },
    }),
    ...parts,
  });
}

test("seats=even finds the chances that make the seats equal, a seat with no decisions included", async () => {
  const { solutions } = await balance(darts(), {
    targets: { seats: "even" },
    vary: ["second", "third"],
    within: 0.002,
  });
  // 0.2 = 0.8 × second = 0.6 × third.
  expect(solutions[0].rules.second).toBeCloseTo(1 / 4, 2);
  expect(solutions[0].rules.third).toBeCloseTo(1 / 3, 1);
  expect(solutions[0].method).toBe("equilibrium");
});

test("with no even setting, the closest is the least uneven", async () => {
  const found = await balance(darts(), { targets: { seats: "even" }, vary: { third: [0.05, 0.25, 0.6] } });
  expect([found.solutions, found.closest.rules.third]).toEqual([[], 0.25]);
});

test("a game may have seats=even as its own target", async () => {
  const report = await odds(darts({ targets: { seats: "even" } }));
  expect(describeVerdict(report, report.targets[0])).toBe(
    "Target missed: every seat within 1% of an even share. Their chances run from 12.8% (third) to 20% (first).",
  );
  expect(() => darts({ targets: { first: "even" } })).toThrow(/Only the seats can be even/);
});

test("compare holds a seat to its strategy in every row", async () => {
  const comparison = await compare(darts(), {
    after: { first: 0.4 },
    strategies: ["best"],
    seats: { first: "random" },
  });
  const [{ change, after }] = comparison.rows;
  expect(after.strategies).toEqual({ first: "random", second: "best", third: "best" });
  expect(change.first.value).toBeCloseTo(0.1, 12);
  expect(comparisonSummary({}, comparison).sections[0].lines[0]).toContain(
    "random for first; best for second and third",
  );
});

test("the gain is told in points, rounded up, and unsettled chances in whole percents", async () => {
  const report = { ...(await odds(darts())), gain: 0.000_123, repliesCycle: true };
  expect(describeProof([report])).toMatch(/^No seat could add more than 0.013 percentage points.*a point or two\.$/);
  expect(outcomeFigure(report, "third").text).toBe("13%");
});

test("with a rival, a third outcome is not taken for a seat", async () => {
  const bout = (third) =>
    defineGame({
      name: "bout",
      outcomes: ["ann", "bob", third],
      goal: { maximize: "ann" },
      targets: { seats: "even" },
      start: () => ({
        end: undefined,
        choices: () => ["a", "b"],
        rivalChoices: () => ["a", "b"],
        step({ dice }) {
          this.end = dice.pick(["ann", "bob", third], [9, 9, 2]);
        },
        outcome() {
          return this.end;
        },
      }),
    });
  await expect(odds(bout("both down"))).rejects.toThrow(/only two of "ann", "bob", "both down"/);
  expect((await odds(bout("draw"))).targets[0].verdict).toBe("met");
});
