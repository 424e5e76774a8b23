import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { ROOT } from "../cli/test-runner.js";
import { poseQuestion } from "../evaluate/question.js";
import { barrel, duel, zombie } from "../games/index.js";
import * as library from "../index.js";
import { mayRemember } from "../load/copies.js";
import { locate } from "../load/place.js";
import { loadGame } from "../node/index.js";
import { inspectorOf } from "./inspector.js";
import { brawl, FAIR_ODDS, RARELY, WAYS } from "./test-brawl.js";
import { testErrors } from "./test-errors.js";
import { faultOf, gameSource, imported, loaded } from "./test-games.js";
import { playTrial } from "./trial.js";

const { odds, simulate } = library;

// Each has a name, a source and its message. A fourth item says that a script's own import can't show it.
const SLIPS = [
  ["an undeclared rule", brawl("if (dice.roll('d6') > rules.armour) this.hero = 0; // here"), /Unknown rule "armour"/],
  ["dice that aren't rolled", brawl("this.troll -= rules.damage; // here"), /troll became NaN/],
  [
    "a NaN in a statement that rolls",
    brawl("dice.chance(0.5);\n this.troll -= dice.between(1, 2) * undefined; // here"),
    /troll became NaN/,
  ],
  ["a rare NaN", brawl(`${RARELY} this.hero += {}.potion; // here`), /hero became NaN/],
  [
    "a NaN on a natural 1000",
    brawl('if (dice.roll("d1000") === 1000) this.hero *= undefined; // here'),
    /hero became NaN/,
  ],
  [
    "a NaN from a helper",
    brawl("hurt(this.pet);", {
      top: "function hurt(unit) {\n unit.hp -= unit.wound; // here\n}",
      fight: "pet: { hp: 1 },",
    }),
    /hp became NaN/,
  ],
  ["a NaN in a list", brawl("this.hits[2]++; // here", { fight: "hits: [0, 0]," }), /hits\[2\] became NaN/],
  [
    "a NaN at the start",
    brawl("", { top: "const BASE = {};", fight: "\npet: { hp: BASE.life * 2 }, // here\n" }),
    /pet.hp became NaN/,
  ],
  [
    "a NaN in a class's field",
    brawl("", { top: "class Pet {\n hp = Math.floor(this.life); // here\n}", fight: "pet: new Pet()," }),
    /pet.hp became NaN/,
  ],
  ["a misspelt flag", brawl("if (this.stuned) return; // here"), /"stuned".*"stunned"/, "loaded"],
  [
    "a misspelt field, rarely compared",
    brawl(`${RARELY} if (this.bonsu > 0) return; // here`),
    /"bonsu".*"bonus"/,
    "loaded",
  ],
  ["a field in the wrong case", brawl("if (this.Hero < 0) return; // here"), /"Hero".*"hero"/, "loaded"],
  [
    "a misspelt field that a helper reads",
    brawl("if (isOut(this)) return;", { top: "const isOut = (fight) => fight.hero < 0 || fight.stuned; // here" }),
    /"stuned".*"stunned"/,
    "loaded",
  ],
  [
    "a misspelt field beside a list that is set by place",
    brawl("this.hits[this.hero] = 1; if (this.stuned) return; // here", { fight: "hits: [0, 0]," }),
    /"stuned".*"stunned"/,
    "loaded",
  ],

  ["a NaN that later lines pass on", brawl("this.bonus -= undefined; // here\n this.bonus++;"), /bonus became NaN/],
  [
    "a misspelt field, destructured",
    brawl("const { bonsu } = this; // here\n if (bonsu > 0) return;"),
    /"bonsu".*"bonus"/,
    "loaded",
  ],
  [
    "a misspelt part of the turn",
    brawl("").replace("say, tally }) {", "choise }) { // here\n if (choise === 1) return;"),
    /"choise".*"choice"/,
    "loaded",
  ],
  [
    "a misspelt method",
    brawl("", { fight: "\nrivalChoose() { return true; }, // here\n" }),
    /rivalChoose\(\).*rivalChooses\(\)/,
    "loaded",
  ],
  [
    "a method in the singular",
    brawl("", { fight: "\nmeasure: () => ({ a: 1 }), // here\n" }),
    /measure\(\).*measures\(\)/,
    "loaded",
  ],
  [
    "a change in say",
    brawl('say?.("first");\n say?.("Down to " + (this.troll -= 1)); // here'),
    /changed only for say/,
  ],
  ["a rare change in say", brawl(`${RARELY} say?.("Up to " + ++this.hero); // here`), /changed only for say/],
  [
    "a method named as the turn's choice is",
    brawl("if (choice) this.hero++;", { fight: '\nchoice() { return ["a"]; }, // here\n' }).replace(
      "say, tally",
      "choice",
    ),
    /choice\(\).*choices\(\)/,
    "loaded",
  ],
  ["a roll in say", brawl('say?.(dice.pick(["Ouch", "Argh"])); // here'), /rolled only for say/],
  [
    "a change in a method that say calls",
    brawl('say?.("first");\n say?.(this.smite()); // here', { fight: 'smite() { this.troll--; return "Smite"; },' }),
    /changed only for say/,
  ],
  [
    "a change in say, after a narrator's own",
    brawl('say?.("Line " + ++this.line);\n say?.("Down to " + --this.troll); // here', { fight: "line: 0," }),
    /changed only for say/,
  ],
  [
    "a roll in say, after a narrator's own change",
    brawl('say?.("Line " + ++this.line); dice.chance(0.5);\n say?.(dice.pick(["Ha", "Ho"])); // here', {
      fight: "line: 0,",
    }),
    /rolled only for say/,
  ],
  ["a change under if (say)", brawl('if (say) { this.hero++; say("Rest"); } // here'), /changed only for say/],
  [
    "a rare roll in a helper that say calls",
    brawl(`${RARELY} say?.(taunt(dice));`, { top: 'const taunt = (d) => d.pick(["Ha", "Ho"]); // here' }),
    /rolled only for say/,
  ],
];

testErrors("a slip", SLIPS);

test.each([
  ["while", "while (this.hero !== 0) this.hero -= 2; // here"],
  ["do", "do this.bonus++; while (this.hero > 0); // here"],
  ["for, the wrong way", "for (let i = 3; i >= 0; i++) this.bonus = 0; // here"],
  ["for, on a list that grows", "const list = [1];\n for (let i = 0; i < list.length; i++) list.push(1); // here"],
  ["for of, on a list that grows", "const list = [1];\n for (const item of list) list.push(item); // here"],
  ["a label", "outer: for (;;) { for (const i of [1]) continue outer; } // here"],
])("a loop that never ends is an error: %s", async (_, loop) => {
  const fault = await faultOf(async () => odds(await loaded(library, brawl(loop))));
  expect(fault).toEqual({ message: expect.stringContaining("This loop has"), isAtMark: true });
});

test.each([
  ["a thrown text", brawl('if (false) throw "boom";\n throw "bo" + "om"; // here'), /threw "boom"/],
  ["a thrown object", brawl("throw{ code: 1 }; // here"), /threw an object/],
  ["an unclosed quote", brawl('say?.("Ouch); // here\n\n say?.("Argh");'), /Unterminated string/],
  ["an unclosed quote, with no other", brawl("say?.('Ouch); // here"), /Unterminated string/],
  [
    "a misspelt call",
    brawl("").replace("default defineGame({", "default definGame({ // here"),
    /definGame is not defined/,
  ],
  ["a misspelt roll", brawl("dice.chanse(0.5); // here"), /dice.chanse is not a function. Did you mean "chance"\?/],
  [
    "a roll that dice lack",
    brawl(`const d = dice; ${RARELY} d.d20(); // here`),
    /Choose from: chance, between, pick, successes, pool, roll, random\.$/,
  ],
  [
    "a shuffled Deck",
    brawl("this.pile.shuffle(); // here", { fight: "pile: new Deck([1, 2])," }),
    /Choose from: count, add, remove, draw, deal\.\n.*no shuffling/,
  ],
  [
    "a shuffled Deck, in a game with a shuffle of its own",
    brawl("this.shuffle();", { fight: "pile: new Deck([1, 2]),\nshuffle() { this.pile.shuffle(); }, // here\n" }),
    /no shuffling/,
  ],
  ["a draw from the dice", brawl("dice.draw([1, 2]); // here"), /draw is a method of a Deck.*dice\.pick/],
  ["a roll by a list", brawl("[1, 2].pick(); // here"), /pick is a method of the dice/],
  ["a Deck used as a list", brawl("this.pile.push(3); // here", { fight: "pile: new Deck()," }), /use its add/],
  ["a misspelt kind of rule", brawl("", { top: "rule.intger(3); // here" }), /Did you mean "integer"/],
  ["a misspelt option of a rule", brawl("", { top: "rule.integer(3, { mn: 1 }); // here" }), /Did you mean "min"/],
  ["a misspelt method of the game's", brawl("this.smiet(); // here", { fight: "smite() {}," }), /Did you mean "smite"/],
  ["a constant above its line", brawl("", { top: "const A = B; // here\nconst B = 1;" }), /before initialization/],
  [
    "endless recursion",
    brawl("again();", { top: "function again() { again(); } // here" }),
    /calls itself without end/,
  ],
])("%s has its line", async (_, source, message) => {
  const fault = await faultOf(async () => odds(await loaded(library, source)));
  expect(fault).toEqual({ message: expect.stringMatching(message), isAtMark: true });
});

test.each([
  ["a variable", 'say?.("Down to " + trol); // here', /trol is not defined/],
  ["a rule, rarely", `${RARELY} say?.(rules.armour); // here`, /Unknown rule "armour"/],
  ["a method, under if (say)", 'if (say) say("ow".toUpperCas()); // here', /Did you mean "toUpperCase"/],
])("a misspelt name in narration leaves the odds, with a notice at its line: %s", async (_, line, message) => {
  const game = await loaded(library, brawl(line));
  const notices = [];
  const onNotice = (notice) => notices.push([notice.message, locate(notice.trace)?.text]);
  expect((await odds(game, { onNotice })).outcomes.win.probability).toBeCloseTo(FAIR_ODDS, 12);
  await simulate(game, { onNotice, games: 100 });
  expect(notices).toEqual(Array(2).fill([expect.stringMatching(message), expect.stringContaining("// here")]));
});

test("a NaN on a path that no trial takes is an error from simulate", async () => {
  const fight = `round: 0, gold: 0, outcome() { return this.round < 5000 ? undefined : "win"; },
    step() { if (++this.round === 4000) this.gold += undefined; }, // here`;
  const fault = await faultOf(async () => simulate(await loaded(library, gameSource({ fight })), { games: 2 }));
  expect(fault).toEqual({ message: expect.stringContaining("gold became NaN"), isAtMark: true });
});

test("a first step that rolls and changes nothing is an error", async () => {
  const fight = `hp: 5, outcome() { return this.hp > 0 ? undefined : "win"; },
    step({ dice }) { let { hp } = this; if (dice.chance(0.5)) hp -= dice.roll("2d6"); }, // here`;
  const fault = await faultOf(async () => odds(await loaded(library, gameSource({ fight }))));
  expect(fault).toEqual({ message: expect.stringContaining("changes nothing"), isAtMark: true });
});

test("a pairing that stalls from the start is no slip, if another option moves", async () => {
  const source = gameSource({
    fight: `hp: 1, step() { if (rules.foe === "orc") this.hp--; }, outcome() { return this.hp ? undefined : "lose"; },`,
  }).replace("rules: {", '$& foe: rule.oneOf("dummy", { options: ["dummy", "orc"] }),');
  expect((await odds(await loaded(library, source))).endless).toBe(1);
});

const HARMLESS = [
  ["a flag that nothing sets yet", brawl("if (this.frozen) return;")],
  ["lines picked by Math.random", brawl('say?.(Math.random() < 0.5 ? "Ouch" : "Argh");')],
  ["an optional field", brawl("this.hero += this.bonus2 ?? 0; this.hero += this.bonuses || 0; this.heroes?.pop();")],
  [
    "a field that is tested for",
    brawl("if (this.trolls !== undefined || typeof this.heros === 'number') this.hero = 0;"),
  ],
  ["a field that comes later", brawl("if (this.stunner) this.stunner = false;")],
  [
    "a field that is named by a text",
    brawl("this[KEY] = 0; this.hero += this.bonus1;", { top: 'const KEY = "bonus1";' }),
  ],
  ["a method that is called", brawl("this.choice();", { fight: "choice() {}," })],
  [
    "a method that a helper calls",
    brawl("ask(this);", { top: "const ask = (fight) => fight.measure();", fight: "measure() {}," }),
  ],
  [
    "a NaN that is no field",
    brawl("const shown = {}; shown.rate = 0 / this.bonus; say?.(String({ rate: 0 / 0 }.rate));"),
  ],
  ["a NaN that is mended", brawl("this.bonus = 0 / this.bonus; if (Number.isNaN(this.bonus)) this.bonus = 0;")],
  ["a narrator's own field", brawl('say?.("Line " + ++this.line);', { fight: "line: 0," })],
  [
    "a long loop that ends",
    brawl("", { top: "let sum = 0; for (let i = 0; i < 2e7; i++) sum += i; while (sum > 1) sum /= 1.0001;" }),
  ],
  [
    "lines with no semicolons",
    brawl(
      "const pets = [{ hp: 1, age: 1 }]\n pets[0].hp -= pets[0].age\n pets[0].hp++\n while (pets.pop()) this.bonus = 0\n if (pets.length) while (true); else this.bonus = 0",
    ),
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

describe("the games that come with fairfight pass every check", () => {
  const examples = readdirSync(`${ROOT}/examples`).filter((name) => /(?<!test)\.ts$/.test(name));
  const paths = [
    ...examples.map((name) => `examples/${name}`),
    ...[barrel, duel, zombie].map(({ name }) => `src/games/${name}/index.ts`),
  ];

  test.each(paths)("%s", async (path) => {
    const name = /src\/games\/(\w+)/.exec(path)?.[1];
    const game = await loadGame(`${ROOT}/${path}`);
    for (const preset of [undefined, ...Object.keys(game.presets)]) {
      const inspector = inspectorOf(game);
      const question = poseQuestion(game, { preset });
      inspector.vet(question);
      inspector.ask(question);
      expect(mayRemember(game), name).toBe(false);
      expect(inspector.notices).toEqual([]);
    }
  });
});

test.each([
  ["in turns", "rivalChooses() { return this.round % 2 === 1; },"],
  ["at once", 'rivalChoices() { return this.round % 2 ? ["c", "d"] : []; },'],
])("a trial gives a step the choices that the referee does, where sides move %s", async (_, rival) => {
  const fight = `round: 0, score: 0, ${rival} choices() { return this.round % 3 ? ["a", "b"] : []; },
    step({ choice, rivalChoice }) { this.round++; this.score = 7 * this.score + [..."abcd"].indexOf(choice) + 2 * [..."abcd"].indexOf(rivalChoice); },
    outcome() { return this.round < 6 ? undefined : "win"; }, measures() { return { score: this.score }; },`;
  const more = 'strategies: { side: (_fight, _dice, { side, choices }) => choices[side === "player" ? 0 : 1] },';
  const game = imported(library, gameSource({ fight, more }));
  const options = { strategy: "side", rival: "side", games: 1 };
  const { measures } = await simulate(game, options);
  expect(playTrial(poseQuestion(game, options), 0).at(-1)).toBe(`end win score,${measures.score.mean}`);
});
