import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fairfight, fairfightJson, ROOT, scratchFolder } from "../test-runner.js";

const ARENA = join(ROOT, "examples", "roster", "arena.ts");
/** Each falls to one hit, so a fighter who always hits scores 75% against one who does half the time. */
const SHEET = 'name;hp;damage;hit;strikes;armor;counters\n=Sûr;1;1;100%;1;0;\n"<b>&";1;1;50%;1;0;\n';

test("it leads with a sentence, and its files keep names as text", () => {
  const cwd = scratchFolder({ "new.csv": SHEET });
  const { stdout } = fairfight(["matchups", ARENA, ..."--roster new.csv --csv t.csv --svg t.svg".split(" ")], { cwd });
  expect(stdout).toMatch(/^=Sûr is too strong: it scores 75.0% against the other units/);
  expect(stdout).toContain("Exact: all 2 fights");
  expect(readFileSync(join(cwd, "t.csv"), "utf8")).toBe(
    "\ufeffunit,'=Sûr,<b>&,average,picked,method\n'=Sûr,0.5,0.75,0.75,1,exact\n<b>&,0.25,0.5,0.25,0,exact\n",
  );
  expect(readFileSync(join(cwd, "t.svg"), "utf8")).toContain("&lt;b&gt;&amp;");
});

test("a seed gives the same simulated table on any number of threads", () => {
  const on = (threads) =>
    fairfightJson(["matchups", ARENA, ...`--simulate --games 200 --seed 5 --threads ${threads}`.split(" ")]);
  expect(on(2)).toEqual(on(1));
});

test("it never writes over the sheet", () => {
  const cwd = scratchFolder({ "new.csv": SHEET });
  const run = fairfight(["matchups", ARENA, "--roster", "new.csv", "--csv", "new.csv", "--force"], { cwd });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining("this command reads it") });
});

test("balance writes the new sheet in the old one's style, and it gives the figures that were shown", () => {
  const old =
    "\ufeffArena;;;;;;\r\nname;hp;damage;hit;strikes;armor;counters\r\n=Sûr;1;1;90%;1;0;\r\nB;1;1;50%;1;0;\r\n";
  const cwd = scratchFolder({ "old.csv": old });
  const words = "--roster old.csv --target averages=50% --vary *.hit=10%..50% --out new.csv".split(" ");
  const { closest } = fairfightJson(["balance", ARENA, ...words], { cwd });
  expect(readFileSync(join(cwd, "new.csv"), "utf8")).toBe(old.replace("90%", "50%"));
  expect(fairfightJson(["matchups", ARENA, "--roster", "new.csv"], { cwd }).scores).toEqual(closest.matchups.scores);
});
