import { describe, expect, test } from "vitest";
import { inProcessRunner } from "../evaluate/runner.js";
import { balanceSummary } from "../format/balance.js";
import { checkSummary } from "../format/scenarios.js";
import { balance, check, defineGame, rule } from "../index.js";
import { quickDraw, scoreOf } from "./roster/test-games.js";

const winOf = ({ hp, bite }, might = 100) => might / (might + hp * bite);
const FOES = [
  { name: "Rat", hp: 10, bite: 3 },
  { name: "Wolf", hp: 12, bite: 8 },
  { name: "Bear", hp: 40, bite: 9 },
];

const once = (chanceOf, more = {}) => ({
  result: undefined,
  step({ dice, choice }) {
    this.result = dice.chance(chanceOf(choice)) ? "win" : "lose";
  },
  outcome() {
    return this.result;
  },
  ...more,
});

const hunt = (more = {}) =>
  defineGame({
    name: "hunt",
    rules: { foe: rule.unit(FOES.map((foe) => ({ ...foe }))), might: rule.integer(100) },
    outcomes: ["win", "lose"],
    targets: { win: "60-65%" },
    start: ({ foe, might }) => once(() => winOf(foe, might)),
    ...more,
  });
const foesIn = ({ rules }) => FOES.map(({ name }) => ({ hp: rules[`${name}.hp`], bite: rules[`${name}.bite`] }));
const against = (targets) =>
  Object.fromEntries(targets.map((win, at) => [FOES[at].name, { rules: { foe: FOES[at].name }, targets: { win } }]));

/** Aiming wins with the chance `aim`, and guessing one time in ten. */
const archery = (more = {}) =>
  defineGame({
    name: "archery",
    rules: { aim: rule.chance(0.5), wind: rule.chance(0) },
    presets: { gale: { wind: 0.5 } },
    outcomes: ["win", "lose"],
    faceUp: true,
    start: ({ aim, wind }) =>
      once((choice) => (choice === "aim" ? aim * (1 - wind) : 0.1), { choices: () => ["aim", "guess"] }),
    ...more,
  });
const rowsOf = ({ scenarios }) =>
  scenarios.flatMap(({ name, report }) =>
    report.targets.map(({ value, verdict }) => [name, +value.toFixed(9), verdict]),
  );

describe("balance", () => {
  test.each([{}, { simulate: true, games: 10_000 }])("meets every scenario's targets, with %j", async (options) => {
    const game = hunt();
    const inner = inProcessRunner(game);
    const jobs = [];
    const run = (job, watch) => {
      const { foe } = job.rules;
      const manner = [job.block, job.budget?.quickWork, job.budget?.skipsAudit];
      jobs.push(JSON.stringify([foe, job.rules[`${foe}.hp`], job.rules[`${foe}.bite`], manner]));
      return inner.run(job, watch);
    };
    const runner = { threads: 1, memory: inner.memory, run };
    const found = await balance(game, { for: ["foe"], vary: ["*.hp"], seed: 1, runner, ...options });
    const [solution, ...others] = found.solutions;
    expect(others).toEqual([]);
    for (const foe of foesIn(solution)) expect(Math.abs(winOf(foe) - 0.625)).toBeLessThanOrEqual(0.025);
    expect(solution.rules.foe).toBe("Rat");
    expect(solution.scenarios.map(({ name, report }) => [name, report.rules, report.targets[0].verdict])).toEqual(
      FOES.map(({ name }) => [`foe=${name}`, { ...solution.rules, foe: name }, "met"]),
    );
    // A change to one foe works out no other's fight again. Games are played again only to play more of them.
    const firstJobs = jobs.filter((job) => !job.includes("firstGame") || /"firstGame":20,"games":236/.test(job));
    expect(new Set(firstJobs).size).toBe(firstJobs.length);
    expect(firstJobs.length).toBeGreaterThan(10);
  });

  test("keeps the order of each column, where the least change would not", async () => {
    const game = hunt({ scenarios: against(["50-52%", "50-52%", "25-30%"]) });
    const vary = ["*.hp", "*.bite"];
    const isSorted = (foes) =>
      ["hp", "bite"].every((key) => foes.every((foe, at) => !(foe[key] > foes[at + 1]?.[key])));
    expect(isSorted(foesIn((await balance(game, { vary })).closest))).toBe(false);
    const foes = foesIn((await balance(game, { vary, keepOrder: true })).solutions[0]);
    expect(isSorted(foes)).toBe(true);
    expect(foes.map((foe) => winOf(foe))).toEqual(
      [0.51, 0.51, 0.275].map((middle, at) =>
        expect.toSatisfy((win) => Math.abs(win - middle) <= (at < 2 ? 0.0101 : 0.0251)),
      ),
    );
  });

  test("cells may tie, but not cross", async () => {
    // The rat needs 20 to 22 hp, and the wolf 19 or 20.
    const search = (wolf) =>
      balance(hunt({ scenarios: against(["60-63%", wolf]) }), { vary: ["Rat.hp", "Wolf.hp"], keepOrder: true });
    expect(foesIn((await search("38-40%")).solutions[0])).toMatchObject([{ hp: 20 }, { hp: 20 }, {}]);
    const { solutions, closest } = await search("42-45%");
    expect(solutions).toEqual([]);
    expect(closest.rules["Rat.hp"]).toBeLessThanOrEqual(closest.rules["Wolf.hp"]);
  });

  test("one rule serves players of several skills", async () => {
    // At 50% skill, three shots in four are aimed.
    const scenarios = {
      expert: { targets: { win: ">=70%" } },
      novice: { strategy: "best:50%", targets: { win: "<56%" } },
    };
    const game = archery({ scenarios });
    const found = await balance(game, { vary: ["aim"] });
    expect(found.solutions.map(({ rules }) => rules.aim)).toEqual([0.7]);
    expect(rowsOf(found.closest)).toEqual([
      ["expert", 0.7, "met"],
      ["novice", 0.55, "met"],
    ]);
    const { table } = balanceSummary(game.rules, found).sections[1];
    expect(table.find(({ heading }) => heading === "Target").cells).toEqual(["at least 70%", "under 56%"]);
  });

  test("a stop gives the closest so far", async () => {
    const stop = new AbortController();
    const onProgress = ({ done }) => done > 20 && stop.abort();
    const found = await balance(hunt(), { for: ["foe"], vary: ["*.hp", "*.bite"], signal: stop.signal, onProgress });
    expect([found.stopped, found.closest.scenarios.length]).toEqual([true, 3]);
  });

  test.each([
    [{ for: { might: "1..3" }, vary: ["might"] }, "Every scenario sets might"],
    [{ for: ["might"], vary: ["*.hp"] }, "Say which values of might"],
    [{ for: { might: "1..5000" }, vary: ["*.hp"] }, "over 1,000 scenarios"],
    [{ vary: ["might", "Rat.hp"], keepOrder: true }, "no order to keep"],
  ])("refuses %j", async (options, message) => {
    await expect(balance(hunt(), options)).rejects.toThrow(message);
  });
});

describe("check", () => {
  const scenarios = {
    calm: {},
    stormy: { preset: "gale", targets: { win: "20-30%" } },
    lost: { strategy: "random", targets: {} },
  };
  const game = archery({ targets: { win: "45% to 55%" }, scenarios });

  test("judges each scenario by its own targets, or else by the game's", async () => {
    const found = await check(game);
    expect(rowsOf(found)).toEqual([
      ["calm", 0.5, "met"],
      ["stormy", 0.25, "met"],
      ["lost", 0.3, "low"],
    ]);
    expect([found.isMet, checkSummary(found).lead]).toEqual([false, "Not met: 1 of 3 targets."]);
    expect((await check(game, { scenarios: ["Calm", "stormy"] })).isMet).toBe(true);
    expect((await check(game, { targets: { lose: ">=50%" } })).isMet).toBe(true);
  });

  test("for multiplies the game's scenarios, unless they set its rule", async () => {
    const names = async (options) => (await check(game, options)).scenarios.map(({ name }) => name);
    expect(await names({ scenarios: ["calm", "lost"], for: { aim: "40%,60%" } })).toEqual([
      ...["calm aim=40%", "calm aim=60%", "lost aim=40%", "lost aim=60%"],
    ]);
    const notices = [];
    expect(await names({ for: { wind: [0.1] }, onNotice: ({ message }) => notices.push(message) })).toEqual([
      "wind=10%",
    ]);
    expect(notices).toEqual([expect.stringContaining("left out")]);
  });

  test("plays on until a simulated figure is clear, and no further than the limit", async () => {
    const run = async (win) =>
      (await check(archery(), { targets: { win }, simulate: true, games: 400, seed: 1 })).scenarios[0].report;
    expect(await run(">30%")).toMatchObject({ games: 400, targets: [{ verdict: "met" }] });
    for (const [win, verdict] of [
      [">47.5%", "met"],
      [">52.5%", "low"],
    ]) {
      const { games, targets } = await run(win);
      expect([games > 400, targets[0].verdict]).toEqual([true, verdict]);
    }
    expect(await run(">50%")).toMatchObject({ games: 8000, targets: [{ verdict: "unclear" }] });
  });

  test.each([
    [">5%", "met"],
    ["5-20%", "not settled for best"],
    ["<20%", "not settled for best"],
    [">40%", "not settled for best"],
    ["<5%", "too high"],
  ])("a stand-in's one win in ten is a floor, so %s is %s", async (win, verdict) => {
    const wait = (rules) => ({
      ...game.start(rules),
      waited: 0,
      step({ dice, choice }) {
        if (++this.waited > (choice === "aim" ? 50 : 0))
          this.result = dice.chance(choice === "aim" ? 0.5 : 0.1) ? "win" : "lose";
      },
    });
    const large = archery({ start: wait, strategies: { learned: () => "guess" } });
    const found = await check(large, { targets: { win }, maxStates: 10, seed: 1 });
    expect(checkSummary(found).sections[0].table.find(({ heading }) => heading === "Verdict").cells).toEqual([verdict]);
    expect(found.isMet).toBe(verdict === "met");
  });

  test("judges a target for all the units by their table", async () => {
    const found = await check(quickDraw({ Ash: 0.2, Birch: 0.6 }, { targets: { averages: "..55%" } }));
    expect(rowsOf(found)).toEqual([["quick draw", +scoreOf(0.6, 0.2).toFixed(9), "high"]]);
  });

  test("a tally that only some scenarios touch is 0 in the others", async () => {
    const start = ({ wind }) => ({
      isOver: false,
      step({ tally }) {
        if (wind > 0) tally("gusts", 3);
        this.isOver = true;
      },
      outcome() {
        return this.isOver ? "win" : undefined;
      },
    });
    expect(rowsOf(await check(archery({ start }), { targets: { gusts: "<1" }, for: { wind: [0, 0.5] } }))).toEqual([
      ["wind=0%", 0, "met"],
      ["wind=50%", 3, "high"],
    ]);
  });

  test("lets nothing pass unjudged", async () => {
    await expect(check(archery())).rejects.toThrow("Name a target");
    expect((await check(archery({ targets: { wni: "50%" } }))).isMet).toBe(false);
    await expect(check(archery({ scenarios: { odd: { rules: { ami: 1 } } } }))).rejects.toThrow(
      /"aim"[\s\S]*scenario "odd"/,
    );
  });

  test.each([
    [["easy"], "write the scenarios by name"],
    [{ easy: { aim: 0.9 } }, "write rules: { aim: 0.9 }"],
    [{ easy: { target: { win: 0.9 } } }, 'Did you mean "targets"?'],
    [{ easy: { strategy: () => "aim" } }, "strategy must be a name"],
    [{ easy: { targets: { win: "90" } } }, "Did you mean 90%?"],
  ])("defineGame refuses the scenarios %j", (scenarios, message) => {
    expect(() => archery({ scenarios })).toThrow(message);
  });
});
