import { describe, expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { solve } from "../../evaluate/exact.js";
import { odds } from "../../evaluate/odds.js";
import { poseQuestion } from "../../evaluate/question.js";
import { Stepper } from "../replay/stepper.js";
import { imported, loaded, oneStep } from "./test-programs.js";

const AROUND = {
  above: "const CRIT = 20; let streak = 0; const bonusOf = () => 3;",
  fields: `hits: 0, armor: 12, foe: { armor: 12 }, nobody: undefined,
    get bonus() { const half = Math.floor(this.armor / 4); if (half > 5) return 5; return half; },
    get spent() { return this.hits++; },`,
};

/** The paths that the engine takes through a step. */
async function pathsThrough(step, files?, above = AROUND.above) {
  const question = poseQuestion(await loaded(oneStep(step, { ...AROUND, above }), files), {});
  const stepper = new Stepper(question.game, question.rules, question.players, []);
  stepper.groupFaces(true);
  let paths = 1;
  for (stepper.step(stepper.start(), 0); stepper.dice.advance(); paths++) stepper.step(stepper.start(), 0);
  return paths;
}

describe("faces that are read alike are one path", () => {
  test.each([
    [2, 'if (dice.roll("d20") + this.bonus >= this.foe.armor) this.hits++;'],
    [2, "this.hits += dice.between(1, 100) <= 35 ? 1 : 0;"],
    [2, `this.hits = [1].filter(() => (dice.roll(\`d\${this.armor}\`) - 1) * 2 > 7).length;`],
    [2, 'const r = dice.roll("d20"); if (r === 20 || (r > 1 && r + this.bonus >= this.armor)) this.hits++;'],
    [3, 'const r = dice.roll("d20"); if (r === CRIT) this.hits += 2; else if (r >= this.armor) this.hits++;'],
    [3, 'const r = dice.roll("d20"); if (r === 1) return; const total = r + this.bonus; if (total > 9) this.hits++;'],
    [2, 'const r = dice.roll("d20"); say?.("You roll " + r); if (r >= this.armor) this.hits++;'],
    [3, 'const r = dice.roll("d10"); if (r >= 8) this.hits++; if (r === 10) this.armor--;'],
    [2, 'let hits = 1; hits = dice.roll("d6") > 3 ? hits + 1 : hits; this.hits = hits;'],
    [5, 'let r = dice.roll("d6"); if (r === 1) r = dice.roll("d6"); if (r < 4) this.hits++;'],
    [3, 'const r = dice.roll("d20"); this.hits = 1; if (r > 17) { const more = r === 20; this.hits += more; }'],
  ])("%i in %s", async (paths, step) => {
    expect(await pathsThrough(step)).toBe(paths);
  });

  test("with a number from another file", async () => {
    const files = { "armor.ts": "export const ARMOR = 15;" };
    const above = 'import { ARMOR } from "./armor.ts";';
    expect(await pathsThrough('if (dice.roll("d20") >= ARMOR) this.hits++;', files, above)).toBe(2);
  });
});

describe("every face is a path where the readings can't be known at the roll", () => {
  test.each([
    ["the face is kept", 'const r = dice.roll("d20"); if (r > 10) this.hits = 1; this.armor = r;'],
    ["a field may have changed", 'const r = dice.roll("d20"); this.armor++; if (r > this.armor) this.hits++;'],
    ["a variable may have changed", 'const r = dice.roll("d20"); streak++; if (r > streak) this.hits++;'],
    ["a list may have changed", 'const l = [], r = dice.roll("d20"); l[4] = 1; if (r > 19 || r in l) this.hits++;'],
    ["an object's value may have", 'const n = [9], r = dice.roll("d20"); n[0] = 5; if (r > n) this.hits++;'],
    ["a getter changes something", 'if (dice.roll("d20") > this.spent) this.armor++;'],
    ["one does so on the way", 'const r = dice.roll("d20"); if (this.spent) return; if (r > this.hits) this.armor++;'],
    ["a function is called", 'if (dice.roll("d20") > bonusOf()) this.hits++;'],
    ["a reading throws", 'const r = dice.roll("d20"); if (!this.nobody) return; if (r > this.nobody.armor) return;'],
    ["it isn't the dice's own", 'const die = { roll: () => dice.roll("d20") % 2 }; if (die.roll() < 1) this.hits++;'],
  ])("%s", async (_, step) => {
    expect(await pathsThrough(step)).toBe(20);
  });
});

test("a wrong reading is caught by the audit, and mended", async () => {
  const code = oneStep('this.value = dice.roll("d20") >= 15;');
  const { measures, notices } = await odds(
    await loaded(code, {}, (text) => text.replace("$$face >= 15", () => "$$face >= 9")),
  );
  expect(measures.value.mean).toBeCloseTo(6 / 20, 12);
  expect(notices.join()).toContain("other chances than playing it does");
});

test("a fault on one face is still reported", async () => {
  const code = oneStep('const r = dice.roll("d20"); this.value = r === 7 && this.nobody.armor > 1;', AROUND);
  await expect(odds(await loaded(code), { exact: true })).rejects.toThrow("armor");
});

test("so is a misspelt field that one face reads", async () => {
  const step = 'const r = dice.roll("d20"); if (r === 20 && this.armr < 5) this.hits++;';
  await expect(pathsThrough(step)).rejects.toThrow('Did you mean "armor"?');
});

test("a roll that gains nothing is given up, but not in the midst of a position", async () => {
  const step = `const r = dice.between(1, 20000); const total = r + 1; if (total > 5) this.value = total;`;
  const question = poseQuestion(await loaded(oneStep(step)), {});
  const stepper = new Stepper(question.game, question.rules, question.players, []);
  const workOfStep = () => {
    const before = stepper.work;
    stepper.walk(stepper.start(), 0, () => 0);
    return stepper.work - before;
  };
  stepper.groupFaces(true);
  expect([workOfStep(), workOfStep()]).not.toContain(0);
  stepper.groupFaces(true);
  expect(workOfStep()).toBe(0);
});

/** A step that compares a few small rolls with all manner of things, some of which it changes along the way. */
function writeStep(seed) {
  const dice = new SeededDice(seed);
  const one = (...options) => dice.pick(options);
  let [rolls, names] = [0, 0];
  const roll = () => (rolls++ < 3 ? one('dice.roll("d4")', "dice.between(this.low, 3)", "die.roll(4)") : "2");
  const plain = () => one("1", "2", "3", "a", "k", "m", "this.x", "this.pure", "this.sly", "foe.hp", "this.foe?.hp");
  const number = (held) => (held.length > 0 && dice.chance(0.6) ? dice.pick(held) : plain());
  const test = (held) =>
    one(
      () => `${number(held)} ${one("<", ">=", "===")} ${plain()}`,
      () => `${number(held)} + ${number(held)} > ${one("3", "k", "sneak", "box", plain())}`,
      () => `(${test(held)} ${one("&&", "||")} ${test(held)})`,
      () => `${roll()} ${one("", "+ a", "- this.x")} > ${plain()}`,
    )();
  const block = (held, depth) => {
    const own = [...held];
    return `{ ${Array.from({ length: dice.between(1, depth + 2) }, () => statement(own, depth)).join(" ")} }`;
  };
  const declare = (held, kind, value) => `${kind} ${held[held.push(`v${names++}`) - 1]} = ${value};`;
  const statement = (held, depth) => {
    const simple = [
      () => declare(held, one("const", "const", "let"), `${roll()}${one("", "", " + this.x", " > 2")}`),
      () => declare(held, "const", one(`${number(held)} + ${plain()}`, test(held))),
      () => `${one("a", "m", "this.x", "foe.hp")} = ${one(`(${test(held)} ? 1 : 2)`, "0", "3")};`,
      () => `if (${test(held)}) ${one("a++", "this.x++", "m++", "foe = { hp: 3 }", "return", "b = 0")};`,
      () =>
        `${declare(held, "const", roll())} ${one("a++", "this.x++", "m++")}; if (${test(held.slice(-1))}) this.y++;`,
      () => `say?.("" + ${number(held)});`,
      () => `b = ${roll()}${one("", "", " > a ? b + 1 : 1")};`,
      () => `if (b ${one("<", "===")} ${plain()}) this.y += 5;`,
      () => `later = () => ${test(held)};`,
    ];
    const nested = [
      () => `if (${test(held)}) ${block(held, depth - 1)} else ${block(held, depth - 1)}`,
      () => `for (const k of [1, 3]) { if (${number(held)} > k) this.y += k; ${one("a++;", "", "if (b > k) break;")} }`,
    ];
    return one(simple[0], simple[4], ...simple, ...(depth > 0 ? nested : []))();
  };
  return `m = 1; let a = 1, b = 2, foe = this.foe, later = () => 0; const k = this.x + 1;
    const die = { roll: (sides) => 1 + (dice.between(1, sides) % 3) }, sneak = { valueOf: () => a++ };
    const box = { valueOf: () => a + m };
    const play = () => { ${block([], 2)} ${block([], 2)} };
    play(); this.value = a + 3 * m + 7 * this.x + 19 * this.y + 43 * foe.hp + 101 * later();`;
}

/** With no engine. */
function meanOverEveryWay(game) {
  let mean = 0;
  for (const script = []; ; script.at(-1).face++) {
    let [depth, chance] = [0, 1];
    const between = (low, high) => {
      script[depth] ??= { face: low, high };
      chance /= high - low + 1;
      return script[depth++].face;
    };
    const fight = game.start();
    fight.step({ dice: { between, roll: () => between(1, 4) } });
    mean += chance * fight.value;
    while (script.length > 0 && script.at(-1).face === script.at(-1).high) script.pop();
    if (script.length === 0) return mean;
  }
}

test("the odds are those of playing every face, in written steps", { tags: "slow" }, async () => {
  const fields = `x: 1, y: 0, low: 1, foe: { hp: 2 },
    get pure() { return this.x + this.foe.hp; }, get sly() { return this.x++ % 3; },`;
  for (let seed = 0; seed < Number(process.env.PROGRAMS ?? 150); seed++) {
    const code = oneStep(writeStep(seed), { above: "let m;", fields });
    const question = poseQuestion(await loaded(code), {});
    // The audit would mend a wrong group.
    const { report } = solve({ ...question, budget: { ...question.budget, skipsAudit: true } });
    expect(report.measures.value.mean, code).toBeCloseTo(meanOverEveryWay(imported(code)), 9);
  }
});
