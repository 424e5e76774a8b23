import { expect, test } from "vitest";
import { fairfightJson, scratchFolder } from "../../cli/test-runner.js";
import { along } from "../../dice/steering.js";
import { solve } from "../../evaluate/exact.js";
import { poseQuestion } from "../../evaluate/question.js";
import { expectRelative } from "../../evaluate/test-games.js";
import { Codec } from "../../state/rows/codec.js";
import { openHelper } from "../explore.js";
import { loaded } from "../merge/test-programs.js";
import { Stepper } from "../replay/stepper.js";
import { RowQueue } from "../states/row-queue.js";
import { offerHelpers } from "./crew.js";
import { familiesOf } from "./families.js";

const SIZE = 24;

/** Three tracks are run up at a player's choice. Late in the game come new texts, a new class and a new tally. */
const tracks = (top = "", late = "") => `${top}
  class Flag { constructor(readonly track: number) {} }
  export default defineGame({ name: "tracks", outcomes: ["first", "other"], faceUp: true, start: () => ({
    at: [0, 0, 0], padding: new Array(600).fill(0), stage: "early", flag: undefined,
    choices: () => ["one", "two"],
    step({ dice, choice, tally }) {
      const track = dice.pick([0, 1, 2], choice === "one" ? [2, 1, 1] : [2, 2, 1]);
      const total = this.at[0] + this.at[1] + this.at[2];
      this.at[track]++;
      if (total > 50) { this.stage = "stage " + (total >> 2); tally("late"); }
      if (total > 55) { this.flag = new Flag(this.at[0]); ${late} }
    },
    outcome() { return this.at[0] === ${SIZE} ? "first" : this.at.includes(${SIZE}) ? "other" : undefined; },
    measures() { return { second: this.at[1] }; },
  }) });`;

function bestChance(a = 0, b = 0, c = 0, known = new Map()) {
  if (Math.max(a, b, c) === SIZE) return Number(a === SIZE);
  const key = String([a, b, c]);
  if (!known.has(key)) {
    const [x, y, z] = [bestChance(a + 1, b, c, known), bestChance(a, b + 1, c, known), bestChance(a, b, c + 1, known)];
    known.set(key, Math.max((2 * x + y + z) / 4, (2 * x + 2 * y + z) / 5));
  }
  return known.get(key);
}

/** Solves with a helper that has its own copy of the game, and is so quick that it takes every batch. */
async function solveWith(source, threads) {
  const [game, copy] = [await loaded(source), await loaded(source)];
  const counts = { rounds: 0, batches: 0, answers: 0 };
  offerHelpers(game, () => {
    const answers = [];
    let help = null;
    const answer = (one) => answers.push(structuredClone(one)) && counts.answers++;
    return {
      post(message) {
        if (help === null) help = openHelper(copy, structuredClone(message));
        else {
          counts.rounds++;
          counts.batches += message.batches.length;
          help(structuredClone(message), answer);
        }
      },
      receive: () => answers.shift(),
      close() {},
    };
  });
  const { rules, players, budget } = poseQuestion(game, {});
  return { ...solve({ game, rules, players, budget: { ...budget, threads }, show: ["late"] }), counts };
}

test("rows mean the same to a helper, however late their words are first met, and its help changes no digit", async () => {
  const [alone, helped] = [await solveWith(tracks(), 1), await solveWith(tracks(), 2)];
  expectRelative(helped.report.outcomes.first.probability, bestChance());
  expect(helped.report.states).toBe(SIZE ** 3);
  expect(helped.report).toEqual(alone.report);
  expect(helped.counts.rounds).toBeGreaterThan(10);
  expect(helped.counts.answers).toBe(helped.counts.batches);
});

test("a cache that only a helper has filled is still reported", async () => {
  const { report, counts } = await solveWith(tracks("const seen = new Set();", "seen.add(total);"), 2);
  expect(counts.answers).toBeGreaterThan(0);
  expect(report.restsOn).toEqual(["outsideState"]);
  expectRelative(report.outcomes.first.probability, bestChance());
});

test("a fault that a helper meets is the game's", async () => {
  await expect(solveWith(tracks("", "dice.chance(60);"), 2)).rejects.toThrow(/not 60/);
});

test("the command gives the same report on any number of threads", () => {
  const cwd = scratchFolder({ "tracks.ts": `import { defineGame } from "fairfight";${tracks()}` });
  const [one, three] = [1, 3].map((threads) => fairfightJson(`odds tracks.ts --threads ${threads}`, { cwd }));
  expectRelative(three.outcomes.first.probability, bestChance());
  expect(three).toEqual(one);
});

test("positions that share the rest of their step stop being split into batches", async () => {
  const duel = `export default defineGame({ name: "duel", outcomes: ["left", "right"], start: () => ({
    left: 60, right: 60,
    step({ dice }) {
      this.right -= dice.roll("d20") + dice.roll("d12");
      if (this.right > 0) this.left -= dice.roll("d20") + dice.roll("d12");
    },
    outcome() { return this.right <= 0 ? "left" : this.left <= 0 ? "right" : undefined; },
  }) });`;
  const { report, counts } = await solveWith(duel, 2);
  expect(report.method).toBe("exact");
  expect(counts.rounds).toBeLessThan(2);
});

test("a game ends properly where the round that shows batches to be of no use takes its last positions", async () => {
  // All but the first seats, which are explored before batches begin, roll alike.
  const table = `export default defineGame({ name: "table", outcomes: ["even", "odd"], start: (_, dice) => ({
    seat: dice.between(1, 1200), sum: 0,
    step({ dice }) {
      if (this.seat > 100) this.seat = 0;
      for (let roll = 0; roll < 4; roll++) this.sum += dice.between(1, 20);
    },
    outcome() { return this.sum === 0 ? undefined : (this.seat + this.sum) % 2 === 0 ? "even" : "odd"; },
  }) });`;
  const { report, counts } = await solveWith(table, 2);
  expect([report.states, counts.rounds]).toEqual([1200, 1]);
  expectRelative(report.outcomes.even.probability, 0.5);
});

test("positions that differ only in what the step changes are one family", async () => {
  const game = await loaded(`export default defineGame({ name: "dealer", outcomes: ["done"], start: (_, dice) => ({
    table: { dealer: [dice.between(1, 4)], player: [dice.between(1, 3), dice.between(1, 2)] },
    step({ dice }) { while (this.table.dealer.length < 4) this.table.dealer.push(dice.between(1, 6)); },
    outcome() { return this.table.dealer.length === 4 ? "done" : undefined; },
  }) });`);
  const { rules, players } = poseQuestion(game, {});
  const stepper = new Stepper(game, rules, players, []);
  const codec = new Codec({});
  const positions = new RowQueue();
  for (let node = 0; node < 24; node++) {
    const start = () => stepper.walk(undefined, 0, along([Math.floor(node / 6), (node >> 1) % 3, node % 2]));
    codec.save(start(), start);
    positions.put(node, codec.row, codec.length);
  }
  const families = familiesOf({ stepper, states: { codec } }, positions);
  expect(families.map((family) => family.map(({ node }) => node))).toEqual(
    [0, 1, 2, 3, 4, 5].map((first) => [first, first + 6, first + 12, first + 18]),
  );
});
