import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { imported, loaded } from "../../checks/test-games.js";
import { inProcessRunner } from "../../evaluate/runner.js";
import * as library from "../../index.js";
import { createPlayer } from "../../player.js";
import { pack, unpack } from "./packing.js";
import { GLIMPSE, SKIRMISH } from "./test-games.js";

const { defineGame, odds, play, SeededDice, simulate, train } = library;

const skirmish = await loaded(library, SKIRMISH);
const fixture = (game) => readFileSync(new URL(`${game}-player.json`, import.meta.url), "utf8");
const TEXT = fixture("skirmish");
const SAVED = { strategy: "hero.json", savedPlayers: { "hero.json": TEXT } };

/** The choices of one game, in a loop such as a game that ships would have. */
function choicesIn(game, player, seed) {
  const dice = new SeededDice(seed);
  const fight = game.start({ ogre: 12 }, dice);
  const [real, choices] = [Math.random, []];
  Math.random = () => dice.random();
  try {
    while (fight.outcome() === undefined) {
      choices.push(player(fight));
      fight.step({ dice, choice: choices.at(-1) });
    }
  } finally {
    Math.random = real;
  }
  return choices.join("");
}

const gamesOf = (game, options) => {
  const player = createPlayer(game, TEXT, options);
  return [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((seed) => choicesIn(game, player, seed));
};

describe("a player that was saved in format 1", () => {
  // Users keep such files. If this fails, mend the code or add a version: don't train the fixture again.
  test("chooses as it always has", () => {
    expect(gamesOf(skirmish).join(" ")).toBe("011000 0111 0100 0110 0101001 0111 0000 01010 0000 000 0110 0000");
  });

  test("takes a sure win over a gamble, and a gamble over a sure loss", () => {
    const choiceWith = (ogre) => {
      const fight = Object.assign(skirmish.start({ ogre }, new SeededDice(0)), { hero: 1 });
      return createPlayer(skirmish, TEXT)(fight);
    };
    expect([2, 5].map(choiceWith)).toEqual([0, 1]);
  });

  test.each([1, 0.5])("chooses in a game that ships as it does in play, with the skill %s", async (skill) => {
    for (const seed of [1, 2, 3, 4]) {
      const lines = [];
      const screen = { say: (line) => lines.push(line) };
      await play(skirmish, { ...SAVED, strategy: `hero.json:${100 * skill}%`, seed, screen });
      const played = lines.flatMap((line) => /chooses (\d)/.exec(line)?.[1] ?? []).join("");
      expect(choicesIn(skirmish, createPlayer(skirmish, JSON.parse(TEXT), { skill, seed }), seed)).toBe(played);
    }
  });

  test("chooses alike where the game is imported, and where its classes have other names", () => {
    const minified = SKIRMISH.replaceAll("Jab", "a").replaceAll("Swing", "b").replaceAll("Trap", "c");
    for (const source of [SKIRMISH, minified]) expect(gamesOf(imported(library, source))).toEqual(gamesOf(skirmish));
  });

  test("beats random play, and says what it was trained on only under other rules", async () => {
    const options = { games: 400, seed: 1 };
    const [saved, random] = await Promise.all(
      [SAVED, { strategy: "random" }].map((who) => odds(skirmish, { ...who, ...options })),
    );
    expect(saved.outcomes.win.low).toBeGreaterThan(random.outcomes.win.probability);
    expect(saved.notices).toBeUndefined();
    const { notices } = await odds(skirmish, { ...SAVED, games: 20, rules: { ogre: 15 } });
    expect(notices).toEqual([expect.stringContaining("hero.json was trained with ogre=12.")]);
  });

  test.each([
    ["a field is renamed", SKIRMISH.replaceAll("hero", "knight"), /no longer has hero, and now has knight/],
    ["an outcome is renamed", SKIRMISH.replaceAll('"lose"', '"fall"'), /outcomes or the seats differ/],
    [
      "its classes can't be found",
      SKIRMISH.replace(/Jab|Swing|Trap/g, "X$&").replaceAll("play", "use"),
      /have it keep names/,
    ],
  ])("is refused where %s", async (_, source, message) => {
    await expect(simulate(await loaded(library, source), SAVED)).rejects.toThrow(message);
  });

  test("may be laid out anew, but not changed", () => {
    const data = JSON.parse(TEXT);
    const reversed = Object.fromEntries(Object.entries(data).reverse());
    expect(() => createPlayer(skirmish, `\ufeff${JSON.stringify(reversed, null, 4)}\r\n`)).not.toThrow();
    const refusals = [
      [TEXT.slice(0, TEXT.length / 2), /is damaged/],
      [TEXT.replace('"floats","', '"floats","AAAA'), /is damaged/],
      [{ ...data, learned: undefined }, /is damaged/],
      [{ ...data, version: "1" }, /is damaged/],
      [{ ...data, version: 2 }, /newer fairfight/],
      ...["", "null", "[]", '{ "ogre": 3 }', undefined, 7].map((other) => [other, /not a saved player/]),
    ];
    for (const [given, message] of refusals) expect(() => createPlayer(skirmish, given)).toThrow(message);
  });
});

describe("train", () => {
  /** Each side shows a hand. A match wins for the player: a left one always, and a right one a third of the time. */
  const pennies = defineGame({
    name: "pennies",
    outcomes: ["win", "lose"],
    start: () => ({
      result: undefined,
      choices: () => ["left", "right"],
      rivalChoices: () => ["left", "right"],
      step({ choice, rivalChoice, dice }) {
        this.result = choice === rivalChoice && (choice === "left" || dice.chance(1 / 3)) ? "win" : "lose";
      },
      outcome() {
        return this.result;
      },
    }),
    strategies: { rightHanded: () => "right" },
  });
  const quickly = { minutes: 0.005, seed: 1, games: 3000 };

  test("learns both sides of a secret move, and the player that ships mixes them", async () => {
    const { player, report } = await train(pennies, quickly);
    expect(report).toMatchObject({ strategy: "player.json", rival: "player.json" });
    expect(Math.abs(report.outcomes.win.probability - 1 / 4)).toBeLessThan(0.03);
    const rival = createPlayer(pennies, JSON.stringify(player), { seat: "rival", seed: 1 });
    const picks = Array.from({ length: 1000 }, () => rival(pennies.start()));
    expect(Math.abs(picks.filter((pick) => pick === "left").length - 250)).toBeLessThan(50);
  });

  test("learns a game with a view, whose player that ships remembers what it saw", async () => {
    const glimpse = await loaded(library, GLIMPSE);
    const { player, report } = await train(glimpse, { ...quickly, games: 100 });
    expect(report.gain).toBeLessThan(0.01);
    // One that was saved in format 1 must go on doing so too.
    for (const saved of [player, fixture("glimpse")]) {
      const shipped = createPlayer(glimpse, saved, { seed: 1 });
      for (let seed = 0; seed < 10; seed++) {
        const fight = glimpse.start({}, new SeededDice(seed));
        while (!fight.outcome()) fight.step({ choice: shipped(fight) });
        expect(fight.outcome()).toBe("win");
      }
    }
  });

  test("exploits the opponent that it is given, whose seat it can't then take", async () => {
    const { player, report } = await train(pennies, { ...quickly, rival: "rightHanded" });
    expect(Math.abs(report.outcomes.win.probability - 1 / 3)).toBeLessThan(0.03);
    const asRival = { strategy: "random", rival: "a.json", savedPlayers: { "a.json": player } };
    await expect(odds(pennies, asRival)).rejects.toThrow(/never learned the seat "rival"/);
  });

  test("gives the strongest player so far when it is stopped", { tags: "slow" }, async () => {
    const stop = new AbortController();
    const run = (job, watch) => {
      if (job.start !== undefined) stop.abort();
      return inProcessRunner(skirmish).run(job, watch);
    };
    const options = {
      minutes: 60,
      games: 50,
      seed: 1,
      signal: stop.signal,
      runner: { threads: 1, memory: 2 ** 30, run },
    };
    expect(await train(skirmish, options)).toMatchObject({ stopped: true, report: { games: 50 } });
  });

  test.each([
    [{ minutes: 0 }, /more than 0/],
    [{ strategy: "random", rival: "random" }, /nobody learns/],
    [{ from: TEXT }, /trained on the game "skirmish"/],
  ])("refuses what it can't do, case %#", async (options, message) => {
    await expect(train(pennies, options)).rejects.toThrow(message);
  });
});

test("plain data comes back from JSON as it was", () => {
  const { data } = fc.letrec((again) => ({
    data: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(undefined, null, true, Number.NaN, Number.NEGATIVE_INFINITY, 0.1, "$"),
      fc.float32Array({ noNaN: true }).map((floats) => Float64Array.from(floats)),
      fc.array(again("data"), { maxLength: 3 }),
      fc.record({ a: again("data"), b: again("data") }, { noNullPrototype: true }),
      fc
        .array(fc.tuple(fc.constantFrom(undefined, 1, "1"), again("data")), { maxLength: 3 })
        .map((pairs) => new Map(pairs)),
    ),
  }));
  const comesBack = (value) => void expect(unpack(JSON.parse(JSON.stringify(pack(value))))).toEqual(value);
  fc.assert(fc.property(data, comesBack), { seed: 1 });
});
