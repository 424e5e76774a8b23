import { describe, expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative } from "../../evaluate/test-games.js";
import { loadGame } from "../../node/index.js";
import { imported, loaded, oneStep } from "./test-programs.js";

async function expectExactMean(code, mean, files?) {
  const report = await odds(await loaded(code, files), { exact: true });
  // The audit would mend a wrong merge, with a notice.
  expect([report.method, report.notices]).toEqual(["exact", undefined]);
  expectRelative(report.measures.value.mean, mean);
  return report;
}

async function expectBoundedMean(code, mean) {
  const { method, outcomes, measures } = await odds(await loaded(code), { exact: true });
  expect([method, outcomes.done.high - outcomes.done.low < 1e-9]).toEqual(["bounded", true]);
  expectRelative(measures.value.mean, mean);
}

const refusalOf = async (game) => (await odds(game, { games: 10 })).notices.join("\n");
const choose = (n, k) => (k === 0 ? 1 : (choose(n - 1, k - 1) * n) / k);
const sumOver = (from, to, term) =>
  Array.from({ length: to - from + 1 }, (_, at) => term(from + at)).reduce((a, b) => a + b, 0);
/** The chances of 0, 1, 2… successes among tries with these chances. */
const successesOf = (tries) =>
  tries.reduce((before, p) => before.concat(0).map((q, k) => q * (1 - p) + (before[k - 1] ?? 0) * p), [1]);
/** The mean of the `rank`th highest of `count` d6. */
const ranked = (count, rank) =>
  sumOver(1, 6, (face) => sumOver(rank, count, (k) => successesOf(Array(count).fill((7 - face) / 6))[k]));

function memoized(work) {
  const known = new Map();
  return (...args) => known.get(`${args}`) ?? known.set(`${args}`, work(...args)).get(`${args}`);
}

describe("the bench's games", () => {
  const solved = async (name, options?) => odds(await loadGame(`bench/dice/${name}.ts`), { exact: true, ...options });

  test("fleets, with positions and steps counted as if nothing had merged", { tags: "slow" }, async () => {
    const [red, blue] = [
      [1, 1, 1, 1, 1, 2, 2, 3, 3, 4],
      [2, 2, 2, 2, 2, 2, 3, 3, 4],
    ];
    const worth = (ending, eachStep) => {
      const from = memoized((r, b) => {
        if (r <= 0 || b <= 0) return ending(r);
        const [ours, theirs] = [red.slice(-r), blue.slice(-b)].map((ships) =>
          successesOf(ships.map((guns) => guns / 6)),
        );
        const onward = sumOver(0, r, (i) =>
          sumOver(0, b, (j) => (i + j === 0 ? 0 : ours[i] * theirs[j] * from(r - j, b - i))),
        );
        return (eachStep + onward) / (1 - ours[0] * theirs[0]);
      });
      return from(10, 9);
    };
    const { method, states, outcomes, measures } = await solved("fleets");
    expect([method, states]).toEqual(["exact", 90]);
    expectRelative(
      outcomes.red.probability,
      worth((r) => +(r > 0), 0),
    );
    expectRelative(
      measures.steps.mean,
      worth(() => 0, 1),
    );
  });

  test("barrage", async () => {
    const wounds = (7 / 12) * (4 / 6) * (4 / 6);
    const routs = memoized((arrows, guards, health) => {
      if (guards === 0 || arrows === 0) return +(guards === 0);
      const after = (damage) =>
        damage < health ? routs(arrows - 1, guards, health - damage) : routs(arrows - 1, guards - 1, 3);
      return (1 - wounds) * after(0) + (wounds / 3) * sumOver(1, 3, after);
    });
    const { method, outcomes } = await solved("barrage");
    expect(method).toBe("exact");
    expectRelative(outcomes.routed.probability, routs(60, 8, 3));
  });

  test("wrestling", async () => {
    // With a lead of 2, 18 of the 400 rolls tie and 153 lose.
    const p = 229 / 382;
    const wins = memoized((a, b) =>
      a <= 0 || b <= 0 ? +(a > 0) : sumOver(3, 8, (force) => p * wins(a, b - force) + (1 - p) * wins(a - force, b)) / 6,
    );
    const { method, outcomes } = await solved("wrestling");
    expect(method).toBe("exact");
    expectRelative(outcomes.champion.probability, wins(12, 15));
  });

  test("an exploding pool keeps its mean and its distribution", async () => {
    const plain = successesOf(Array(15).fill(1 / 5));
    const sixes = (count) => (choose(14 + count, count) * (5 / 6) ** 15) / 6 ** count;
    const scoring = (score) => sumOver(0, score, (count) => sixes(count) * plain[score - count]);
    const { method, outcomes, measures } = await solved("exploding-pool", { show: ["score"] });
    expect([method, outcomes.failure.high - outcomes.failure.low < 1e-12]).toEqual(["bounded", true]);
    expectRelative(outcomes.failure.low, sumOver(0, 5, scoring));
    expectRelative(measures.score.mean, 6);
    expectRelative(new Map(measures.score.distribution).get(9), scoring(9));
  });
});

describe("too many paths to list", () => {
  const d6 = 'dice.roll("d6")';
  test.each([
    ["a sum", `let t = 0; for (let i = 0; i < 40; i++) t += ${d6}; this.value = t;`, 140],
    [
      "a local helper",
      `let t = 0; const add = () => { t += ${d6}; }; for (let i = 0; i < 20; i++) add(); this.value = t;`,
      70,
    ],
    ["forEach", `let t = 0; Array(20).fill(1).forEach((n) => { t += n * ${d6}; }); this.value = t;`, 70],
    ["reduce", `this.value = Array(20).fill(0).reduce((t) => t + ${d6}, 0);`, 70],
    ["some", `this.value = Array(20).fill(6).some((n) => ${d6} === n);`, 1 - (5 / 6) ** 20],
    [
      "for…of a Map",
      `let t = 0; for (const [, n] of new Map(Array(20).fill(1).entries())) t += n * ${d6}; this.value = t;`,
      70,
    ],
    ["for…in", `let t = 0; for (const at in Array(20).fill(1)) t += ${d6}; this.value = t;`, 70],
    [
      "narration",
      `let t = 0, story = ""; for (let i = 0; i < 20; i++) { const r = ${d6}; story += r + " "; t += r; } say?.(story); this.value = t;`,
      70,
    ],
    [
      "a list that is then sorted",
      `const rolls = []; for (let i = 0; i < 9; i++) rolls.push(${d6}); rolls.sort((a, b) => b - a); this.value = rolls[2];`,
      ranked(9, 3),
    ],
    [
      "a list that is only counted",
      `const rolls = Array.from({ length: 9 }, () => ${d6}); this.value = rolls.filter((r) => r > 4).length;`,
      3,
    ],
    [
      "a helper's list",
      `const roll = (n) => Array.from({ length: n }, () => ${d6}); this.value = roll(9).sort((a, b) => b - a)[1];`,
      ranked(9, 2),
    ],
    [
      "a list that is only narrated",
      `let t = 0; const log = []; for (let i = 0; i < 20; i++) { const r = ${d6}; log.push("a " + r); t += r; } say?.(log.join()); this.value = t;`,
      70,
    ],
    ["a count of hits", "this.value = Array.from({ length: 40 }, () => dice.chance(0.3)).filter(Boolean).length;", 12],
    [
      "a count of faces",
      'const faces = Array(30).fill(0).map(() => dice.pick(["axe", "helm", "coin"])); this.value = faces.filter((f) => f === "axe").length;',
      10,
    ],
    ["a reroll", `let r; do r = ${d6}; while (r < 3); this.value = r;`, 4.5],
    ["a wait for a rare roll", `while (!dice.chance(0.002)); this.value = ${d6};`, 3.5],
    [
      "a whole fight in one step",
      `let at = 3; while (at > 0 && at < 15) at += dice.chance(0.5) ? 1 : -1; this.value = at === 15;`,
      0.2,
    ],
    [
      "try and catch",
      `let t = 0; for (let i = 0; i < 20; i++) try { if (${d6} < 6) throw 1; } catch (e) { t += e; } this.value = t;`,
      50 / 3,
    ],
    [
      "cards",
      "const deck = new Deck({ 1: 20, 0: 30 }); let t = 0; for (let i = 0; i < 30; i++) t += deck.draw(dice); this.value = t;",
      12,
    ],
  ])("%s is exact", (_, step, mean) => expectExactMean(oneStep(step), mean));

  test("rolls in methods and callbacks keep their positions and tallies", async () => {
    // Six archers shoot, in three rounds, at 200 points of health. Each takes off a d4 half of the time.
    const code = `class Siege {
        health = 200; round = 0;
        shoot(dice, tally) { if (dice.chance(0.5)) { this.health -= dice.roll("d4"); tally("hits"); } }
        volley(dice, tally) { Array(6).fill(0).forEach(() => this.shoot(dice, tally)); }
        step({ dice, tally }) { this.volley(dice, tally); this.round++; }
        outcome() { return this.round === 3 ? "done" : undefined; }
        measures() { return { value: this.health }; } }
      export default defineGame({ name: "test", outcomes: ["done"], start: () => new Siege() });`;
    const { states, measures } = await expectExactMean(code, 200 - 18 * 1.25);
    expect(states).toBe(1 + 25 + 49);
    expectRelative(measures.hits.mean, 9);
  });

  test("narration through the turn itself is no obstacle", () => {
    const step = `let t = 0, story = ""; for (let i = 0; i < 20; i++) { const r = turn.${d6}; story += r; t += r; } turn.say?.(story); this.value = t;`;
    return expectExactMean(oneStep(step).replace("{ dice, tally, say }", "turn"), 70);
  });

  test("a helper's list or record is its caller's own", () => {
    const above = `const three = (dice) => [${d6}, ${d6}, ${d6}].sort();`;
    return expectExactMean(
      oneStep("const a = three(dice); a.pop(); this.value = three(dice).length + a[1];", { above }),
      6.5,
    );
  });

  test("helpers in one expression, in another file", () => {
    const files = { "hits.ts": 'export const hits = (dice) => dice.roll("d100") > 75;' };
    const step = `this.value = ${Array(8).fill("hits(dice)").join(" + ")};`;
    return expectExactMean(oneStep(step, { above: 'import { hits } from "./hits.ts";' }), 2, files);
  });

  test("rolls in start, and in a defineRoll", async () => {
    const loop = `let t = 0; for (let i = 0; i < 20; i++) { let r; do r = ${d6}; while (r === 1); t += r; }`;
    await expectExactMean(oneStep("this.value = this.t;", { inStart: loop, fields: "t," }), 80);
    const above = `const total = defineRoll((dice) => { ${loop} return t; });`;
    await expectExactMean(oneStep("this.value = total(dice);", { above }), 80);
  });

  test("a chance far below any cutoff is kept", () =>
    expectExactMean(
      oneStep("let n = 0; for (let i = 0; i < 60; i++) n += dice.chance(0.1); this.value = n === 60;"),
      1e-60,
    ));

  test.each([
    ["an exploding die", `let t = 0, r; do t += r = ${d6}; while (r === 6); this.value = t;`, 4.2],
    [
      "the same by recursion",
      `const roll = () => { const r = ${d6}; return r === 6 ? r + roll() : r; }; this.value = roll() + roll();`,
      8.4,
    ],
    [
      "a reroll by recursion",
      `const roll = () => { const r = ${d6}; return r < 4 ? roll() : r; }; this.value = roll();`,
      5,
    ],
  ])("%s is bounded tightly", { tags: "slow" }, (_, step, mean) => expectBoundedMean(oneStep(step), mean));

  test("tallies in a loop have their means, and their distributions when shown", async () => {
    const game = await loaded(
      oneStep(`for (let i = 0; i < 10; i++) { while (${d6} === 1) tally("rerolls"); tally("dice"); } this.value = 0;`),
    );
    for (const show of [[], ["rerolls"]]) {
      const { method, measures } = await odds(game, { show });
      expect(method).toBe("exact");
      expect([measures.rerolls.mean, measures.dice.mean, measures.steps.mean]).toEqual(
        [2, 10, 1].map((n) => expect.closeTo(n, 10)),
      );
      if (show.length > 0) expectRelative(new Map(measures.rerolls.distribution).get(2), (55 * (5 / 6) ** 10) / 36);
    }
  });

  test("a decision is made before the step's rolls, and not among them", async () => {
    const fields = 'choices() { return ["low", "high"]; },';
    const step = `let t = 0; for (let i = 0; i < 12; i++) t += dice.chance(0.4); this.value = (t > 6) === (choice === "high");`;
    const code = oneStep(step, { fields })
      .replace("say }", "choice }")
      .replace('name: "test"', 'name: "test", goal: { maximize: "value" }');
    await expectExactMean(
      code,
      sumOver(0, 6, (k) => successesOf(Array(12).fill(0.4))[k]),
    );
  });
});

describe("paths that only seem to meet", () => {
  // The first draw is wide enough to bring on merging, and the last gives a place to merge at.
  const around = (middle, result) => `dice.between(0, 300); ${middle} dice.chance(0.5); this.value = ${result};`;
  const flip = "dice.between(0, 1)";
  test.each([
    [
      "a caller holds an unlinked object",
      around(`const foe = this.foes[0]; hit(this, dice);`, "foe.hp"),
      {
        fields: "foes: [{ hp: 0 }],",
        above: `function hit(fight, dice) { fight.foes.pop().hp = ${flip}; dice.chance(0.5); }`,
      },
    ],
    [
      "a module's variable",
      around(`mark(${flip});`, "read()"),
      { above: "let last = 0; const mark = (n) => { last = n; }, read = () => last;" },
    ],
    [
      "a module's object, through an alias",
      around(`set(pad(), ${flip});`, "pad().n"),
      { above: "const PAD = { n: 0 }, pad = () => PAD, set = (o, n) => { o.n = n; };" },
    ],
    [
      "a static field",
      around(`new Pad().set(${flip});`, "new Pad().get()"),
      { above: "class Pad { static n = 0; set(n) { this.constructor.n = n; } get() { return this.constructor.n; } }" },
    ],
    [
      "a variable of start's",
      around(`this.mark(${flip});`, "this.read()"),
      { inStart: "let last = 0;", fields: "mark(n) { last = n; }, read() { return last; }," },
    ],
    [
      "a closure's variable",
      around(`const read = keep(${flip});`, "read()"),
      { above: "const keep = (n) => () => n;" },
    ],
    [
      "a closure put away before its variable is set",
      around(`let n; const m = ${flip}; dice.chance(0.5); const box = [() => n]; n = m;`, "box[0]()"),
      {},
    ],
    [
      "a class made in the step",
      around(`let n = 0; const pad = new (class { set(m) { n = m; } })(); fill(pad, dice);`, "n"),
      { above: `function fill(pad, dice) { pad.set(${flip}); dice.chance(0.5); }` },
    ],
    [
      "a private field",
      around(`const pad = new Pad(${flip});`, "pad.n"),
      { above: "class Pad { #n; constructor(n) { this.#n = n; } get n() { return this.#n; } }" },
    ],
    [
      "a WeakMap",
      around(`const key = {}; notes.set(key, ${flip});`, "notes.get(key)"),
      { above: "const notes = new WeakMap();" },
    ],
    ["a symbol's property", around(`const pad = { [N]: ${flip} };`, "pad[N]"), { above: "const N = Symbol();" }],
    ["a list's own property", around(`const list = [7]; list[-1] = ${flip};`, "list[-1]"), {}],
    ["an iterator", around(`const it = [0, 1].values(); if (${flip}) it.next();`, "it.next().value"), {}],
    ["an alias", around(`const a = { n: 0 }, b = ${flip} ? a : { n: 0 };`, "(a.n++, b.n)"), {}],
    [
      "constants that look alike",
      around(`const tool = ${flip} ? AXE : SAW;`, "tool === AXE"),
      { above: "const AXE = {}, SAW = {};" },
    ],
    [
      "constants that look alike, in a deck",
      around("const tool = new Deck([AXE, SAW]).draw(dice);", "tool === SAW"),
      { above: "const AXE = {}, SAW = {};" },
    ],
    [
      "a return that waits on finally",
      around("const n = waits(dice);", "n"),
      { above: `function waits(dice) { try { return ${flip}; } finally { dice.chance(0.5); } }` },
    ],
    [
      "a throw that waits on finally",
      around(`let n; try { try { throw ${flip}; } finally { dice.chance(0.5); } } catch (e) { n = e; }`, "n"),
      {},
    ],
    ["a shadowed variable", around(`const n = ${flip}; { const n = 5; dice.chance(n / 10); }`, "n"), {}],
    ["a list's order", around(`const n = ${flip}, list = [n, 1 - n];`, "list.filter((m) => m < 2)[0]"), {}],
    [
      "a counted list that is the fight's",
      around(`const list = ${flip} ? this.list : [];`, "(list.push(1), this.list.length)"),
      { fields: "list: []," },
    ],
    [
      "a list of fractions",
      around(`const list = ${flip} ? [0.1, 0.2, 0.3] : [0.3, 0.2, 0.1];`, "list.reduce((a, b) => a + b, 0) === 0.6"),
      {},
    ],
    [
      "a list of texts that is added up",
      around(`const list = ${flip} ? ["a", "b"] : ["b", "a"];`, 'list.reduce((a, b) => a + b) === "ab"'),
      {},
    ],
    ["a list under two names", around(`const a = [], b = ${flip} ? a : [];`, "(a.push(1), b.length)"), {}],
    [
      "a list with a method of its own",
      around(`const list = odd(${flip});`, "list.includes(1)"),
      {
        above:
          "const first = function (n) { return this[0] === n; }, odd = (n) => Object.assign([n, 1 - n], { includes: first });",
      },
    ],
    [
      "a method that is only called like a list's",
      around(`const n = pile.map(() => ${flip});`, "n"),
      {
        above:
          "const LAPS = [0, 1, 2], pile = { map(f) { const first = f(0, 0, LAPS); f(1, 1, LAPS); f(2, 2, LAPS); return first; } };",
      },
    ],
    ["what a list's method has gathered", around(`const list = [0, 1, 2].map(() => ${flip});`, "list[0]"), {}],
    ["what reduce has so far", around(`const n = [0, 1, 2].reduce((t) => t + ${flip}, 0);`, "n / 3"), {}],
    [
      "a Set that loses members as it is gone over",
      around(
        `let n = 0; const set = new Set([1, 2]); for (const m of set) { if (m === 1 && n === 0 && ${flip}) { set.clear(); set.add(1).add(2); } dice.chance(0.5); if (m === 1) n++; }`,
        "n - 1",
      ),
      {},
    ],
    [
      "the index in a list that is gone over",
      `dice.between(0, 300); for (const at of Array(1 + ${flip}).fill(0).keys()) { dice.chance(0.5); this.value = at; }`,
      {},
    ],
    [
      "a variable that only a catch reads",
      around(`const n = ${flip}; let m; try { dice.chance(0.5); throw 0; } catch { m = n; }`, "m"),
      {},
    ],
    [
      "the first of a list, by slice",
      around(`const n = ${flip}, list = [n, 1 - n];`, "list.slice(0, 1).includes(1)"),
      {},
    ],
    [
      "a test that changes before it is used",
      around(
        `let need = 9; const list = [${flip}]; dice.chance(0.5); need = 1;`,
        "list.filter((n) => n >= need).length",
      ),
      {},
    ],
    [
      "a helper whose default draws",
      around("const n = hit(dice);", "n"),
      { above: "function hit(dice, fire = dice.pick([true, undefined])) { dice.chance(0.5); return fire ? 1 : 0; }" },
    ],
    [
      "a helper that changes a list it captures",
      around(
        "const slots = [1, 0], open = (dice) => pick(dice, slots) * pick(dice, slots); open(dice);",
        "slots[0] * 2",
      ),
      { above: `function pick(dice, slots) { return (slots[${flip}] = 0); }` },
    ],
    [
      "a say of the game's own",
      around("const pad = { n: 0 }; tell(dice, (n) => { pad.n = n; });", "pad.n"),
      { above: `function tell(dice, say) { const n = ${flip}; dice.chance(0.5); say?.(n); }` },
    ],
    [
      "a key() that is right only between steps",
      around(`this.n = ${flip};`, "this.n"),
      { fields: "n: 0, key() { return 0; }," },
    ],
  ])("%s", (_, step, parts) => expectExactMean(oneStep(step, parts), 0.5));

  test("a step that is called by another function is not the whole step", () => {
    const above = `const plain = { step({ dice }) { dice.between(0, 300); this.n = 0; dice.between(0, 20); } };
      const noting = (inner) => function (turn) { const { n } = this; inner.call(this, turn); this.value = n; };
      const noted = noting(plain.step);`;
    const code = oneStep("", { above, fields: `n: ${flip},` }).replace(
      /step\(\{ dice, tally, say \}\) \{ *\}/,
      "step: noted",
    );
    return expectExactMean(code, 0.5);
  });

  test("a game's catch and finally see no path dropped, and a module's list is left as it was", async () => {
    const step = `try { for (let i = 0; i < 12; i++) pile.push(dice.chance(0.5)); this.value = pile.filter(Boolean).length; }
      catch { tally("caught"); } finally { if (pile.length < 12) tally("cut"); } pile.length = 0;`;
    const { measures } = await expectExactMean(oneStep(step, { above: "const pile = [];" }), 6);
    expect(Object.keys(measures).sort()).toEqual(["steps", "value"]);
  });

  test("a debug counter is no obstacle", () =>
    expectExactMean(
      oneStep("let t = 0; for (let i = 0; i < 40; i++) { rolls++; t += dice.chance(0.5); } this.value = t;", {
        above: "let rolls = 0;",
      }),
      20,
    ));
});

describe("faces of a helper's roll that meet in one call", () => {
  // The first call, in which no face hits, is followed to its end before the second begins.
  const twice = (first, second) => `dice.between(0, 300); ${first}; this.value = ${second};`;
  const hits = (need) => `return dice.between(1, 4) >= ${need};`;
  test.each([
    ["with the same arguments", twice("hit(dice, 3)", "hit(dice, 3)"), `function hit(dice, need) { ${hits("need")} }`],
    ["with other arguments", twice("hit(dice, 9)", "hit(dice, 3)"), `function hit(dice, need) { ${hits("need")} }`],
    [
      "in another helper",
      twice("miss(dice)", "hit(dice)"),
      `function miss(dice) { ${hits(9)} } function hit(dice) { ${hits(3)} }`,
    ],
    [
      "with another object",
      twice("hit(dice, { need: 9 })", "hit(dice, { need: 3 })"),
      `function hit(dice, foe) { ${hits("foe.need")} }`,
    ],
    [
      "on another object",
      twice("new Foe(9).hit(dice)", "new Foe(3).hit(dice)"),
      `class Foe { constructor(need) { this.need = need; } hit(dice) { ${hits("this.need")} } }`,
    ],
    [
      "in another closure",
      twice("needing(9)(dice)", "needing(3)(dice)"),
      `const needing = (need) => (dice) => { ${hits("need")} };`,
    ],
    [
      "after a module's variable changes",
      twice("need = 9; hit(dice); need = 3", "hit(dice)"),
      `let need; function hit(dice) { ${hits("need")} }`,
    ],
  ])("keep their chances %s", (_, step, above) => expectExactMean(oneStep(step, { above }), 0.5));

  test("keep their tallies", async () => {
    const above = 'function swing(dice, tally) { tally("faces", dice.between(1, 4)); return 0; }';
    const { measures } = await expectExactMean(
      oneStep(twice("swing(dice, tally)", "1 + swing(dice, tally)"), { above }),
      1,
    );
    expectRelative(measures.faces.mean, 5);
  });
});

describe("a step that is still too wide", () => {
  const sum = 'let t = 0; for (let i = 0; i < 20; i++) t += dice.roll("d6");';
  test("in a game that a script imported, names loadGame", async () => {
    expect(await refusalOf(imported(oneStep(`${sum} this.value = t;`)))).toMatch(/loadGame/);
  });

  test.each([
    [
      "const d = [...Array(20).keys()]; for (let i = 19; i > 0; i--) { const j = dice.between(0, i); [d[i], d[j]] = [d[j], d[i]]; } this.value = d[0];",
      /Deck/,
    ],
    ["this.value = new Deck(Array(30).keys()).draw(dice, 9)[0];", /deck\.deal/],
    ["let t = 0; for (let i = 0; i < 2000; i++) t += dice.chance(0.5); this.value = t;", /dice\.successes/],
    [`const it = [1].values(); ${sum} this.value = t + it.next().value;`, /an Array Iterator/],
    [
      'const log = []; for (let i = 0; i < 20; i++) log.push(dice.roll("d6")); this.value = log.indexOf(6);',
      /only what matters/,
    ],
  ])("gets advice that fits: %s", async (step, advice) => {
    expect(await refusalOf(await loaded(oneStep(step)))).toMatch(advice);
  });

  test("in start, says so", async () => {
    const inStart = 'const order = [1, 2, 3, 4, 5, 6].map(() => dice.roll("d20"));';
    expect(await refusalOf(await loaded(oneStep("this.value = 1;", { inStart, fields: "order," })))).toMatch(
      /dice of start/,
    );
  });

  test("a reroll that can't end is an error, and no stalemate", { tags: "slow" }, async () => {
    const game = await loaded(oneStep('while (dice.roll("d6") < 7); this.value = 1;'));
    await expect(odds(game)).rejects.toThrow(/loop/);
  });
});

describe("a field that is about to be overwritten", () => {
  test("lets every position share one new deal", async () => {
    let work = 0;
    const game = await loadGame("bench/cards/mulligan.ts");
    const report = await odds(game, { rules: { handSize: 3 }, exact: true, onProgress: () => work++ });
    // The chance of the combo from a hand, with so many of the 9, 6, 4 and 44 cards in it and so many still to come.
    const pile = [9, 6, 4, 44];
    const after = (hand, cards, worth) => {
      const left = pile.map((count, kind) => count - hand[kind]);
      const size = sumOver(0, 3, (kind) => left[kind]);
      const onward = (kind) => after(hand.with(kind, hand[kind] + 1), cards - 1, worth);
      return cards === 0 ? worth(hand) : sumOver(0, 3, (kind) => (left[kind] / size) * onward(kind));
    };
    const kept = (hand) => after(hand, 2, ([mines, smiths, dragons]) => +(mines * smiths * dragons > 0));
    const redealt = after([0, 0, 0, 0], 3, kept);
    expect(report.notices).toBeUndefined();
    expectRelative(
      report.outcomes.combo.probability,
      after([0, 0, 0, 0], 3, (hand) => Math.max(kept(hand), redealt)),
    );
    // Progress is told by the work done, and 560 hands that each dealt 560 more would take over a hundred reports.
    expect(work).toBeLessThan(20);
  });

  // The old value, from 1 to 3, is read in each of these ways, and 300 faces send the step to be merged.
  test.each([
    ["a getter", "get peek() { return this.old; }", "", "this.peek"],
    ["a method", "peek() { return this.old; }", "", "this.peek()"],
    ["a variable that holds the fight", "", "const me = this;", "me.old"],
    ["a field that leads back to it", "part = { owner: this };", "", "this.part.owner.old"],
    ["a local function", "", "const peek = () => this.old;", "peek()"],
    ["an argument", "", "", "oldOf(this)"],
    ["a computed name", "", 'const name = "old";', "this[name]"],
    ["a setter", "set seen(roll) { this.sum = this.old; }", "", "0", 'this.seen = dice.roll("d2");'],
  ])("still counts if %s reads it", async (_, members, before, read, between = "") => {
    const code = `const oldOf = (fight) => fight.old;
      class Fight {
        sum = 0; isOver = false; ${members}
        constructor(old) { this.old = old; }
        step({ dice }) {
          ${before} ${between}
          this.old = dice.roll("d300") + ${read};
          this.isOver = true;
        }
        outcome() { return this.isOver ? "done" : undefined; }
        measures() { return { value: this.old + this.sum }; }
      }
      export default defineGame({ name: "old", outcomes: ["done"], start: (_, dice) => new Fight(dice.roll("d3")) });`;
    await expectExactMean(code, 150.5 + 2);
  });
});
