import { createTactic } from "fairfight/games";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ATTACKERS } from "../../../../bench/duel/attackers.js";
import { blockRate, fightBout, mindReader } from "../../../../bench/duel/bouts.js";
import { PEOPLE } from "../../../../bench/duel/people.js";
import { STRANGERS } from "../../../../bench/duel/strangers.js";
import { anyHeight, latest, noisy, otherThan } from "../../../../bench/duel/styles.js";
import { HEIGHTS } from "../heights.js";

const meanRate = (styles, bouts) =>
  styles.reduce((sum, style) => sum + blockRate("expert", style, bouts), 0) / styles.length;

/** What the expert says in one bout. */
function commentary(style, bout = 0) {
  const expert = createTactic("expert");
  const remarks = [];
  const listener = {
    probabilities: () => expert.probabilities(),
    learn(attack, guard) {
      expert.learn(attack, guard);
      remarks.push(expert.remark());
    },
  };
  fightBout(listener, style, bout);
  return { remarks: remarks.filter(Boolean), verdict: expert.verdict() };
}

describe("blocks", () => {
  test("65% of the twelve families", () => expect(meanRate(Object.values(ATTACKERS), 200)).toBeGreaterThan(0.65));

  test("three points more of the strangers than Greenberg's 62.3%", () => {
    expect(meanRate(Object.values(STRANGERS), 50)).toBeGreaterThan(0.653);
  });

  test("45% of the recorded people", () => expect(meanRate(PEOPLE, 4)).toBeGreaterThan(0.45));

  test("every strike but the first of an attacker who keeps to one height", () => {
    expect(blockRate("expert", ATTACKERS.constant, 30)).toBeCloseTo((99 + 1 / 3) / 100, 12);
  });

  test("28% of an attacker who runs a copy of it", () => {
    expect(blockRate("expert", mindReader("expert"), 20)).toBeGreaterThan(0.28);
  });
});

describe("chances", () => {
  test("are equal in the first round", () => {
    expect(createTactic("expert").probabilities()).toEqual({ high: 1 / 3, medium: 1 / 3, low: 1 / 3 });
  });

  test("sum to 1, owe nothing to its commentary, and never fall four blocks behind guessing", () => {
    const height = fc.constantFrom(...HEIGHTS);
    const rounds = fc.array(fc.tuple(fc.option(height, { freq: 2 }), height), { maxLength: 150, size: "max" });
    const law = fc.property(rounds, (bout) => {
      const [expert, talker] = [createTactic("expert"), createTactic("expert")];
      let lead = 0;
      for (const [planned, guard] of bout) {
        const chances = expert.probabilities();
        const attack = planned ?? HEIGHTS.toSorted((a, b) => chances[a] - chances[b])[0];
        lead += chances[attack] - 1 / 3;
        expect(talker.probabilities()).toEqual(chances);
        expect(Math.min(...Object.values(chances))).toBeGreaterThanOrEqual(0);
        expect(chances.high + chances.medium + chances.low).toBeCloseTo(1, 12);
        expect(lead).toBeGreaterThan(-4 - 1e-9);
        for (const tactic of [expert, talker]) tactic.learn(attack, guard);
        talker.remark();
      }
    });
    fc.assert(law, { seed: 8, numRuns: 40 });
  });

  test("still follow a change of style after 5,000 rounds", () => {
    const expert = createTactic("expert");
    for (let round = 0; round < 5000; round++) expert.learn(HEIGHTS[round % 3], HEIGHTS[round % 2]);
    for (let round = 0; round < 10; round++) expert.learn("medium", "high");
    expect(expert.probabilities()).toEqual({ high: 0, medium: 1, low: 0 });
  });
});

describe("explains", () => {
  test("a habit in at most 5% of bouts where there is none", () => {
    const bouts = Array.from({ length: 1000 }, (_, bout) => commentary(ATTACKERS["no habit"], bout));
    const claims = bouts.filter(({ remarks, verdict }) => remarks.length > 0 || verdict.includes("You"));
    expect(claims.length).toBeLessThanOrEqual(50);
  });

  test("any cycle by its length", () => {
    const law = fc.property(fc.array(fc.nat(2), { minLength: 2, maxLength: 12 }), (pattern) => {
      const text = pattern.join("");
      const period = (text + text).indexOf(text, 1);
      fc.pre(period > 1);
      const { remarks, verdict } = commentary(() => (strikes) => pattern[strikes.length % period]);
      expect(remarks.at(-1)).toContain(`You repeat every ${period} rounds`);
      expect(verdict).toContain(`You repeat every ${period} rounds`);
    });
    fc.assert(law, { seed: 2, numRuns: 60 });
  });

  const reacting = (react) =>
    noisy(
      (random) => (strikes, guards) => (strikes.length ? react(latest(strikes), latest(guards), random) : 0),
      0.2,
      0.2,
    );

  test.each([
    ["After a block you tend to move up", reacting((strike, guard) => (strike === guard ? (strike + 2) % 3 : strike))],
    ["You seldom strike where I guarded last", reacting((_, guard, random) => otherThan(random, guard))],
    ["You seldom strike the same height again", ATTACKERS["never repeats"]],
    ["You tend to strike low", (random) => () => (random() < 0.7 ? 2 : anyHeight(random))],
  ])("%s", (words, style) => {
    const verdicts = Array.from({ length: 40 }, (_, bout) => commentary(style, bout).verdict);
    expect(verdicts.filter((verdict) => verdict.includes(words)).length).toBeGreaterThanOrEqual(28);
  });

  test("a change of style, and which style cost more", () => {
    const { remarks, verdict } = commentary(() => (strikes) => (strikes.length < 70 ? strikes.length % 2 : 2));
    expect(remarks[0]).toContain("You repeat every 2 rounds");
    expect(remarks.at(-1)).toMatch(/You tend to strike (low|the same height again)/);
    expect(verdict).toContain("You repeat every 2 rounds");
  });

  test("that a habit has stopped", () => {
    const { remarks } = commentary((random) => (strikes) => (strikes.length < 20 ? 0 : anyHeight(random)));
    expect(remarks).toContain("The defender has lost your trail.");
  });
});
