import { defineGame, odds, play, rule } from "fairfight";
import { describe, expect, test } from "vitest";
import { SeededDice } from "../../dice/seeded-dice.js";
import { evaluate } from "../../evaluate/evaluate.js";
import { gainOf } from "../../evaluate/gain.js";
import { poseQuestion } from "../../evaluate/question.js";
import { allAtRandom, fixedSeats } from "../../game/players.js";
import { playOut, startFight } from "../../game/referee.js";
import { GameRolls } from "../../game/streams.js";
import { SECOND } from "../meter.js";
import { learnViews } from "./learn-views.js";
import { ViewPlayer } from "./view-player.js";

function learned(game, seconds, options = {}, start = undefined) {
  const { rules, players } = poseQuestion(game, options);
  const seats = fixedSeats(game, players);
  return learnViews(game, rules, { players, seats, seed: options.seed ?? 1, effort: seconds * SECOND, start });
}

function gainAgainst(game, lesson, options = {}) {
  const player = new ViewPlayer(lesson);
  return gainOf(poseQuestion(game, options), (memory, seat) =>
    player.mixOf(memory, seat, memory.observations.at(-1).options),
  );
}

/** Both pick at once. A match on the left pays `left` in a tally, and on the right 1. */
const hands = defineGame({
  name: "hands",
  rules: { left: rule.integer(3) },
  outcomes: ["done"],
  goal: { maximize: "paid" },
  start: (rules) => ({
    isOver: false,
    view: () => "nothing",
    choices: () => ["left", "right"],
    rivalChoices: () => ["left", "right"],
    step({ choice, rivalChoice, tally }) {
      tally("paid", choice !== rivalChoice ? 0 : choice === "left" ? rules.left : 1);
      this.isOver = true;
    },
    outcome() {
      return this.isOver ? "done" : undefined;
    },
  }),
});

/** Kuhn's poker: a card each of three, an ante of 1 and one bet of 1. Its first player stands to lose 1/18. */
const kuhn = defineGame({
  name: "kuhn",
  outcomes: ["win", "lose"],
  goal: { maximize: "chips" },
  start: (_, dice) => {
    const player = dice.between(0, 2);
    return {
      cards: { player, rival: (player + dice.between(1, 2)) % 3 },
      bets: "",
      rivalChooses() {
        return this.bets.length === 1;
      },
      view(seat) {
        return { card: this.cards[seat], bets: this.bets };
      },
      choices: () => ["p", "b"],
      step({ choice }) {
        this.bets += choice;
      },
      chips() {
        const showdown = Math.sign(this.cards.player - this.cards.rival);
        return { pp: showdown, bb: 2 * showdown, pbb: 2 * showdown, bp: 1, pbp: -1 }[this.bets];
      },
      outcome() {
        return this.chips() && (this.chips() > 0 ? "win" : "lose");
      },
      measures() {
        return { chips: this.chips() };
      },
    };
  },
});

/** A card is shown and turned over, and must be named three turns later. The noise never repeats. */
const recollection = defineGame({
  name: "recollection",
  outcomes: ["right", "wrong"],
  start: (_, dice) => ({
    card: dice.between(1, 4),
    noise: 0,
    turn: 0,
    named: 0,
    view() {
      return { card: this.turn === 0 ? this.card : "face down", noise: this.noise };
    },
    choices() {
      return this.turn < 3 ? [] : [1, 2, 3, 4];
    },
    step({ dice, choice = 0 }) {
      this.turn++;
      this.noise = dice.between(1, 200);
      this.named = choice;
    },
    outcome() {
      if (this.named > 0) return this.named === this.card ? "right" : "wrong";
    },
  }),
});

/** The player may look as often as they like for a coin, which is seen half the time, and then names its box. */
const search = defineGame({
  name: "search",
  outcomes: ["found", "missed"],
  start: (_, dice) => ({
    box: dice.pick(["a", "b"]),
    glimpse: "",
    named: "",
    view() {
      return { glimpse: this.glimpse };
    },
    choices: () => ["look", "a", "b"],
    step({ dice, choice }) {
      if (choice === "look") this.glimpse = dice.chance(0.5) ? this.box : "";
      else this.named = choice;
    },
    outcome() {
      if (this.named !== "") return this.named === this.box ? "found" : "missed";
    },
  }),
  strategies: { peek: (fight) => fight.box },
});

/** Three seats, each with a secret. The tables say what the views show of it, and how a pick moves the game on. */
function generatedGame(seed) {
  const dice = new SeededDice(seed);
  const table = (size, most) => Array.from({ length: size }, () => dice.between(0, most));
  const [shown, moves, winners] = [table(12, 1), table(24, 3), table(12, 2)];
  const seats = ["a", "b", "c"];
  return defineGame({
    name: "generated",
    outcomes: seats,
    start: (_, dice) => ({
      secrets: seats.map(() => dice.between(0, 2)),
      state: 0,
      turn: 0,
      toMove() {
        return seats[this.turn % 3];
      },
      view(seat) {
        const own = this.secrets[seats.indexOf(seat)];
        const fields = [
          ["hint", shown[3 * this.state + own]],
          ["own", own > 0],
        ];
        // The order of the fields gives a secret away, to a player that heeds it.
        return Object.fromEntries(this.secrets[0] === 1 ? fields.reverse() : fields);
      },
      choices() {
        return this.secrets[1] === 1 ? [1, 0] : [0, 1];
      },
      step({ choice }) {
        this.state = moves[6 * this.state + 2 * this.secrets[this.turn++ % 3] + choice];
      },
      outcome() {
        return this.turn < 6 ? undefined : seats[winners[3 * this.state + this.secrets[2]]];
      },
    }),
  });
}

describe("learning with a view", { tags: "slow" }, () => {
  test.each([1, 2, 3])("gives two pasts that look alike to a seat the same mix, in generated game %d", (seed) => {
    const game = generatedGame(seed);
    const lesson = learned(game, 0.15);
    const player = new ViewPlayer(lesson);
    const met = new Map();
    for (let number = 0; number < 300; number++) {
      const pasts = {};
      const seats = allAtRandom(game).map((choose) => (fight, decision, seat, rolls) => {
        for (const name of game.outcomes) {
          const { hint, own } = fight.view(name);
          pasts[name] = `${pasts[name] ?? name} ${hint}${own}`;
        }
        const name = fight.toMove();
        const alike = met.get(pasts[name]) ?? { mixes: new Set(), positions: new Set() };
        met.set(pasts[name], alike);
        alike.mixes.add(String(player.advise(fight, decision, seat).shares));
        alike.positions.add(JSON.stringify(fight));
        const choice = choose(fight, decision, seat, rolls);
        pasts[name] += `>${choice}`;
        return choice;
      });
      const rolls = new GameRolls(seed, number);
      playOut(game, startFight(game, {}, rolls.dice), seats, rolls, 10);
    }
    const groups = [...met.values()];
    expect(groups.filter(({ mixes }) => mixes.size > 1)).toEqual([]);
    expect(groups.filter(({ positions }) => positions.size > 1).length).toBeGreaterThan(10);
    expect(new Set(groups.flatMap(({ mixes }) => [...mixes])).size).toBeGreaterThan(10);
  });

  test("nears the equilibrium of Kuhn's poker, and a seed repeats it", () => {
    expect(gainAgainst(kuhn, learned(kuhn, 0.8))).toBeLessThan(0.025);
    expect(learned(kuhn, 0.02)).toEqual(learned(kuhn, 0.02));
  });

  test("mixes picks that are made at once, and goes on from there under other rules", () => {
    const first = learned(hands, 0.3);
    // Left 1 time in 4 makes both hands pay 3/4.
    expect(gainAgainst(hands, first)).toBeLessThan(0.05);
    const options = { rules: { left: 1 } };
    expect(gainAgainst(hands, first, options)).toBeGreaterThan(0.1);
    expect(gainAgainst(hands, learned(hands, 0.3, options, first), options)).toBeLessThan(0.05);
  });

  test("remembers what it saw, where no past comes up twice", () => {
    const lesson = learned(recollection, 0.6);
    const { choose } = new ViewPlayer(structuredClone(lesson));
    const isRight = (number) => {
      const rolls = new GameRolls(1, number);
      return playOut(recollection, startFight(recollection, {}, rolls.dice), [choose], rolls, 10).outcome === 0;
    };
    expect(lesson.pasts).toEqual([]);
    expect(Array.from({ length: 200 }, (_, number) => number).filter(isRight).length).toBeGreaterThan(180);
  });
});

describe("a report for learned with a view", { tags: "slow" }, () => {
  test("has its gain where the tree fits", async () => {
    const report = await odds(hands, { strategy: "learned", rival: "random", seed: 1, games: 4000 });
    // Against an even mix the left hand pays 3/2 and the right 1/2, so what it falls short by is its gain.
    expect(report.gain).toBeLessThan(0.01);
    expect(report.gain).toBeGreaterThanOrEqual(0);
    expect(report.measures.paid.mean).toBeGreaterThan(1.4);

    const novice = await odds(hands, { strategy: "learned:50%", rival: "random", seed: 1, games: 100 });
    expect(novice.gain).toBeCloseTo(0.25, 1);
  });

  test("stands in where the pasts have no end, says so, and passes over a strategy that peeks", async () => {
    const question = poseQuestion(search, { seed: 1, games: 1000 });
    const { report, notices } = await evaluate({ ...question, budget: { ...question.budget, share: 0.06 } });
    expect(report).toMatchObject({ method: "simulation", strategy: "learned", standsIn: true });
    expect(report.gain).toBeUndefined();
    expect(notices.map(({ message }) => message).join()).toMatch(/pasts have no end.*no proof/s);
    expect(report.outcomes.found.probability).toBeGreaterThan(0.97);
    // It must look before it knows: twice on average, and then it names the box.
    expect(report.measures.steps.mean).toBeGreaterThan(2.8);
    expect(report.measures.steps.mean).toBeLessThan(10);
  });

  test("gives play its hints, as a mix", async () => {
    const hints = [];
    const screen = { say() {}, ask: () => "left", hint: (one) => hints.push(one) };
    await play(hands, { seed: 1, hints: true, memory: 1, screen });
    expect(hints).toMatchObject([{ choices: ["left", "right"], values: [], areEstimates: true }]);
    expect(hints[0].mix[0]).toBeCloseTo(0.25, 1);
  });
});
