import { expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { odds, simulate } from "../../evaluate/odds.js";
import { imported, loaded, OPENING, writeProgram } from "./test-programs.js";

const FIRST = Number(process.env.FIRST_PROGRAM ?? 0);
const PROGRAMS = Number(process.env.PROGRAMS ?? 60);
const MOST_WAYS = 1500;
const MOST_MIDDLES = 30;

function programFor(seed) {
  const dice = new SeededDice(seed);
  return writeProgram((below) => dice.between(0, below - 1));
}

/** Plays the first `steps` steps every way that begins with `opening`, with no engine, unless the ways are too many. */
function playEveryWay(game, opening, steps) {
  const ends = [];
  for (const script = [...opening]; ends.length < MOST_WAYS; script[script.length - 1] = true) {
    let [depth, chance] = [0, 1];
    const flip = (p) => {
      script[depth] ??= false;
      if (depth >= opening.length) chance *= script[depth] ? p : 1 - p;
      return script[depth++];
    };
    const dice = { chance: flip, between: () => +flip(0.5), pick: () => +flip(0.25) };
    const fight = game.start();
    const tallies = {};
    for (let step = 0; step < steps; step++) {
      Object.assign(tallies, { hits: 0, wounds: 0 });
      fight.step({ dice, tally: (name, amount = 1) => (tallies[name] += amount) });
    }
    ends.push({ fight, chance, tallies, script: [...script] });
    while (script.length > opening.length && script.at(-1)) script.pop();
    if (script.length === opening.length) return ends;
  }
}

/** The means over both steps. The second is played once from each fight that the first can leave. */
function trueMeans(game) {
  const means = { digest: 0, hits: 0, wounds: 0 };
  const add = (values, chance) => {
    for (const name in values) means[name] += chance * values[name];
  };
  const middles = new Map();
  for (const { fight, chance, tallies, script } of playEveryWay(game, [], 1) ?? []) {
    const key = JSON.stringify([fight, fight.measures(), fight.foes.map((foe) => fight.foes.indexOf(foe))]);
    middles.set(key, { script, reach: (middles.get(key)?.reach ?? 0) + chance });
    add(tallies, chance);
  }
  if (middles.size === 0 || middles.size > MOST_MIDDLES) return undefined;
  for (const { script, reach } of middles.values()) {
    const ends = playEveryWay(game, script, 2);
    if (ends === undefined) return undefined;
    for (const { fight, chance, tallies } of ends) add({ ...tallies, ...fight.measures() }, reach * chance);
  }
  return means;
}

test("merged odds are those of playing every game, on generated programs", async () => {
  let compared = 0;
  for (let seed = FIRST; seed < FIRST + PROGRAMS; seed++) {
    const code = programFor(seed);
    const truth = trueMeans(imported(code.replace(OPENING, "")));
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
