// One swing each, so that every figure is a product of two cells.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadGame } from "../../dist/node.js";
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

test.each([
  ["odds g.ts --set a=Inp", game(), 'Unknown unit "Inp". Did you mean "Imp"?'],
  ["odds g.ts --set Imp.hti=1", game(), 'Unknown column "hti". Did you mean "Hit"?'],
  ["odds g.ts --set hp=1", game(), "hp is a column. Name a cell, as in Imp.hp"],
  ["odds g.ts --set Imp.hp=1.5", game(), "Imp.hp must be a whole number"],
  ["odds g.ts", game("a.dodg"), 'column "dodg". Did you mean "Dodge"?'],
  ["odds g.ts", game("a.hp--"), "can't change Imp.hp"],
  ["odds g.ts --roster units.xlsx", game(), "Save the sheet as CSV"],
  ["odds g.ts", game().replace(".csv", ".xlsx"), "Save the sheet as CSV"],
  ["odds barrel --roster units.csv", game(), "barrel has no sheet"],
])("%s explains a slip (%#)", (words, code, message) => {
  const run = fairfight(words, folder(code, { "units.xlsx": "PK" }));
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});
