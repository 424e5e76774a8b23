import { odds } from "fairfight";
import { barrel, MarioAndTheBarrel } from "fairfight/games";
import fc from "fast-check";
import { expect, test } from "vitest";
import { playSitting } from "../../play/sitting.js";

const TRANSCRIPT = `STARTING GAME CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 3
Barrel is at location X: 5

PLAYING MOVE 1 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 2
Barrel is at location X: 4

PLAYING MOVE 2 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 1
Barrel is at location X: 3

Random movement number: 0
Mario's attack was unsuccessful. Gorilla not dead. Try again but hurry the barrel is still moving.

PLAYING MOVE 3 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 1
Barrel is at location X: 2

Random movement number: 1
Gorilla is hit by Mario and dies. Game over.

Play Again? Response with 'yes' or 'no'
yes

PLAYING MOVE 1 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 3
Barrel is at location X: 5

PLAYING MOVE 2 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 2
Barrel is at location X: 4

PLAYING MOVE 3 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 1
Barrel is at location X: 3

Random movement number: 0
Mario's attack was unsuccessful. Gorilla not dead. Try again but hurry the barrel is still moving.

PLAYING MOVE 4 CHARACTER LOCATIONS
Gorilla is at location X: 0
Mario is at location X: 1
Barrel is at location X: 2

Random movement number: 0
Mario's attack was unsuccessful. Gorilla not dead. Try again but hurry the barrel is still moving.
Mario is hit by barrel and dies. Game over.

Play Again? Response with 'yes' or 'no'
no`;

/** Plays with the random numbers given, in place of the seed's. */
async function playWithDraws(draws, answers, rules = {}) {
  const dice = { chance: () => draws.shift() === 1 };
  const start = (...args) => {
    const chase = barrel.start(...args);
    return { step: (turn) => chase.step({ ...turn, dice }), outcome: () => chase.outcome() };
  };
  const lines = [];
  const cues = [];
  const say = (line, cue) => {
    lines.push(line);
    if (cue) cues.push(cue);
  };
  await playSitting({ ...barrel, start }, { say, ask: () => answers.shift() }, { rules, seed: 0, seats() {} });
  return { lines, cues };
}

test("the draws 0, 1, 0, 0 give the fixed transcript", async () => {
  const { lines } = await playWithDraws([0, 1, 0, 0], ["yes", "no"]);
  expect(lines.join("\n")).toBe(TRANSCRIPT);
});

test("Barrel starts again after a hit that Mario survives", async () => {
  const { cues } = await playWithDraws([0, 0, 1], [], { mario: 1, barrel: 3, health: 2 });
  expect(cues.map(({ event, barrel, health }) => `${event} ${barrel} ${health}`)).toEqual([
    ...["start 3 2", "jump 3 2", "miss 3 2", "move 2 2"],
    ...["jump 2 2", "miss 2 2", "hurt 1 1", "move 3 1"],
    ...["jump 3 1", "win 3 1"],
  ]);
});

test("a 0 rolls Barrel on, a 1 lands Mario on Gorilla, and a reset puts all three back", () => {
  const game = new MarioAndTheBarrel({ gorilla: 2, mario: 3, barrel: 7, health: 1, jumpChance: 0.5 });
  const characters = [game.mario, game.barrel, game.gorilla];
  const states = () => characters.map(({ location, alive }) => (alive ? location : "dead"));
  game.checkAttack(...characters, 0);
  expect(states()).toEqual([3, 6, 2]);
  game.checkAttack(...characters, 1);
  expect(states()).toEqual([2, 6, "dead"]);
  game.resetCharacters(...characters);
  expect(states()).toEqual([3, 7, 2]);
});

test("three games in four are won, in 3.5 moves", async () => {
  const report = await odds(barrel, { exact: true });
  expect(report.outcomes.win.probability).toBe(0.75);
  expect(report.measures.steps.mean).toBeCloseTo(3.5, 12);
});

test("a jumpChance of 0.292893 makes it even", async () => {
  const report = await odds(barrel, { exact: true, rules: { jumpChance: 0.292893 } });
  expect(report.outcomes.win.probability).toBeCloseTo(0.5, 5);
});

test("Mario loses only by missing every jump that he has time for", async () => {
  const gap = fc.integer({ min: 1, max: 6 });
  const percent = fc.integer({ min: 0, max: 99 });
  const property = fc.asyncProperty(fc.nat(5), gap, gap, gap, percent, async (gorilla, run, lead, health, percent) => {
    const rules = { gorilla, mario: gorilla + run, barrel: gorilla + run + lead, health, jumpChance: percent / 100 };
    const jumps = lead + (health - 1) * (run + lead - 1);
    const report = await odds(barrel, { exact: true, rules });
    expect(report.outcomes.lose.probability / (1 - rules.jumpChance) ** jumps).toBeCloseTo(1, 9);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("characters out of order are refused", async () => {
  await expect(odds(barrel, { rules: { mario: 5 } })).rejects.toThrow("gorilla < mario < barrel");
});
