import { expect, test } from "vitest";
import { defineGame, rule } from "../index.js";
import { sweep } from "../studies/sweep.js";
import { odds, simulate } from "./odds.js";
import { inProcessRunner, Scheduler } from "./runner.js";

/** Two walkers race to `length`, one step at a time. By symmetry, each wins half the time. */
const race = defineGame({
  name: "race",
  rules: { length: rule.integer(3, { min: 1, max: 1000 }) },
  outcomes: ["red", "blue"],
  start: ({ length }) => ({
    red: 0,
    blue: 0,
    step({ dice }) {
      if (dice.chance(0.5)) this.red++;
      else this.blue++;
    },
    outcome() {
      return this.red === length ? "red" : this.blue === length ? "blue" : undefined;
    },
  }),
});

/** A scheduler whose workers note what they are sent, under a clock that moves by `tick` each time it is read. */
function watched(allowances, tick) {
  let reads = 0;
  const now = () => tick * reads++;
  const sent = [];
  const run = (job, watch) => sent.push(job) && inProcessRunner(race).run(job, watch);
  return { sent, runner: new Scheduler(race, { workers: { threads: 2, memory: 2 ** 31, run }, allowances, now }) };
}

test("short work stays in this thread, and work with no allowance doesn't", async () => {
  const { sent, runner } = watched({ simulate: 250 }, 0);
  await simulate(race, { runner, games: 5000 });
  expect(sent).toEqual([]);
  await odds(race, { runner });
  expect(sent).toMatchObject([{ kind: "solve" }]);
});

test("workers take over when the allowance is spent, and no digit changes", async () => {
  const { sent, runner } = watched({ simulate: 250 }, 10);
  const options = { games: 20_000, seed: 5 };
  expect(await simulate(race, { ...options, runner })).toEqual(await simulate(race, options));
  expect(sent[0].block.firstGame).toBeGreaterThan(20);
});

test("a solve that proves long is broken off, and a worker gives the whole answer", async () => {
  const { sent, runner } = watched({ solve: 1000 }, 300);
  const report = await odds(race, { runner, rules: { length: 400 } });
  expect(sent).toMatchObject([{ kind: "solve" }]);
  expect(report).toMatchObject({ method: "exact", outcomes: { red: { probability: expect.closeTo(0.5, 12) } } });
  expect(report.notices).toBeUndefined();
});

test("a solve that a share of the memory could only bound is given all of it", async () => {
  // Each step ends the fight or doubles the positions, so the first few give tight bounds.
  const start = ({ length }) => ({
    path: 1,
    isOver: false,
    step({ dice }) {
      this.isOver = dice.chance(0.9) || this.path >= 2 ** length;
      this.path = this.isOver ? 0 : 2 * this.path + dice.between(0, 1);
    },
    outcome() {
      return this.isOver ? "red" : undefined;
    },
  });
  const game = defineGame({ name: "tree", rules: race.rules, outcomes: ["red", "blue"], start });
  // A byte here stands for 32, to keep the game small.
  const shrunk = (job) => ({ ...job, budget: { ...job.budget, memory: job.budget.memory / 32 } });
  const run = (job) => inProcessRunner(game).run(shrunk(job));
  const { points } = await sweep(game, { vary: { length: [16, 2, 3] }, runner: { threads: 4, memory: 2 ** 31, run } });
  expect(points.map(({ method }) => method)).toEqual(["exact", "exact", "exact"]);
});
