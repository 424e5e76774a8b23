import { describe, expect, test } from "vitest";
import { fairfight, scratchFolder } from "../cli/test-runner.js";
import * as library from "../index.js";
import { brawl, ends, FAIR_ODDS, RARELY, WAYS } from "./test-brawl.js";
import { testErrors } from "./test-errors.js";
import { faultOf, gameSource, imported, loaded } from "./test-games.js";

const { odds, play, simulate } = library;

// Each has a name, a source and its message. A fourth item says that a script's own import can't show it.
const LEAKS = [
  [
    "Math.random at load",
    brawl("", { top: "const luck = () => Math.random(); // here\nconst LUCK = luck();" }),
    /while the file loads/,
    "loaded",
  ],
  [
    "a shared object",
    brawl("if (++this.pet.age > 9) this.troll = 0;", { top: "const PET = { age: 0 }; // here", fight: "pet: PET," }),
    /(PET|field pet).* an earlier game/,
  ],
  [
    "a shallow copy",
    brawl("if (this.pet.bag.pop()) this.hero++;", {
      top: "const PET = { bag: [1, 1] }; // here",
      fight: "pet: { ...PET },",
    }),
    /(PET|pet.bag).* an earlier game/,
  ],
  [
    "a flag that is never reset",
    brawl("calls++; if (!used) { used = true; this.hero++; }", { top: "let calls = 0;\nlet used = false; // here" }),
    /an earlier game/,
  ],
  [
    "a flag set rarely",
    brawl(`${RARELY} if (!used) { used = true; this.hero++; }`, { top: "let used = false; // here" }),
    /an earlier game/,
  ],
  [
    "turns taken at going first",
    brawl("", {
      top: "let first = false; // here",
      start: "first = !first;",
      fight: "get lead() { return 0; },",
    }).replace("hero: 1", "hero: first ? 1 : 2"),
    /an earlier game/,
  ],
  [
    "a leak that is spent at once",
    brawl("this.hero += isFirst();", { top: "const isFirst = ((n) => () => Number(!n++))(0); // here" }),
    /an earlier game/,
    "loaded",
  ],
  [
    "a shared list that is soon empty",
    brawl("this.hero += this.bag.pop() ?? 0;", { top: "const BAG = [1]; // here", fight: "bag: BAG," }),
    /BAG keeps/,
    "loaded",
  ],
  [
    "a static field",
    brawl("if (Troll.rage++ > 3) this.hero = 0;", { top: "class Troll { static rage = 0; } // here" }),
    /an earlier game/,
  ],
];

testErrors("a leak", LEAKS);

describe("a value that is cached across a study's points", () => {
  const cached = (fill) =>
    brawl("", { top: "let table; // here", start: fill }).replace("dice.chance(rules.p)", "dice.chance(table.p)");

  test.each(["table ??= { p: rules.p };", "if (!table) table = rules;"])(
    "is made afresh for each: %s",
    async (fill) => {
      const { points } = await WAYS.sweep(await loaded(library, cached(fill)));
      // One hit to go is won with w = p + (1 - p) w / 2, and two with v = p w / 2 + (1 - p) v / 2.
      const wins = [0.25, 0.75].map((p) => expect.closeTo((2 * p * p) / (1 + p) ** 2, 12));
      expect(points.map(({ outcomes }) => outcomes.win.probability)).toEqual(wins);
      expect((await faultOf(() => WAYS.sweep(imported(library, cached(fill)))))?.message).toContain('rule "p"');
    },
  );

  test.each([
    ["an object", "const memo = {};", "(memo.axe ??= rules.p)"],
    ["a closure", "const memo = ((kept) => (p) => (kept ??= p))();", "memo(rules.p)"],
    ["a WeakMap", "const memo = new WeakMap();", "(memo.has(Math) ? memo : memo.set(Math, rules.p)).get(Math)"],
    ["a list's own property", "const memo = [1];", "(memo.axe ??= rules.p)"],
    ["a function's property", "function memo(p) { return (memo.kept ??= p); }", "memo(rules.p)"],
    ["a #private field", "const memo = new (class { #p; of(p) { return (this.#p ??= p); } })();", "memo.of(rules.p)"],
    [
      "a static #private field",
      "class Memo { static #p; static of(p) { return (Memo.#p ??= p); } }",
      "Memo.of(rules.p)",
    ],
  ])("is made afresh even if only a rare path fills %s", async (_, top, read) => {
    const fight = `result: undefined, outcome() { return this.result; },
      step({ dice }) { this.result = dice.chance(1e-6) && dice.chance(${read}) ? "win" : "lose"; },`;
    const { points } = await WAYS.sweep(await loaded(library, gameSource({ top, fight })));
    expect(points.map(({ outcomes }) => 1e6 * outcomes.win.probability)).toEqual([
      expect.closeTo(0.25, 9),
      expect.closeTo(0.75, 9),
    ]);
    expect(points[0]).toMatchObject({ method: "exact", restsOn: ["outsideState"] });
  });

  test("does no harm at a single point", async () => {
    const { outcomes } = await odds(await loaded(library, cached("table ??= { p: rules.p };")));
    expect(outcomes.win.probability).toBeCloseTo(FAIR_ODDS, 12);
  });
});

test("a leak that takes thousands of games to show is an error", async () => {
  const source = brawl("if (games > 3000) this.hero = 0;", { top: "let games = 0; // here", start: "games++;" });
  const fault = await faultOf(async () => simulate(await loaded(library, source), { games: 5000 }));
  expect(fault).toMatchObject({ isAtMark: true });
});

test.each([
  ["let pity = 0; // here", "pity"],
  ["const timer = { pity: 0 }; // here", "timer.pity"],
])("a count that runs on from game to game and resets itself is a leak: %s", async (top, pity) => {
  const fight = `result: undefined, outcome() { return this.result; },
    step({ dice }) {
      this.result = ++${pity} >= 90 || dice.chance(0.006) ? "win" : "lose";
      if (this.result === "win") ${pity} = 0;
    },`;
  const source = gameSource({ top, fight });
  expect(await faultOf(async () => odds(await loaded(library, source)))).toMatchObject({ isAtMark: true });
  expect((await faultOf(() => simulate(imported(library, source), { games: 100 }))).message).toMatch(/earlier game/);
});

const HARMLESS = [
  [
    "a counter for a logger",
    brawl("log(++calls); most = Math.max(most, calls);", {
      top: "let calls = 0, most = 0; const log = (n) => { if (n < 0) console.log(n); };",
    }),
  ],
  [
    "a warning that is given once",
    brawl('if (!warned && ++calls > 1e9) { warned = true; console.log("Slow"); }', {
      start: "let warned = false, calls = 0;",
    }),
  ],
  [
    "statistics named as fields are",
    brawl("stats.hero++; stats.troll += 2;", { top: "const stats = { hero: 0, troll: 0 };" }),
  ],
  [
    "a memo of the last call",
    brawl("this.hero += zero(this.troll);", {
      top: "let lastN, last; function zero(n) { if (n !== lastN) { lastN = n; last = 0 * n; } return last; }",
    }),
  ],
  [
    "a memo in a list",
    brawl("if (memo[this.troll] < 0) memo[this.troll] = 0; this.hero += memo[this.troll];", {
      start: "const memo = [-1, -1, -1];",
    }),
  ],
  [
    "a scratch value that only rises",
    brawl("pad.n = 2 - this.troll; this.hero += 0 * pad.n;", { top: "const pad = { n: -1 };" }),
  ],
  [
    "a step's own object",
    brawl("const pad = { n: 0 }; tell((n) => { pad.n = n; }); this.hero += pad.n - 1;", {
      top: "const tell = (listener) => listener(1);",
    }),
  ],
  [
    "a memo",
    brawl("this.hero += square(this.troll) - this.troll ** 2;", {
      top: "const memo = new Map(); function square(n) { if (!memo.has(n)) memo.set(n, n * n); return memo.get(n); }",
    }),
  ],
  [
    "a memo for each fight",
    brawl("this.hero += (memo[this.troll] ??= rules.p) - rules.p;", { start: "const memo = {};" }),
  ],
  ["a memo by rule", brawl("this.hero += (memo[rules.p] ??= [rules.p])[0] - rules.p;", { top: "const memo = {};" })],
  [
    "a table that is built late",
    brawl("if (!table) table = [rules.p]; this.hero += table[0] - rules.p;", { start: "let table;" }),
  ],
  [
    "a table with a flag",
    brawl("if (!isReady) { isReady = true; zero = 0; } this.hero += zero;", { top: "let isReady = false, zero;" }),
  ],
  [
    "a debug counter",
    brawl("calls++; calls = calls + 1; if (calls % 1e9 === 1) console.log(calls); say?.(String(calls));", {
      top: "let calls = 0;",
    }),
  ],
  [
    "a debug counter for each fight",
    brawl("steps += 1; log.push(steps > 0);", { start: "let steps = 0; const log = [];" }).replace("steps > 0", "1"),
  ],
  ["a debug object", brawl("stats.note();", { top: "const stats = { calls: 0, note() { this.calls++; } };" })],
  [
    "a scratch variable",
    brawl("total = 0; add(); this.hero += total - 1;", { top: "let total; function add() { total += 1; }" }),
  ],
  [
    "a scratch object",
    brawl("scratch.roll = dice.between(0, 1); this.hero += 0 * scratch.roll;", { top: "const scratch = { roll: 0 };" }),
  ],
  [
    "rules in a variable",
    brawl("this.hero += current.p - rules.p;", { top: "let current;", start: "current = rules;" }),
  ],
  [
    "a sum in a callback",
    brawl("let sum = 0; twice(() => { sum += 1; }); this.hero += sum - 2;", {
      top: "const twice = (action) => { action(); action(); };",
    }),
  ],
];

describe.each([
  ["loaded", loaded],
  ["imported", imported],
])("harmless code is exact when %s", (_, load) => {
  test.each(HARMLESS)("%s", async (_, source) => {
    const game = await load(library, source);
    const { method, outcomes } = await odds(game);
    expect([method, outcomes.win.probability]).toEqual(["exact", expect.closeTo(FAIR_ODDS, 12)]);
    await WAYS.sweep(game);
    await WAYS.play(game);
  });
});

test.each([
  ["Math.random", brawl("if (Math.random() < 0.5) this.hero++;")],
  ["a kept Math.random", brawl("if (random() < 0.5) this.hero++;", { top: "const { random } = Math;" })],
  ["crypto", brawl("this.hero += crypto.getRandomValues(new Uint8Array(1))[0] % 2;")],
])("%s in a step still simulates", async (_, source) => {
  expect(await WAYS.odds(await loaded(library, source))).toMatchObject({
    method: "simulation",
    notices: [expect.any(String)],
  });
});

test("units may be numbered by a counter that all games share", async () => {
  const source = brawl("", { top: "let lastId = 0;", fight: "id: ++lastId," });
  expect((await WAYS.simulate(await loaded(library, source))).games).toBe(500);
});

describe("state that is hidden within a game is not exact, however late it matters", () => {
  const late = (test, parts) => brawl(`if (${test}) this.troll = 0;`, parts);

  test.each([
    ["a closure", late("++round === 200", { start: "let round = 0; // here" })],
    ["a module's variable", late("(round = round + 1) === 200", { top: "let round; // here", start: "round = 0;" })],
    [
      "a counter from a factory",
      late("tick() > 200", {
        top: "function counter(n) { // here\n return () => n++; }",
        start: "const tick = counter(0);",
      }),
    ],
    ["an object in a closure", late("++clock.round === 200", { start: "const clock = { round: 0 }; // here" })],
    [
      "an instance in a closure",
      late("clock.tick()", {
        top: "class Clock { n = 0; tick() { return ++this.n > 200; } }",
        start: "const clock = new Clock(); // here",
      }),
    ],
    [
      "a flag in an object",
      late("this.troll === 1 && state.isCursed", { start: "const state = { isCursed: false }; // here" }).replace(
        "if (dice.chance(rules",
        `${RARELY} state.isCursed = true; $&`,
      ),
    ],
    [
      "a count that goes through a local",
      brawl("const now = round++; const isLate = now > 200; if (isLate) this.troll = 0;", {
        start: "let round = 0; // here",
      }),
    ],
    ["a list in a closure", late("(log.push(1), log.length > 200)", { start: "const log = []; // here" })],
    [
      "a flag on a rare path",
      late("isCursed && dice.chance(1e-9)", { start: "let isCursed = false; // here" }).replace(
        "if (dice.chance(rules",
        `${RARELY} isCursed = true; $&`,
      ),
    ],
  ])("%s", async (_, source) => {
    const game = await loaded(library, source);
    const notices = [];
    const { method } = await odds(game, { games: 100, onNotice: (notice) => notices.push(notice) });
    expect(method).toBe("simulation");
    const fault = await faultOf(() => Promise.reject(new library.FairfightError(notices[0].message, notices[0])));
    expect(fault).toEqual({ message: expect.stringContaining("outside the fight's fields"), isAtMark: true });
  });

  test("a bonus for the next step, which only one position of 22,500 gives", async () => {
    const fight = `hero: 150, troll: 150, ${ends}
      step({ dice }) {
        const isHit = dice.chance(0.5);
        const damage = isInspired ? 2 : 1;
        isInspired = isHit && this.hero === 3 && this.troll === 133;
        if (isHit) this.troll -= damage; else this.hero -= damage;
      },`;
    const game = await loaded(library, gameSource({ top: "let isInspired;", start: "isInspired = false;", fight }));
    expect((await WAYS.odds(game)).notices[0]).toMatch(/^isInspired is outside/);
  });

  test("in another file", async () => {
    const files = {
      "clock.ts": "export let round = 0; export function reset() { round = 0; } export function tick() { round++; }",
    };
    const source = late("(tick(), round > 200)", {
      top: 'import { reset, round, tick } from "./clock.ts";',
      start: "reset();",
    });
    expect((await WAYS.odds(await loaded(library, source, files))).method).toBe("simulation");
  });
});

test.each(["odds", "simulate --games 500000 --threads 2", "play --no-log", "rules", "sweep --vary p", "levers"])(
  "the command exits with 2 for a leak, in %s",
  (words) => {
    const cwd = scratchFolder({ "leak.ts": LEAKS.find(([name]) => name === "a shared object")[1] });
    const { status, stderr } = fairfight(words.replace(/^\w+/, "$& leak.ts"), { cwd });
    expect([status, stderr]).toEqual([2, expect.stringMatching(/error: leak.ts:2: PET keeps/)]);
  },
);

test("an answer rests on nothing outside the fight unless something there can change", async () => {
  const top = `const TABLE = { low: [0], high: new Map([[1, 0]]) }; let calls = 0;
    const lookUp = ((table) => (key) => table[key])(TABLE); class Unit { static MOST = 3; }`;
  const step = `calls++; let sum = 0; lookUp("low").forEach((one) => { sum += one * Unit.MOST; }); this.hero += sum;`;
  const report = await odds(await loaded(library, brawl(step, { top })));
  expect([report.outcomes.win.probability, report.restsOn]).toEqual([expect.closeTo(FAIR_ODDS, 12), undefined]);
});

test("an arrow function that is tied to the first fight is named", async () => {
  const top = `class Fight { troll = 3; tries = 0;
    hit = (dice) => { this.troll -= dice.between(0, 1); }; // here
    step({ dice }) { this.tries++; this.hit(dice); }
    outcome() { return this.troll <= 0 ? "win" : this.tries < 5 ? undefined : "lose"; } }`;
  const game = await loaded(library, gameSource({ top, start: "return new Fight();", fight: "" }));
  expect((await WAYS.odds(game)).notices[0]).toMatch(/behind hit, an arrow function/);
});

test("setup may leave a name for the story in a variable, but not something that the solver would miss", async () => {
  const more = 'async setup() { name = "Ada"; luck = 1; return {}; },';
  const top = 'let name = "Nobody"; let luck = 0; // here';
  const lines = [];
  await play(await loaded(library, brawl("say?.(name);", { top, more })), {
    screen: { say: (line) => lines.push(line) },
  });
  expect(lines).toContain("Ada");
  const fault = await faultOf(async () => WAYS.play(await loaded(library, brawl("this.hero += luck;", { top, more }))));
  expect(fault).toEqual({ message: expect.stringMatching(/^luck keeps/), isAtMark: true });
});
