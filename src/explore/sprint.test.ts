import { afterEach, expect, test, vi } from "vitest";
import { odds, simulate } from "../evaluate/odds.js";
import { expectRelative, gameOf } from "../evaluate/test-games.js";
import { Graph } from "./graph.js";

// Long enough that most of it is left when exploring dives.
const GOAL = 650;
const HIT = 0.51;
const LATE = 600;

afterEach(() => vi.restoreAllMocks());

/** Each step scores for one side, and the first to the goal wins. `late` sees each step that begins at LATE all. */
const race = (late, more = {}) =>
  gameOf(() => ({
    scores: [0, 0],
    odds: { hit: HIT, label: "race", isOpen: true },
    ...more,
    step(turn) {
      if (this.scores[0] === LATE && this.scores[1] === LATE) late(this, turn);
      else if (turn.choice !== undefined) turn.tally("strayChoices");
      // Two paths lead to each place.
      turn.dice.chance(0.25);
      const side = turn.dice.chance(this.odds.hit) ? 0 : 1;
      this.scores[side]++;
      if (side === 0) turn.tally("hits");
    },
    outcome() {
      return this.scores[0] === GOAL ? "win" : this.scores[1] === GOAL ? "lose" : undefined;
    },
  }));

const keyed = {
  key() {
    return 1000 * this.scores[0] + this.scores[1];
  },
};

function binomial(tries, hits) {
  let log = hits * Math.log(HIT) + (tries - hits) * Math.log(1 - HIT);
  for (let hit = 1; hit <= hits; hit++) log += Math.log((tries - hits + hit) / hit);
  return Math.exp(log);
}

test.each([
  ["by its key", keyed],
  ["by its fields", {}],
])("a large race, told apart %s, keeps a decision and a tally that come late", { tags: "slow" }, async (_, more) => {
  const sprinted = vi.spyOn(Graph.prototype, "assignOnlyAction");
  const choices = {
    choices() {
      return this.scores[0] === LATE && this.scores[1] === LATE ? [1, 3] : [];
    },
  };
  const game = race((_fight, { tally, choice }) => tally("prize", choice), { ...more, ...choices });
  const { method, outcomes, measures, states } = await odds(game, { maximize: "prize" });
  expect([method, states]).toEqual(["exact", GOAL ** 2]);
  expect(sprinted.mock.calls.length).toBeGreaterThan(50_000);
  // To win the race is to win most of its longest course.
  const longest = 2 * GOAL - 1;
  const wins = Array.from({ length: GOAL }, (_, extra) => binomial(longest, GOAL + extra));
  expectRelative(
    outcomes.win.probability,
    wins.reduce((sum, chance) => sum + chance),
  );
  expectRelative(measures.hits.mean, HIT * measures.steps.mean);
  expect(measures.strayChoices).toBeUndefined();
  expectRelative(measures.prize.mean, 3 * binomial(2 * LATE, LATE));
});

test.each([
  ["throws", () => [].first.name, /undefined/],
  ["stores NaN", (fight) => Object.assign(fight.odds, { label: Number.NaN }), /NaN/],
])("a large race whose step %s in one late position is an error", { tags: "slow" }, async (_, late, message) => {
  await expect(odds(race(late), { exact: true })).rejects.toThrow(message);
});

test("a step that fills in its own turn's choice leaves nothing for the next", { tags: "slow" }, async () => {
  const game = gameOf(() => ({
    scores: [0, 0],
    step(turn) {
      turn.choice ??= turn.dice.chance(HIT) ? 0 : 1;
      this.scores[turn.choice]++;
    },
    outcome() {
      return this.scores[0] + this.scores[1] < 2 * GOAL ? undefined : this.scores[0] === GOAL ? "win" : "lose";
    },
  }));
  const tie = binomial(2 * GOAL, GOAL);
  const [solved, played] = [await odds(game), await simulate(game, { games: 5000, seed: 1, threads: 1 })];
  expect(solved.notices).toBeUndefined();
  expectRelative(solved.outcomes.win.probability, tie);
  expect(Math.abs(played.outcomes.win.probability - tie)).toBeLessThan(0.008);
});
