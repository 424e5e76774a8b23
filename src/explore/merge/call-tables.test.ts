import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { solve } from "../../evaluate/exact.js";
import { poseQuestion } from "../../evaluate/question.js";
import { expectRelative } from "../../evaluate/test-games.js";
import { Tabulator } from "./tabulator.js";
import { imported, loaded, oneStep } from "./test-programs.js";

afterEach(() => vi.restoreAllMocks());

/** Without the audit, which would mend a wrong table. */
function solved(game) {
  const question = poseQuestion(game, {});
  const { report, notices } = solve({ ...question, budget: { ...question.budget, skipsAudit: true } });
  expect([report?.method, notices]).toEqual(["exact", []]);
  return report;
}

function binomial(tries, p) {
  let chances = [1];
  for (let done = 0; done < tries; done++)
    chances = [...chances, 0].map((chance, hits) => chance * (1 - p) + (chances[hits - 1] ?? 0) * p);
  return chances;
}

test("two squads that fire shot by shot are solved with one table for each size of squad", async () => {
  const tables = vi.spyOn(Tabulator.prototype, "tabulateWatched");
  const report = solved(
    await loaded(`const NEEDS = { elite: 3, mob: 6 };
      function fire(dice, squad) {
        let kills = 0;
        for (let shot = 0; shot < squad.size; shot++) if (dice.roll("d6") >= NEEDS[squad.kind] && dice.chance(0.5)) kills++;
        return kills;
      }
      export default defineGame({ name: "squads", outcomes: ["elite", "mob"], start: () => ({
        elite: { kind: "elite", size: 12 }, mob: { kind: "mob", size: 28 },
        step({ dice }) {
          this.mob.size = Math.max(0, this.mob.size - fire(dice, this.elite));
          this.elite.size = Math.max(0, this.elite.size - fire(dice, this.mob));
        },
        outcome() { return this.mob.size === 0 ? "elite" : this.elite.size === 0 ? "mob" : undefined; },
      }) });`),
  );
  const wins = Array.from({ length: 13 }, () => []);
  for (let elite = 0; elite <= 12; elite++) {
    for (let mob = 0; mob <= 28; mob++) {
      let [won, leaving] = [0, 0];
      for (const [kills, first] of binomial(elite, 1 / 3).entries()) {
        const left = Math.max(0, mob - kills);
        for (const [losses, second] of binomial(left, 1 / 12).entries()) {
          if (kills + losses === 0) continue;
          leaving += first * second;
          won += first * second * (left === 0 ? 1 : losses >= elite ? 0 : wins[elite - losses][left]);
        }
      }
      wins[elite][mob] = won / leaving;
    }
  }
  expectRelative(report.outcomes.elite.probability, wins[12][28]);
  expect(tables).toHaveBeenCalledTimes(12 + 29);
});

// The first draw is wide enough to bring on merging.
const WIDE = "dice.between(0, 200);";

test.each([
  ["reads a module's object that is set and set back", "MODE.bonus = 1; const a = roll(dice); MODE.bonus = 0;", 2 + 1],
  ["reads a module's object that is set later", "const a = roll(dice); MODE.bonus = 1;", 1 + 2],
  ["counts its rolls in a module's object", "const a = counted(dice) + MODE.bonus;", 3 + 3],
])("a function that %s is not taken for one that changes nothing", async (_, code, mean) => {
  const above = `const MODE = { bonus: 0 };
    const roll = (dice) => dice.between(0, 1) + dice.between(0, 1) + MODE.bonus;
    const counted = (dice) => { MODE.bonus += 2; return dice.between(0, 1) + dice.between(0, 1); };`;
  const step = `${WIDE} ${code} this.value = a + roll(dice); MODE.bonus = 0;`;
  expectRelative(solved(await loaded(oneStep(step, { above }))).measures.value.mean, mean);
});

test("a method is tabled as itself, and not as one that overrides it", async () => {
  const tables = vi.spyOn(Tabulator.prototype, "tabulateWatched");
  const above = `class Archer { arrows = 2;
      fire(dice) { let hits = 0; for (let i = 0; i < this.arrows; i++) hits += dice.between(0, 1); return hits; } }
    class Ranger extends Archer { fire(dice) { return 10 * super.fire(dice) + dice.between(0, 1); } }`;
  const step = `${WIDE} const [archer, ranger] = [new Archer(), new Ranger()];
    this.value = Archer.prototype.fire.call(ranger, dice) + ranger.fire(dice) + archer.fire(dice);`;
  expectRelative(solved(await loaded(oneStep(step, { above }))).measures.value.mean, 1 + 10.5 + 1);
  expect(tables).toHaveBeenCalledTimes(2);
});

test("a function that throws on some rolls lets the step catch that", async () => {
  const above = `function risk(dice) { if (dice.chance(0.25)) throw new Error("Jam"); return dice.between(1, 3); }`;
  const step = `${WIDE} try { this.value = risk(dice); } catch { this.value = 10; }`;
  expectRelative(solved(await loaded(oneStep(step, { above }))).measures.value.mean, 0.25 * 10 + 0.75 * 2);
});

const STATEMENTS = [
  "n += dice.between(0, 1);",
  "n += dice.between(0, 1);",
  "for (let i = 0; i < unit.hp; i++) if (dice.chance(0.3)) n++;",
  "if (n === 1) return unit.hp;",
  "n += unit.marks.length + local + this.foe.hp;",
  "if (n === 2) unit.hp = 0;",
  "if (n === 2) unit.marks.push(n);",
  "if (n === 2) local++;",
  "if (n === 2) bump();",
  "if (n === 2) tally('twos');",
  "if (n === 2) return [n];",
  "unit.hp++; n += unit.hp; unit.hp--;",
  "if (n > 0 && unit === this.foe) n++;",
  "if (n === 0 && bag.size > 0) n += bag.draw(dice);",
  "n += bag.size;",
];

test("whatever a function reads or changes, the odds are those of the game as it was written", { tags: "slow" }, () => {
  const body = fc.array(fc.constantFrom(...STATEMENTS), { minLength: 1, maxLength: 3 });
  return fc.assert(
    fc.asyncProperty(body, async (statements) => {
      const code = statements.join(" ");
      const game = oneStep(
        `${WIDE} let local = dice.between(0, 1); const bag = new Deck([1, 2]);
        ${code.includes("bump") ? "const bump = () => local++;" : ""}
        const roll = (unit, n) => { n += dice.between(0, 1); ${code} return n; };
        const total = +roll(this.hero, 0) + 3 * roll(this.foe, 1) + 5 * roll(this.hero, 0);
        this.value = total ** 2 + 7 * this.hero.hp + 11 * this.foe.marks.length + 13 * local + 17 * bag.size;`,
        { fields: "hero: { hp: 1, marks: [] }, foe: { hp: 1, marks: [] }," },
      );
      const [found, plain] = [solved(await loaded(game)), solved(imported(game.replace(WIDE, "")))];
      expect(Object.keys(found.measures)).toEqual(Object.keys(plain.measures));
      for (const [name, { mean }] of Object.entries(plain.measures)) expectRelative(found.measures[name].mean, mean);
    }),
    { numRuns: Number(process.env.PROGRAMS ?? 60), seed: 1 },
  );
});
