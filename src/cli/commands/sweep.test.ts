import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DOMParser } from "linkedom";
import { expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../test-runner.js";

test("one rule gives a table with bars", () => {
  const { stdout } = fairfight("sweep barrel --vary jumpChance=0,50%,100%");
  expect(stdout).toMatch(/ 0% +0% +4\n +50% +75% +█{22}▌ +3\.5\n +100% +100% +█{30} +3\n/);
});

test("two rules give a heat map, and the points that the game rejects are said to be skipped", () => {
  const { status, stdout, stderr } = fairfight("sweep barrel --vary barrel=3..5 --vary jumpChance=10%,90%");
  expect(status).toBe(0);
  expect(stdout).toMatch(/3 +- +-\n +4 +10%· +90%█\n +5 +19%· +99%█/);
  expect(stderr).toMatch(/Skipped 2 points:\n +barrel=3 jumpChance=10%: The order must be/);
});

test("a heat map too wide for its figures is drawn in shades", () => {
  const { stdout } = fairfight("sweep barrel --vary barrel=4 --vary jumpChance=0..99%:3%");
  expect(stdout).toMatch(/4 {2}·+░+▒+▓+█+\n/);
});

test("a list of options, and a measure", () => {
  const words = "sweep duel --vary defender=unskilled,adaptive --set high=1 --set medium=0 --set low=0 --show blocks";
  const blocks = fairfightJson(words).points.map(({ measures }) => measures.blocks.mean);
  expect(blocks).toEqual([expect.closeTo(10 / 3, 9), expect.closeTo(1 + 7, 9)]);
});

test("the CSV has a row a point, with every digit", () => {
  const cwd = scratchFolder();
  fairfight("sweep barrel --vary health=1..2 --csv out.csv", { cwd });
  const [headings, ...rows] = readFileSync(join(cwd, "out.csv"), "utf8")
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const column = (name) => rows.map((row) => row[headings.indexOf(name)]);
  expect([column("health"), column("win"), column("method")]).toEqual([
    ["1", "2"],
    ["0.75", "0.984375"],
    ["exact", "exact"],
  ]);
});

const ODD_NAMES = `
import { defineGame, rule } from "fairfight";
export default defineGame({
  name: '<script>a&b"</script>\\x01',
  rules: { "@pick<": rule.oneOf("=1+1", { options: ["=1+1", "<b>&amp;"] }), n: rule.integer(-1) },
  outcomes: ["=win<&"],
  start: () => ({ isOver: false, step() { this.isOver = true; }, outcome() { return this.isOver ? "=win<&" : undefined; } }),
});`;

test.each(["sweep --vary @pick<", "sweep --vary @pick< --vary n=-2..-1", "levers"])(
  "names stay text in the SVG of %s",
  (words) => {
    const cwd = scratchFolder({ "odd.mjs": ODD_NAMES });
    expect(fairfight(`${words} odd.mjs --svg out.svg`, { cwd }).status).toBe(0);
    const text = readFileSync(join(cwd, "out.svg"), "utf8");
    const svg = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
    expect(svg.getAttribute("xmlns")).toBe("http://www.w3.org/2000/svg");
    expect(svg.querySelector("script, b")).toBeNull();
    expect(svg.textContent).toContain('<script>a&b"</script>\ufffd');
    expect(svg.textContent).toContain("<b>&amp;");
    expect(text).not.toMatch(/&(?!amp;|lt;|gt;|quot;|#\d+;)|="[^"]*</);
  },
);

test("names are no formulas in a CSV, and negative numbers stay numbers", () => {
  const cwd = scratchFolder({ "odd.mjs": ODD_NAMES });
  fairfight("sweep odd.mjs --vary @pick< --vary n=-2..-1 --csv out.csv", { cwd });
  expect(readFileSync(join(cwd, "out.csv"), "utf8")).toMatch(/^'@pick<,n,'=win<&,.*\n'=1\+1,-2,1,/);
});

test.each([
  ["", "--vary"],
  ["--vary health=1..1000 --vary barrel=4..1000", "997,000 points"],
  ["--vary jumpChance=0,1", "could separate values"],
  ["--vary health --show hits", 'Unknown outcome or measure "hits"'],
  ["--vary health --csv same --svg ./same", "a file of its own"],
])("refuses %s", (words, message) => {
  const run = fairfight(`sweep barrel ${words}`, { cwd: scratchFolder() });
  expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
});

test("options are ranked by their change from the usual one, each has its label, and no heading comes twice", () => {
  const cards = Array.from({ length: 30 }, (_, at) => `a card with the number ${at}`);
  const game = `import { defineGame, rule } from "fairfight";
    const cards = ${JSON.stringify(cards)};
    export default defineGame({ name: "test", outcomes: ["win", "lose"],
      rules: { method: rule.oneOf(cards[10], { options: cards }) },
      start: (rules) => ({ end: undefined, outcome() { return this.end; }, measures: () => ({ method: 1, win_low: 2 }),
        step({ dice }) { this.end = dice.chance((7 * cards.indexOf(rules.method)) % 30 / 100) ? "win" : "lose"; } }) });`;
  const cwd = scratchFolder({ "game.js": game });
  const { stdout } = fairfight("sweep game.js --vary method --svg a.svg --csv a.csv", { cwd });
  // 7 × 17 leaves 29, and 7 × 10 leaves 10.
  expect(stdout).toMatch(/Change.*\n.*number 17 +29% +\+19 points.*\n.*number 4 +28%/);
  expect(stdout).toMatch(/number 10 +10% +usual/);
  const svg = readFileSync(join(cwd, "a.svg"), "utf8");
  expect(cards.filter((card) => !svg.includes(`>${card}<`))).toEqual([]);
  const headings = readFileSync(join(cwd, "a.csv"), "utf8").split("\n")[0].split(",");
  expect(headings).toEqual([...new Set(headings)]);

  const { ranking } = fairfightJson(["sweep", "game.js", "--vary", `method=${cards[0]},${cards[1]}`], { cwd });
  expect(ranking.map(({ change }) => change.value)).toEqual([-0.03, -0.1].map((one) => expect.closeTo(one, 12)));
});
