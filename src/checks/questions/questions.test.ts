import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../../cli/test-runner.js";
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
  "two kinds": '["take", "skip", "take", "skip", "take", "skip"]',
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

const PACKS_ASKED = [
  ...varying("shuffle", SHUFFLES),
  ...varying("deal", DEALS),
  ...varying("pack", PACKS),
  ...Object.entries(PACKS).map(([name, pack]) => [
    `${name}, picked and dealt by index`,
    { pack, shuffle: SHUFFLES.picks, deal: DEALS["an index"] },
  ]),
  ["a few cards of a full pack", { deck: `shuffle(${PACKS["a full pack"]}, dice).slice(0, 4)` }],
  ["a few picks from a large pack", { deck: "new Deck(Array.from({ length: 40 }, (_, i) => i)).draw(dice, 4)" }],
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
  ["a deck that another field's faceUp doesn't cover", { more: 'faceUp: ["score"],' }],
  ["a text of cards", { deck: 'shuffle([..."abcde"], dice).join("")', deal: DEALS["a new list"] }],
  ...[
    ["false", "true"],
    ["undefined", "true"],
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
      deal: 'this.deck.forEach((one, i) => (one.seen = this.round % 2 === 0 && "abcd"[i] === choice)) ?? this.deck.find((one) => one.seen)',
    },
  ],
  ["cards that are blanked", { deal: "[this.deck[this.round], (this.deck[this.round] = null)][0]" }],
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
  [
    "one bullet in six chambers",
    { deck: "((at) => [0, 1, 2, 3, 4, 5].map((i) => Number(i === at)))(dice.between(0, 5))" },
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
  ["an order that decides who is hurt", { ...BRAWL, deal: strike("this.deck[this.round % 3]") }],
  ["a queue that decides who is hurt", { ...BRAWL, deal: strike(DEALS["the bottom of the deck"]) }],
  [
    "an order that hands on the turn",
    {
      ...BRAWL,
      fields: "active: null,",
      choices: onTurnOf("this.active"),
      deal: "(this.active = this.deck[this.round % 3])",
    },
  ],
  ["a whole round in each step", { ...BRAWL, deal: `this.deck.map((who) => ${strike("who")})` }],
  [
    "a whole round in each step, in a new order",
    { ...BRAWL, deal: `this.deck.map((who) => ${strike("who")}); this.deck = shuffle(${NAMES}, dice)` },
  ],
  [
    "a shuffled board that the dice move along",
    { fields: "at: 0,", deal: "this.deck[(this.at += dice.between(1, 2))]" },
  ],
  [
    "a shoe whose first cards are dealt at the start",
    {
      deck: "shuffle(Array.from({ length: 312 }, (_, i) => ({ worth: i % 13, suit: i % 4 })), dice).slice(0, -12)",
      rounds: 1,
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
  ["a frozen pack", { deck: "Object.freeze(shuffle([1, 2, 3, 4], dice))", deal: DEALS["an index"] }],
  ["a typed array", { deck: "Uint8Array.from(shuffle([1, 2, 3, 4], dice))", deal: DEALS["a new list"] }],
  ["a Set", { deck: "new Set(shuffle([1, 2, 3, 4], dice))", deal: "[...this.deck][0]; this.deck.delete(card)" }],
];

const LISTS_PASSED = [
  ["a deck that is face up", { more: 'faceUp: ["deck"],' }],
  ["a Deck", { deck: "new Deck([1, 1, 2, 3, 4])", deal: "this.deck.draw(dice)" }],
  ...["pop", "shift", "a new list", "the bottom of the deck"].map((name) => [
    `rolled dice, used by ${name}`,
    { deck: ROLLS, deal: DEALS[name] },
  ]),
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
  ["a deck that is shuffled before each draw", { deal: "shuffle(this.deck, dice).pop()" }],
  [
    "a hand that the choices name",
    { deck: HAND, choices: "[...this.deck]", deal: "this.deck.splice(this.deck.indexOf(choice), 1)[0]" },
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
    "a hand that is drawn from a Deck, and played by name",
    {
      deck: "[]",
      fields: "pile: new Deck([1, 2, 3, 4, 5, 6]),",
      rounds: 6,
      choices: "this.deck",
      deal: "choice ? this.deck.splice(this.deck.indexOf(choice), 1) : this.deck.push(...this.pile.draw(dice, 3))",
    },
  ],
  ["a shuffled deck and no choice", { choices: '["take"]' }],
];

/** Some guesses at `secret`, after whatever the `first` step does. */
function guessing({ fields, secret, first, each = "", rounds = 2, ...parts }) {
  return gameSource({
    ...parts,
    fight: `${fields}, round: ${first ? -1 : 0}, score: 0,
      choices() { return this.round < 0 && !("rivalChooses" in this) ? [] : [1, 2, 3]; },
      step({ dice, choice }) {
        if (this.round++ < 0) { ${first ?? ""}; return; }
        if (choice === ${secret}) this.score++;
        ${each}
      },
      outcome() { return this.round < ${rounds} ? undefined : this.score > 0 ? "win" : "lose"; },`,
  });
}

const D3 = "dice.between(1, 3)";
const IN_TURNS = "rivalChooses() { return this.round % 2 !== 0; }";
const DOOR = { fields: `door: ${D3}`, secret: "this.door" };
const HIDING = { fields: `spot: 0, ${IN_TURNS}`, first: "this.spot = choice", secret: "this.spot", rounds: 1 };

const SECRETS = [
  ["a door", ["door"], DOOR],
  ["a door that is rolled in a step", ["door"], { ...DOOR, fields: "door: 0", first: `this.door = ${D3}` }],
  ["a door that is added in a step", ["door"], { ...DOOR, fields: "lamp: 1", first: `this.door = ${D3}` }],
  ["a door that is cleared at the end", ["door"], { ...DOOR, each: "if (this.round === 2) this.door = null;" }],
  [
    "a coin that is tossed in a step",
    ["door"],
    { ...DOOR, fields: "door: 1", first: "this.door = dice.between(1, 2)" },
  ],
  [
    "chests that are opened one by one",
    ["chests"],
    {
      fields: `chests: [0, 1, 2].map(() => ({ gold: ${D3}, isOpen: false }))`,
      secret: "this.chests[choice - 1].gold",
      each: "this.chests[choice - 1].isOpen = true;",
    },
  ],
  ["a rare door", ["door"], { ...DOOR, fields: "door: dice.chance(0.001) ? 1 : 2" }],
  ["one number in a million", ["door"], { ...DOOR, fields: "door: dice.between(1, 1e6)" }],
  ["an exploding roll", ["door"], { ...DOOR, fields: 'door: dice.roll("d3!")' }],
  ["a card from a Deck", ["door"], { ...DOOR, fields: "door: new Deck([1, 2, 3]).draw(dice)" }],
  ["a word", ["word"], { fields: 'word: dice.pick(["a", "bb", "ccc"])', secret: "this.word.length" }],
  ["a code", ["code"], { fields: `code: [${D3}, ${D3}]`, secret: "this.code[this.round - 1]" }],
  ["a set of mines", ["mines"], { fields: `mines: new Set([${D3}])`, secret: "[...this.mines][0]" }],
  [
    "a list's own field",
    ["hand.suit"],
    { fields: `hand: Object.assign([], { suit: ${D3} })`, secret: "this.hand.suit" },
  ],
  [
    "a foe's weakness",
    ["foe.weakness"],
    { fields: `foe: { hp: 9, weakness: ${D3} }`, secret: "this.foe.weakness", each: `this.foe.hp -= ${D3};` },
  ],
  ["a secret in a Map", ["map.gold"], { fields: `map: new Map([["gold", ${D3}]])`, secret: 'this.map.get("gold")' }],
  [
    "a foe of one class or another",
    ["foe"],
    {
      top: "class Orc { get fear() { return 1; } } class Imp { get fear() { return 2; } }",
      fields: "foe: dice.pick([new Orc(), new Imp()])",
      secret: "this.foe.fear",
    },
  ],
  [
    "one of two suspects",
    ["thief"],
    {
      start: "const [cook, maid] = [{ room: 1 }, { room: 2 }];",
      fields: "cook, maid, thief: dice.pick([cook, maid])",
      secret: "this.thief.room",
    },
  ],
  ["two secrets", ["door", "lock"], { fields: `door: ${D3}, lock: ${D3}`, secret: "this.door + this.lock" }],
  ["a rival's pick", ["spot"], HIDING],
  ["a rival's pick that is cleared", ["spot"], { ...HIDING, each: "this.spot = 0;" }],
  [
    "a die each",
    ["mine", "yours"],
    { fields: `mine: ${D3}, yours: ${D3}, ${IN_TURNS}`, secret: "this.mine + this.yours" },
  ],
  [
    "dice that are dealt, and then change",
    ["cups"],
    { fields: `cups: [${D3}, ${D3}], ${IN_TURNS}`, secret: "this.cups[0]", each: `this.cups[choice % 2] = ${D3};` },
  ],
  [
    "a die each, dealt in a step",
    ["players.die"],
    {
      fields: `players: [{ die: 0, coins: 3 }, { die: 0, coins: 3 }], ${IN_TURNS}`,
      first: `for (const one of this.players) one.die = ${D3}`,
      secret: "this.players[0].die",
      rounds: 4,
      each: "this.players[this.round % 2].coins -= choice;",
    },
  ],
  ...[
    ["at the start", { fields: `hand: new Deck([1, 2, 3, 4]).deal(dice, 2), ${IN_TURNS}` }],
    [
      "in a step",
      { fields: `hand: new Deck(), ${IN_TURNS}`, first: "this.hand = new Deck([1, 2, 3, 4]).deal(dice, 2)" },
    ],
  ].map(([when, parts]) => [
    `a Deck that is dealt to a rival ${when}`,
    ["hand"],
    { ...parts, secret: "this.hand.remove([...this.hand][0])" },
  ]),
  [
    "a roll that says more than who starts",
    ["roll"],
    {
      fields: 'roll: dice.roll("d6"), rivalChooses() { return (this.round + this.roll) % 2 === 0; }',
      secret: "this.roll",
    },
  ],
];

const IN_SIGHT = [
  ["a door that is face up", { ...DOOR, more: 'faceUp: ["door"],' }],
  ["a game that is face up", { ...HIDING, more: "faceUp: true," }],
  ["an object that is face up", { fields: `foe: { fear: ${D3} }`, secret: "this.foe.fear", more: 'faceUp: ["foe"],' }],
  ["a door that is rolled when it is opened", { fields: "door: 0", secret: `(this.door = ${D3})`, rounds: 1 }],
  ["a prize for each round", { ...DOOR, each: `this.door = ${D3};` }],
  ["rolled health", { fields: `hp: ${D3}`, secret: "1", each: "this.hp -= choice;" }],
  [
    "health that a first step rolls",
    { fields: "hp: 0", first: `this.hp = 5 + ${D3}`, secret: "1", each: "this.hp--;" },
  ],
  [
    "rolled health, and its ceiling",
    {
      start: `const hp = ${D3};`,
      fields: "hp, most: hp",
      secret: "1",
      each: "this.hp = Math.min(this.most, this.hp + choice - 2);",
    },
  ],
  [
    "health that is seldom hit twice",
    { fields: "hp: 9", secret: "1", rounds: 3, each: `if (dice.chance(0.05)) this.hp -= ${D3};` },
  ],
  [
    "a party with rolled scores",
    {
      fields: `party: [0, 1, 2].map(() => ({ hp: 9, aim: ${D3} }))`,
      secret: "1",
      each: "this.party[choice - 1].hp--;",
    },
  ],
  [
    "a party that falls one by one",
    { fields: "alive: [true, true, true]", secret: "1", each: `this.alive[${D3} - 1] = false;` },
  ],
  ["a flag that the dice raise", { fields: "isHurt: false", secret: "1", each: "this.isHurt ||= dice.chance(0.5);" }],
  [
    "dice on the table",
    { fields: `table: [${D3}, ${D3}, ${D3}]`, secret: "1", each: `this.table[choice - 1] = ${D3};` },
  ],
  [
    "heroes who are marked as they fall",
    {
      fields: "party: [1, 2, 3].map((id) => ({ id, isUp: true }))",
      secret: "1",
      each: "dice.pick(this.party).isUp = false;",
    },
  ],
  ["a prize that only rarely moves", { ...DOOR, rounds: 1, each: "if (dice.between(1, 100) === 37) this.door++;" }],
  ["a hand that is a Deck", { fields: "hand: new Deck([1, 2, 3, 4]).deal(dice, 2)", secret: "this.hand.count(1)" }],
  ["the player's own pick", { fields: "oath: 0", secret: "1", each: "this.oath ||= choice;" }],
  ["a serial number", { top: "let made = 0;", start: `${D3};`, fields: "serial: made++", secret: "1" }],
  [
    "a board",
    {
      fields: `board: ["", "", ""], ${IN_TURNS}`,
      secret: "1",
      rounds: 3,
      each: 'this.board[choice - 1] ||= "XO"[this.round % 2];',
    },
  ],
  [
    "a board of named squares",
    {
      fields: `board: { a: 0, b: 0, c: 0 }, ${IN_TURNS}`,
      secret: "1",
      rounds: 3,
      each: 'this.board[" abc"[choice]] ||= 1 + (this.round % 2);',
    },
  ],
  [
    "a board on which the dice drop stones",
    { fields: `rows: [[0, 0, 0], [0, 0, 0]]`, secret: "1", rounds: 4, each: `this.rows[choice % 2][${D3} - 1] = 1;` },
  ],
  [
    "a toss for who starts",
    {
      fields: "turn: dice.between(0, 1), rivalChooses() { return this.turn === 1; }",
      secret: "1",
      each: "this.turn = 1 - this.turn;",
    },
  ],
  [
    "a toss for who starts, which is kept",
    {
      fields: "starter: dice.between(0, 1), rivalChooses() { return (this.round + this.starter) % 2 === 1; }",
      secret: "1",
    },
  ],
  [
    "rivals who race with a die",
    { fields: `places: [0, 0], ${IN_TURNS}`, secret: "1", rounds: 6, each: `this.places[this.round % 2] += ${D3};` },
  ],
];

const REORDERED = PACKS_ASKED.map(([name, parts]) => [name, dealing(parts)]);
const ASKED = [
  ...SECRETS.map(([name, fields, parts]) => [name, guessing(parts), fields]),
  [
    "an order that only decides who chooses",
    dealing({ ...BRAWL, choices: onTurnOf("this.deck[this.round % 3]"), deal: "0" }),
    ["deck"],
  ],
];
const PASSED = [
  ...LISTS_PASSED.map(([name, parts]) => [name, dealing(parts)]),
  ...IN_SIGHT.map(([name, parts]) => [name, guessing(parts)]),
];

async function questionOf(game, options = {}) {
  const question = poseQuestion(game, options);
  inspectorOf(game).vet(question);
  return (await faultOf(async () => inspectorOf(game).ask(question)))?.message;
}

const lineIn = (message) => /add ((?:faceUp|goal): .*) to defineGame/.exec(message)?.[1];
const withLine = (source, line) => source.replace(/faceUp: \[.*?\],/, "").replace("start(rules", `${line}, $&`);

describe("who sees what", () => {
  test.each(REORDERED)("best asks about %s", async (_, source) => {
    const message = await questionOf(imported(library, source));
    expect(message).toMatch(/^Who can see .*deck.*faceUp: \[.*deck".*use a Deck/s);
    expect(await questionOf(imported(library, withLine(source, lineIn(message))))).toBeUndefined();
  });

  test.each(ASKED)("best asks about %s", async (_, source, fields) => {
    const line = lineIn(await questionOf(imported(library, source)));
    expect(line).toBe(`faceUp: [${fields.map((field) => `"${field}"`).join(", ")}]`);
    expect(await questionOf(imported(library, withLine(source, line)))).toBeUndefined();
  });

  test.each(PASSED)("best may see %s", async (_, source) => {
    const game = await loaded(library, source);
    // A game that only threw would pass too.
    await library.simulate(game, { strategy: "random", rival: "random", games: 20 });
    expect(await questionOf(game)).toBeUndefined();
  });
});

test("no verdict depends on the names of the fields", async () => {
  const FIELDS =
    /\b(deck|round|score|hp|worth|name|door|spot|turn|ours|theirs|units|board|foe|hand|party|seen)\b(?!: "test")/g;
  const WORDS = "secret initiative elf orc rat cards order health hidden queue player a b c d e f g".split(" ");
  const games = fc.constantFrom(...[...REORDERED, ...ASKED, ...PASSED].map(([, source]) => source));
  const words = fc.shuffledSubarray(WORDS, { minLength: WORDS.length });
  const isAlike = async (source, names) => {
    const olds = [...new Set(source.match(FIELDS))];
    const rename = (text) => text.replace(FIELDS, (old) => (olds.includes(old) ? `${names[olds.indexOf(old)]}1` : old));
    const fieldsAsked = async (text) => lineIn(await questionOf(imported(library, text)))?.match(/".*?"/g);
    expect((await fieldsAsked(rename(source)))?.sort()).toEqual((await fieldsAsked(source))?.map(rename).sort());
  };
  await fc.assert(fc.asyncProperty(games, words, isAlike), { seed: 1, numRuns: 40 });
});

test("only a side that would see the secret is refused", async () => {
  const cards = imported(library, dealing({ fields: "rivalChooses: () => true," }));
  expect(await questionOf(cards, { rival: "random" })).toBeUndefined();
  expect(await questionOf(cards, { strategy: "random" })).toMatch(/deck/);
  const hiding = imported(library, guessing(HIDING));
  expect(await questionOf(hiding, { strategy: "random" })).toBeUndefined();
  expect(await questionOf(hiding, { rival: "random" })).toMatch(/spot.*rivalChoices.*--rival/s);
});

test("a secret that only some rules bring is asked about, each time, after others have passed", async () => {
  const game = imported(library, guessing({ ...DOOR, fields: `door: rules.damage === "d6" ? 1 : ${D3}` }));
  for (let p = 0; p <= 20; p++) expect(await questionOf(game, { rules: { p: p / 20 } })).toBeUndefined();
  for (const _ of [1, 2]) expect(await questionOf(game, { rules: { damage: "d4" } })).toMatch(/door/);
});

test("a game with no decisions is started once, and most points of a long study not at all", () => {
  const startsToAsk = (fight, points) => {
    let starts = 0;
    const start = () => {
      starts++;
      return {
        ...fight,
        step() {
          this.result = "win";
        },
        outcome() {
          return this.result;
        },
      };
    };
    const game = library.defineGame({ name: "count", outcomes: ["win"], rules: { n: library.rule.integer(0) }, start });
    return Array.from({ length: points }, (_, n) => {
      const question = poseQuestion(game, { rules: { n } });
      inspectorOf(game).vet(question);
      starts = 0;
      inspectorOf(game).ask(question);
      return starts;
    });
  };
  expect(startsToAsk({}, 1)).toEqual([1]);
  const starts = startsToAsk({ choices: () => [1, 2] }, 30);
  expect(starts[1]).toBeLessThan(starts[0] / 4);
  expect(starts.slice(20)).toEqual(Array(10).fill(0));
});

describe("views and seats", () => {
  const withMethod = (source, method) => source.replace("choices()", `${method}, $&`);

  test("the view that is offered for the door hides it, and answers the question", async () => {
    const source = guessing({ ...DOOR, rounds: 1 });
    const [method] = /view\(\) {.*}/.exec(await questionOf(imported(library, source)));
    const { outcomes, assumes } = await library.odds(imported(library, withMethod(source, method)));
    expect(outcomes.win.probability).toBeCloseTo(1 / 3, 12);
    expect(assumes).toBeUndefined();
  });

  const amongThree = (fields, secret) =>
    guessing({
      fields: `${fields}, toMove() { return ["win", "lose", "rival"][this.round]; }`,
      secret,
      rounds: 3,
    }).replace('["win", "lose"]', '["win", "lose", "rival"]');

  test("three seats are asked about a deal, and never about a goal", async () => {
    const dealt = amongThree(`hands: [${D3}, ${D3}, ${D3}]`, "this.hands[this.round - 1]");
    const message = await questionOf(imported(library, dealt));
    expect(message).toMatch(
      /^Who can see hands.*view\(seat\) { return { round: this.round.*"lose", "rival" and "win"/s,
    );
    expect(message).not.toContain("--rival");
    expect(await questionOf(imported(library, withMethod(dealt, "view() { return this.round; }")))).toBeUndefined();
    expect(await questionOf(imported(library, amongThree("lamp: 1", D3)))).toBeUndefined();
  });
});

describe("a rival and several outcomes", () => {
  const race = (outcomes, fields = IN_TURNS, more = "") =>
    guessing({ fields, secret: "1", more }).replace('["win", "lose"]', JSON.stringify(outcomes));
  const THREE = ["win", "lose", "flee"];

  test.each(["", "faceUp: true,"])("are asked for a goal, with %j", async (more) => {
    const message = await questionOf(imported(library, race(THREE, IN_TURNS, more)));
    expect(lineIn(message)).toBe('goal: { maximize: "win" }');
    expect(message).toContain('toMove() { return ["win", "lose", "flee"][');
    expect(await questionOf(imported(library, withLine(race(THREE), lineIn(message))))).toBeUndefined();
  });

  test.each([
    ["the third is a draw", race(["win", "lose", "draw"]), {}],
    ["there is no rival", race(THREE, "lamp: 1"), {}],
    ["the rival never decides", race(THREE, "rivalChooses: () => false"), {}],
    ["the question has a goal", race(THREE), { maximize: "win" }],
    ["both play at random", race(THREE), { strategy: "random", rival: "random" }],
  ])("are not, where %s", async (_, source, options) => {
    expect(await questionOf(imported(library, source), options)).toBeUndefined();
  });
});

test("with faceUp, best plays knowing the field, and only without it does a report say what is assumed", async () => {
  const oddsOf = (parts, options) => library.odds(imported(library, guessing({ rounds: 1, ...parts })), options);
  const seen = await oddsOf({ ...DOOR, more: "faceUp: true," });
  expect([seen.outcomes.win.probability, seen.assumes]).toEqual([1, undefined]);
  const late = { fields: "lamp: 1", secret: D3 };
  const blind = await oddsOf(late);
  expect(blind.outcomes.win.probability).toBeCloseTo(1 / 3, 12);
  expect(blind.assumes).toMatch(/everyone sees every field/i);
  expect((await oddsOf(late, { strategy: "random" })).assumes).toBeUndefined();
});

describe("the command", () => {
  const files = {
    "cards.ts": dealing({ more: 'strategies: { greedy: () => "take" },' }),
    "open.ts": guessing({ fields: "lamp: 1", secret: D3 }),
  };
  const run = (words, file = "cards.ts") =>
    fairfight(words.replace(/^\w+/, `$& ${file}`), { cwd: scratchFolder(files), input: "take\ntake\n" });

  test.each([
    "odds",
    "odds --strategy learned",
    "simulate",
    "play --no-log --hints",
    "play --no-log --strategy best",
    "explain",
    "levers",
    "sweep --vary p",
    "balance --target win=50% --vary p",
  ])("asks in %s", (words) => {
    expect(run(words)).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/error: cards.ts:\d+: Who can see deck/),
    });
  });

  test.each(["odds --strategy random", "simulate --strategy greedy", "play --no-log", "rules"])("runs %s", (words) => {
    expect(run(words).status).toBe(0);
  });

  test.each(["odds", "simulate --games 100", "sweep --vary p=0;1", "explain"])("says what %s assumes", (words) => {
    expect(run(words, "open.ts").stdout.match(/everyone sees every field/gi)).toHaveLength(1);
  });

  test("says it in JSON", () => {
    expect(fairfightJson("odds open.ts", { cwd: scratchFolder(files) }).assumes).toMatch(/everyone sees every field/i);
  });
});
