import { spawnSync } from "node:child_process";
import { rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { fairfight, fairfightJson, ROOT, scratchFolder } from "../cli/test-runner.js";
import { readServedFile } from "./follow-file.js";
import { compileForPage } from "./game-files.js";

// A coin that is tossed once. Tests replace its marked lines.
const COIN = `import { defineGame, type Fight, type RulesOf, rule, type Turn } from "fairfight";
const rules = { heads: rule.chance(0.25) };
class Coin implements Fight {
  side?: string;
  constructor(readonly rules: RulesOf<typeof rules>) {}
  step({ dice }: Turn) {
    this.side = dice.chance(this.rules.heads) ? "win" : "lose";
  }
  outcome() { return this.side; }
}
export default defineGame({ name: "coin", rules, outcomes: ["win", "lose"], start: (rules) => new Coin(rules) });
`;
const TOSS = "dice.chance(this.rules.heads)";
/** So many games go straight to the workers. */
const ON_WORKERS = "--games 500000 --threads 2";

const winChance = (path, cwd) => fairfightJson(["odds", path], { cwd }).outcomes.win.probability;

describe("a game file", () => {
  test.each(["coin.ts", "COIN.MTS", "mes jeux/pièce #1 (50%).ts"])("loads as %s, with no project around it", (name) => {
    expect(winChance(name, scratchFolder({ [name]: `\ufeff${COIN.replaceAll("\n", "\r\n")}` }))).toBe(0.25);
  });

  test("can be split over files, and import the built-in games, JSON, Node's modules and CommonJS", () => {
    const cwd = scratchFolder({
      "package.json": '{ "type": "commonjs" }',
      "tsconfig.json": "not even JSON",
      "game.js": `import { barrel } from "fairfight/games";
        import coin from "./parts/coin.js";
        import { heads } from "./parts/heads.cjs";
        export default { ...coin, name: barrel.name, start: (rules) => coin.start({ ...rules, heads }) };`,
      "parts/coin.ts": COIN,
      "parts/heads.cjs": 'exports.heads = require("./heads.json") * require("node:path").sep.length;',
      "parts/heads.json": "0.125",
    });
    expect(winChance("game.js", cwd)).toBe(0.125);
  });

  test("gives the same simulation on any number of threads", () => {
    const cwd = scratchFolder({ "coin.ts": COIN });
    const [one, two] = [1, 2].map((n) =>
      fairfightJson(`simulate coin.ts --games 5e5 --seed 3 --threads ${n}`, { cwd }),
    );
    expect(two).toEqual(one);
    expect(one.outcomes.win.probability).toBeCloseTo(0.25, 2);
  });

  test.each(["odds coin.ts", `simulate coin.ts ${ON_WORKERS}`])("logs to stderr, and not for ever, in %s", (words) => {
    const cwd = scratchFolder({
      "coin.ts": `${COIN.replace(TOSS, `(console.log("toss"), ${TOSS})`)}console.log("top")`,
    });
    const { stdout, stderr } = fairfight(`${words} --json`, { cwd });
    expect(JSON.parse(stdout).game).toBe("coin");
    expect(stderr).toMatch(/^top\n.*toss\n/s);
    expect(stderr.split("\n").length).toBeLessThan(200);
  });

  test.each(["rules coin.ts", "odds coin.ts", `simulate coin.ts ${ON_WORKERS}`])(
    "can't write to stdout in %s",
    (words) => {
      const game = COIN.replace(TOSS, `(stdout.write("toss\\n"), ${TOSS})`);
      const cwd = scratchFolder({
        "coin.ts": `import { stdout } from "node:process"; ${game}process.stdout.write("top");`,
      });
      const { stdout, stderr } = fairfight(`${words} --json`, { cwd });
      expect(JSON.parse(stdout).game).toBe("coin");
      expect(stderr).toMatch(/^top.*toss\n/s);
      expect(stderr.split("\n").length).toBeLessThan(200);
    },
  );

  test("can use syntax that Node doesn't run yet, and keeps its lines", () => {
    const halved =
      "const half = () => (value) => value / 2; class Odds { @half share = 1; } { using none = null; } const rules";
    const game = COIN.replace("const rules", halved).replace("0.25", "new Odds().share");
    expect(winChance("coin.ts", scratchFolder({ "coin.ts": game }))).toBe(0.5);
    const cwd = scratchFolder({ "coin.ts": game.replace(TOSS, "oops()") });
    expect(fairfight("odds coin.ts", { cwd }).stderr).toContain("coin.ts:7:");
  });

  test("is given to a script as the command has it, with the script's console left alone", () => {
    const script = `import { odds } from ${JSON.stringify(pathToFileURL(`${ROOT}/dist/index.js`))};
      import { loadGame } from ${JSON.stringify(pathToFileURL(`${ROOT}/dist/node.js`))};
      console.log(JSON.stringify(await odds(await loadGame(new URL("coin.ts", import.meta.url)))));
      await loadGame("faulty.ts").catch((error) => console.log(error.message));`;
    const cwd = scratchFolder({
      "coin.ts": `${COIN}console.log("top");`,
      "faulty.ts": `\n\nnull.x;`,
      "script.mjs": script,
    });
    const [top, report, fault] = spawnSync(process.execPath, ["script.mjs"], { cwd, encoding: "utf8" }).stdout.split(
      "\n",
    );
    expect([top, JSON.parse(report)]).toEqual(["top", fairfightJson("odds coin.ts", { cwd })]);
    expect(fault).toMatch(/^faulty.ts:3: The game threw TypeError/);
  });

  test("is still followed when a folder that it imports from becomes a file", async () => {
    const folder = scratchFolder({ "game.ts": 'export { default } from "./parts/coin";', "parts/coin.ts": COIN });
    const read = () => readServedFile(`${folder}/game.ts`);
    expect(await read()).toHaveProperty("program");
    rmSync(`${folder}/parts`, { recursive: true });
    writeFileSync(`${folder}/parts`, "");
    expect((await read()).fault).toMatchObject({
      message: expect.stringContaining("Could not resolve"),
      place: { file: "game.ts", line: 1 },
    });
  });

  test("is simulated, with a note, if a package that it calls has kept Math.random", () => {
    const cwd = scratchFolder({
      "coin.ts": `import toss from "toss"; ${COIN.replace(TOSS, "toss()")}`,
      "node_modules/toss/index.js": "const { random } = Math; random(); module.exports = () => random() < 0.5;",
    });
    expect(fairfight("odds coin.ts --games 100", { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringMatching(/^note: coin.ts:7: .*Math.random/),
    });
  });

  const SHARE =
    'import { share } from "%s"; import coin from "./coin"; export default { ...coin, start: () => coin.start({ heads: share }) };';
  const sharing = (specifier, files) =>
    scratchFolder({ "game.ts": SHARE.replace("%s", specifier), "coin.ts": COIN, ...files });

  test.each([
    ["__dirname", 'exports.share = +require("fs").readFileSync(__dirname + "/share.txt");'],
    ["__filename", 'exports.share = +require("fs").readFileSync(__filename.replace("index.js", "share.txt"));'],
    [
      "import.meta",
      'import fs from "fs"; export const share = +fs.readFileSync(new URL("share.txt", import.meta.url));',
    ],
  ])("can import a package that reads a file beside itself, by %s", (_, code) => {
    const files = { "node_modules/odds/index.js": code, "node_modules/odds/share.txt": "0.125", "share.txt": "1" };
    expect(winChance("game.ts", sharing("odds", files))).toBe(0.125);
  });

  test("tells a page none of the user's folders through a package", async () => {
    const folder = sharing("odds", {
      "node_modules/odds/index.js": 'export { share } from "./old.cjs"; globalThis.place = import.meta.url;',
      "node_modules/odds/old.cjs": "exports.share = __dirname + __filename;",
    });
    const { code } = (await compileForPage(`${folder}/game.ts`)).packages;
    expect(code).toContain('"game:///node_modules/odds/index.js"');
    expect(code).toContain("/node_modules/odds/old.cjs");
    expect(code).not.toContain(basename(folder));
  });

  test("follows the paths of a tsconfig.json, and of one that it extends", () => {
    const cwd = sharing("@parts/share.js", {
      "tsconfig.json": '{ "extends": "./base.json" } // with a comment',
      "base.json": '{ "compilerOptions": { "paths": { "@parts/*": ["./lib/*"] } } }',
      "lib/share.ts": "export const share: number = 0.125;",
    });
    expect(winChance("game.ts", cwd)).toBe(0.125);
  });

  test("finds its packages beside a tsconfig.json that can't be read, and blames that for what it can't find", () => {
    const files = { "tsconfig.json": "not even JSON", "node_modules/odds/index.js": "exports.share = 0.125;" };
    expect(winChance("game.ts", sharing("odds", files))).toBe(0.125);
    const { stderr } = fairfight("odds game.ts", { cwd: sharing("@parts/share", files) });
    expect(stderr).toMatch(/game.ts:1: Could not resolve "@parts\/share"\. tsconfig.json: /);
  });

  test.each(["", "class Lowered { accessor a = 1; }"])(
    "has no reverse mapping for a text from another file %s",
    (top) => {
      const cwd = sharing("./share", {
        "element.ts": 'export enum Element { Fire = "fire", Ice = "ice" }',
        "share.ts": `import { Element } from "./element"; ${top} enum Attack { Burn = Element.Fire, Freeze = Element.Ice }
        export const share = 1 / Object.keys(Attack).length;`,
      });
      expect(winChance("game.ts", cwd)).toBe(0.5);
    },
  );

  test("is not a folder", () => {
    expect(fairfight("odds a.ts", { cwd: scratchFolder({ "a.ts/b": "" }) }).stderr).toContain("a.ts: it is a folder");
  });

  test("is offered when its ending is left off", () => {
    expect(fairfight("odds coin", { cwd: scratchFolder({ "coin.ts": COIN }) }).stderr).toContain("ending too: coin.ts");
  });

  test("is compiled for a page with no path above it, and if asked with none of its comments", async () => {
    const folder = scratchFolder({
      "game.ts": 'export { default } from "./coin"; // secret',
      "coin.ts": `/* secret */${COIN}`,
    });
    const program = await compileForPage(`${folder}/game.ts`, { hidesSource: true });
    expect(program.files.map(({ name }) => name)).toEqual(["game.ts", "coin.ts"]);
    expect(JSON.stringify(program)).not.toContain(folder);
    expect(JSON.stringify(program)).not.toContain("secret");
  });
});

describe("a mistake in a game file is given its line", () => {
  function expectFault(words, files, place, message) {
    const { status, stdout, stderr } = fairfight(words, { cwd: scratchFolder(files) });
    expect(stderr).toContain(`error: ${place}: `);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  }

  test.each([
    ["a syntax error", "side?: string;", "side = (1;", 4, "syntax error"],
    ["a misspelt import", "rule, type", "rul as rule, type", 1, 'Did you mean to import "rule"?'],
    ["a missing import", "const rules", 'import "./gone.js"; const rules', 2, '"./gone.js"'],
    ["no default export", "export default ", "", 11, "no default export"],
    ["another default export", "default defineGame", "default ", 1, "not a game"],
    ["a throw on loading", "const rules", "null.x; const rules", 2, "TypeError"],
    ["a bad default", "0.25", "25", 2, "Did you mean 25%?"],
    ["a check that answers yes or no", "start:", "check: () => true, start:", 11, "check must return a message"],
    ["a field in place of a method", "side?: string", 'choices = ["heads"]', 11, "choices must be a method"],
    ["an async step", "step(", "async step(", 6, "can't be async"],
    ["a first step that changes nothing", "this.side =", "return; this.side =", 6, "changes nothing"],
    ["a bad definition", 'name: "coin", ', "", 11, "needs a name"],
  ])("%s", (_, from, to, line, message) => {
    expectFault("rules coin.ts", { "coin.ts": COIN.replace(from, to) }, `coin.ts:${line}`, message);
  });

  describe.each(["odds coin.ts", `simulate coin.ts ${ON_WORKERS}`, "play coin.ts --no-log"])("in %s", (words) => {
    test.each([
      ["a throw", "this.side =", 'throw new Error("boom"); this.side =', 7, "boom"],
      ["a thrown text", "this.side =", 'throw "boom"; this.side =', 7, "boom"],
      ["a chance of 60", TOSS, "dice.chance(60)", 7, "For 60%, write 0.6."],
      ["a chance of NaN", TOSS, "dice.chance(0 / 0)", 7, "not NaN"],
      ["weights that are all zero", TOSS, "dice.pick([1, 2], [0, 0])", 7, "all zero"],
      ["unknown dice", TOSS, 'dice.roll("2x6")', 7, '"2x6"'],
      ["a write to the rules", TOSS, "this.rules.heads++", 7, "rules can't be changed"],
      ["a first step that changes nothing", "this.side =", "return; this.side =", 6, "changes nothing"],
      ["an async step", "step(", "async step(", 6, "can't be async"],
      ["an undeclared outcome", '? "win" : "lose"', '? "wn" : "wn"', 9, 'Did you mean "win"?'],
      ["an early initializer", "side?: string", "early = this.rules.heads", 4, "Set this field in the constructor"],
    ])("%s", (_, from, to, line, message) => {
      expectFault(words, { "coin.ts": COIN.replace(from, to) }, `coin.ts:${line}`, message);
    });
  });

  test.each([
    "rules",
    "play --no-log",
    "odds",
    "simulate",
    "sweep --vary heads",
    "levers",
    "balance --target win=1/2 --vary heads",
  ])("a misspelt goal, in %s", (words) => {
    const files = { "coin.ts": COIN.replace("name:", '\ngoal: { maximize: "wn" },\nname:') };
    expectFault(words.replace(/^\w+/, "$& coin.ts"), files, "coin.ts:12", 'Did you mean "win"?');
  });

  test("a throw from an async function that nothing awaits", () => {
    const game = COIN.replace("this.side =", '(async () => { throw new Error("boom"); })(); this.side =');
    const { status, stderr } = fairfight("odds coin.ts", { cwd: scratchFolder({ "coin.ts": game }) });
    expect({ status, stderr }).toEqual({
      status: 2,
      stderr: expect.stringMatching(/^error: coin.ts:7: .*boom\n.*\n$/),
    });
  });

  test("in the imported file that has it", () => {
    const files = { "game.ts": 'export { default } from "./pièce 1.js";', "pièce 1.ts": COIN.replace(TOSS, "oops()") };
    expectFault("simulate game.ts", files, "pièce 1.ts:7", '7 | this.side = oops() ? "win" : "lose";');
  });
});
