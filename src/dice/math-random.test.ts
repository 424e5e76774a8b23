import { describe, expect, test } from "vitest";
import { gameSource, loaded } from "../checks/test-games.js";
import * as library from "../index.js";

const { odds, play, SeededDice, simulate } = library;

/** One step, which measures a number and a roll that follows it. */
const oneDraw = (number, line = "") =>
  gameSource({
    start: "const kept = { next: () => dice.random() };",
    fight: `kept, step({ dice, say }) { ${line} this.number = ${number}; this.roll = dice.between(1, 1e6); },
      outcome() { return this.roll && (this.number < 0.3 ? "win" : "lose"); },
      measures() { return { number: this.number, roll: this.roll }; },`,
  });

/** Of two doors, the one that the sign points at wins 9 times in 10, and the other 2. */
const doors = (number) =>
  gameSource({
    start: "const kept = { next: () => dice.random() };",
    more: "faceUp: true,",
    fight: `kept, sign: undefined, result: undefined,
      choices() { return this.sign ? ["left", "right"] : []; },
      step({ choice, say }) {
        say?.(Math.random() < 0.5 ? "Hm." : "Well.");
        if (!this.sign) this.sign = ${number} < 0.5 ? "left" : "right";
        else this.result = ${number} < (choice === this.sign ? 0.9 : 0.2) ? "win" : "lose";
      },
      outcome() { return this.result; },
      measures() { return { left: this.sign === "left" }; },`,
  });

const firstGame = async (game, options) => (await play(game, { screen: { say() {} }, ...options })).games[0];

describe.each(["Math.random()", "this.kept.next()"])("%s", (number) => {
  test("is simulated, and gives what the seed's dice.random() gives", async () => {
    const [game, plain] = await Promise.all([number, "dice.random()"].map((one) => loaded(library, oneDraw(one))));
    const report = await odds(game, { seed: 5, games: 4000 });
    expect(report.notices).toEqual([expect.stringContaining("too many results to list")]);
    expect(report.outcomes.win.probability).toBeCloseTo(0.3, 1);
    expect(report.measures).toEqual((await simulate(plain, { seed: 5, games: 4000 })).measures);
    expect(report.measures).not.toEqual((await simulate(game, { seed: 6, games: 4000 })).measures);
  });

  test("can be learned, and play follows the same games as simulate", async () => {
    const game = await loaded(library, doors(number));
    const { outcomes } = await simulate(game, { strategy: "learned", seed: 1, games: 1000 });
    expect(outcomes.win.probability).toBeGreaterThan(0.86);
    expect(outcomes.win.probability).toBeLessThan(0.94);
    const lines = [];
    const { measures } = await firstGame(game, { strategy: "learned", seed: 2, screen: { say: (l) => lines.push(l) } });
    expect(lines).toContain(`The strategy "learned" chooses ${measures.left ? "left" : "right"}.`);
  });
});

test.each([
  ["one argument", "say?.(String(Math.random()));"],
  ["a helper, and a cue", "const any = () => Math.random(); say?.(String(any()), { at: any() });"],
  ["a test for a listener", "if (say) { const line = String(Math.random()); say(line); } else this.isUnheard = true;"],
  ["a spread", "say?.(...[String(Math.random())]);"],
])("a line that is picked with %s takes none of the game's numbers, nor do they shift its rolls", async (_, line) => {
  const game = await loaded(library, oneDraw("Math.random()", line));
  const { measures } = await firstGame(game, { seed: 7, screen: { say: () => void Math.random() } });
  expect(measures.number).toBe(new SeededDice(7).random());
  expect(measures.roll).toBe(new SeededDice(7).between(1, 1e6));
});

test("learned may not read a pack that Math.random has shuffled", async () => {
  const source = gameSource({
    start: `const pack = [1, 2, 3, 4, 5, 6];
      for (let at = 5; at > 0; at--) { const to = Math.floor(Math.random() * (at + 1)); [pack[at], pack[to]] = [pack[to], pack[at]]; }`,
    fight: `pack, right: 0, choices() { return ["odd", "even"]; },
      step({ choice }) { if ((this.pack.pop() % 2 === 1) === (choice === "odd")) this.right++; },
      outcome() { return this.pack.length > 3 ? undefined : this.right === 3 ? "win" : "lose"; },`,
  });
  await expect(simulate(await loaded(library, source), { strategy: "learned" })).rejects.toThrow(/faceUp/);
});

test("Math.random is the real one again afterwards", async () => {
  const real = Math.random;
  await simulate(await loaded(library, oneDraw("Math.random()")), { games: 30 });
  expect(Math.random).toBe(real);
});
