import { describe, expect, test } from "vitest";
import { evaluate } from "../evaluate/evaluate.js";
import { solve } from "../evaluate/exact.js";
import { odds } from "../evaluate/odds.js";
import { poseQuestion } from "../evaluate/question.js";
import { expectRelative, gameOf } from "../evaluate/test-games.js";
import { loadGame } from "../node/index.js";
import { loaded } from "./merge/test-programs.js";

const oneStep = (step) =>
  gameOf(() => ({
    step,
    outcome() {
      return this.result;
    },
  }));

/** Wins if the last of `turns` rolls is even. `keep` stores the rolls in ways that make the game large. */
const hoarder = (turns, fields, keep, more) =>
  gameOf(
    () => ({
      turn: 0,
      ...fields(),
      choices: () => (more ? ["roll", "quit"] : []),
      step({ dice, choice }) {
        const roll = dice.roll("d20");
        keep(this, roll);
        if (choice === "quit") this.result = "lose";
        else if (++this.turn === turns) this.result = roll % 2 === 0 ? "win" : "lose";
      },
      outcome() {
        return this.result;
      },
    }),
    more,
  );

const history = [() => ({ history: [] }), (fight, roll) => fight.history.push(roll)];

test.each([
  ["history", hoarder(30, ...history)],
  [
    "diary",
    hoarder(
      30,
      () => ({ diary: "" }),
      (fight, roll) => (fight.diary += `Rolled ${roll}. `),
    ),
  ],
  [
    "party[].wounds",
    hoarder(
      120,
      () => ({ party: Array.from({ length: 8 }, () => ({ wounds: 0 })) }),
      (fight, roll) => (fight.party[fight.turn % 8].wounds += roll),
    ),
  ],
])("a hopeless game is simulated long before the limit, and %s is named", async (field, game) => {
  let explored = 0;
  const onProgress = ({ unit, done }) => (explored = unit === "states" ? done : explored);
  const report = await odds(game, { games: 4000, seed: 1, onProgress, memory: 16e9 });
  expect(report.method).toBe("simulation");
  expect(Math.abs(report.outcomes.win.probability - 0.5)).toBeLessThan(0.04);
  expect(report.notices.join()).toContain(`most values: ${field} (`);
  expect(explored).toBeLessThan(4e6);
});

test("a game whose likely paths merge while the rest fan out is given up at the first look", async () => {
  const game = gameOf(() => ({
    health: [10, 10],
    step({ dice }) {
      const side = dice.between(0, 1);
      this.health[side] = this.health[side] * 0.97 - 1;
      if (dice.chance(0.2)) this.health = this.health.map((health) => health + 0.1);
    },
    outcome() {
      return this.health[0] <= 0 ? "lose" : this.health[1] <= 0 ? "win" : undefined;
    },
  }));
  let found = 0;
  await expect(odds(game, { exact: true, memory: 2e9, onProgress: ({ done }) => (found = done) })).rejects.toThrow(
    /health/,
  );
  expect(found).toBeLessThan(2e6);
});

test("a step that catches the refusal of a large pool is simulated all the same", async () => {
  const game = oneStep(function ({ dice }) {
    try {
      this.result = dice.pool(40, 20)[0] === 20 ? "win" : "lose";
    } catch {
      this.result = "lose";
    }
  });
  const report = await odds(game, { games: 2000, seed: 1 });
  expect(Math.abs(report.outcomes.win.probability - (1 - 0.95 ** 40))).toBeLessThan(0.03);
});

test("ever new tallies are given up on", async () => {
  const game = oneStep(function ({ dice, tally }) {
    this.round = (this.round ?? 0) + 1;
    tally(`round ${this.round}`);
    if (dice.chance(0.5)) this.result = "win";
  });
  await expect(odds(game, { exact: true })).rejects.toThrow(/different tallies/);
});

test("maxStates and memory are limits, and exact refuses to simulate", async () => {
  const game = hoarder(4, ...history);
  expect(await odds(game, { maxStates: 8421 })).toMatchObject({ method: "exact", states: 1 + 20 + 400 + 8000 });
  expect((await odds(game, { maxStates: 8400, games: 10 })).method).toBe("simulation");
  await expect(odds(game, { maxStates: 100, exact: true })).rejects.toMatchObject({
    kind: "no-answer",
    message: expect.stringMatching(/100/),
  });
  await expect(odds(hoarder(6, ...history), { memory: 5e6, exact: true })).rejects.toThrow(/memory/);
});

test("where best is out of reach, the best named strategy is reported under its own name", {
  tags: "slow",
}, async () => {
  const game = hoarder(30, ...history, { strategies: { timid: () => "quit", bold: () => "roll" } });
  const question = poseQuestion(game, { maxStates: 2000, games: 2000, seed: 1 });
  // A small share keeps the learning short, which has nothing to add here.
  const { report } = await evaluate({ ...question, budget: { ...question.budget, share: 0.02 } });
  expect(report).toMatchObject({ method: "simulation", strategy: "bold", goal: { maximize: "win" } });
});

test("a goal whose measure lies past the part explored is not taken for a misspelt one", async () => {
  const game = gameOf(
    () => ({
      turn: 0,
      step() {
        this.turn++;
      },
      outcome() {
        return this.turn === 1000 ? "win" : undefined;
      },
      measures: () => ({ gold: 7 }),
    }),
    { goal: { maximize: "gold" } },
  );
  expect((await odds(game, { maxStates: 10, games: 10 })).measures.gold.mean).toBe(7);
  await expect(odds(game, { maximize: "glod", exact: true })).rejects.toThrow(/Unknown goal/);
});

test("a step with too many paths names the line, and is simulated", async () => {
  const notices = [];
  const game = oneStep(function volley({ dice }) {
    let total = 0;
    for (let arrow = 0; arrow < 15; arrow++) total += dice.roll("d6");
    this.result = total > 52 ? "win" : "lose";
  });
  const report = await odds(game, { games: 100, onNotice: (notice) => notices.push(notice) });
  expect(report.method).toBe("simulation");
  expect(notices).toMatchObject([
    { message: expect.stringMatching(/loadGame/), trace: { stack: expect.stringMatching(/volley/) } },
  ]);
});

test("a million paths in one step, and a pool of ten d10, are solved", async () => {
  const million = oneStep(function ({ dice }) {
    this.result = dice.between(1, 1000) > dice.roll("d1000") ? "win" : "lose";
  });
  expectRelative((await odds(million, { exact: true })).outcomes.win.probability, 0.4995);
  const pool = oneStep(function ({ dice }) {
    this.result = dice.pool(10, 10)[1] === 10 ? "win" : "lose";
  });
  expectRelative((await odds(pool, { exact: true })).outcomes.win.probability, 1 - 0.9 ** 10 - 0.9 ** 9);
});

test("a game that walks take for a small one is given up on once its end keeps receding", {
  tags: "slow",
}, async () => {
  let found = 0;
  const question = poseQuestion(await loadGame("bench/cards/gauntlet.ts"), { memory: 8e9 });
  const { report, notices } = solve(question, ({ done }) => (found = done));
  expect(report).toBeUndefined();
  expect(notices[0].message).toMatch(/no end in sight.*\n.*most values: (pile|hand|spent) \(/);
  // The whole effort would find over five million.
  expect(found).toBeLessThan(2e6);
});

test("a game that outgrows its first forecast is given up on at a later look", { tags: "slow" }, async () => {
  let found = 0;
  const question = poseQuestion(await loadGame("examples/encounter.ts"), { rules: { wolves: 0 }, memory: 8e9 });
  const { report, notices } = solve(question, ({ done }) => (found = done));
  expect(report).toBeUndefined();
  expect(notices[0].message).toContain("too many states");
  // The whole effort would find over two million.
  expect(found).toBeLessThan(1.2e6);
});

test("a game whose positions take good play to reach is given up on when walks see far more of them", {
  tags: "slow",
}, async () => {
  let found = 0;
  const question = poseQuestion(await loadGame("bench/learn/deckbuilder.ts"), { memory: 8e9 });
  const { notices } = solve(question, ({ done }) => (found = done));
  expect(notices[0].message).toContain("no end in sight");
  // The whole effort would find nearly three million.
  expect(found).toBeLessThan(1e6);
});

describe("a game whose first step is very wide", () => {
  /** Each side has two blows in a round. A blow hits half the time, for two dice. */
  const brawl = (heroes, hp, boss) => `export default defineGame({ name: "brawl", outcomes: ["win", "wipe"],
    start: () => ({ hp: new Array(${heroes}).fill(${hp}), boss: ${boss},
      step({ dice }) {
        const blow = () => (dice.chance(0.5) ? dice.between(1, 10) + dice.between(1, 10) : 0);
        for (let i = 0; i < 2; i++) this.boss = Math.max(0, this.boss - blow());
        for (let i = 0; i < 2 * ${heroes} && this.boss > 0; i++) this.hp[i >> 1] = Math.max(0, this.hp[i >> 1] - blow());
      },
      outcome() { return this.boss === 0 ? "win" : this.hp.every((hp) => hp === 0) ? "wipe" : undefined; },
    }) });`;

  test("is given up on before that step is done, with the fields that make it large", async () => {
    let found = 0;
    const { report, notices } = solve(poseQuestion(await loaded(brawl(4, 90, 200)), {}), ({ done }) => (found = done));
    expect(report).toBeUndefined();
    expect(notices[0].message).toMatch(/too many states.*\n.*most values: hp \(.*, boss \(/);
    expect(found).toBeLessThan(10_000);
  });

  test("is told to take smaller steps, if it must be exact and its paths do meet", { tags: "slow" }, async () => {
    const failure = await odds(await loaded(brawl(4, 90, 200)), { exact: true }).catch((error) => error);
    expect(failure.message).toMatch(/more than 2,000,000 ways.*\nMake the step smaller/);
  });

  test.each([14, 26, 40])(
    "is still solved if its positions share most of their work, with a d%i",
    { tags: "slow" },
    async (sides) => {
      const game = await loaded(`export default defineGame({ name: "shared", outcomes: ["first", "other"],
        start: () => ({ hp: new Array(3).fill(${sides + 1}),
          step({ dice }) {
            for (let i = 0; i < 3; i++) this.hp[i] = Math.max(0, this.hp[i] - dice.between(1, ${sides}));
          },
          outcome() { return this.hp[0] === 0 ? "first" : this.hp.includes(0) ? "other" : undefined; },
        }) });`);
      const { report } = solve(poseQuestion(game, {}));
      // So many rolls come to no more than the sides in C(sides, rolls) ways.
      const alive = [1];
      for (let rolls = 1; rolls <= sides + 1; rolls++) alive.push((alive.at(-1) * (sides + 1 - rolls)) / rolls / sides);
      const first = alive.slice(1).reduce((sum, chance, at) => sum + (alive[at] - chance) * alive[at] ** 2, 0);
      expect(report).toMatchObject({ method: "exact", states: 1 + sides ** 3 });
      expectRelative(report.outcomes.first.probability, first);
    },
  );

  test("is still solved if the steps after it are cheap", { tags: "slow" }, async () => {
    const game = await loaded(`export default defineGame({ name: "opening", outcomes: ["even", "odd"],
      start: () => ({ sum: -1, left: 400,
        step({ dice }) {
          if (this.sum >= 0) return void (this.left = dice.chance(0.2) ? 0 : this.left - dice.between(1, 60));
          this.sum = 0;
          for (let i = 0; i < 20; i++) this.sum += dice.between(0, 49);
        },
        outcome() { return this.left > 0 ? undefined : this.sum % 2 === 0 ? "even" : "odd"; },
      }) });`);
    const { report } = solve(poseQuestion(game, {}));
    expect(report).toMatchObject({ method: "exact", states: 1 + 400 * (20 * 49 + 1) });
    expectRelative(report.outcomes.even.probability, 0.5);
  });
});
