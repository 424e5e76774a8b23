import fc from "fast-check";
import { expect, test } from "vitest";
import { defineRoll } from "../dice/define-roll.js";
import { odds, simulate } from "./odds.js";
import { inProcessRunner } from "./runner.js";
import { gameOf } from "./test-games.js";

const volley = defineRoll((dice, count) => dice.pool(count, 4).filter((face) => face > 2).length);

const DRAWS = {
  chance: (dice) => Number(dice.chance(0.3)),
  between: (dice) => dice.between(-1, 2),
  pick: (dice) => dice.pick([0, 3, 1], [2, 1, 0.5]),
  successes: (dice) => dice.successes(3, 0.4),
  pool: (dice) => dice.pool(3, [0, 0, 1, 2])[1],
  roll: (dice) => dice.roll("3d3kl2 - d2"),
  exploding: (dice) => dice.roll("d3!") - 1,
  compound: (dice) => volley(dice, 2),
};

const draw = fc.constantFrom(...Object.keys(DRAWS));
const health = fc.integer({ min: 1, max: 7 });
const designs = fc.record({ hero: health, foe: health, light: draw, heavy: draw, reply: draw, keyed: fc.boolean() });

const fightFor = (design) => (_, dice) => ({
  healths: [design.hero, design.foe],
  isHerosTurn: dice.chance(0.6),
  choices() {
    return this.isHerosTurn ? ["light", "heavy"] : [];
  },
  step({ dice, choice = "reply", tally }) {
    const damage = DRAWS[design[choice]](dice);
    const side = this.isHerosTurn ? 1 : 0;
    this.healths[side] = Math.max(0, Math.min(7, this.healths[side] - damage));
    this.isHerosTurn = !this.isHerosTurn;
    tally("damage", damage);
  },
  outcome() {
    return this.healths[1] === 0 ? "win" : this.healths[0] === 0 ? "lose" : undefined;
  },
  measures() {
    return { left: this.healths[0] };
  },
  ...(design.keyed && {
    key() {
      return `${this.healths} ${this.isHerosTurn}`;
    },
  }),
});

test("the exact engine and the simulator agree on random small games", { tags: "slow" }, async () => {
  const games = 4000;
  const property = fc.asyncProperty(
    designs,
    fc.constantFrom("best", "random"),
    fc.nat(),
    async (design, strategy, seed) => {
      const game = gameOf(fightFor(design));
      const solved = await odds(game, { exact: true, strategy });
      const played = await simulate(game, { games, seed, strategy });
      // Five standard errors: a sound pair of engines fails one check in a million.
      const { probability } = solved.outcomes.win;
      const error = Math.sqrt((probability * (1 - probability) + 1 / games) / games);
      expect(Math.abs(played.outcomes.win.probability - probability)).toBeLessThan(5 * error);
      for (const [name, { mean, low, high }] of Object.entries(played.measures)) {
        expect(Math.abs(solved.measures[name].mean - mean)).toBeLessThan((5 / 3.92) * (high - low) + 10 / games);
      }
    },
  );
  await fc.assert(property, { seed: 6, numRuns: 60 });
});

test("a simulation's interval holds the truth about 95 times in 100", async () => {
  const game = gameOf(() => ({
    step({ dice }) {
      this.result = dice.chance(0.2) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
  let held = 0;
  for (let seed = 0; seed < 1000; seed++) {
    const { low, high } = (await simulate(game, { games: 200, seed })).outcomes.win;
    if (low <= 0.2 && 0.2 <= high) held++;
  }
  expect(Math.abs(held - 950)).toBeLessThan(30);
});

test("a seed's report does not depend on the number of threads", async () => {
  const game = gameOf(fightFor({ hero: 5, foe: 5, light: "roll", heavy: "pick", reply: "between" }));
  const withThreads = (threads) =>
    simulate(game, { games: 3000, seed: 9, strategy: "random", runner: { ...inProcessRunner(game), threads } });
  expect(await withThreads(5)).toEqual(await withThreads(1));
});

test.each([odds, simulate])("both engines refuse a tally with no name", async (ask) => {
  const game = gameOf(() => ({
    isOver: false,
    step({ tally }) {
      tally(undefined);
      this.isOver = true;
    },
    outcome() {
      return this.isOver ? "win" : undefined;
    },
  }));
  await expect(ask(game, { games: 10 })).rejects.toThrow("tally needs a name");
});
