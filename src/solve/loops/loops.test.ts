import { expect, test } from "vitest";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";

async function exactOdds(game) {
  const report = await odds(game, { exact: true });
  expect(report.method).toBe("exact");
  return report;
}

const streak = (length, quitChance) =>
  gameOf(() => ({
    run: 0,
    step({ dice }) {
      if (dice.chance(0.5)) this.run++;
      else this.run = dice.chance(quitChance) ? -1 : 0;
    },
    outcome() {
      return this.run === length ? "win" : this.run < 0 ? "lose" : undefined;
    },
  }));

test("a fair walk over 10,000 positions matches the gambler's ruin", async () => {
  const { outcomes, measures } = await exactOdds(
    gameOf(() => ({
      at: 3000,
      step({ dice }) {
        this.at += dice.chance(0.5) ? 1 : -1;
      },
      outcome() {
        return this.at === 10_000 ? "win" : this.at === 0 ? "lose" : undefined;
      },
    })),
  );
  expectRelative(outcomes.win.probability, 0.3);
  expectRelative(measures.steps.mean, 3000 * 7000);
});

test("a streak that any failure resets keeps its digits", async () => {
  expectRelative((await exactOdds(streak(200, 0))).measures.steps.mean, 2 ** 201 - 2);
  const run = 2 ** -900;
  expectRelative((await exactOdds(streak(900, 1e-3))).outcomes.win.probability, run / (run + 1e-3));
});

test("a streak too long for a number is still sure to end, and its length is a lower bound", async () => {
  const { method, outcomes, measures } = await odds(streak(1200, 0));
  expect([method, outcomes.win.low, outcomes.lose.high, measures.steps.high]).toEqual(["bounded", 1, 0, null]);
});

test("a walk over a 150 by 150 field leaves by each side as the discrete Fourier series says", async () => {
  const [size, x, y] = [150, 40, 60];
  const { outcomes } = await exactOdds(
    gameOf(() => ({
      x,
      y,
      step({ dice }) {
        this[dice.chance(0.5) ? "x" : "y"] += dice.chance(0.5) ? 1 : -1;
      },
      outcome() {
        return this.y === size ? "win" : this.x % size === 0 || this.y === 0 ? "lose" : undefined;
      },
    })),
  );
  let expected = 0;
  for (let mode = 1; mode < size; mode += 2) {
    const angle = (mode * Math.PI) / size;
    const rate = Math.acosh(2 - Math.cos(angle));
    expected += ((2 / size / Math.tan(angle / 2)) * Math.sin(angle * x) * Math.sinh(rate * y)) / Math.sinh(rate * size);
  }
  expectRelative(outcomes.win.probability, expected);
});

test("a tangled loop that is soon left keeps the digits of its rarest ending", async () => {
  const [lamps, stays] = [12, 0.4];
  const { outcomes, measures } = await exactOdds(
    gameOf(() => ({
      lit: 0,
      isOver: false,
      step({ dice }) {
        if (dice.chance(stays)) this.lit ^= 1 << dice.between(0, lamps - 1);
        else this.isOver = true;
      },
      outcome() {
        return this.isOver ? (this.lit === 2 ** lamps - 1 ? "win" : "lose") : undefined;
      },
    })),
  );
  // Ehrenfest's urn. Its alternating sum over the eigenvalues 1 − 2k/n comes to this product.
  const gap = (2 * stays) / lamps;
  let expected = 1;
  for (let k = 1; k <= lamps; k++) expected *= (k * gap) / 2 / (1 - stays + k * gap);
  expectRelative(outcomes.win.probability, expected);
  expectRelative(measures.steps.mean, 1 / (1 - stays));
});

// The two healths move independently, so the duel is a race between two small chains that can be followed apart.
test.each([0.3, 0.45])(
  "a duel at 100 health where both heal with chance %d matches the race of two chains",
  { tags: "slow" },
  async (heals) => {
    const change = (health, dice) =>
      dice.chance(heals) ? Math.min(100, health + dice.roll("d6")) : health - dice.roll("d6");
    const { outcomes, measures } = await exactOdds(
      gameOf(() => ({
        hero: 100,
        troll: 100,
        step({ dice }) {
          this.troll = change(this.troll, dice);
          if (this.troll > 0) this.hero = change(this.hero, dice);
        },
        outcome() {
          return this.troll <= 0 ? "win" : this.hero <= 0 ? "lose" : undefined;
        },
      })),
    );
    let [win, steps, alive] = [0, 0, 1];
    for (let healths = new Float64Array(101).fill(1, 100); alive > 1e-9; ) {
      const next = new Float64Array(101);
      for (let health = 1; health <= 100; health++) {
        for (let face = 1; face <= 6; face++) {
          next[Math.min(100, health + face)] += (healths[health] * heals) / 6;
          next[Math.max(0, health - face)] += (healths[health] * (1 - heals)) / 6;
        }
      }
      win += next[0] * alive;
      steps += alive * alive;
      healths = next;
      alive = next.slice(1).reduce((a, b) => a + b);
    }
    expectRelative(outcomes.win.probability, win);
    expectRelative(measures.steps.mean, steps);
  },
);

test("a fight that can stall reports how often, and which means are infinite", async () => {
  const report = await exactOdds(
    gameOf(() => ({
      phase: 0,
      step({ dice, tally }) {
        if (this.phase === 0) tally("openings", 2);
        else tally("circles");
        this.phase = this.phase === 0 ? dice.pick([0, 1, 3, 4], [4, 1, 2, 3]) : 3 - this.phase;
      },
      outcome() {
        return { 3: "win", 4: "lose" }[this.phase];
      },
    })),
  );
  expectRelative(report.endless, 1 / 6);
  expectRelative(report.outcomes.win.probability, 2 / 6);
  expectRelative(report.measures.openings.mean, 2 / 0.6);
  expect([report.measures.steps.mean, report.measures.circles.mean]).toEqual([null, null]);
});
