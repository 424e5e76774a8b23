import { expect, test } from "vitest";
import { fairfight, fairfightJson, scratchFolder } from "../test-runner.js";

/** Runs a command on a game whose fight is this plain object. */
function runOn(fight, words) {
  const game = `import { defineGame } from "fairfight";
    export default defineGame({ name: "test", outcomes: ["win", "lose"], start: () => ({
      outcome() { return this.end; }, end: undefined, ${fight} }) });`;
  return fairfight(words, { cwd: scratchFolder({ "game.js": game }) });
}

test("an exact answer says so, with each chance and mean", () => {
  const { stdout, stderr, status } = fairfight("odds barrel");
  expect(stdout).toMatch(/^barrel\nExact: .*\nwin +75% +█+\nlose +25% +█+\n.*\nsteps +3\.5\n$/s);
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("a chance too small for a percentage is never 0%, nor its opposite 100%", () => {
  // Mario misses 200 fair jumps: 2^-200.
  const { stdout } = fairfight("odds barrel --set barrel=203");
  expect(stdout).toMatch(/^barrel with barrel=203\n.*win +>99\.9999% .*lose +6\.22e-61\n/s);
});

test("--set wins over --rules, and that over the defaults", () => {
  const cwd = scratchFolder({ "my rules.yml": "jump-chance: 1 in 10\nbarrel: 6" });
  const report = fairfightJson(["odds", "Barrel", "--set", "JUMP_CHANCE=0,2", "--rules", "my rules.yml"], { cwd });
  expect(report.rules).toMatchObject({ jumpChance: 0.2, barrel: 6, mario: 3 });
  expect(report.outcomes.lose.probability).toBeCloseTo(0.8 ** 3, 12);
});

test("a fight that can stall shows its chance of never ending", () => {
  const { stdout } = runOn(
    'stuck: false, step({ dice }) { this.stuck ||= dice.chance(0.25); if (!this.stuck) this.end = "win"; }',
    "odds game.js",
  );
  expect(stdout).toMatch(/win +75%.*lose +0%.*never ends +25%.*steps +infinite/s);
});

test("a bounded answer says so, and gives a mean that is only a lower bound as that", () => {
  const { stdout } = runOn(
    'round: 0, step({ dice }) { this.round++; if (dice.chance(0.5)) this.end = dice.pick(["win", "lose"]); }',
    "odds game.js",
  );
  expect(stdout).toMatch(/Bounded: .*win +50%.*steps +at least 2\n/s);
});

test("a measure stays finite when the states run out but the bounds are tight", () => {
  const fight = `round: 0, measures() { return { rounds: this.round }; },
    step({ dice }) { this.round++; if (dice.chance(0.99)) this.end = "win"; }`;
  // The mean is 1 / 0.99.
  expect(runOn(fight, "odds game.js --max-states 6").stdout).toMatch(/Bounded: .*rounds +at least 1\.0101/s);
});

test("the strategy and the goal are named, and a measure is charted", () => {
  const fight = `score: 0, choices: () => [4, 6], measures() { return { score: this.score }; },
    step({ dice, choice }) { this.score = dice.between(1, choice); this.end = "win"; }`;
  const { stdout } = runOn(fight, "odds game.js --minimize Score");
  expect(stdout).toContain("Strategy: best. Goal: the lowest mean score.");
  expect(stdout).toMatch(/score +2\.5\n\nscore +Chance\n( +[1-4] +25% +█+\n){4}$/);
});

test("past --max-states it simulates and says why, unless --exact refuses", () => {
  const words = "odds zombie --set people=2 --max-states 100 --games 200";
  const fallback = fairfight(`${words} --json`);
  expect(JSON.parse(fallback.stdout)).toMatchObject({ method: "simulation", games: 200 });
  expect(fallback.stderr).toMatch(/^note: /);
  expect(fairfight(`${words} --exact`)).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^error: /),
  });
});

test("a simulation gives its seed and intervals, and that seed gives it again", () => {
  const { stdout } = fairfight("simulate barrel --games 2000");
  const [, seed] = /Simulated: 2,000 games, seed (\d+)\./.exec(stdout);
  expect(stdout).toMatch(/win +\d\d% +\d\d% to \d\d%/);
  expect(fairfight(`simulate barrel --games 2000 --seed ${seed}`).stdout).toBe(stdout);
});

test("a simulated game that never ends is no answer, from a worker too", () => {
  const { status, stderr } = runOn("round: 0, step() { this.round++; }", "simulate game.js --games 1e6 --threads 2");
  expect(stderr).toContain("1,000,000 steps");
  expect(status).toBe(1);
});

test("a condition, a text and a track are printed, and the track is drawn", () => {
  const fight = `left: 2, measures() { return { sides: this.end === "win" ? "2-0" : "1-1", ...(this.left ? { spare: 1 } : {}) }; },
    step({ dice }) { if (dice.chance(0.5)) this.end = "lose"; else if (--this.left === 0) this.end = "win"; }`;
  expect(runOn(fight, "odds game.js").stdout).toMatch(/spare +1 +in the 75% of fights that report it.*\n1-1 +75%/s);
  const { stdout, stderr } = runOn(fight, "odds game.js --given win --track left --games 100 --svg left.svg");
  expect(stdout).toMatch(
    /^Only the fights that end in win, which are 25% of all.*spare +not reported.*\n +1 +100% +1\.00 /s,
  );
  expect(stderr).toMatch(/Wrote left\.svg/);
});
