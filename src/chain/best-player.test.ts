// `odds`, `simulate`, `play` and the hints each reach the best play by a road of their own, and must agree.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fairfight, fairfightJson, ROOT, scratchFolder } from "../cli/test-runner.js";

const GAMES = 3000;

function expectAgreement(game, { cwd = ROOT, seeds = [1] } = {}) {
  const exact = fairfightJson(`odds ${game}`, { cwd });
  const simulated = fairfightJson(`simulate ${game} --games ${GAMES} --seed 5`, { cwd });
  expect(exact.method).not.toBe("simulation");
  expect([simulated.strategy, simulated.rival]).toEqual([exact.strategy, exact.rival]);
  expect(String(simulated.notices)).not.toMatch(/at random|out of reach/);
  for (const [name, { probability }] of Object.entries(exact.outcomes)) {
    const noise = Math.sqrt((probability * (1 - probability)) / GAMES);
    expect(Math.abs(simulated.outcomes[name].probability - probability), name).toBeLessThanOrEqual(4.5 * noise + 1e-3);
  }
  for (const [name, { mean, low, high }] of Object.entries(simulated.measures)) {
    if (high > low) expect(Math.abs(mean - exact.measures[name].mean), name).toBeLessThan(1.2 * (high - low));
  }
  if (exact.strategy === undefined) return exact;

  for (const seed of seeds) {
    const { stdout, stderr } = fairfight(`play ${game} --strategy best --hints --seed ${seed} --no-log`, { cwd });
    expect(stderr).not.toMatch(/at random|no hints|out of reach|error/);
    const decisions = [...stdout.matchAll(/^(.*)\nThe strategy "best" chooses (.*)\.$/gm)];
    for (const [, hints, choice] of decisions) {
      expect(hints).toMatch(/^(Chance of|Mean) /);
      const own = hints.split(/: |, /).find((hint) => hint.startsWith(`${choice} `));
      if (hints.includes("(best)")) expect(own).toContain("(best)");
    }
    // A seed's first game is the same one in both commands.
    const { outcomes, measures } = fairfightJson(`simulate ${game} --games 1 --seed ${seed}`, { cwd });
    const outcome = Object.keys(outcomes).find((name) => outcomes[name].probability === 1);
    // A game that offers another tells its own ending.
    expect(stdout).toMatch(
      new RegExp(`^(Outcome: ${outcome}, after ${measures.steps.mean} step|You ${outcome}\\b)`, "m"),
    );
  }
  return exact;
}

/** Rules under which the large examples are solved in a moment. */
const SMALL = {
  "deckbuilder.ts": "--set bossHealth=12 --set health=3",
  "encounter.ts": "--set wolves=0 --set trollHealth=12 --set heroHealth=1 --set heals=0",
  "goofspiel.ts": "--set cards=3",
  "threes.ts": "--set dice=3",
  "blackjack.ts": "--set dealerStands=6",
  "pig.ts": "--set target=25",
  "d20-duel.ts": "--set playerHealth=30 --set enemyHealth=20",
};
const examples = readdirSync(join(ROOT, "examples"), { recursive: true }).filter((name) => /(?<!test)\.ts$/.test(name));

test.each(examples)("they agree on the example %s", (name) => {
  expectAgreement(`examples/${name} ${SMALL[name] ?? ""}`);
});

/** A card game with whichever of a designer's habits are switched on. None of them changes its odds. */
function cardGame(habits, { hand, turns }) {
  const on = (habit, code, otherwise = "") => (habits.includes(habit) ? code : otherwise);
  return `
    import { defineGame, rule } from "fairfight";
    const STANCES = [{ name: "calm", skill: (card) => card / 6 }, { name: "wild", skill: (card) => 1 - card / 7 }];
    const skillOf = (isWild) => (card) => (isWild ? 1 - card / 7 : card / 6);
    const SKILLS = [skillOf(false), skillOf(true)];
    class Table {
      hand = ${JSON.stringify(hand)};
      turn = 0;
      hits = 0;
      constructor(rules, dice, gamesPlayed) {
        ${on("rules", "this.rules = rules;")}
        ${on("dice", "this.dice = dice;")}
        ${on("constant", "this.stance = STANCES[0];")}
        ${on("collections", "this.seen = { kinds: new Set(), last: new Map() }; this.alias = this.seen;")}
        ${on("function", "this.half = (n) => n / 2;")}
        ${on("twins", "this.skill = SKILLS[0];")}
        ${on("sitting", "this.isFirst = gamesPlayed === 0;")}
      }
      choices() {
        return ${on("sort", "this.hand.sort()", on("reverse", "this.hand.toReversed()", "this.hand"))};
      }
      rivalChooses() {
        return this.turn === 1;
      }
      step({ dice, choice, say }) {
        const stance = ${on("constant", "this.stance", "STANCES[this.turn % 2]")};
        if (dice.chance(${on("twins", "this", "stance")}.skill(choice))) this.hits++;
        this.hand.splice(this.hand.indexOf(choice), 1);
        this.hand.push(dice.between(1, 4));
        this.turn++;
        ${on("constant", "this.stance = STANCES[this.turn % 2];")}
        ${on("collections", 'this.seen.kinds.add(choice % 2); this.seen.last.set("hits", this.hits);')}
        ${on("twins", "this.skill = SKILLS[this.turn % 2];")}
        ${on("story", "if (say) this.lines = (this.lines ?? 0) + 1;")}
        say?.("Hits: " + this.hits);
      }
      outcome() {
        return this.turn < ${turns} ? undefined : this.hits >= 2 ? "win" : "lose";
      }
      ${on("key", "key() { return [this.turn, this.hits, this.hand].join(); }")}
    }
    export default defineGame({
      name: "cards",
      rules: { unused: rule.integer(1) },
      outcomes: ["win", "lose"],
      start: (rules, dice, { gamesPlayed }) => new Table(rules, dice, gamesPlayed),
      ${on("again", 'playAgain: "Again?",')}
    });`;
}

/** The same game by plain recursion. */
function chanceToWin(hand, turns, turn = 0, hits = 0) {
  if (turn === turns) return Number(hits >= 2);
  const values = hand.map((card, place) => {
    const hit = turn % 2 === 0 ? card / 6 : 1 - card / 7;
    const after = (drawn, gain) => chanceToWin([...hand.toSpliced(place, 1), drawn], turns, turn + 1, hits + gain);
    return [1, 2, 3, 4].reduce((sum, drawn) => sum + (hit * after(drawn, 1) + (1 - hit) * after(drawn, 0)) / 4, 0);
  });
  return turn === 1 ? Math.min(...values) : Math.max(...values);
}

const HABITS = ["rules", "dice", "constant", "collections", "function", "sort", "reverse", "story", "key", "twins"];

test("they agree on generated games, however these keep their state", () => {
  const shape = fc.record({
    hand: fc.array(fc.integer({ min: 1, max: 5 }), { minLength: 2, maxLength: 3 }),
    turns: fc.integer({ min: 3, max: 4 }),
  });
  const examples = [[HABITS.filter((habit) => habit !== "key"), { hand: [5, 1], turns: 3 }]];
  fc.assert(
    fc.property(fc.subarray(HABITS), shape, (habits, { hand, turns }) => {
      const cwd = scratchFolder({ "cards.ts": cardGame(habits, { hand, turns }) });
      const { outcomes } = expectAgreement("cards.ts", { cwd });
      expect(outcomes.win.probability).toBeCloseTo(chanceToWin(hand, turns), 12);
    }),
    { seed: 1, numRuns: 8, examples, endOnFailure: true },
  );
});

test("a later game of a sitting is played as well as the first", () => {
  const cwd = scratchFolder({ "cards.ts": cardGame(["sitting", "again"], { hand: [5, 1], turns: 3 }) });
  const { stdout, stderr } = fairfight("play cards.ts --strategy best --hints --no-log", { cwd, input: "yes\nno\n" });
  expect(stderr).not.toContain("note");
  const opening = /Chance of win: 5 [\d.]+%( \(best\))?, 1 [\d.]+%/.exec(stdout)[0];
  expect(stdout.split("yes\n")[1]).toContain(opening);
});

const doors = (mark) => ({
  "doors.js": `
      import { defineGame } from "fairfight";
      const [LEFT, RIGHT] = [${mark}, ${mark}];
      export default defineGame({ name: "doors", outcomes: ["win", "lose"], start: (_, dice) => ({
        prize: dice.pick([LEFT, RIGHT]),
        result: undefined,
        choices: () => ["left", "right"],
        step({ choice }) { this.result = (choice === "left") === (this.prize === LEFT) ? "win" : "lose"; },
        outcome() { return this.result; },
      }) });`,
});

test("constants that look alike are told apart", () => {
  const { outcomes, notices } = fairfightJson("simulate doors.js --games 100", { cwd: scratchFolder(doors("{}")) });
  expect([outcomes.win.probability, notices]).toEqual([1, undefined]);
});

test("positions that can't be told apart are not passed off as the best play", () => {
  const cwd = scratchFolder(doors("Symbol()"));
  expect(fairfight("simulate doors.js --games 100", { cwd }).stderr).toContain("chose at random 100 times");
  const { stdout, stderr } = fairfight("play doors.js --strategy best --hints --no-log", { cwd });
  expect(stderr).toMatch(/no hints.*chooses at random/s);
  expect(stdout).toContain('The strategy "random" chooses');
});
