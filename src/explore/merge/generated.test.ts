import { expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { odds, simulate } from "../../evaluate/odds.js";
import { imported, loaded, OPENING, writeProgram } from "./test-programs.js";

const FIRST = Number(process.env.FIRST_PROGRAM ?? 0);
const PROGRAMS = Number(process.env.PROGRAMS ?? 60);
const MOST_GAMES = 8000;

function programFor(seed) {
  const dice = new SeededDice(seed);
  return writeProgram((below) => dice.between(0, below - 1));
}

/** Plays every game there is, from the start, with no engine. Gives the means, unless there are too many games. */
function playEveryGame(game) {
  const means = { digest: 0, hits: 0, wounds: 0 };
  const script = [];
  for (let games = 0; games < MOST_GAMES; games++) {
    let [depth, weight] = [0, 1];
    const flip = (p) => {
      script[depth] ??= false;
      weight *= script[depth] ? p : 1 - p;
      return script[depth++];
    };
    const dice = { chance: flip, between: () => +flip(0.5), pick: () => +flip(0.25) };
    const totals = { hits: 0, wounds: 0 };
    const fight = game.start();
    while (!fight.outcome()) fight.step({ dice, tally: (name, amount = 1) => (totals[name] += amount) });
    for (const [name, value] of Object.entries({ ...totals, ...fight.measures() })) means[name] += weight * value;
    while (script.at(-1)) script.pop();
    if (script.length === 0) return means;
    script[script.length - 1] = true;
  }
}

test("merged odds are those of playing every game, on generated programs", async () => {
  let compared = 0;
  for (let seed = FIRST; seed < FIRST + PROGRAMS; seed++) {
    const code = programFor(seed);
    const truth = playEveryGame(imported(code.replace(OPENING, "")));
    if (truth === undefined || Object.values(truth).some(Number.isNaN)) continue;
    const report = await odds(await loaded(code), { games: 1, show: seed % 4 === 0 && truth.hits ? ["hits"] : [] });
    // A scratch value that only rises, in so short a game, looks like a counter.
    if (report.notices?.join().includes("outside the fight's fields")) continue;
    expect(report.method).toBe("exact");
    for (const [name, mean] of Object.entries(truth)) {
      expect(report.measures[name]?.mean ?? 0, `${name} in program ${seed}:\n${code}`).toBeCloseTo(mean, 8);
    }
    compared++;
  }
  expect(compared).toBeGreaterThan(PROGRAMS / 3);
});

test("a rewritten game plays as it was written, roll for roll", async () => {
  for (let seed = FIRST; seed < FIRST + PROGRAMS / 3; seed++) {
    const code = programFor(seed);
    const measuresOf = (game) => simulate(game, { games: 20, seed }).then(({ measures }) => measures, String);
    expect(await measuresOf(await loaded(code)), code).toEqual(await measuresOf(imported(code)));
  }
});
