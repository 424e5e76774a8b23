import { CompletionContext } from "@codemirror/autocomplete";
import { javascript } from "@codemirror/lang-javascript";
import { EditorState } from "@codemirror/state";
import { expect, test } from "vitest";
import { readVocabulary } from "../../../scripts/vocabulary.js";
import { complete } from "./completions.js";

const vocabulary = readVocabulary();

/** What is offered where the code has a ‸. */
function offered(marked, isAsked = false) {
  const doc = marked.replace("‸", "");
  const state = EditorState.create({ doc, extensions: javascript({ typescript: true }) });
  const context = new CompletionContext(state, marked.indexOf("‸"), isAsked);
  return complete(vocabulary, context)?.options.map(({ label }) => label) ?? [];
}

const DICE = ["chance", "between", "pick", "successes", "pool", "roll", "random"];
const DECK = ["size", "count", "add", "remove", "draw", "deal"];

test("every word has its help", () => {
  const lacking = (words) => words.flatMap(({ name, help, parts }) => [...(help ? [] : [name]), ...lacking(parts)]);
  expect(lacking(vocabulary)).toEqual([]);
});

test.each([
  ["if (dice.‸) {}", DICE],
  ["dice.‸\nthis.hp--;", DICE],
  ["turn.dice?.ch‸", DICE],
  ["const hit = (d: Dice) => d.‸;", DICE],
  ["class A { pile = new Deck<number>(); step() { this.pile.‸ } }", DECK],
  ["class A { hand?: Deck<Card>; step() { this.hand.s‸ } }", DECK],
  ["const fight = { bag: new Deck([1]), step() { this.bag.‸ } }", DECK],
  ["const deck = [1, 2]; deck.‸", []],
  ["const rules = { hp: rule.integer(3), hit: rule.chance(0.5) }; this.rules.‸", ["hp", "hit"]],
  ["rule.integer(3, { min: 1, m‸ })", ["max", "about"]],
  ['rule.oneOf("a", { o‸ })', ["options", "about"]],
  ["defineGame({ goal: { m‸ } })", ["maximize", "minimize"]],
  ["class A { step({ dice, say, c‸ }: Turn) {} }", ["choice", "rivalChoice", "tally"]],
  ["const { dice, say, c‸ } = turn;", ["choice", "rivalChoice", "tally"]],
  ['say?.("Ow", { t‸ })', ["tone"]],
  ["const unit = { h‸ }", []],
  ["// dice.‸", []],
  ['say?.("Roll the dice.‸")', []],
  [`say?.(\`\${dice.‸}\`)`, DICE],
  ["const a = 1.‸", []],
  ["const a = rules‸", []],
  ["const a = new Dec‸", ["Deck"]],
])("%j offers %j", (code, names) => {
  expect(offered(code)).toEqual(names);
});

test("a declaration counts though the editor hasn't parsed as far", () => {
  expect(offered(`${"let a = 1;\n".repeat(500)}const pile = new Deck(); pile.‸`)).toEqual(DECK);
});

test.each([
  ["const rules = { a: rule.‸ }", "oneOf", "between"],
  ['defineGame({ name: "x", ‸ })', "outcomes", "name"],
  ['defineGame({\n name: "x",\n tar‸\n outcomes: [],\n})', "targets", "step"],
  ["defineGame({ start: () => ({ ‸ }) })", "step", "outcomes"],
  ["defineGame({ start() { return { hp: 1,\n mea‸\n step() {} }; } })", "measures", "outcomes"],
  ["class A implements Fight { ‸ }", "outcome", "outcomes"],
  ["class A { step() {}\n cho‸\n }", "choices", "step"],
  ['import { rule, ‸ } from "fairfight";', "Deck", "rule"],
  ["‸", "defineGame", "step"],
])("when asked, %j offers %s and not %s", (code, wanted, unwanted) => {
  expect(offered(code, true)).toContain(wanted);
  expect(offered(code, true)).not.toContain(unwanted);
});
