import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT, scratchFolder } from "../../cli/test-runner.js";
import { stripTypes } from "./strip-types.js";

test.each(["() =>", "(a) =>", "(a: A, { b }: B): Fight<'win'> =>", "async (a) =>", "a =>", "(a) => (b) =>"])(
  "a syntax error inside %s is at its own line",
  (head) => {
    const code = `define({\n  start: ${head} ({\n    step() {\n      x = ) ;\n    },\n  }),\n});`;
    expect(() => stripTypes(code)).toThrow(/^Unexpected token \(4:/);
  },
);

const CASES = {
  "members that name constants and other enums": `
    const FIRE = "fire", BASE = 10;
    enum Element { Fire = FIRE, Ice = \`i\${"c"}e\`, Same = Fire }
    enum Attack { Burn = Element.Fire, Freeze = Element["Ice"] + "!", Hit = BASE, Miss, Both = Hit | Miss, }
    seen.push(Element, Attack);`,
  "odd members": `
    enum Odd { "a-b", default, new = -1, Next, Odd = 1.5, "quoted" = 7, Twice = quoted * 2, Long = "abc".length, enum = 9 }
    enum None {}
    seen.push(Odd, None);`,
  "merged enums, and one in a function or a case": `
    export enum Suit { Clubs, Hearts }
    export enum Suit { Spades = Hearts + 1 }
    export namespace Suit { export const isRed = (suit: Suit) => suit === Suit.Hearts; }
    function inner(n: number) { enum Suit { Cups = 5 } switch (n) { case 1: enum Rank { Ace = Suit.Cups } return Rank; } }
    seen.push(Object.keys(Suit), Suit.Spades, Suit.isRed(1), inner(1));`,
  "const enums": `
    seen.push(Side.Right, Told.Two, Mask.Both);
    const enum Side { Left, // of the board
      Right }
    declare const enum Told { One = 1, Two }
    export const enum Mask { A = 1 << 0, B = 1 << 1, Both = A | B }
    const START = 4;
    const enum Late { A = START, B }
    seen.push(Late.B);`,
  "merged namespaces, which share what they export": `
    const hidden = "outer", hp = 0;
    namespace Rules { export const hp = 10, twice = hp * 2; const hidden = "inner"; export const later = () => bonus + roll(); }
    namespace Rules { export let bonus = hp + 1; export function roll() { return bonus >= 2 ? bonus >> 1 : 0; }
      export const saw = { hidden, hp }; export const own = (hp: number) => { const bonus = 1; return hp + bonus; }; }
    seen.push(Object.keys(Rules), Rules.twice, Rules.later(), Rules.saw, Rules.own(3), hp, hidden);`,
  "exported variables": `
    namespace Score { export let points = 1, unset: number | undefined; export var old = 2
      export const { a, b: [c], d = 7 } = { a: 1, b: [2], d: undefined };
      export function add() { points++; [old] = [old + 1]; ({ points } = { points: points * 2 }); unset = 0; } }
    seen.push(Object.keys(Score)); Score.points = 5; Score.add();
    seen.push(Score, Object.getOwnPropertyDescriptor(Score, "points"));`,
  "nested namespaces": `
    namespace A.B.C { export const c = 1; }
    namespace A { export const a = B.C.c + 1; namespace Own { export const x = 1; } export const x = Own.x; }
    namespace A.B { export const b = a + C.c; export enum Kind { K = 3, L } export class Unit {} }
    namespace A { namespace Own { export const y = 2; } export const own = Own; export namespace B { export const k = Kind.L + b; } }
    namespace A { export namespace A { export const deep = a; } export import Short = B.C; }
    import Alias = A.B.C;
    seen.push(A, Alias, A.B.Unit.name);`,
  "a namespace with a class, a function or an interface": `
    class Elf { static own = 1; } namespace Elf { export const hp = 3; export const make = () => new Elf(); }
    function roll(): number { return roll.sides; } namespace roll { export let sides = 6; }
    interface Unit { hp: number } namespace Unit { export class Unit {} export const of = () => new Unit(); } export { Unit };
    seen.push({ ...Elf }, Elf.make() instanceof Elf, roll(), Unit.of().constructor.name);`,
  "namespaces that hold no value": `
    namespace Map { export type Tile = number; export namespace Deep { export interface Cell {} } }
    const Shape = 1; namespace Shape { export type Of = 1; }
    namespace Listed { export type T = 1; } export { Listed };
    declare namespace Ambient { namespace Inner { const x: number; } enum E { A } }
    declare global { namespace Wide { const y: number; } }
    namespace Mixed { export interface I {} export function f(): void; export function f() {} export namespace T { export type U = 1; } }
    seen.push(new Map([[1, 2]]).size, Shape, Object.keys(Mixed), typeof Ambient);`,
  "the words where they declare nothing": `
    const namespace = { enum: 1, module: 2 }, text = \`
    namespace A { export const x = \${namespace.enum}; }
    enum B { C }\`;
    /* namespace Gone { */ type T = { namespace: string; module: { enum: 1 } };
    namespace /* a comment */ Real
    { export const open = \`{\`, slash = /namespace X {/.source }
    namespace Real { export enum E { A = "}" } }
    seen.push(text, Real);`,
};

describe("enums and namespaces mean what they do to tsc", () => {
  const names = Object.keys(CASES);
  const sourceOf = (name) => `export const seen: unknown[] = [];${CASES[name]}\n"the last line";`;

  test("in each case", () => {
    const files = Object.fromEntries(names.map((name, index) => [`${index}.mts`, sourceOf(name)]));
    const ours = names.map((name, index) => [`${index}.ours.mjs`, stripTypes(sourceOf(name))]);
    const cwd = scratchFolder({ ...files, ...Object.fromEntries(ours) });
    const node = (...words) => execFileSync(process.execPath, words, { cwd, encoding: "utf8" });
    const compiler = join(ROOT, "node_modules", "typescript", "bin", "tsc");
    node(compiler, "--target", "es2023", "--module", "nodenext", "--noCheck", ...Object.keys(files));
    const [expected, actual] = ["mjs", "ours.mjs"].map((ending) => {
      const script = `for (const [index, name] of ${JSON.stringify(names)}.entries())
        console.log(name, JSON.stringify((await import(\`./\${index}.${ending}\`)).seen, (_, v) => typeof v === "function" ? "function" : v));`;
      return node("--input-type=module", "-e", script).trim().split("\n");
    });
    expect(expected).toHaveLength(names.length);
    expect(actual).toEqual(expected);
  });

  test.each(names)("with the lines kept, in %s", (name) => {
    const linesOf = (code) => code.split("\n").map((line) => /seen\.push|the last line/.test(line));
    expect(linesOf(stripTypes(sourceOf(name)))).toEqual(linesOf(sourceOf(name)));
  });

  test.each([
    "namespace A {\n  export const a = 1 >= 2;\n  let x = ) ;\n}",
    "enum A {\n  B,\n  C = ),\n}",
    "enum A { B }\nnamespace A {\n  export const c = 'open;\n}",
  ])("a syntax error keeps its line in %j", (code) => {
    expect(() => stripTypes(code)).toThrow(/\(3:\d+\)$/);
  });
});
