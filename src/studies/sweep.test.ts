import { expect, test } from "vitest";
import { inProcessRunner } from "../evaluate/runner.js";
import { rule } from "../rules/rule.js";
import { sweep } from "./sweep.js";
import { armory, coin, gauntlet, shootout } from "./test-games.js";

const GIB = 2 ** 30;

test("gives the odds at each step, with no binary dust in the values", async () => {
  const { points } = await sweep(gauntlet, { vary: { dodge: "0.1..0.7:0.1" } });
  expect(points.map(({ rules }) => rules.dodge)).toEqual([0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7]);
  for (const { rules, outcomes } of points)
    expect(outcomes.win.probability / (0.3 * rules.dodge) ** 60).toBeCloseTo(1, 9);
});

test("crosses two rules, the second changing fastest", async () => {
  const { points } = await sweep(shootout, { vary: { hero: [0.5, 1], troll: { low: 0, high: 1, step: 1 } } });
  expect(points.map(({ outcomes }) => outcomes.win.probability)).toEqual(
    [1, 0.5, 1, 1].map((p) => expect.closeTo(p, 12)),
  );
});

test.each([
  [rule.chance(0.2), true, { length: 21, 0: 0, 7: 0.35, 20: 1 }],
  [rule.chance(0.2), "95%..1", { length: 11, 0: 0.95, 1: 0.955, 10: 1 }],
  [rule.number(1), "-0.3..0.3:0.1", { length: 7, 3: 0, 6: 0.3 }],
  [rule.integer(3), "1..30", { length: 30, 29: 30 }],
  [rule.integer(3, { min: 1, max: 6 }), true, { length: 6 }],
  [rule.integer(100, { min: 1, max: 1000 }), true, { 0: 50, 5: 100, 15: 200 }],
  [rule.flag(true), true, { length: 2, 0: false, 1: true }],
])("picks sensible values for %j over %s", async (x, values, expected) => {
  const { axes } = await sweep(
    coin({ x }, () => 0.5),
    { vary: { x: values } },
  );
  expect({ ...axes[0].values, length: axes[0].values.length }).toMatchObject(expected);
});

test("skips what the game's check rejects, the starting rules included", async () => {
  const check = ({ n }) => (n % 2 === 1 ? "It must be even." : undefined);
  const game = coin({ n: rule.integer(1) }, ({ n }) => n / 10, { check });
  const { points, skipped } = await sweep(game, { vary: { n: "2..5" } });
  expect(points.map(({ rules }) => rules.n)).toEqual([2, 4]);
  expect(skipped).toEqual([3, 5].map((n) => ({ rules: { n }, reason: "It must be even." })));
  await expect(sweep(game, { vary: { n: [1, 3] } })).rejects.toThrow(/rejects every point: It must be even/);
});

test("names the values at which the game breaks", async () => {
  const game = coin({ n: rule.integer(1) }, ({ n }) => n / 2);
  await expect(sweep(game, { vary: { n: "1..3" } })).rejects.toThrow(/not 1\.5\. .*Math.min.*\nThat was with n=3/);
});

test("refuses too many points, or rules, before any work", async () => {
  const runner = { threads: 1, memory: GIB, run: () => expect.unreachable() };
  await expect(sweep(shootout, { runner, vary: { hero: "0..1:0.001", troll: "0..1:0.01" } })).rejects.toThrow(
    /101,101 points/,
  );
  await expect(sweep(shootout, { runner, vary: { hero: "0..1:1e-300" } })).rejects.toThrow(/limit is 100,000/);
  await expect(sweep(gauntlet, { runner, vary: ["dodge", "parry", "gates"] })).rejects.toThrow(/one rule or two/);
});

/** A four-thread runner on which a solve fails unless it has the memory that `needs` says. */
function hungryRunner(game, needs) {
  const inner = inProcessRunner(game);
  const seen = { held: 0, mostHeld: 0, running: 0, mostRunning: 0, solves: 0 };
  const run = async (job) => {
    if (job.kind !== "solve") return inner.run(job);
    const { memory } = job.budget;
    seen.solves++;
    seen.held += memory;
    seen.mostHeld = Math.max(seen.mostHeld, seen.held);
    seen.mostRunning = Math.max(seen.mostRunning, ++seen.running);
    await new Promise((resolve) => setTimeout(resolve));
    seen.held -= memory;
    seen.running--;
    return memory >= needs(job.rules) ? inner.run(job) : { notices: [{ message: "Too large." }] };
  };
  return { seen, runner: { threads: 4, memory: 4 * GIB, run } };
}

test("points share one memory budget, and none is simulated for want of a share", async () => {
  const { seen, runner } = hungryRunner(gauntlet, ({ gates }) => (gates * GIB) / 4);
  const { points } = await sweep(gauntlet, { runner, vary: { gates: "1..17" }, games: 100 });
  expect(points.map(({ method }) => method)).toEqual([...new Array(16).fill("exact"), "simulation"]);
  expect(seen).toMatchObject({ mostHeld: 4 * GIB, mostRunning: 4 });
});

test("a point is solved though a chance made the points before it too large", async () => {
  const start = ({ dodge }, dice) => armory.start({ sword: dodge, ballast: Math.round(10 / dodge) }, dice);
  const options = { vary: { dodge: [0.01, 0.02, 0.03, 0.5] }, strategy: "knight", maxStates: 100, games: 100 };
  const { points } = await sweep({ ...armory, rules: gauntlet.rules, start }, options);
  expect(points.map(({ method }) => method)).toEqual(["simulation", "simulation", "simulation", "exact"]);
});

test("where the middle point is out of reach, the others get less time to be solved, which suits the small ones", async () => {
  const alone = inProcessRunner(armory);
  const shares = [];
  const run = (job, watch) => {
    if (job.kind === "solve") shares.push(job.budget.share ?? 1);
    return alone.run(job, watch);
  };
  const options = { strategy: "knight", maxStates: 100, games: 100, runner: { ...alone, run } };
  const { points } = await sweep(armory, { ...options, vary: { ballast: [20, 500, 1000] } });
  expect(points.map(({ method }) => method)).toEqual(["exact", "simulation", "simulation"]);
  expect(shares.slice(-3).map((share) => share < 1)).toEqual([false, true, true]);
});

test("it takes the name of a tally that is too rare to see in a few games", async () => {
  const start = (rules, dice) => {
    const fight = shootout.start(rules, dice);
    return {
      ...fight,
      step(turn) {
        if (turn.dice.chance(1e-6)) turn.tally("crits");
        fight.step.call(this, turn);
      },
    };
  };
  const { points } = await sweep({ ...shootout, start }, { vary: { hero: [1] }, show: "crits", seed: 1 });
  expect(points[0].measures.crits.mean).toBeCloseTo(1e-6, 15);
});

test("what was learned at one point is carried to every point alike, and each says so", async () => {
  const options = { vary: { sword: [0, 0.9, 1] }, strategy: "learned", games: 400, seed: 1 };
  const { points } = await sweep(armory, options);
  // The better weapon wins 30%, 90% and always.
  expect(points.map(({ outcomes }) => outcomes.win.probability)).toEqual(
    [0.3, 0.9, 1].map((p) => expect.closeTo(p, 0.8)),
  );
  expect(points.map(({ notices }) => /went on from/.test(notices))).toEqual([true, true, true]);
});

test("a signal keeps the points that were done", async () => {
  const stop = new AbortController();
  const onProgress = ({ done }) => done === 3 && stop.abort();
  const result = await sweep(shootout, { vary: ["hero"], signal: stop.signal, onProgress });
  expect(result).toMatchObject({ stopped: true, points: { length: 3 } });
});
