import { describe, expect, test } from "vitest";
import { ParsedFile } from "../parsed-file.js";
import { PASSES } from "../passes.js";
import { createRuntimes } from "../runtimes.js";
import { ListUse } from "./runtime.js";

/** The function `f` that some code declares, as all the passes leave it. */
function rewritten(code, listener?) {
  const files = [new ParsedFile("test.js", "game:///test.js", code)];
  for (const pass of PASSES) pass(files[0], files);
  const runtimes = createRuntimes();
  runtimes.$$meeting.on = listener;
  return new Function(...Object.keys(runtimes), `"use strict"; ${files[0].edited()}\n;return f;`)(
    ...Object.values(runtimes),
  );
}

const written = (code) => new Function(`"use strict"; ${code}\n;return f;`)();

/** Takes every report that is offered. */
function eavesdropper() {
  const heard = { reports: [], uses: [] };
  const call = {
    isAt: () => true,
    meet: (values) => heard.reports.push(values),
    isOver: () => false,
    leave() {},
    part: (list, use) => (Array.isArray(list) ? { use } : list),
    cursor: () => "cursor",
    keysOf: () => "keys",
  };
  const over = (list, _method, use) => {
    if (use !== undefined) heard.uses.push(use);
    return list;
  };
  return { heard, listener: { follows: () => true, enter: () => call, blind() {}, made() {}, over } };
}

/** What is reported last before `here()` is first called. */
function reportAt(body, above = "", ...args) {
  const { heard, listener } = eavesdropper();
  let report: unknown[];
  const here = () => {
    report ??= heard.reports.at(-1) ?? [];
    return 0;
  };
  rewritten(`${above} function f(here, say, turn) { here.toString(); ${body} }`, listener)(here, ...args);
  return report;
}

/** Each variable holds its own name. */
const liveAt = (body, ...args) =>
  reportAt(`let a = "a", b = "b", c = "c"; ${body}`, "", ...args)
    .filter((value) => typeof value === "string")
    .sort()
    .join(" ");

describe("a meeting point reports what may yet be read", () => {
  test.each([
    ["here(); return a;", "a"],
    ["here(a, c);", "a c"],
    ["here(); a = 1; return a + b;", "b"],
    ["a = here(); return a;", ""],
    ["a += here(); return a;", "a"],
    ["here(); a += b; return c;", "b c"],
    ["here(); a ||= b; return a;", "a b"],
    ["here(); if (c) a = 1; return a;", "a c"],
    ["here(); if (c) a = 1; else a = 2; return a;", "c"],
    ["here(); c && (a = 1); return a;", "a c"],
    ["here(); c ? (a = 1) : b; return a;", "a b c"],
    ["here(); [a, b = c] = [1]; return a + b;", "c"],
    ["here(); ({ [c]: a } = {}); return a;", "c"],
    ["here(); var a2; return a;", "a"],
    ["for (let i = 0; i < 2; i++) { c = a; here(); }", "a"],
    ["for (let i = 0; i < 2; i += b.length) { here(); continue; }", "b"],
    ["while (c) { here(); if (b) break; a = 1; } return a;", "a b c"],
    ["do { here(); } while (b === 1); return c;", "b c"],
    ["out: { here(); if (c) break out; a = 1; } return a;", "a c"],
    ["out: for (let i = 0; i < 1; i += a.length) for (;;) { here(); continue out; }", "a"],
    ["here(); switch (1) { case b: a = 1; case 2: return c; } return a;", "a b c"],
    ["switch (1) { case 1: here(); case 2: return b; } return a;", "b"],
    ["for (const n of [1]) here();", "cursor"],
    ["for (const key in { k: 1 }) here();", "k keys"],
    ["try { here(); throw 1; } catch { return a; }", "a"],
    ["try { here(); return 1; } finally { b.length; }", "b"],
    ["try { throw 1; } catch { here(); return 1; } finally { c.length; }", "c"],
    ["here(); try { a = null.x; } catch {} return a;", "a"],
    ["const read = () => a; here(); return read();", "a"],
    ["here(); return read(); function read() { return inner(); } function inner() { return b; }", "b"],
    ["const box = [() => a]; here(); a += b; return box[0]();", "a b"],
  ])("%s", (body, live) => expect(liveAt(body)).toBe(live));

  test("and nothing where a live variable can't be named", () => {
    expect(liveAt("{ let a = 1; here(a); } return a + b;")).toBe("");
  });
});

describe("what only narration reads is dead", () => {
  const narrations = ["say?.(a);", "if (say) say(a);", "say && say(a);", "c += a; say?.(c);"];
  test.each(narrations.slice(0, 3))("while the function is missing: %s", (narration) => {
    expect(liveAt(`here(); ${narration} return b;`)).toBe("b");
    expect(liveAt(`here(); ${narration} return b;`, () => {})).toBe("a b");
  });

  test("whatever it is called", () => {
    const body = "const { tell } = turn; here(); tell?.(a);";
    expect([liveAt(body, undefined, {}), liveAt(body, undefined, { tell() {} })]).toEqual(["", "a"]);
  });

  test("with the story that is told by it", () => expect(liveAt(`here(); ${narrations[3]}`)).toBe("a"));

  test("but not if it may turn up later", () => {
    expect(liveAt("here(); say = (text) => text; return say?.(a);")).toBe("a");
    expect(liveAt("for (const hook of [undefined, String]) { const tell = hook; here(); tell?.(a); }")).toBe(
      "a cursor",
    );
    const body = "here(); turn.say?.(a);";
    expect(liveAt(body, undefined, { say: undefined })).toBe("a");
    expect(liveAt(body, undefined, Object.freeze({ say: undefined }))).toBe("");
  });
});

describe("a list's order", () => {
  const above = `const add = (a, b) => a + b, total = (list) => list.reduce(add, 0), head = (list) => list[0];
    const foe = { armor: 1, get cover() { return this.armor; }, get dodge() { return ++this.armor; } };`;
  const useOf = (code) => {
    const part = reportAt(`let need = 2; const list = [3, 1, 2]; here(); ${code}`, above).find(
      (value) => value?.use >= 0 || Array.isArray(value),
    );
    return Object.keys(ListUse)[part.use ?? ListUse.all];
  };

  test.each([
    ["length", "list.push(4); return list.length;"],
    ["length", "say?.(list.join()); return [...list].length;"],
    ["members", "return list.includes(2);"],
    ["members", "return list.filter((n) => n >= need).length;"],
    ["members", "return list.filter((n) => n === 6 || n > foe.cover).length;"],
    ["members", "return list.some((n) => n > foe.armor) && list.every(Boolean);"],
    ["members", "return list.toSorted()[0];"],
    ["numbers", "return Math.max(0, ...list) - Math.min(...list);"],
    ["numbers", "return list.reduce((sum, n) => sum + n, 0);"],
    ["numbers", "return total(list.slice());"],
    ["numbers", "list.sort((a, b) => b - a); return list[0];"],
    ["numbers", "const copy = [...list]; return copy.sort((a, b) => a - b)[0];"],
  ])("is no use to code that needs its %s: %s", (use, code) => expect(useOf(code)).toBe(use));

  test.each([
    "return list[0];",
    "return head(list);",
    "return list.slice(0, 1).reduce(add, 0);",
    "return list.slice(1).includes(3);",
    "return list.includes(3, 1);",
    "list.length = 1; return total(list);",
    'return ["", ...list].reduce(add);',
    'return list.reduce(add, "");',
    "return list.reduce(add, 0.1);",
    "return list.reduce((a, b) => a - b);",
    "return list.reduce((a, b) => a + a);",
    "return list.sort((a, b) => (a % 2) - (b % 2))[0];",
    "return list.filter((n) => n > 1)[0];",
    "return list.filter((n, at) => n > at).length;",
    "return list.filter((n) => n > need++).length;",
    "return list.filter((n) => n > here()).length;",
    "return list.filter((n) => n > foe.dodge).length;",
    "return list.some((n) => n > 2 || turn.missing);",
    "const first = list[0]; list.sort(); return first;",
    "if (need > 5) list.sort(); return list[0];",
    "const first = peek(); list.sort(); return first; function peek() { return list[0]; }",
    "const Math = { max: (first) => first }; return Math.max(...list);",
  ])("matters to: %s", (code) => expect(useOf(code)).toBe("all"));

  test.each([
    ["return roll(here).length;", ListUse.length],
    ["return Math.max(...roll(here)) + roll(here).length;", ListUse.numbers],
    ["return roll(here).length + roll(here)[0];", ListUse.all],
    ["const again = roll; return roll(here).length + again(here)[0];", ListUse.all],
  ])("is followed out of a function: %s", (body, use) => {
    const { heard, listener } = eavesdropper();
    rewritten(`const roll = (die) => [1, 2].map(() => die()); function f(here) { ${body} }`, listener)(() => 1);
    expect(heard.uses[0]).toBe(use);
  });
});

describe("rewritten code does just what was written, with a listener or none", () => {
  test.each([
    "function f(g){g.n=0;g.n-=g(1)+g(2)}",
    "function f(g){const add=(n)=>{g.n=g(n)+g(2)};add(1)}",
    "function f(g){const add=n=>g.n=g(n)+g(2);return add(1)}",
    "function f(g){g.n=0;for(let i=0;i<2;i++)g.n+=g(i)\n}",
    "function f(g){g(1);if(g(0))g(2);else[3].map(g);do[4].map(g);while(0);return[5].map(g)}",
    'function f(g){"use strict"\ng(1)\ng(2)\n;[g(3)].length\nreturn(g(4),g(5))}',
    "const f = (g /* => */) => /* => */ ({ a: g(1), b: g(2) })",
    "const f = (g, h = () => (g(1), g(2))) => h() + h()",
    "function f(g){g(1);const A=class extends(g(2),Object){};let B;B=class extends(g(3),Object){};return[A.name,B.name]}",
    "function f(g){class A extends Object{constructor(){super()\ng(1);this.n=g(2)}}return new A().n}",
    "function f(g){g(1);const o=null;return[o?.list.map(g),o?.list.filter(g).length]}",
    "function f(g){g(1);return g.nothing.map(g)}",
    "function f(g){g(1);return g.map(g)}",
    "function f(g){for(const n of g.size)g(n)}",
    "function f(g){const o={get list(){return g(1),[2]},get say(){return g(3),undefined}};g(4);o.say?.(g(5));return o.list.map(g)}",
    "function f(g){const shield=null,rolls=[g(1)];rolls.push(g(2));return shield?rolls.filter((n)=>n<shield.block).length:0}",
    "function f(g){g(1);switch(g(2)){case 1:let a=1;case 2:g(3);a=2}}",
    "function f(g){g(1);const late=()=>n;g(2);const n=g(3);return late()}",
    "function f(g){for(const k in(g(1),{a:1,b:2}))for(const[i,n]of[7,8].entries())g(k+i+n)}",
    "function f(g){try{return g(1)+g(2)}finally{g(3)}}",
    "function f(g){function*h(){g(1);yield g(2)}return[...h()]}",
  ])("%s", (code) => {
    const traceOf = (f) => {
      const calls = [];
      const g = (value) => calls[calls.push(value) - 1];
      try {
        return { calls, result: f(g), n: g.n };
      } catch (error) {
        return { calls, error: error.message };
      }
    };
    const expected = traceOf(written(code));
    expect(traceOf(rewritten(code))).toEqual(expected);
    expect(traceOf(rewritten(code, eavesdropper().listener))).toEqual(expected);
  });
});

test("no name that a game chooses moves a meeting point", () => {
  const reportsWith = (names) => {
    const [helper, method, hook, die] = names.split(" ");
    const { heard, listener } = eavesdropper();
    const code = `const ${helper} = (${die}) => ${die}() + ${die}(), unit = { ${method}(${die}) { return ${helper}(${die}) + 1; } };
      function f(${die}, ${hook}) { let sum = 0; for (let i = 0; i < 2; i++) { sum += unit.${method}(${die}); ${hook}?.(sum); } return sum; }`;
    rewritten(code, listener)(() => 1);
    return JSON.stringify(heard.reports);
  };
  const reports = ["roll pick say dice", "say tally roll draw", "tally clear log x"].map(reportsWith);
  expect(reports).toEqual(Array(3).fill("[[0,null,null,0],[3,null,null,1]]"));
});
