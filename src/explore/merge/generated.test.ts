// @module-tag slow
import { expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { solve } from "../../evaluate/exact.js";
import { simulate } from "../../evaluate/odds.js";
import { poseQuestion } from "../../evaluate/question.js";
import { imported, loaded, OPENING, writeProgram } from "./test-programs.js";

const FIRST = Number(process.env.FIRST_PROGRAM ?? 0);
const PROGRAMS = Number(process.env.PROGRAMS ?? 60);
const MOST_WAYS = 1500;
const MOST_MIDDLES = 30;

function programFor(seed, ration?) {
  const dice = new SeededDice(seed);
  return writeProgram((below) => dice.between(0, below - 1), ration);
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

/** The program, with as many of its draws as can all be played. */
function playable(seed) {
  for (const ration of [undefined, 10, 8, 6, 4]) {
    const code = programFor(seed, ration);
    const truth = trueMeans(imported(code.replace(OPENING, "")));
    if (truth !== undefined) return { code, truth };
  }
}

const SEEDS = Array.from({ length: PROGRAMS }, (_, at) => FIRST + at);

test.each(SEEDS)("merged odds are those of playing every game, in program %i", async (seed) => {
  const { code, truth } = playable(seed);
  const question = poseQuestion(await loaded(code), {});
  // The audit would mend a wrong merge.
  const budget = { ...question.budget, skipsAudit: true };
  const { report, notices } = solve({ ...question, budget, show: seed % 4 === 0 && truth.hits ? ["hits"] : [] });
  expect([report?.method, notices], code).toEqual(["exact", []]);
  for (const [name, mean] of Object.entries(truth)) {
    expect(report.measures[name]?.mean ?? 0, `${name} in\n${code}`).toBeCloseTo(mean, 8);
  }
});

test("a rewritten game plays as it was written, roll for roll", async () => {
  for (const seed of SEEDS) {
    const code = programFor(seed);
    const measuresOf = (game) => simulate(game, { games: 20, seed }).then(({ measures }) => measures, String);
    expect(await measuresOf(await loaded(code)), code).toEqual(await measuresOf(imported(code)));
  }
});
