import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { fairfight, fairfightJson, ROOT, scratchFolder } from "../cli/test-runner.js";
import { compileForPage } from "../node/game-files.js";
import { describeInBrowser } from "../web/testing/browser.js";

/** A game whose one outcome is named for what its file saw. */
const showing = (code) => `import {
  defineGame, // it's "from" here; really
} from "fairfight";
const seen = [];
const attempt = (action) => { try { return action(); } catch (error) { return error.name; } };
${code}
const outcome = "saw " + seen.map(String).join(" ") + " end";
export default defineGame({ name: "same", outcomes: [outcome], start: () => ({ n: 0, step() { this.n = 1; }, outcome() { return this.n ? outcome : undefined; } }) });
`;

const ONE_FILE = `
seen.push(attempt(() => LATER)); const LATER = 1;
class Elf { clone() { return new Elf(); } static self = Elf; } seen.push(new Elf().clone().constructor.name);
const process = (n) => n + 1, require = 2, module = 3, exports = 4; seen.push(process(require + module + exports));
seen.push(this, attempt(() => { undeclared = 1; }), hoisted.name); function hoisted() {}
seen.push(await Promise.resolve("awaited"));
`;

const TYPESCRIPT = `
namespace Rules { export const hp: number = 10; export let mood = 1; export function twice(): number { return hp * 2 + mood }
  export namespace Deep { export enum Kind { A = 3, B } } export interface Shape { x: number } const hidden = 1 }
namespace Rules { export class Elf {} }
namespace A.B { export const c = 1; }
namespace OnlyTypes { export type T = number; }
declare namespace Ambient { const x: number; }
function roll() { return roll.sides; } namespace roll { export const sides = 6; }
const enum Side { Left, Right }
enum Element { Fire = "fire" } enum Attack { Burn = Element.Fire } enum Attack { Again = Burn }
namespace Rules { export const more = twice() + mood; }
abstract class Unit { abstract hp: number; declare later: number; side?: Side; constructor(readonly name: string) {} }
class Orc extends Unit { hp = <number>3; }
Rules.mood = 5;
seen.push(Object.values(Attack), Rules.more);
seen.push(Rules.twice(), Rules.Deep.Kind.B, Rules.hidden, Rules.Elf.name, A.B.c, roll(), Side.Right, Object.keys(new Orc("o")).sort());
`;

const SEVERAL_FILES = {
  "package.json": '{ "type": "module", "sideEffects": false }',
  "game.js": showing(`
    import "./parts/register.js";
    import nameless, { count, bump, Elf, who, where, log, parts, renamed } from "./parts/all.js";
    import * as all from "./parts/all.js";
    import { even, early } from "./parts/even.js";
    import { Elf as OtherElf } from "./parts/other.js";
    import common, { named } from "./parts/common.cjs";
    import data from "./parts/data.json" with { type: "json" };
    import { shout } from "noisy";
    import old from "old";
    seen.push(count)
    bump()
    seen.push(count, { count }.count, all.count, log, new Elf().constructor.name, new OtherElf().constructor.name, new all.Elf().hp);
    seen.push(who(), where, import.meta.url.split("/").pop(), nameless.name, Object.keys(all), parts.count, renamed, even(10), early);
    seen.push(common.named, named, common.sloppy, data.hp, shout("a"), old(), (await import("./parts/late.js")).default, log);`),
  "parts/register.js": 'import { log } from "./unit.js"; log.push("registered");',
  "parts/all.js": `export * from "./unit.js"; export * as parts from "./unit.js"; export { renamed }; import { count as renamed } from "./unit.js";
    export default function () {}`,
  "parts/unit.js": `#!/usr/bin/env node
    export let count = 0; export const log = [], { where } = { where: import.meta.url.split("/").pop() };
    export function bump() { count++; } export function who() { return typeof this; } export class Elf { hp = 4; }`,
  "parts/other.js": "export class Elf {}",
  "parts/even.js": `import { odd, early } from "./odd.js"; export { early }; export const ZERO = 0;
    export function even(n) { return n === 0 || odd(n - 1); }`,
  "parts/odd.js": `import { even, ZERO } from "./even.js"; export function odd(n) { return n !== 0 && even(n - 1); }
    export let early = even(2); try { ZERO; } catch (error) { early += error.name; }`,
  "parts/late.js": 'import { log } from "./unit.js"; log.push("late"); export default (1, 2)',
  "parts/common.cjs":
    'exports.named = require("./data.json").hp + 1; exports.sloppy = (function () { return typeof this; })();',
  "parts/data.json": '{ "hp": 7 }',
  "node_modules/noisy/package.json": '{ "type": "module", "exports": "./main.js" }',
  "node_modules/noisy/main.js": 'import { rule } from "fairfight"; export const shout = (text) => text + typeof rule;',
  "node_modules/old/package.json": "{}",
  "node_modules/old/index.js": "module.exports = function old() { return old.name; };",
};

// Plain Node can't strip types, so it is given esbuild's reading of them.
const CASES = [
  ["one file", { "game.mjs": showing(ONE_FILE) }, "game.mjs", "game.mjs"],
  [
    "TypeScript",
    { "game.ts": showing(TYPESCRIPT), "plain.mjs": transformSync(showing(TYPESCRIPT), { loader: "ts" }).code },
    "game.ts",
    "plain.mjs",
  ],
  ["several files", SEVERAL_FILES, "game.js", "game.js"],
];

function seenByNode(files, entry) {
  const cwd = scratchFolder(files);
  mkdirSync(join(cwd, "node_modules"), { recursive: true });
  symlinkSync(ROOT, join(cwd, "node_modules", "fairfight"), "junction");
  const script = `console.log((await import("./${entry}")).default.outcomes[0])`;
  const { stdout, stderr } = spawnSync(process.execPath, ["--input-type=module", "-e", script], {
    cwd,
    encoding: "utf8",
  });
  expect(stdout, stderr).toMatch(/^saw .+ end\n$/);
  return stdout.trim();
}

test.each(CASES)("the command sees what Node sees in %s", (_, files, entry, plainEntry) => {
  const { outcomes } = fairfightJson(["odds", entry], { cwd: scratchFolder(files) });
  expect(Object.keys(outcomes)).toEqual([seenByNode(files, plainEntry)]);
});

describeInBrowser("the browser sees what Node sees", (open) => {
  test.each(CASES)("in %s", async (_, files, entry, plainEntry) => {
    const page = await open("#write", { draft: files[entry] });
    if (files === SEVERAL_FILES) {
      const program = await compileForPage(join(scratchFolder(files), entry));
      await page.route("**/served-file.json", (route) => route.fulfill({ json: { name: entry, text: "", program } }));
      await page.goto(page.url().replace(/#.*/, "?again"));
    }
    await page.getByText(seenByNode(files, plainEntry)).first().waitFor();
  });
});

describe("a file that isn't UTF-8", () => {
  const run = (bytes) => fairfight("odds game.ts", { cwd: scratchFolder({ "game.ts": bytes }) });

  test.each([
    ["Latin-1", Buffer.from(showing('seen.push("épée");'), "latin1")],
    ["UTF-16", Buffer.from(`\ufeff${showing("")}`, "utf16le")],
    ["UTF-16 with no mark", Buffer.from(showing(""), "utf16le")],
  ])("is refused in %s", (_, bytes) => {
    expect(run(bytes)).toMatchObject({ status: 2, stderr: expect.stringContaining("game.ts is not UTF-8") });
  });

  test("loads if only its comments show it", () => {
    expect(run(Buffer.from(showing('seen.push("a"); // épée\n/* à\n é */'), "latin1")).status).toBe(0);
  });
});
