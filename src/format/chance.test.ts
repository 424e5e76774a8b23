import fc from "fast-check";
import { expect, test } from "vitest";
import { wilson } from "../simulate/interval.js";
import { chanceFigure, formatChance, formatEndless, formatShare, outcomeFigure } from "./chance.js";

const seeded = { seed: 1, numRuns: 2000 };
const known = (probability) => ({ probability, low: probability, high: probability });
const between = (low, high) => ({ probability: (low + high) / 2, low, high });
const read = (text) => Number.parseFloat(text.replace(/^[<>]/, "")) / (text.endsWith("%") ? 100 : 1);

test.each([
  [0, "0%"],
  [0.75, "75%"],
  [0.7500001, "75.0000%"],
  [0.49427569030429, "49.4276%"],
  [0.083209, "8.3209%"],
  [0.000012345678, "0.00123%"],
  [8.790567248382e-77, "8.79e-77"],
  [0.99999999, ">99.9999%"],
])("%d reads %s", (chance, text) => expect(formatChance(chance)).toBe(text));

test("an outcome reads 100% only if nothing else can happen", () => {
  const lose = (win, endless = 0) =>
    outcomeFigure({ method: "exact", endless, outcomes: { win: known(win), lose: known(1) } }, "lose").text;
  expect([lose(0), lose(1e-77), lose(0, 1e-77)]).toEqual(["100%", ">99.9999%", ">99.9999%"]);
});

test.each([
  [between(0.2499999999, 0.2500000001), "25%"],
  [between(0.123441, 0.123444), "12.344%"],
  [between(0.126, 0.574), "12% to 58%"],
  [between(0, 1e-300), "<1.0e-300"],
  [between(0, 1), "0% to 100%"],
  [between(0.9995, 1), "99.950% to 100%"],
])("bounds of %j read %s", (chance, text) => expect(chanceFigure(chance, "bounded").text).toBe(text));

test.each([
  [49_427, 100_000, { text: "49.4%", interval: "49.1% to 49.8%" }],
  [0, 100_000, { text: "<0.004%", interval: "0% to 0.004%" }],
  [100_000, 100_000, { text: ">99.996%", interval: "99.996% to 100%" }],
  [5, 10, { text: "50%", interval: "23% to 77%" }],
])("%d of %d games read %j", (hits, games, figure) => {
  expect(chanceFigure(wilson(hits, games), "simulation")).toEqual(figure);
});

test("what a bounded report leaves open also blurs its bars and its chance of never ending", () => {
  const report = { method: "bounded", endless: 0.25, outcomes: { win: between(0.5, 0.75) } };
  expect([formatShare(report, 0.125), formatEndless(report)]).toEqual(["12% to 38%", "25% to 50%"]);
});

test("a simulated chance never reads 0% or 100%, and its interval is rounded outwards", () => {
  const samples = fc.integer({ min: 1, max: 1e9 }).chain((games) => fc.tuple(fc.nat(games), fc.constant(games)));
  const law = fc.property(samples, ([hits, games]) => {
    const chance = wilson(hits, games);
    const { text, interval } = chanceFigure(chance, "simulation");
    const [low, high] = interval.split(" to ").map(read);
    expect(text).not.toMatch(/^(0|100)(\.0*)?%/);
    expect(low).toBeLessThanOrEqual(chance.low * (1 + 1e-12));
    expect(high).toBeGreaterThanOrEqual(chance.high * (1 - 1e-12));
  });
  fc.assert(law, seeded);
});

test("what is shown of bounds is true of every chance between them", () => {
  const chances = fc.oneof(
    fc.double({ min: 1e-300, max: 1, noNaN: true }),
    fc.nat(1e6).map((part) => part / 1e6),
  );
  const law = fc.property(chances, chances, fc.nat(12), (low, gap, power) => {
    const high = Math.min(1, low + gap / 10 ** power);
    const { text } = chanceFigure(between(low, high), "bounded");
    const [first, last = first] = text.split(" to ").map(read);
    // A lone figure is rounded, to two digits at the least.
    const slack = /to|<|>/.test(text) ? 1e-12 : 0.051;
    if (!text.startsWith("<")) expect(first, text).toBeLessThanOrEqual(low * (1 + slack));
    if (!text.startsWith(">")) expect(last, text).toBeGreaterThanOrEqual(high * (1 - slack));
  });
  fc.assert(law, seeded);
});
