import { expect, test } from "vitest";
import { fairfight, scratchFolder } from "./test-runner.js";

const game = (fight, more = "") => ({
  cwd: scratchFolder({
    "game.js": `import { defineGame } from "fairfight";
      export default defineGame({ name: "game", outcomes: ["win", "lose", "draw"], ${more} start: () => ({ ${fight} }) });`,
  }),
});

const COIN = `
  isDone: false, tosses: 0,
  step({ dice, tally }) { this.isDone = dice.chance(0.5); tally("a"); tally("b", 2); tally("c", 3); },
  outcome() { return this.isDone ? "win" : undefined; },
  measures() { return { isDone: this.isDone }; },`;

test("--show lists the chance of being done within each number of steps", () => {
  const { stdout } = fairfight("odds game.js --show steps", game(COIN));
  expect(stdout).toMatch(/steps +Chance +At most\n +1 +50% +50% .*\n +2 +25% +75% .*\n +3 +12\.5% +87\.5% /);
  expect(stdout).toMatch(/\n15 or more +0\.00610% /);
  // A fair coin's wait has a variance of 2, and passes 99% at 7 tosses.
  expect(stdout).toContain(
    "Standard deviation 1.41421. Percentiles: 10th 1, 25th 1, median 1, 75th 2, 90th 4, 99th 7.",
  );
  expect(stdout).toMatch(/\nisDone +100%\n/);
});

test("unasked, at most two charts are drawn", () => {
  expect(fairfight("simulate game.js --games 1000", game(COIN)).stdout.match(/^ *\w+ +Chance$/gm)).toHaveLength(1 + 2);
});

test("a tally of a fight that never ends is given as a rate", () => {
  const laps = `at: 0, outcome() {},
    step({ dice, tally }) { this.at += dice.roll("d6"); if (this.at >= 10) tally("laps"); this.at %= 10; },`;
  expect(fairfight("odds game.js", game(laps)).stdout).toMatch(/\nlaps +0\.35 a step\n/);
});

test("a report says that a draw scores a half, how the sides choose, and how they open", () => {
  const pennies = `result: undefined, choices: () => ["heads", "tails"], rivalChoices: () => ["heads", "tails"],
    step({ choice, rivalChoice }) { this.result = choice !== rivalChoice ? "lose" : choice === "heads" ? "win" : "draw"; },
    outcome() { return this.result; },`;
  const { stdout } = fairfight("odds game.js", game(pennies, 'targets: { win: "..10%" },'));
  expect(stdout).toMatch(/draw scores a half.*The sides choose in secret/);
  // Heads pays 1 and tails a half, so each side takes heads one time in three.
  expect(stdout).toContain("The player opens with heads 33.3%, tails 66.7%.");
  expect(stdout).toContain("Target missed: win at most 10%. It is 11.1111%, too high.");
});

test("a simulated measure that never varied says how rare a thing could have been missed", () => {
  const chest = `gold: 0, step({ dice }) { this.gold = dice.chance(1e-12) ? 1e15 : 1; },
    outcome() { return this.gold ? "win" : undefined; }, measures() { return { gold: this.gold }; },`;
  const { stdout, stderr } = fairfight("simulate game.js --games 3000", game(chest));
  expect(stdout).toMatch(/\ngold +1 +never varied\n/);
  expect(stderr).toContain(
    "gold never varied in 3,000 games. Something rarer than 1 game in 1,000 could have been missed",
  );
});
