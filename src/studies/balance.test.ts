import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { inProcessRunner } from "../evaluate/runner.js";
import { defineGame } from "../game/define-game.js";
import { rule } from "../rules/rule.js";
import { balance } from "./balance.js";
import { armory, coin, gauntlet, shootout } from "./test-games.js";

const P = { p: rule.chance(0.1) };
const EVEN = { win: "50%" };
const valuesOf = ({ solutions }, name) => solutions.map(({ rules }) => rules[name]);

/** Counts the solves that may take seconds in a large game. */
function countingRunner(game, threads = 1) {
  const inner = inProcessRunner(game);
  const runner = {
    ...inner,
    threads,
    fullSolves: 0,
    run(job, watch) {
      if (job.kind === "solve" && job.budget.quickWork === undefined) runner.fullSolves++;
      return inner.run(job, watch);
    },
  };
  return runner;
}

describe.each([
  ["solved", 1],
  ["simulated", 4000],
])("one rule, %s at each point", (_, ballast) => {
  const find = (chanceOf, options = {}, rules = P, check = undefined) =>
    balance(coin(rules, chanceOf, { ballast, check }), {
      targets: EVEN,
      vary: Object.keys(rules),
      seed: 1,
      ...options,
    });

  test("gives every crossing, the smallest change first, confirmed exactly", async () => {
    const found = await find(({ p }) => Math.sin(3 * Math.PI * p) ** 2, { within: 0.002, rules: { p: 0.55 } });
    // sin² is 1/2 at the odd twelfths.
    expect(valuesOf(found, "p").map((p) => Math.round(12 * p))).toEqual([7, 5, 9, 3, 11, 1]);
    for (const { method, rules, outcomes } of found.solutions) {
      expect(method).toBe("exact");
      expect(outcomes.win.probability).toBeCloseTo(Math.sin(3 * Math.PI * rules.p) ** 2, 12);
      expect(Math.abs(outcomes.win.probability - 0.5)).toBeLessThanOrEqual(0.002);
    }
    expect(found.closest).toBe(found.solutions[0]);
  });

  test("sees two crossings that both lie between 95% and 100%", async () => {
    const found = await find(({ p }) => 0.7 * Math.exp(-(((p - 0.98) / 0.015) ** 2)));
    expect(valuesOf(found, "p").map((p) => p > 0.98)).toEqual([false, true]);
  });

  test("climbs a peak that only touches the target between grid values", async () => {
    const found = await find(({ p }) => 0.5 * Math.exp(-(((p - 0.4137) / 0.03) ** 2)));
    expect(found.solutions).toHaveLength(1);
    expect(found.closest.rules.p).toBeCloseTo(0.4137, 2);
  });

  test("prefers values that a designer would print", async () => {
    expect(valuesOf(await find(({ p }) => p * p, { targets: { win: 0.42 } }), "p")).toEqual([0.65]);
    expect(valuesOf(await find(({ p }) => p, { targets: { win: 0.666 }, within: "0.2%" }), "p")).toEqual([2 / 3]);
  });

  test("meets an open range with the least change", async () => {
    expect(valuesOf(await find(({ p }) => p, { targets: { win: "62%.." } }), "p")).toEqual([0.62]);
  });

  test("goes no further than it must where the odds level off, and nowhere if it need not", async () => {
    const rules = { n: rule.integer(1, { min: 1, max: 1000 }) };
    // 6 gives 98.4%, and 7 gives 99.2%.
    const [n] = valuesOf(await find(({ n }) => 1 - 0.5 ** n, { targets: { win: 0.99 } }, rules), "n");
    expect([6, 7]).toContain(n);
    expect(valuesOf(await find(({ p }) => p, { within: 0.45 }), "p")).toEqual([0.1]);
  });

  test("meets a tolerance, and a target, far finer than a simulation can see", async () => {
    const fine = await find(({ p }) => 1 - (1 - p) ** 2, { within: 1e-7 });
    expect(fine.solutions[0].rules.p).toBeCloseTo(1 - Math.SQRT1_2, 6);
    const tiny = await find(({ p }) => p ** 5, { targets: { win: 1e-9 }, within: 1e-11 });
    expect(tiny.solutions[0].rules.p).toBeCloseTo(10 ** -1.8, 4);
  });

  test("gives the closest when the target is out of reach, or is jumped over", async () => {
    const low = await find(({ p }) => p * (1 - p));
    expect(low.solutions).toEqual([]);
    expect(low.closest.outcomes.win.probability).toBeCloseTo(0.25, 2);
    const whole = await find(({ n }) => n / 7, {}, { n: rule.integer(1, { min: 0, max: 7 }) });
    expect(whole.solutions).toEqual([]);
    expect([3, 4]).toContain(whole.closest.rules.n);
    expect((await find(({ p }) => (p > 0.4137 ? 0.7 : 0.1))).solutions).toEqual([]);
  });

  test("gives the closest even where no game is ever won", async () => {
    const found = await find(({ p }) => 1e-70 * p);
    expect(found.closest).toMatchObject({ method: "exact", rules: { p: 1 } });
  });

  test("goes far, and below zero, for a rule with no limits", async () => {
    expect(valuesOf(await find(({ x }) => x / (x + 300), {}, { x: rule.number(2) }), "x")).toEqual([300]);
    expect(valuesOf(await find(({ n }) => 1 / (1 + Math.exp(-n - 4)), {}, { n: rule.integer(3) }), "n")).toEqual([-4]);
  });

  test("finds a crossing just short of what the game's check rejects, and says that it skipped some", async () => {
    const notices = [];
    const onNotice = ({ message }) => notices.push(message);
    const found = await find(
      ({ p }) => p,
      { targets: { win: 0.51 }, within: 0.002, onNotice },
      P,
      ({ p }) => (p > 0.515 ? "Too sure." : undefined),
    );
    expect(valuesOf(found, "p")).toEqual([0.51]);
    expect(notices.join()).toMatch(/Too sure.*\n.*skipped/);
  });

  test("varies flags, options, lists and steps", async () => {
    expect(valuesOf(await find(({ on }) => (on ? 0.5 : 0.1), {}, { on: rule.flag(false) }), "on")).toEqual([true]);
    const weapon = rule.oneOf("fist", { options: ["axe", "fist", "bow", "sword"] });
    const chances = { axe: 0.5, fist: 0.1, bow: 0.505, sword: 0.495 };
    const armed = await find(({ weapon }) => chances[weapon], {}, { weapon });
    expect(valuesOf(armed, "weapon")).toEqual(["axe", "bow", "sword"]);
    expect(valuesOf(await find(({ p }) => p, { vary: { p: "0.9;0.495;0.2" } }), "p")).toEqual([0.495]);
    expect(valuesOf(await find(({ p }) => p, { vary: { p: "0..1:7%" } }), "p")).toEqual([0.49]);
  });
});

test("any rising curve gets one solution that is within tolerance", async () => {
  const between = (min, max) => fc.double({ min, max, noNaN: true });
  const property = fc.asyncProperty(
    between(0.1, 20),
    between(0.05, 0.95),
    between(1e-6, 0.02),
    async (power, win, within) => {
      const found = await balance(
        coin(P, ({ p }) => p ** power),
        { targets: { win }, within, vary: ["p"] },
      );
      expect(found.solutions).toHaveLength(1);
      expect(Math.abs(found.closest.rules.p ** power - win)).toBeLessThanOrEqual(within + 1e-8);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a large game is solved only to confirm", async () => {
  const game = coin(P, ({ p }) => p * p, { ballast: 4000 });
  const runner = countingRunner(game);
  await balance(game, { targets: EVEN, vary: ["p"], runner, seed: 1 });
  expect(runner.fullSolves).toBeLessThanOrEqual(2);
});

test("a dice rule gets other dice", async () => {
  const game = defineGame({
    name: "check",
    rules: { roll: rule.dice("d20") },
    outcomes: ["win", "lose"],
    start: (rules) => ({
      total: undefined,
      step({ dice }) {
        this.total = dice.roll(rules.roll);
      },
      outcome() {
        return this.total === undefined ? undefined : this.total >= 16 ? "win" : "lose";
      },
    }),
  });
  expect(valuesOf(await balance(game, { targets: EVEN, vary: ["roll"] }), "roll")).toContain("d20+5");
});

describe.each([false, true])("several rules, simulate: %s", (simulate) => {
  const win = ({ hero, troll }) => hero / (hero + troll - hero * troll);
  const vary = ["hero", "troll"];

  test("gives different solutions, the smallest change first", async () => {
    const { solutions } = await balance(shootout, { targets: EVEN, vary, simulate, seed: 1 });
    const changes = solutions.map(({ rules }) => Math.abs(rules.hero - 0.6) + Math.abs(rules.troll - 0.4));
    expect(solutions).toHaveLength(3);
    expect(new Set(solutions.map(({ rules }) => `${rules.hero} ${rules.troll}`)).size).toBe(3);
    expect(changes).toEqual(changes.toSorted((a, b) => a - b));
    // The least is hero = 2/7, and no other change.
    expect(changes[0]).toBeLessThan(0.6 - 2 / 7 + 0.02);
    for (const { rules, method } of solutions) {
      expect(Math.abs(win(rules) - 0.5)).toBeLessThan(0.011);
      expect(method).toBe(simulate ? "simulation" : "exact");
    }
  });

  test("holds two targets together", async () => {
    const { solutions } = await balance(shootout, { targets: { ...EVEN, steps: "8..12" }, vary, simulate, seed: 1 });
    expect(solutions.length).toBeGreaterThan(0);
    for (const { rules } of solutions) {
      expect(Math.abs(win(rules) - 0.5)).toBeLessThan(0.011);
      expect(Math.abs(win(rules) / rules.hero - 10)).toBeLessThan(2.05);
    }
  });

  test("leaves a plateau of 1e-74", async () => {
    const { solutions } = await balance(gauntlet, { targets: EVEN, vary: ["dodge", "parry"], simulate, seed: 1 });
    expect(solutions.length).toBeGreaterThan(0);
    for (const { rules } of solutions) expect(Math.abs((rules.dodge * rules.parry) ** 60 - 0.5)).toBeLessThan(0.011);
  });

  test("finds the rare pair of whole numbers that fits", async () => {
    const rules = { a: rule.integer(2, { min: 1, max: 12 }), b: rule.integer(9, { min: 1, max: 12 }) };
    const game = coin(rules, ({ a, b }) => a / (a + b));
    const options = { targets: { win: "7/12" }, within: 0.008, vary: ["a", "b"], simulate, seed: 1 };
    // Only 7/12, 11/19 and 10/17 are that near.
    const { solutions } = await balance(game, options);
    expect(solutions.length).toBeGreaterThan(0);
    for (const { rules } of solutions) expect(["7/5", "11/8", "10/7"]).toContain(`${rules.a}/${rules.b}`);
  });

  test("moves rules that must add up, together", async () => {
    const check = ({ a, b }) => (Math.abs(a + b - 2 / 3) > 1e-9 ? "They must add up to 2/3." : undefined);
    const game = coin({ a: rule.chance(1 / 3), b: rule.chance(1 / 3) }, ({ a }) => a, { check });
    const { solutions } = await balance(game, { targets: EVEN, vary: ["a", "b"], simulate, seed: 1 });
    expect(solutions[0].rules.a).toBeCloseTo(0.5, 1);
  });

  test("says when two targets can't both hold", async () => {
    const found = await balance(shootout, {
      targets: { win: 0.1, lose: 0.1, steps: "..50" },
      vary: { hero: "10%..90%", troll: "10%..90%" },
      simulate,
      seed: 1,
    });
    expect(found.solutions).toEqual([]);
  });
});

test("follows the measures to a win that is hidden in the middle of the ranges", async () => {
  const rules = {
    x: rule.number(0, { min: 0, max: 100 }),
    y: rule.number(0, { min: 0, max: 100 }),
    z: rule.number(0, { min: 0, max: 100 }),
  };
  const survival = ({ x, y, z }) => 0.999 - Math.hypot(x - 63, y - 38, z - 71) / 200;
  const game = defineGame({
    name: "needle",
    rules,
    outcomes: ["win", "lose"],
    start: (values) => gauntlet.start({ dodge: survival(values), parry: 1, gates: 150 }),
  });
  const { solutions } = await balance(game, {
    targets: { win: "20%..30%" },
    vary: ["x", "y", "z"],
    simulate: true,
    seed: 1,
  });
  expect(solutions.length).toBeGreaterThan(0);
  for (const { rules } of solutions) expect(Math.abs(survival(rules) ** 150 - 0.25)).toBeLessThan(0.055);
});

test("a simulated solution fits the target with its whole range, or is not called one", async () => {
  const game = coin(P, ({ p }) => p);
  const options = { targets: { win: 0.66 }, vary: ["p"], simulate: true, games: 2000 };
  for (const seed of [1, 2, 3]) {
    const { solutions } = await balance(game, { ...options, seed });
    expect(solutions[0].games).toBeGreaterThan(2000);
    expect(solutions[0].outcomes.win.low).toBeGreaterThanOrEqual(0.65);
    expect(solutions[0].outcomes.win.high).toBeLessThanOrEqual(0.67);
  }
  expect((await balance(game, { ...options, seed: 1, within: 0.001 })).solutions).toEqual([]);
});

test("chances that are declared to sum move together", async () => {
  const rules = { a: rule.chance(0.2), b: rule.chance(0.2), c: rule.chance(0.6) };
  const game = { ...coin(rules, ({ a, b }) => a + b / 2), sums: [["a", "b", "c"]] };
  // Alone, a leaves b a quarter of the rest, so a win is (1 + 7a) / 8.
  const alone = await balance(game, { targets: { win: 0.65 }, vary: ["a"] });
  expect(alone.closest.rules).toEqual({ a: 0.6, b: 0.1, c: 0.3 });
  const { solutions } = await balance(game, { targets: { win: 0.95 }, vary: ["a", "b", "c"] });
  expect(solutions.length).toBeGreaterThan(0);
  for (const { rules } of solutions) {
    expect(rules.a + rules.b + rules.c).toBeCloseTo(1, 12);
    expect(Math.abs(rules.a + rules.b / 2 - 0.95)).toBeLessThan(0.0101);
  }
});

test("rules that already meet the targets are left alone", async () => {
  const found = await balance(shootout, { targets: { win: "70%..90%" }, vary: ["hero", "troll"] });
  expect(found.solutions.map(({ rules }) => rules)).toEqual([{ hero: 0.6, troll: 0.4 }]);
});

test("a measure's tolerance is 1% of its target", async () => {
  const found = await balance(shootout, { targets: { STEPS: 2 }, vary: ["hero"] });
  expect(found.targets).toEqual([{ name: "steps", kind: "measure", value: 2, low: 1.98, high: 2.02 }]);
  expect(valuesOf(found, "hero")).toEqual([1 / 6]);
});

describe("decisions", () => {
  test.each([1, 4000])("are made by the best play, with %i starts", async (ballast) => {
    const found = await balance(armory, { targets: EVEN, vary: ["sword"], rules: { ballast }, grid: 5 });
    expect(found.solutions).toMatchObject([{ rules: { sword: 0.5 }, strategy: "best", method: "exact" }]);
  });

  test("are made by the best play at points that are small, though the start is not", async () => {
    // Only the sword can meet the target, and no stand-in takes it: the game's own "learned" replaces the built-in one.
    const game = { ...armory, strategies: { learned: armory.strategies.archer } };
    const found = await balance(game, {
      targets: EVEN,
      vary: { ballast: [1, 2, 50_000], sword: [0.2, 0.5] },
      rules: { ballast: 50_000, bow: 0 },
      maxStates: 100,
      seed: 1,
    });
    expect(found.solutions[0]).toMatchObject({ rules: { sword: 0.5 }, strategy: "best" });
  });

  test("go back to the best play if it proves to be in reach at an answer", async () => {
    const game = {
      ...armory,
      rules: { n: rule.integer(20_000, { min: 3500, max: 20_000 }) },
      strategies: { learned: armory.strategies.archer },
      start: ({ n }, dice) => armory.start({ sword: 2500 / n, bow: 2000 / n, ballast: n }, dice),
    };
    const found = await balance(game, { targets: EVEN, vary: ["n"], grid: 2, maxStates: 10_000, games: 1000, seed: 1 });
    expect(found.solutions).toMatchObject([{ rules: { n: 5000 }, strategy: "best" }]);
  });

  test("fall to the named strategies, without trying for the best at every point", async () => {
    const runner = countingRunner(armory);
    const options = { targets: EVEN, vary: ["sword"], rules: { ballast: 50_000 }, maxStates: 100, runner, seed: 1 };
    const found = await balance(armory, options);
    expect(found.solutions).toMatchObject([{ rules: { sword: 0.5 }, strategy: "knight", method: "simulation" }]);
    expect(runner.fullSolves).toBeLessThanOrEqual(6);
  });
});

test("a seed gives the same answer on any number of threads", async () => {
  const on = (threads) =>
    balance(shootout, {
      targets: EVEN,
      vary: ["hero", "troll"],
      simulate: true,
      seed: 7,
      runner: countingRunner(shootout, threads),
    });
  expect(await on(3)).toEqual(await on(1));
});

test.each([false, true])("a signal stops the search with the best so far, simulate: %s", async (simulate) => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done === 12 && stop.abort();
  const found = await balance(
    coin(P, ({ p }) => p),
    { targets: { win: 0.9 }, vary: ["p"], simulate, seed: 1, signal: stop.signal, onProgress },
  );
  expect(found).toMatchObject({ stopped: true, solutions: [] });
  expect(found.closest.rules.p).toBeGreaterThan(0.15);
});

test.each([
  [{ targets: { wn: 0.5 } }, /Unknown outcome or measure "wn". Did you mean "win"/],
  [{ targets: { pased: 3 } }, /Did you mean "passed"/],
  [{ targets: { win: "50" } }, /Did you mean 50%/],
  [{ targets: { steps: "12..8" } }, /runs backward/],
  [{ targets: { win: 0.5, WIN: 0.4 } }, /two targets/],
  [{ targets: {} }, /Name a target/],
  [{ within: "5" }, /Did you mean 5%/],
  [{ within: -0.1 }, /below 0/],
  [{ vary: [] }, /at least one rule/],
  [{ vary: { dodge: "0..1:1e-9" } }, /over 100,000 steps/],
  [{ grid: 1 }, /The grid must be/],
])("refuses %j", async (options, message) => {
  await expect(balance(gauntlet, { targets: EVEN, vary: ["dodge"], ...options })).rejects.toThrow(message);
});
