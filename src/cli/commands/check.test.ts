import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../test-runner.js";

// A door of toughness t opens 100 times in 100 + t.
const DOORS = `import { defineGame, rule } from "fairfight";
import rows from "./doors.csv";

export default defineGame({
  name: "doors",
  rules: { level: rule.integer(1, { min: 1, max: 3 }) },
  outcomes: ["open", "shut"],
  targets: { open: "50-80%" },
  start: ({ level }) => ({
    end: undefined,
    step({ dice }) {
      this.end = dice.chance(100 / (100 + rows.find(({ name }) => name === "Door " + level).toughness)) ? "open" : "shut";
    },
    outcome() {
      return this.end;
    },
  }),
});`;
const SHEET = "name,toughness\nDoor 1,25\nDoor 2,150\nDoor 3,300\nWall,900\n";

const cups = (scenarios) => `import { defineGame } from "fairfight";

export default defineGame({
  name: "cups",
  outcomes: ["left", "right"],
  faceUp: true,
  scenarios: ${JSON.stringify(scenarios)},
  start: () => ({
    cup: undefined,
    toMove: () => "left",
    choices: () => ["left", "right"],
    step({ choice }) {
      this.cup = choice;
    },
    outcome() {
      return this.cup;
    },
  }),
});`;

test("a sheet that fails the check passes it once it is balanced", () => {
  const cwd = scratchFolder({ "doors.ts": DOORS, "doors.csv": SHEET });
  const before = fairfight("check doors.ts --for level", { cwd });
  expect([before.status, before.stderr]).toEqual([1, ""]);
  expect(before.stdout).toMatch(/^Not met: 2 of 3 targets\./);
  expect(before.stdout).toMatch(/level=2 +open from 50% to 80% +40% +too low +exact/);

  const words = ["balance", "doors.ts", "--for", "level=1..3", "--vary", "Door *.toughness", "--keep-order"];
  const balanced = fairfight([...words, "--out", "new.csv"], { cwd });
  expect(balanced.stdout).toMatch(/^With 2 changes, every scenario meets its targets/);
  const [first, second, third, wall] = readFileSync(join(cwd, "new.csv"), "utf8")
    .match(/(?<=,)\d+/g)
    .map(Number);
  expect([first, wall, 25 <= second && second <= third && third <= 100]).toEqual([25, 900, true]);

  const { isMet, scenarios } = fairfightJson("check doors.ts --for level=1,3 --roster new.csv", { cwd });
  expect([isMet, scenarios.map(({ name, report }) => [name, report.targets[0].value])]).toEqual([
    true,
    [
      ["level=1", expect.closeTo(0.8, 9)],
      ["level=3", expect.closeTo(100 / (100 + third), 9)],
    ],
  ]);
});

test("checks several games, and a faulty one hides none of the others", () => {
  const cwd = scratchFolder({ "doors.ts": DOORS, "doors.csv": SHEET, "cups.ts": cups({}) });
  const { status, stdout, stderr } = fairfight("check cups.ts doors.ts", { cwd });
  expect([status, stdout.split("\n")[0]]).toEqual([2, "doors.ts: Met: 1 target."]);
  expect(stderr).toMatch(/Name a target[\s\S]*That was in cups\.ts/);
});

test("a scenario may seat a saved player, which lies beside the game", () => {
  const scenarios = {
    trained: { strategy: "ace.json", targets: { left: ">95%" } },
    sloppy: { strategies: { left: "best:50%" }, targets: { left: "75%" } },
  };
  const cwd = scratchFolder({ "games/cups.ts": cups(scenarios) });
  expect(
    fairfight("train games/cups.ts --out games/ace.json --minutes 0.01 --games 100 --threads 1", { cwd }).status,
  ).toBe(0);
  const { status, stdout } = fairfight("check games/cups.ts --games 500 --seed 1", { cwd });
  expect(stdout).toMatch(
    /trained +left over 95% .* met +500 games +ace\.json\nsloppy +left = 75% ± 1% +75% +met .*best:50%/,
  );
  expect(status).toBe(0);
});

// The sign of a d4 against 3. Only an open roll reports it, or tallies its pips.
const SIGNS = `import { defineGame, rule } from "fairfight";

export default defineGame({
  name: "signs",
  rules: { open: rule.flag(true) },
  outcomes: ["done"],
  scenarios: { seen: { strategy: "best" }, hidden: { strategy: "best", rules: { open: false } } },
  start: ({ open }) => ({
    roll: 0,
    step({ dice, tally }) {
      this.roll = dice.roll("d4");
      if (open) tally("pips", this.roll);
    },
    outcome() {
      return this.roll ? "done" : undefined;
    },
    measures() {
      return open ? { sign: ["low", "low ", "=", "=>"][this.roll - 1], roll: this.roll } : {};
    },
  }),
});`;

test("every text has a name that reads back as it", () => {
  const cwd = scratchFolder({ "signs.ts": SIGNS });
  const [{ change }] = fairfightJson("compare signs.ts --after open=no", { cwd }).rows;
  for (const name of ["sign=low", 'sign="low "', 'sign="="', 'sign="=>"']) expect(change[name].value).toBe(-0.25);
});

test("a measure that one scenario lacks is judged there too, and what comes to nothing is pointed out", () => {
  const cwd = scratchFolder({ "signs.ts": SIGNS });
  const targets = "--target sign=low=..30% --target pips.over3=..30% --target roll=2..3 --target sign=Low=..1%";
  const { stdout, stderr } = fairfight(`check signs.ts ${targets} --target sign=3 --strategy random`, { cwd });
  expect(stdout).toMatch(/^seen +sign=low at most 30% +25% +met/m);
  expect(stdout).toMatch(/^hidden +sign=low at most 30% +0% +met/m);
  expect(stdout).toMatch(/^hidden +pips.over3 at most 30% +0% +met/m);
  expect(stdout).toContain("roll from 2 to 3. No fight reports roll.");
  expect(stdout).toContain("sign is a text, so it has no mean");
  expect(stdout.match(/No fight has.*/g)).toEqual([
    'No fight has sign=Low. The likeliest values of sign are "=", "=>", "low", "low ".',
  ]);
  expect(stderr).toContain('Every scenario sets its strategy, so "random" is not used.');
});
