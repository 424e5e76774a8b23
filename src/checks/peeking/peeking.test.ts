import { describe, expect, test } from "vitest";
import { fairfight, scratchFolder } from "../../cli/test-runner.js";
import { poseQuestion } from "../../evaluate/question.js";
import * as library from "../../index.js";
import { inspectorOf } from "../inspector.js";
import { faultOf, gameSource, imported, loaded } from "../test-games.js";

const SHUFFLES = {
  swaps:
    "for (let i = list.length - 1; i > 0; i--) { const j = dice.between(0, i); [list[i], list[j]] = [list[j], list[i]]; } return list;",
  picks:
    "const out = []; while (list.length) out.push(list.splice(dice.between(0, list.length - 1), 1)[0]); return out;",
  "a sort by rolls":
    'return list.map((card) => [dice.roll("d100"), card]).sort((a, b) => a[0] - b[0]).map(([, card]) => card);',
  "a sort that tosses coins": "return list.sort(() => (dice.chance(0.5) ? 1 : -1));",
  insertions: "const out = []; for (const card of list) out.splice(dice.between(0, out.length), 0, card); return out;",
  "picks until one is new":
    "const places = new Set(); while (places.size < list.length) places.add(dice.between(0, list.length - 1)); return [...places].map((i) => list[i]);",
  "draws from a Deck": "return new Deck(list).draw(dice, list.length);",
};
const DEALS = {
  pop: "this.deck.pop()",
  shift: "this.deck.shift()",
  "an index": "this.deck[this.round]",
  "an index from the back": "this.deck.at(-1 - this.round)",
  splice: "this.deck.splice(0, 1)[0]",
  "a new list": "[this.deck[0], (this.deck = this.deck.slice(1))][0]",
  "the bottom of the deck": "(this.deck.push(this.deck.shift()), this.deck.at(-1))",
};
const PACKS = {
  "three cards": "[1, 2, 3]",
  "a full pack": "Array.from({ length: 52 }, (_, i) => (i % 13) + 1)",
  "two kinds": '["take", "leave", "take", "leave", "take", "leave"]',
  objects: '[1, 2, 3, 4, 5].map((worth) => ({ name: "card " + worth, worth }))',
};

/** A few rounds of taking or leaving whatever is dealt. */
function dealing({
  shuffle = SHUFFLES.swaps,
  deal = DEALS.pop,
  pack = "[1, 2, 3, 4, 5]",
  deck = `shuffle(${pack}, dice)`,
  rounds = 2,
  ...parts
}) {
  const { choices = '["take", "leave"]', fields = "", before = "", more } = parts;
  return gameSource({
    more,
    top: `function shuffle(list, dice) { ${shuffle} }`,
    fight: `deck: ${deck}, round: 0, score: 0, ${fields}
      choices() { return ${choices}; },
      step({ dice, choice }) {
        ${before}
        const card = ${deal};
        if (choice !== "leave") this.score += String(card?.worth ?? card).charCodeAt(0) % 2 ? 1 : -1;
        this.round++;
      },
      outcome() { return this.round < ${rounds} ? undefined : this.score > 0 ? "win" : "lose"; },`,
  });
}

const varying = (part, variants) =>
  Object.entries(variants).map(([name, code]) => [`${part}: ${name}`, { [part]: code }]);
const ROLLS = '[0, 1, 2, 3].map(() => dice.roll("d6"))';
const HAND = "shuffle([1, 2, 3, 4, 5, 6, 7, 8], dice).slice(0, 4)";
const FIGHTERS = '[{ name: "elf", hp: 9 }, { name: "orc", hp: 9 }, { name: "rat", hp: 9 }]';
const NAMES = '["elf", "orc", "rat"]';
const flagged = (flag) => `shuffle([1, 2, 3, 4], dice).map((worth) => ({ worth, seen: ${flag} }))`;
const refill = (pack) => `if (!this.deck.length) this.deck = shuffle(${pack}, dice);`;
/** Two sides whose fields don't name the fighters. */
const BRAWL = { pack: NAMES, fields: "ours: 20, theirs: 20,", rounds: 10 };
const strike = (who) => `(${who} === "orc" ? this.ours-- : this.theirs--)`;
const onTurnOf = (who) => `${who} === "elf" ? ["take", "leave"] : []`;

const REFUSED = [
  ...varying("shuffle", SHUFFLES),
  ...varying("deal", DEALS),
  ...varying("pack", PACKS),
  ...Object.entries(PACKS).map(([name, pack]) => [
    `${name}, picked and dealt by index`,
    { pack, shuffle: SHUFFLES.picks, deal: DEALS["an index"] },
  ]),
  ["a few cards of a full pack", { deck: `shuffle(${PACKS["a full pack"]}, dice).slice(0, 4)` }],
  ["a few picks from a large pack", { deck: "new Deck(Array.from({ length: 40 }, (_, i) => i)).draw(dice, 4)" }],
  [
    "cards that keep their rolls",
    { deck: '[1, 2, 3, 4].map((worth) => ({ worth, key: dice.roll("d100") })).sort((a, b) => a.key - b.key)' },
  ],
  ["one guess at the top card", { deal: "this.deck[0]", rounds: 1 }],
  ["two cards a step", { deal: "this.deck.pop() + this.deck.pop()", pack: "[1, 2, 3, 4, 5, 6]" }],
  ["a card only when it is asked for", { deal: 'choice === "take" && this.deck.pop()' }],
  [
    "a shuffle in the first step",
    {
      deck: "[]",
      rounds: 3,
      before: "if (this.round === 0) { this.deck = shuffle([1, 2, 3, 4, 5], dice); this.round++; return; }",
    },
  ],
  [
    "discards that are shuffled back",
    {
      deck: "[1, 2, 3, 4]",
      fields: "used: [],",
      rounds: 9,
      before:
        "if (!this.deck.length) this.deck = shuffle(this.used.splice(0), dice); this.used.push(this.deck.at(-1));",
    },
  ],
  [
    "a player's own deck",
    { deck: "null", fields: "players: [{ deck: shuffle([1, 2, 3, 4], dice) }],", deal: "this.players[0].deck.pop()" },
  ],
  ["cards that are turned over by place", { choices: "[0, 1, 2, 3, 4]", deal: "this.deck[choice]" }],
  ["a guess among the cards that are left", { choices: "this.deck.toSorted()" }],
  [
    "the numbers of cards in a table",
    { pack: "[0, 1, 2, 3]", fields: "cards: [5, 6, 7, 8],", deal: "this.cards[this.deck.pop()]" },
  ],
  [
    "monsters that are met one by one",
    { deck: `shuffle(${FIGHTERS}, dice)`, rounds: 4, deal: "(this.deck[0].hp -= 5) < 0 ? this.deck.shift().name : 0" },
  ],
  ["a deck that another field's faceUp doesn't cover", { more: 'faceUp: ["score"],' }],
  ["a text of cards", { deck: 'shuffle([..."abcde"], dice).join("")', deal: DEALS["a new list"] }],
  ...[
    ["false", "true"],
    ["0", "1"],
    ['"down"', '"up"'],
  ].flatMap(([down, up]) => [
    [
      `cards that are marked ${up} in turn`,
      { deck: flagged(down), deal: `Object.assign(this.deck.find((one) => one.seen === ${down}), { seen: ${up} })` },
    ],
    [
      `tiles that are marked ${up} by choice`,
      {
        deck: flagged(down),
        choices: `[0, 1, 2, 3].filter((i) => this.deck[i].seen === ${down}).map((i) => "abcd"[i])`,
        deal: `Object.assign(this.deck["abcd".indexOf(choice)], { seen: ${up} })`,
      },
    ],
  ]),
  [
    "cards that are flipped in a copy",
    {
      deck: flagged(false),
      deal: "(this.deck = this.deck.map((one, i) => (i === this.round ? { ...one, seen: true } : one)))[this.round]",
    },
  ],
  [
    "cards that are turned back if they don't match",
    {
      deck: flagged(false),
      choices: '["a", "b", "c", "d"]',
      rounds: 4,
      deal: 'this.deck.forEach((one, i) => (one.seen = this.round % 2 === 0 && "abcd"[i] === choice))',
    },
  ],
  ["cards that are blanked", { deal: "[this.deck[this.round], (this.deck[this.round] = null)][0]" }],
  [
    "monsters that are met by an index",
    {
      deck: `shuffle(${FIGHTERS}, dice)`,
      fields: "at: 0,",
      rounds: 6,
      deal: "(this.deck[this.at].hp -= 5) < 0 && this.at++",
    },
  ],
  [
    "a deck in a field that speaks of turns",
    { deck: "null", fields: "turn: { deck: shuffle([1, 2, 3], dice) },", deal: "this.turn.deck.pop()" },
  ],
  ...[2, 9].map((rounds) => [
    `${rounds} cards that name counters`,
    {
      pack: '["wood", "ore", "wool"]',
      fields: "wood: 0, ore: 0, wool: 0,",
      rounds,
      before: refill('["wood", "ore", "wool"]'),
      deal: "this[this.deck.pop()]++",
    },
  ]),
  ["a deck that goes round and hurts nobody", { deal: DEALS["the bottom of the deck"], rounds: 12 }],
  ["a foe's moves, shuffled again and again", { ...BRAWL, before: refill(NAMES), deal: strike("this.deck.pop()") }],
  ["a deck that one step uses up", { deal: "this.deck.splice(0).join()", rounds: 1 }],
  ["a deck that one step reads through", { deal: "this.deck.join()", rounds: 1 }],
  ...["pop()", "shift()", "at(0)"].map((take) => [
    `a new deck after each ${take}`,
    { deal: `[this.deck.${take}, (this.deck = shuffle([1, 2, 3, 4, 5], dice))][0]`, rounds: 8 },
  ]),
  [
    "a copy that is shuffled when the index runs out",
    {
      pack: "[1, 2, 3, 4]",
      rounds: 9,
      deal: "this.deck[this.round % 4]; if (this.round % 4 === 3) this.deck = shuffle([...this.deck], dice)",
    },
  ],
  [
    "numbers that are also places in a hand",
    {
      pack: "[1, 2, 3]",
      fields: "hand: [3, 3, 3, 3],",
      rounds: 12,
      deal: `this.hand.shift(); this.hand.push(this.deck.pop()); ${refill("[1, 2, 3]")}`,
    },
  ],
  ["two cards", { pack: "[1, 2]", rounds: 1 }],
  ["one bullet in six chambers", { deck: "((at) => [0, 1, 2, 3, 4, 5].map((i) => i === at))(dice.between(0, 5))" }],
];

const PASSED = [
  ["a deck that is face up", { more: 'faceUp: ["deck"],' }],
  ["a Deck", { deck: "new Deck([1, 1, 2, 3, 4])", deal: "this.deck.draw(dice)" }],
  ...Object.entries(DEALS).map(([name, deal]) => [`rolled dice, used by ${name}`, { deck: ROLLS, deal }]),
  ["tossed coins", { deck: "[0, 1, 2].map(() => dice.chance(0.5))" }],
  [
    "dice with ones rerolled",
    { deck: "[0, 1, 2, 3].map(() => { let n; do n = dice.between(1, 4); while (n === 1); return n; })" },
  ],
  ["a pool", { deck: "dice.pool(4, 6)" }],
  ["a sorted list", { deck: `${HAND}.sort()` }],
  [
    "a list of cards sorted by rank",
    {
      deck: '[0, 1, 2, 3].map(() => ({ worth: dice.between(1, 9), suit: dice.pick(["a", "b"]) })).sort((a, b) => a.worth - b.worth)',
    },
  ],
  [
    "a pile that is drawn from at random",
    { deck: "[1, 2, 3, 4, 5]", deal: "this.deck.splice(dice.between(0, this.deck.length - 1), 1)[0]" },
  ],
  ...Object.entries(PACKS).map(([name, pack]) => [
    `${name}, shuffled but drawn at random`,
    { pack, deal: "this.deck.splice(dice.between(0, this.deck.length - 1), 1)[0]" },
  ]),
  ["a shuffled list that is read at random", { deal: "this.deck[dice.between(0, 4)]" }],
  ["a deck that is shuffled before each draw", { deal: "shuffle(this.deck, dice).pop()" }],
  [
    "a hand that the choices name",
    { deck: HAND, choices: "[...this.deck]", deal: "this.deck.splice(this.deck.indexOf(choice), 1)[0]" },
  ],
  [
    "a named hand whose oldest card goes",
    { deck: HAND, choices: 'this.deck.map((card) => "play " + card)', deal: "(this.deck.shift(), choice.at(-1))" },
  ],
  [
    "a named hand of objects",
    {
      pack: PACKS.objects,
      choices: 'this.deck.map((card, i) => i + ": " + card.name)',
      deal: "this.deck[parseInt(choice)]",
    },
  ],
  [
    "a hand that is played by place",
    { deck: HAND, choices: "this.deck.map((_, i) => i)", deal: "this.deck.splice(choice, 1)[0]" },
  ],
  ["a hand that is read by place", { deck: HAND, choices: "[0, 1, 2, 3]", deal: "this.deck[choice]" }],
  ["a hand that is added up", { deck: HAND, deal: "this.deck[0] + this.deck.reduce((a, b) => a + b)" }],
  [
    "the cards seen so far",
    {
      deck: "[]",
      fields: "pile: new Deck([1, 2, 3, 4, 5, 6]),",
      rounds: 6,
      deal: "(this.deck.push(this.pile.draw(dice)), this.deck.length > 3 && this.deck.shift())",
    },
  ],
  [
    "fighters in initiative order",
    {
      deck: `shuffle(${FIGHTERS}, dice)`,
      rounds: 5,
      deal: "(this.deck[(this.round + 1) % 3].hp -= dice.between(0, 1))",
    },
  ],
  [
    "fighters sorted by their rolls",
    {
      deck: `${FIGHTERS}.map((one) => ({ ...one, roll: dice.roll("d20") })).sort((a, b) => b.roll - a.roll)`,
      rounds: 5,
      deal: "(this.deck.push(this.deck.shift()), this.deck[1].hp -= dice.between(0, 1))",
    },
  ],
  [
    "fighters' names in order",
    {
      pack: '["elf", "orc", "rat"]',
      fields: "hp: { elf: 9, orc: 9, rat: 9 },",
      rounds: 5,
      deal: "this.hp[this.deck[this.round % 3]]--",
    },
  ],
  [
    "fighters' names in a queue for each round",
    {
      pack: '["elf", "orc", "rat"]',
      fields: `units: ${FIGHTERS},`,
      rounds: 7,
      before:
        'const name = this.deck.shift(); if (!this.deck.length) this.deck = shuffle(["elf", "orc", "rat"], dice);',
      deal: "this.units.find((unit) => unit.name === name).hp--",
    },
  ],
  [
    "fighters' numbers in order",
    { pack: "[0, 1, 2]", fields: `units: ${FIGHTERS},`, rounds: 5, deal: "this.units[this.deck[this.round % 3]].hp--" },
  ],
  [
    "two sides in order",
    { deck: 'dice.chance(0.5) ? ["us", "them"] : ["them", "us"]', rounds: 4, deal: "this.deck[this.round % 2]" },
  ],
  [
    "fighters who are hurt at the head of the queue",
    {
      deck: `shuffle(${FIGHTERS}, dice)`,
      rounds: 7,
      deal: "(this.deck.push(this.deck.shift()), this.deck[2].hp -= dice.between(0, 1))",
    },
  ],
  [
    "fighters who are marked when they have acted",
    {
      deck: `shuffle(${FIGHTERS}, dice)`,
      rounds: 7,
      before: "if (this.deck.every((one) => one.done)) for (const one of this.deck) one.done = false;",
      deal: "(this.deck.find((one) => !one.done).done = true, dice.pick(this.deck).hp--)",
    },
  ],
  [
    "fighters who act once each",
    { deck: `shuffle(${FIGHTERS}, dice)`, deal: "(this.deck.shift(), this.deck.at(-1).hp -= dice.between(0, 2))" },
  ],
  ["an order that decides who is hurt", { ...BRAWL, deal: strike("this.deck[this.round % 3]") }],
  ["a queue that decides who is hurt", { ...BRAWL, deal: strike(DEALS["the bottom of the deck"]) }],
  ["an order that decides who chooses", { ...BRAWL, choices: onTurnOf("this.deck[this.round % 3]"), deal: "0" }],
  [
    "an order that hands on the turn",
    {
      ...BRAWL,
      fields: "active: null,",
      choices: onTurnOf("this.active"),
      deal: "(this.active = this.deck[this.round % 3])",
    },
  ],
  [
    "a queue for each round, with two of a name",
    {
      ...BRAWL,
      pack: '["elf", "orc", "orc"]',
      choices: onTurnOf("this.deck[0]"),
      deal: `${strike("this.deck.shift()")}; ${refill('["elf", "orc", "orc"]')}`,
    },
  ],
  [
    "fighters' numbers in a queue for each round",
    {
      pack: "[0, 1, 2]",
      fields: "hp: [9, 9, 9],",
      rounds: 7,
      before: refill("[0, 1, 2]"),
      deal: "this.hp[(this.deck.pop() + 1) % 3]--",
    },
  ],
  ["a whole round in each step", { ...BRAWL, deal: `this.deck.map((who) => ${strike("who")})` }],
  [
    "a whole round in each step, in a new order",
    { ...BRAWL, deal: `this.deck.map((who) => ${strike("who")}); this.deck = shuffle(${NAMES}, dice)` },
  ],
  [
    "an offer that is cleared after each pick",
    { deck: HAND, choices: "[0, 1, 2, 3]", deal: `this.deck.splice(0)[choice]; this.deck = ${HAND}` },
  ],
  ["one value drawn early", { deck: 'dice.roll("d6")', deal: '[this.deck, (this.deck = dice.roll("d6"))][0]' }],
  [
    "health that falls at random",
    {
      deck: "[9, 9, 9]",
      rounds: 5,
      choices: "[0, 1, 2]",
      before: "if (this.round % 2) for (const _ of [0, 1]) this.deck[dice.between(0, 2)]--;",
      deal: "this.deck[choice]",
    },
  ],
  [
    "a shuffled board that the dice move along",
    { fields: "at: 0,", deal: "this.deck[(this.at += dice.between(1, 2))]" },
  ],
  ["a shuffled deck and no choice", { choices: '["take"]' }],
];

async function peek(game, options = {}) {
  const inspector = inspectorOf(game);
  inspector.before(poseQuestion(game, options));
  inspector.rejectPeeking();
}

describe.each([
  ["loaded", loaded],
  ["imported", imported],
])("in a game that is %s", (_, load) => {
  test.each(REFUSED)("best is refused %s", async (_, parts) => {
    const fault = await faultOf(async () => peek(await load(library, dealing(parts))));
    expect(fault?.message).toMatch(/deck holds cards that the dice have shuffled.*Deck.*faceUp: \["deck"\]/s);
  });

  test.each(PASSED)("best may see %s", async (_, parts) => {
    const game = await load(library, dealing(parts));
    // A game that only threw would pass too.
    await library.simulate(game, { strategy: "random", games: 20 });
    expect(await faultOf(() => peek(game))).toBeUndefined();
  });
});

test("only a side that would peek is refused", async () => {
  const rivals = await loaded(library, dealing({ fields: "rivalChooses: () => true," }));
  expect(await faultOf(() => peek(rivals, { rival: "random" }))).toBeUndefined();
  expect(await faultOf(() => peek(rivals, { strategy: "random" }))).toBeDefined();
});

describe("the command", () => {
  const files = { "cards.ts": dealing({ more: 'strategies: { greedy: () => "take" },' }) };
  const run = (words) =>
    fairfight(words.replace(/^\w+/, "$& cards.ts"), { cwd: scratchFolder(files), input: "take\ntake\n" });

  test.each([
    "odds",
    "odds --strategy learned",
    "simulate",
    "play --no-log --hints",
    "play --no-log --strategy best",
    "sweep --vary p",
  ])("refuses %s", (words) => {
    expect(run(words)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/error: cards.ts:\d+: The field deck/),
    });
  });

  test.each(["odds --strategy random", "simulate --strategy greedy", "play --no-log", "rules"])("runs %s", (words) => {
    expect(run(words).status).toBe(0);
  });
});
