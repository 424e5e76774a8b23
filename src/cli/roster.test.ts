// One swing each, so that every figure is a product of two cells.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGame, sheetsWith } from "../../dist/node.js";
import { fairfight, fairfightJson, scratchFolder, typeCheck } from "./test-runner.js";

const SHEET = "Name;Hit;Dodge;hp\nImp;50%;0,5;3\nDark Elf;80%;0,25;4\nPet;10%;0;1\n";
const game = (chance = "a.hit * (1 - b.dodge)", top = "", rows = "units") => `
import { defineGame, rule } from "fairfight";
import units from "./units.csv";
${top}
const rows = ${rows};
export default defineGame({
  name: "swing",
  rules: { a: rule.unit(rows), b: rule.unit(rows, "dark elf") },
  presets: { sharp: { a: "Imp", "Dark Elf.Dodge": 0 } },
  outcomes: ["hit", "miss"],
  start: ({ a, b }) => ({
    a,
    end: undefined as "hit" | "miss" | undefined,
    step({ dice }) { this.end = dice.chance(${chance}) ? "hit" : "miss"; },
    outcome() { return this.end; },
  }),
});`;
const folder = (code = game(), more = {}) => ({ cwd: scratchFolder({ "g.ts": code, "units.csv": SHEET, ...more }) });
const hit = (words, where) => fairfightJson(`odds g.ts ${words}`, where).outcomes.hit.probability;

test("units and their cells are rules, from flags, files and presets", () => {
  const where = folder(game(), { "r.yaml": "a: Pet\nPet:\n  hit: 20%\nDark Elf.dodge: 0\n" });
  expect(hit("", where)).toBeCloseTo(0.5 * 0.75);
  expect(hit("--set a=darkelf --set b=imp --set imp.dodge=10%", where)).toBeCloseTo(0.8 * 0.9);
  expect(hit("--rules r.yaml", where)).toBeCloseTo(0.2);
  expect(hit("--preset sharp", where)).toBeCloseTo(0.5);
  expect(fairfight("rules g.ts", where).stdout).toMatch(/^Dark Elf +80% +25% +4$/m);
  expect(typeCheck(where.cwd, ["g.ts"])).toBe("");
});

test("a changed cell holds where the game reads the sheet itself, and rows keep their identity", () => {
  const where = folder(game("units.indexOf(this.a) === 0 && a === b ? units[2].hit : 0"));
  expect(hit("--set b=Imp --set Pet.hit=30%", where)).toBeCloseTo(0.3);
  const { levers } = fairfightJson("levers g.ts --set b=Imp", where);
  expect(levers.filter(({ effect }) => effect !== 0).map(({ rule }) => rule)).toEqual(["Pet.Hit"]);
});

test("so it does in a list that is written in code", () => {
  const where = folder(
    game("rows[1].hit * a.hit", "", '[{ name: "Imp", hit: 0.5, dodge: 1 }, { name: "Dark Elf", hit: 0.1, dodge: 1 }]'),
  );
  expect(hit("--set DarkElf.hit=0.4", where)).toBeCloseTo(0.2);
});

test("a cell that the file made something of while loading can't be changed", () => {
  const where = folder(game("best * (1 - b.dodge)", "const best = Math.max(...units.map((unit) => unit.hit));"));
  expect(hit("--set DarkElf.dodge=0", where)).toBeCloseTo(0.8);
  for (const words of ["odds g.ts --set Imp.hit=1", "sweep g.ts --vary Imp.hit"]) {
    expect(fairfight(words, where)).toMatchObject({ status: 2, stderr: expect.stringContaining("while loading") });
  }
});

test("--roster swaps the sheet, on other threads too, in compare and in the library", async () => {
  const where = folder(game(), { "new.tsv": "name\tdodge\thit\nOrc\t0\t0.3\nDark Elf\t0.5\t1\n" });
  const { points } = fairfightJson("sweep g.ts --roster new.tsv --vary a --threads 2", where);
  expect(points.map(({ rules, outcomes }) => [rules.a, outcomes.hit.probability])).toEqual([
    ["Orc", 0.15],
    ["Dark Elf", 0.5],
  ]);
  writeFileSync(join(where.cwd, "next.csv"), SHEET.replace("50%", "90%"));
  expect(fairfightJson("compare g.ts --after next.csv", where).rows[0].change.hit.value).toBeCloseTo(0.4 * 0.75);
  const loaded = await loadGame(join(where.cwd, "g.ts"), { roster: join(where.cwd, "next.csv") });
  expect(loaded.rules["Imp.Hit"].value).toBe(0.9);
});

test("a column that has no 0 is not nudged down to it", () => {
  const [{ nudges }] = fairfightJson("levers g.ts --vary Pet.hp", folder()).levers;
  expect(nudges.map(({ value }) => value)).toEqual([2]);
});

test("a row or a column may be varied whole", () => {
  const names = (pattern) => fairfightJson(`levers g.ts --vary ${pattern}`, folder()).levers.map(({ rule }) => rule);
  expect(names("*.hit").sort()).toEqual(["Dark Elf.Hit", "Imp.Hit", "Pet.Hit"]);
  expect(names("imp.*").sort()).toEqual(["Imp.Dodge", "Imp.Hit", "Imp.hp"]);
});

const LEVELS = "Name;Level;Hit\nHero 1;1;50%\nBoss 1;1;20%\nHero 11;11;90%\nBoss 11;11;40%\nBossy;0;0%\n";
const levels = (chance = 'row("Hero").hit * (1 - row("Boss").hit)', top = "") => `
import { defineGame, rule } from "fairfight";
import stats from "./stats.csv";
${top}
export default defineGame({
  name: "levels",
  rules: { level: rule.integer(1) },
  outcomes: ["hit", "miss"],
  start({ level }) {
    const row = (kind) => stats.find(({ name }) => name === kind + " " + level);
    return {
      end: undefined,
      step({ dice }) { this.end = dice.chance(${chance}) ? "hit" : "miss"; },
      outcome() { return this.end; },
    };
  },
});`;
const levelsFolder = (code = levels(), more = {}) => folder(code, { "stats.csv": LEVELS, ...more });

test("the cells of any imported sheet are rules, and a * may be part of a row's name", () => {
  const where = levelsFolder();
  expect(hit("--set level=11 --set Boss11.hit=50%", where)).toBeCloseTo(0.9 * 0.5);
  const names = (pattern) => fairfightJson(["levers", "g.ts", "--vary", pattern], where).levers.map(({ rule }) => rule);
  expect(names("boss *.hit").sort()).toEqual(["Boss 1.Hit", "Boss 11.Hit"]);
  expect(names("* 1.hit").sort()).toEqual(["Boss 1.Hit", "Hero 1.Hit"]);
  expect(fairfight("levers g.ts --vary Bos.*x", where).stderr).toContain('Unknown row "Bos"');

  const search = ["balance", "g.ts", "--target", "hit=30%", "--vary", "Boss *.hit", "--out", "new.csv"];
  expect(fairfight(search, where).status).toBe(0);
  expect(readFileSync(join(where.cwd, "new.csv"), "utf8")).toBe(LEVELS.replace("20%", "40%"));
});

test.each([
  ["plain CSV", "old.csv", (text) => Buffer.from(text.replaceAll("\n", "\r\n"), "latin1")],
  ["Unicode text", "old.txt", (text) => Buffer.from(`\ufeff${text.replaceAll(";", "\t")}`, "utf16le")],
])("Excel's %s is read, and written back as it came", async (_, name, save) => {
  const text = SHEET.replace("Imp", "Guerrière");
  const where = folder(game(), { [name]: save(text) });
  const out = name.replace("old", "new");
  const run = fairfight(
    `balance g.ts --roster ${name} --set b=Pet --target hit=30% --vary guerrière.hit --out ${out}`,
    where,
  );
  expect(run.stderr).toContain("These figures also need b=Pet.");
  expect(run.stderr.includes('which gives "Guerrière"')).toBe(name === "old.csv");
  expect(readFileSync(join(where.cwd, out))).toEqual(save(text.replace("50%", "30%")));

  const loaded = await loadGame(join(where.cwd, "g.ts"), { roster: join(where.cwd, name) });
  const [{ bytes }] = await sheetsWith(loaded, { rules: { "Pet.hit": "15%" } });
  expect(Buffer.from(bytes)).toEqual(save(text.replace("10%", "15%")));
});

test("sheets whose cells have the same names are told apart by their files' names", () => {
  const code = levels("stats[0].hit * hard[0].hit", 'import hard from "./hard.csv";');
  const where = levelsFolder(code, { "hard.csv": LEVELS });
  expect(hit("", where)).toBeCloseTo(0.25);
  expect(hit("--set hardHero1.hit=10%", where)).toBeCloseTo(0.05);
});

test("a list of units that is made from a sheet stands for it", () => {
  const where = folder(game(undefined, "", "units.map(({ name, hit, dodge }) => ({ name, hit: hit / 2, dodge }))"));
  expect(hit("", where)).toBeCloseTo(0.25 * 0.75);
  expect(fairfightJson("levers g.ts --vary *.hit", where).levers).toHaveLength(3);
});

test("a game never takes the sheet of one that failed to load", async () => {
  const { cwd } = levelsFolder(levels("1", "throw new Error(stats[0].name);"), { "other.ts": game() });
  await expect(loadGame(join(cwd, "g.ts"))).rejects.toThrow("Hero 1");
  expect((await loadGame(join(cwd, "other.ts"))).rules).not.toHaveProperty(["Hero 1.Hit"]);
});

test.each([
  ["odds g.ts --set a=Inp", game(), 'Unknown unit "Inp". Did you mean "Imp"?'],
  ["odds g.ts --set Imp.hti=1", game(), 'Unknown column "hti". Did you mean "Hit"?'],
  ["odds g.ts --set hp=1", game(), "hp is a column. Name a cell, as in Imp.hp"],
  ["odds g.ts --set Imp.hp=1.5", game(), "Imp.hp must be a whole number"],
  ["odds g.ts", game("a.dodg"), 'column "dodg". Did you mean "Dodge"?'],
  ["odds g.ts", game("a.hp--"), "can't change Imp.hp"],
  ["odds g.ts --roster units.xlsx", game(), "Save the sheet as CSV"],
  ["odds g.ts", game().replace(".csv", ".xlsx"), "Save the sheet as CSV"],
  ["web g.ts --roster gone.csv", game(), "gone.csv"],
  ["odds barrel --roster units.csv", game(), "barrel has no sheet"],
])("%s explains a slip (%#)", (words, code, message) => {
  const run = fairfight(words, folder(code, { "units.xlsx": "PK" }));
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("compare tells a sheet that ends in .txt from a rules file that does", () => {
  const excel = Buffer.from(`\ufeff${SHEET.replace("50%", "90%").replaceAll(";", "\t")}`, "utf16le");
  const where = folder(game(), { "excel.txt": excel, "patch.txt": "Imp.hit:\t20%\n" });
  const after = (file) => fairfightJson(`compare g.ts --after ${file}`, where).rows[0].after.outcomes.hit.probability;
  expect(after("excel.txt")).toBeCloseTo(0.9 * 0.75);
  expect(after("patch.txt")).toBeCloseTo(0.2 * 0.75);
});

test("levers nudges a unit that only a rare fight meets", () => {
  const { levers } = fairfightJson("levers g.ts", folder(game("dice.chance(1e-4) ? units[2].hit : a.hit")));
  expect(levers.filter(({ effect }) => effect > 0).map(({ rule }) => rule)).toEqual(["Imp.Hit", "Pet.Hit"]);
});

test("matchups says what it makes of a third seat's win", () => {
  const code = game()
    .replace('["hit", "miss"]', '["hit", "miss", "judge"], faceUp: true')
    .replace("    a,\n", '    a, toMove: () => "judge", choices: () => ["watch", "doze"],\n');
  expect(fairfight("matchups g.ts", folder(code)).stderr).toContain("a win for judge counts as a draw");
});
