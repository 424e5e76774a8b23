// What the tests of merging share: games loaded from text, and a writer of games that are hard to merge rightly.
import type { Game } from "../../game/define-game.js";
import * as library from "../../index.js";
import { compileDraft } from "../../load/draft.js";
import { runProgram } from "../../load/run-program.js";

const IMPORTS = 'import { Deck, defineGame, defineRoll, rule } from "fairfight";';

/** The game as the command line would load it. `tamper` changes its rewritten code. */
export async function loaded(
  code: string,
  files?: Record<string, string>,
  tamper?: (code: string) => string,
): Promise<Game> {
  const program = await compileDraft(IMPORTS + code, files);
  if (tamper) program.files[0].code = tamper(program.files[0].code);
  return runProgram(program, { module: () => library });
}

/** A game of one step, which leaves its result in `this.value`. */
export function oneStep(step: string, { above = "", fields = "", inStart = "" } = {}): string {
  return `${above}
    export default defineGame({ name: "test", outcomes: ["done"], start(rules, dice) { ${inStart}
      return { value: undefined, ${fields}
        step({ dice, tally, say }) { ${step} },
        outcome() { return this.value === undefined ? undefined : "done"; },
        measures() { return { value: +this.value }; } }; } });`;
}

/** The game as a script would import it. */
export function imported(code: string): Game {
  const body = `"use strict"; ${code.replace("export default", "return")}`;
  return new Function(...Object.keys(library), body)(...Object.values(library));
}

/**
 * A game of two steps whose values are all small, so that paths often come close to meeting. `pick` gives a whole
 * number below its argument. Each step begins with `OPENING`, a draw that is too wide to leave unmerged, and
 * then has a `ration` of draws, after which every roll is 0.
 */
export function writeProgram(pick: (below: number) => number, ration = Number.POSITIVE_INFINITY): string {
  const writer = new Writer(pick);
  const helpers = [0, 1, 2].map((index) => writer.helper(index));
  return `let m = 0; const S = { v: 0, list: [] }; const AXE = { hp: 1 }, SWORD = { hp: 1 };
    const sum = (list) => list.reduce((s, v) => s + v, 0);
    const twice = (f) => f() + f();
    const until = (f) => { for (let i = 0; i < 2; i++) if (f() > 0) return i; return 2; };
    const each = (f) => { let t = 0; for (const v of [1, 2]) { if (f()) t += v; } return t; };
    function pure(dice, n) { const r = dice.between(0, 1); return r > n ? r + dice.between(0, 1) : 0; }
    function pair(dice) { return [dice.between(0, 1), 2]; }
    function wound(dice, foe) { if (dice.chance(0.3)) foe.hp = 0; return dice.between(0, 1); }
    const counter = () => { let c = 0; return { add: (v) => (c = (c + v) % 3), reset() { c = 0; } }; };
    const K = counter();
    class Ration { constructor(dice, left) { this.dice = dice; this.left = left; }
      has() { return this.left > 0 && this.left-- > 0; }
      between(low, high) { return this.has() ? this.dice.between(low, high) : 0; }
      chance(p) { return this.has() && this.dice.chance(p); }
      pick(options, weights) { return this.has() ? this.dice.pick(options, weights) : 0; } }
    class Box { v = 0; add(v) { return (this.v = (this.v + v) % 3); } }
    function* rolls(dice) { let t = 0; while (true) yield (t = (t + dice.between(0, 1)) % 2); }
    ${helpers.join("\n")}
    export default defineGame({ name: "written", outcomes: ["done"], start() {
      let z = 0; const note = (v) => (z = (z + v) % 3);
      return { x: 0, turn: 0, tool: AXE, foes: [{ hp: 1 }, { hp: 1 }, { hp: 2 }],
        step({ dice, tally, say }) { ${OPENING} ${Number.isFinite(ration) ? `dice = new Ration(dice, ${ration});` : ""}
          m = z = S.v = S.list.length = 0; K.reset();
          const self = this, o = this.foes.at(-1) ?? { hp: 0 }, n = this.turn++;
          ${writer.body(3, "note")}
        },
        flat(dice, n) { return { low: n * dice.between(0, 1) }; },
        outcome() { return this.turn === 2 ? "done" : undefined; },
        measures() {
          const text = JSON.stringify(this) + (this.tool === AXE) + (this.foes[0] === this.foes[1]);
          return { digest: [...text].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 1009, 0) };
        } }; } });`;
}

export const OPENING = "dice.between(0, 200); dice.between(0, 0);";

class Writer {
  private names = 0;
  private helpers = 0;
  private setter = "";
  private jumps: string[] = [];

  constructor(private readonly pick: (below: number) => number) {}

  helper(index: number): string {
    const again = this.pick(3) === 0 ? `if (n > 0) a = h${index}(dice, tally, self, p, n - 1);` : "";
    const body = this.body(index, "K.add", again);
    return `function h${index}(dice, tally, self, o, n, say) { ${body} return ${this.number(1)}; }`;
  }

  /** It may call the first so many `helpers`. */
  body(helpers: number, setter: string, opening = ""): string {
    this.helpers = helpers;
    this.setter = setter;
    const statements = Array.from({ length: helpers === 3 ? 3 : 1 + this.pick(2) }, () => this.statement(2));
    return `let a = 0, b = 1, p = ${this.one("{ hp: 0 }", "o", "self.foes[0] ?? o")}, xs = [];
      const box = new Box(), bump = (v) => (b = (b + v) % 3); let held = () => 0; ${opening}
      ${statements.join("\n")}
      self.x = (2 * self.x + ${this.number(0)} + ${this.draw()} * ${this.number(0)}) % 5;`;
  }

  private statement(depth: number): string {
    const value = (): string => this.number(Math.min(depth, 1 + this.pick(2)));
    const v = `v${this.names++}`;
    const simple = [
      () => `${this.place()} = (${this.draw()} + ${value()}) % 3;`,
      () => `${this.place()} = ${value()};`,
      () => `${this.place()} += ${value()};`,
      () => `[a, b = 2] = [${value()}, ${this.one("undefined", "a")}];`,
      () => `${this.one("xs", "xs", "S.list")}.push(${this.draw()});`,
      () => `xs = ${this.list(depth)};`,
      () => `xs.sort(${this.one("", "(s, t) => t - s")});`,
      () => `p = ${this.draw()} ? ${this.object()} : ${this.object()};`,
      () => `self.tool = ${this.draw()} ? AXE : SWORD;`,
      () => `{ const ${v} = self.foes.${this.one("shift", "pop")}(); if (${v}) ${v}.hp = ${this.draw()}; }`,
      () => `self.foes[0] = ${this.draw()} ? p : { ...p };`,
      () => `tally("${this.one("hits", "wounds")}", ${value()});`,
      () => `${this.one("bump", "box.add", "K.add", this.setter)}(${this.draw()});`,
      () => `held = ${this.one("() => a", "() => ++b % 3", "bump.bind(null, 1)", "() => xs[0] ?? 0")};`,
      () => `{ const ${v} = ${value()}; say?.("rolled " + ${v} + a); }`,
      () => `${this.one("", "a = ", "p.hp += ")}${this.call()};`,
      () =>
        `${this.one("twice", "until", "each")}(() => { ${this.place()} = ${this.draw()}; return ${this.one("b++ % 2", "a")}; });`,
      () =>
        `{ const ${v} = ${this.draw()} + a; b = ${this.draw()}; if (${v} ${this.one("=== 1", "> 0", "> b")}) a = 2; }`,
      () => `if (${value()} === 1) ${this.one("return a;", ...this.jumps, ...this.jumps)}`,
    ];
    const inner = (...jumps: string[]): string => {
      this.jumps.push(...jumps);
      const block = `{ ${this.statement(depth - 1)} ${this.pick(2) ? this.statement(0) : ""} }`;
      this.jumps.length -= jumps.length;
      return block;
    };
    const apart = (): string => {
      const { jumps } = this;
      this.jumps = [];
      const block = inner();
      this.jumps = jumps;
      return block;
    };
    const lap = (): string => inner("break;", `continue ${v};`);
    const nested = [
      () => `if (${value()}) ${inner()} else ${inner()}`,
      () => `${v}: for (let i = 0; i < 2; i++) ${lap()}`,
      () => `{ let i${v} = 0; ${v}: do ${lap()} while (++i${v} < 2 && ${value()}); }`,
      () => `${v}: for (const u of self.foes.slice(0, 2)) { p = u; ${lap()} }`,
      () => `${v}: for (const u of ${this.list(depth - 1)}) { ${lap()} a = (2 * a + u) % 3; }`,
      () => `${v}: for (const [i, u] of self.foes.entries()) { ${lap()} u.hp = i; }`,
      () => `${v}: for (const key in { s: 1, tt: 2 }) { ${lap()} b = key.length; }`,
      () => `${v}: for (const u of new Set([a, 3])) { ${lap()} b = u; }`,
      () => `{ let c = 0; for (const u of rolls(dice)) { ${apart()} a = u; if (++c === 2) break; } }`,
      () => `switch (${value()}) { case 0: ${inner("break;")} case 1: ${inner()} break; default: a = 2; }`,
      () => `self.foes.slice(0, 2).forEach((o) => ${apart()});`,
      () => `{ const ${v} = () => ${apart()}; ${v}(); a = ${this.draw()}; ${v}(); }`,
      () => `{ let a = ${this.draw()}; ${inner()} b = a; }`,
      () => `{ const ${v} = ${this.list(depth)}; ${this.one(inner(), "", `${v}.sort();`)} a = ${this.useOf(v)}; }`,
      () => `{ const ${v} = self.foes[0] ?? o; ${inner()} b = ${v}.hp % 3; }`,
      () =>
        `try { ${inner("throw a;", "throw p.hp;")} ${inner("throw 2;")} } catch (e) { b = (e + a) % 3; ${inner()} }`,
      () => `try ${inner()} finally ${inner()}`,
    ];
    return this.one(...simple, ...(depth > 0 ? nested : []))();
  }

  private number(depth: number): string {
    const inner = (): string => this.number(depth - 1);
    const reads = ["a", "b", "n", "o.hp", "p.hp", "self.x", "m", "S.v", "box.v", "held()", "K.add(0)"];
    if (depth <= 0) return this.one(...reads, "a", "b", `${this.setter}(0)`, "(S.list[0] ?? 0)", this.useOf("xs"));
    return this.one(
      () => this.draw(),
      () => inner(),
      () => `(${inner()} + ${this.draw()}) % 3`,
      () => `(${this.draw()} ? ${inner()} : ${inner()})`,
      () => `(${inner()} ${this.one("&&", "||")} ${this.draw()})`,
      () => this.call(),
      () => `(${inner()} + ${this.call()} + ${this.draw()} * ${inner()}) % 3`,
      () => `[${this.object()}, ${this.call()}, ${this.draw()}][0].hp`,
      () => `${this.one("twice", "until")}(() => ${this.one("bump", "box.add", "")}(${this.draw()} + ${inner()})) % 3`,
      () => this.useOf(this.list(depth - 1)),
      () => `+[1, 2].${this.one("some", "every", "findIndex")}((v) => v + ${this.draw()} > 1 + ${inner()})`,
      () => `[1, 2].${this.one("reduce", "reduceRight")}((s, v) => (s + v * ${this.draw()} + ${inner()}) % 3, 0)`,
    )();
  }

  private call(): string {
    if (this.helpers === 0 || this.pick(4) === 0) {
      return this.one("pure(dice, a % 2)", "self.flat(dice, 1).low", "pair(dice).reverse()[0]", "wound(dice, p)");
    }
    return `h${this.pick(this.helpers)}(dice, tally, self, ${this.object()}, ${this.pick(2)})`;
  }

  private list(depth: number): string {
    const member = (): string => `${this.draw()}${this.pick(3) ? "" : ` + ${this.number(depth - 1)}`}`;
    return this.one(
      () => `Array.from({ length: 2 }, () => ${member()})`,
      () => `[0, 1].map(() => ${member()})`,
      () => `[0, 1, 2].filter(() => ${member()})`,
      () => `[0, 1].flatMap((v) => (${member()} ? [v] : []))`,
      () => `[a, b]`,
    )();
  }

  private useOf(list: string): string {
    return this.one(
      `${list}.length`,
      `(${list}[0] ?? 0)`,
      `sum(${list})`,
      `Math.max(0, ...${list})`,
      `${list}.filter((v) => v > 0).length`,
      `(${list}.filter((v) => v < 2)[0] ?? 0)`,
      `([...${list}].sort((s, t) => s - t)[0] ?? 0)`,
      `${list}.reduce((s, v) => s + v, "").indexOf("1")`,
      `${list}.indexOf(1)`,
      `sum(${list}.slice(${this.one("", "1", "0, 1")}))`,
      `${list}.filter((v) => v ${this.one("> n", "> a", "=== 1", ">= o.hp")}).length`,
    );
  }

  private place(): string {
    return this.one("a", "a", "b", "m", "S.v", "self.x", "o.hp", "p.hp");
  }

  private object(): string {
    return this.one("o", "p", "{ hp: 1 }", "(self.foes[0] ?? o)");
  }

  private draw(): string {
    return this.one("dice.between(0, 1)", "+dice.chance(0.3)", "dice.pick([0, 1], [3, 1])");
  }

  private one<Option>(...options: Option[]): Option {
    return options[this.pick(options.length)];
  }
}
