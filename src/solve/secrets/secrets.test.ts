import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { advisorFor } from "../../chain/best-player.js";
import { gameSource, loaded } from "../../checks/test-games.js";
import { solved } from "../../evaluate/evaluate.js";
import { gainOf } from "../../evaluate/gain.js";
import { odds, simulate } from "../../evaluate/odds.js";
import { poseQuestion } from "../../evaluate/question.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { defineGame } from "../../game/define-game.js";
import { Memories } from "../../game/memory.js";
import { decisionAt, openTurn, takeStep } from "../../game/referee.js";
import * as library from "../../index.js";

/** Kuhn poker. The winnings are a measure, or with `isTallied` a tally. */
function kuhn({ isTallied = false } = {}) {
  const start = (_, dice) => {
    const [mine, theirs] = dice.pick([12, 13, 21, 23, 31, 32].map(String));
    return {
      cards: { player: mine, rival: theirs },
      bets: "",
      won: 0,
      rivalChooses() {
        return this.bets.length === 1;
      },
      view(seat) {
        return { card: this.cards[seat], bets: this.bets };
      },
      choices: () => ["pass", "bet"],
      step({ choice, tally }) {
        this.bets += choice[0];
        const showdown = this.cards.player > this.cards.rival ? 1 : -1;
        this.won = { pp: showdown, bp: 1, pbp: -1, bb: 2 * showdown, pbb: 2 * showdown }[this.bets] ?? 0;
        if (isTallied) tally("chips", this.won);
      },
      outcome() {
        return this.won === 0 ? undefined : this.won > 0 ? "win" : "lose";
      },
      measures() {
        return isTallied ? {} : { chips: this.won };
      },
    };
  };
  return gameOf(start, { goal: { maximize: "chips" } });
}

function expectBetween({ low, high }, value, width = 1e-6) {
  expect(low).toBeLessThanOrEqual(value);
  expect(high).toBeGreaterThanOrEqual(value);
  expect(high - low).toBeLessThan(width);
}

describe("published values", () => {
  test.each([false, true])("Kuhn poker is worth -1/18 (as a tally: %s)", async (isTallied) => {
    const report = await odds(kuhn({ isTallied }), { show: "chips" });
    expect(report.method).toBe("bounded");
    expect(report.gain).toBeLessThan(1e-5);
    expectBetween(report.measures.chips, -1 / 18, 2e-5);
    const mean = report.measures.chips.distribution.reduce((sum, [chips, chance]) => sum + chips * chance, 0);
    expect(mean).toBeCloseTo(-1 / 18, 4);
  });

  test("simulated games follow the solved policy", async () => {
    const { measures, notices } = await simulate(kuhn(), { games: 6000, seed: 1 });
    expectBetween(measures.chips, -1 / 18, 0.1);
    expect(notices).toBeUndefined();
  });

  test("the best reply to random play is exact: 1/2 going first, and 5/12 going second", async () => {
    const [first, second] = await Promise.all([
      odds(kuhn(), { rival: "random" }),
      odds(kuhn(), { strategy: "random" }),
    ]);
    expect([first.method, second.method]).toEqual(["exact", "exact"]);
    expectRelative(first.measures.chips.mean, 1 / 2);
    expectRelative(second.measures.chips.mean, -5 / 12);
  });

  test("a skill level is exact: with none, it is random play, and with some, it lies between", async () => {
    const chipsAt = async (strategy, rival = "best") => {
      const { method, measures } = await odds(kuhn(), { strategy, rival });
      expect(method).toBe("exact");
      return measures.chips.mean;
    };
    expectRelative(await chipsAt("best:0%"), -5 / 12);
    expectRelative(await chipsAt("best:0%", "best:0%"), 1 / 8);
    const novice = await chipsAt("best:80%");
    expect(novice).toBeGreaterThan(-5 / 12);
    expect(novice).toBeLessThan(-1 / 18);
  });

  test("the gain against random play, which wins 1/8, is 13/24", () => {
    const evenly = ({ observations }) => observations.at(-1).options.map(() => 1 / 2);
    expectRelative(gainOf(poseQuestion(kuhn(), {}), evenly), 13 / 24);
  });

  test("a gain is for play that may use all that a seat remembers", () => {
    // Kuhn's equilibrium in which the first player never opens the betting. It reads the card from the first step.
    const betting = { "": [0, 0, 0], p: [1 / 3, 0, 1], b: [0, 1 / 3, 1], pb: [0, 1 / 3, 1] };
    const mixOf = ({ observations, choices }) => {
      const bets = choices[0] === "pass" ? "pb" : observations.at(-1).view.bets;
      const share = betting[bets][observations[0].view.card - 1];
      return [share, 1 - share];
    };
    expect(gainOf(poseQuestion(kuhn(), {}), mixOf)).toBe(0);
  });
});

/** A coin is hidden, glimpsed rightly 3 times in 4, and then called. */
const coinSource = (toss: string, ending = 'this.result = choice === this.coin ? "win" : "lose";') =>
  gameSource({
    fight: `coin: "", glimpse: "", stage: 0, call: "", result: undefined,
      view() { return this.stage === 1 ? this.glimpse : ""; },
      choices() { return this.stage === 2 ? ["heads", "tails"] : []; },
      step({ dice, choice }) {
        if (this.stage === 0) { ${toss} this.glimpse = dice.chance(0.75) === (this.coin === "heads") ? "heads" : "tails"; }
        if (this.stage >= 2) { ${ending} }
        this.stage = Math.min(3, this.stage + 1);
      },
      outcome() { return this.result; },`,
  });

describe("one seat", () => {
  test("it remembers a glimpse, through a reroll loop in mid-step", async () => {
    const toss = `let a, b; do { a = dice.roll("d6"); b = dice.roll("d6"); } while (a === b);
      let sum = 0; for (let die = 0; die < 12; die++) sum += dice.roll("d6");
      this.coin = (a > b) === (sum % 2 === 0) ? "heads" : "tails";`;
    const { method, outcomes } = await odds(await loaded(library, coinSource(toss)));
    expect(method).toBe("exact");
    expectRelative(outcomes.win.probability, 3 / 4);
  });

  test("a skill level follows that play, and guesses in the rest", async () => {
    const game = await loaded(library, coinSource('this.coin = dice.pick(["heads", "tails"]);'));
    expectRelative((await odds(game, { strategy: "best:80%" })).outcomes.win.probability, 0.8 * (3 / 4) + 0.2 / 2);
  });

  test("steps may loop once nothing is left to decide", async () => {
    const ending = `this.call ||= choice; const roll = dice.roll("d6");
      if (roll === 1) this.result = "lose"; else if (roll <= (this.call === this.coin ? 4 : 2)) this.result = "win";`;
    const { method, outcomes } = await odds(
      await loaded(library, coinSource('this.coin = dice.pick(["heads", "tails"]);', ending)),
    );
    expect(method).toBe("exact");
    expectRelative(outcomes.win.probability, (3 / 4) * (3 / 4) + (1 / 4) * (1 / 2));
  });

  test("dice with no last roll give bounds", async () => {
    const toss = 'this.coin = dice.roll("d2!") === 1 ? "heads" : "tails";';
    expectBetween((await odds(await loaded(library, coinSource(toss)))).outcomes.win, 3 / 4, 1e-9);
  });

  /** It may wait, for `rounds`, and then calls a coin that it sees or doesn't. */
  const waiting = (isSeen: boolean, rounds = 0) =>
    gameOf((_, dice) => ({
      coin: dice.between(0, 1),
      waits: 0,
      result: undefined,
      view() {
        return { coin: isSeen && this.coin, waits: this.waits };
      },
      choices() {
        return this.waits < rounds || rounds === 0 ? ["wait", "rest", 0, 1] : [0, 1];
      },
      step({ choice }) {
        if (typeof choice === "number") this.result = choice === this.coin ? "win" : "lose";
        else if (rounds > 0) this.waits++;
      },
      outcome() {
        return this.result;
      },
    }));

  test("of the choices that tie it takes the quickest, and shares the rest evenly", async () => {
    const { measures, opening } = await odds(waiting(false, 3));
    expect(measures.steps.mean).toBe(1);
    expect(opening).toEqual({ player: { 0: 0.5, 1: 0.5, rest: 0, wait: 0 } });
  });

  test("a view that tells the positions apart is solved as if face up, loops and all", async () => {
    expect(await odds(waiting(true))).toMatchObject({ method: "exact", outcomes: { win: { probability: 1 } } });
  });

  test("otherwise a loop is out of reach, and so is a tree that is too large", async () => {
    await expect(odds(waiting(false), { exact: true })).rejects.toThrow("its pasts have no end");
    await expect(odds(waiting(false, 60), { exact: true, memory: 2e7 })).rejects.toThrow("too many different pasts");
  });
});

test("a key that hides a difference between views is caught", async () => {
  // Both deals go the same way from here, but only one of them is shown.
  const game = gameOf((_, dice) => ({
    coin: dice.between(0, 1),
    isShown: dice.chance(0.5),
    call: undefined,
    key() {
      return this.coin;
    },
    view() {
      return this.isShown && this.coin;
    },
    choices: () => [0, 1],
    step({ choice }) {
      this.call = choice;
    },
    outcome() {
      return this.call === undefined ? undefined : this.call === this.coin ? "win" : "lose";
    },
  }));
  const { outcomes, notices } = await odds(game);
  expect(notices[0]).toMatch(/key\(\) is wrong: .* different views/);
  expectRelative(outcomes.win.probability, 3 / 4);
});

test("picks made at once: a guard who can't see which of two doors is the weak one", async () => {
  // The thief gets by unless they pick alike, and then still does, half the time, at the weak door.
  const game = gameOf((_, dice) => ({
    weak: dice.chance(0.5) ? "east" : "west",
    result: undefined,
    view(seat) {
      return seat === "player" ? this.weak : "";
    },
    choices: () => ["east", "west"],
    rivalChoices: () => ["east", "west"],
    step({ dice, choice, rivalChoice }) {
      this.result = choice !== rivalChoice || (choice === this.weak && dice.chance(0.5)) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));
  expectBetween((await odds(game)).outcomes.win, 3 / 4);
});

test("partners agree on what their signals mean", async () => {
  const aim = { maximize: "found" };
  const game = defineGame({
    name: "signals",
    outcomes: ["found", "missed"],
    goals: { spy: aim, finder: aim },
    start: (_, dice) => ({
      place: dice.between(1, 3),
      said: [],
      toMove() {
        return this.said.length === 0 ? "spy" : "finder";
      },
      view(seat) {
        return seat === "spy" ? this.place : this.said;
      },
      choices: () => [1, 2, 3],
      step({ choice }) {
        this.said.push(choice);
      },
      outcome() {
        return this.said.length < 2 ? undefined : this.said[1] === this.place ? "found" : "missed";
      },
    }),
  });
  const { method, gain, outcomes } = await odds(game);
  expect([method, gain]).toEqual(["equilibrium", 0]);
  expect(outcomes.found.probability).toBeCloseTo(1, 9);
});

describe("generated games", () => {
  const SEATS = ["ann", "bo", "cy"];
  const [STATES, STEPS] = [3, 4];
  const table = (item, length) => fc.array(item, { minLength: length, maxLength: length });
  const state = fc.nat(STATES - 1);
  /** A hidden state moves by each choice and a coin. Before each step, each seat is shown one bit of it. */
  const specs = fc.integer({ min: 1, max: 3 }).chain((seats) =>
    fc.record({
      movers: table(fc.nat(seats - 1), STEPS),
      next: table(table(table(table(state, 2), 2), STATES), STEPS),
      shown: table(table(table(fc.nat(1), STATES), STEPS), seats),
      winners: table(fc.nat(Math.max(1, seats - 1)), STATES),
    }),
  );
  const COIN = [0.3, 0.7];

  const fightOf = ({ movers, next, shown, winners }, state) => ({
    state,
    steps: 0,
    toMove() {
      return SEATS[movers[this.steps]];
    },
    view(seat) {
      return shown[SEATS.indexOf(seat)][this.steps][this.state];
    },
    choices: () => [0, 1],
    step({ dice, choice }) {
      this.state = next[this.steps++][this.state][choice][dice.chance(COIN[0]) ? 0 : 1];
    },
    outcome() {
      return this.steps < STEPS ? undefined : SEATS[winners[this.state]];
    },
  });

  /** Every way that the game can go, played live: its chance, its winner, and each decision with the policy's mix. */
  function playsOf(spec, game, policy) {
    const advisor = advisorFor(game, {}, policy);
    return Array.from({ length: STATES * 4 ** STEPS }, (_, number) => {
      const fight = fightOf(spec, number % STATES);
      const memories = Memories.of(game, fight);
      const pasts = spec.shown.map(() => "");
      let chance = 1 / STATES;
      const moves = spec.movers.map((mover, step) => {
        const [choice, coin] = [0, 1].map((bit) => (Math.floor(number / STATES) >> (2 * step + bit)) & 1);
        for (const seat of pasts.keys()) pasts[seat] += spec.shown[seat][step][fight.state];
        const decision = memories.see(fight, decisionAt(game, fight));
        const move = { mover, past: pasts[mover], choice, mix: advisor(fight, decision, 2 + mover).shares };
        takeStep(
          fight,
          openTurn({ chance: () => coin === 0 }),
          decision,
          Array(5).fill(() => choice),
          {},
        );
        pasts[mover] += "ab"[choice];
        chance *= COIN[coin];
        return move;
      });
      return { chance, moves, winner: spec.winners[fight.state] };
    });
  }

  const winnings = (plays, seat, isFree = false) =>
    plays.reduce((sum, { chance, moves, winner }) => {
      const played = moves.reduce(
        (all, { mover, mix, choice }) => all * (isFree && mover === seat ? 1 : mix[choice]),
        1,
      );
      return sum + (winner === seat ? chance * played : 0);
    }, 0);

  /** The most that a seat can win, by trying both choices after each past that it can tell apart. */
  function bestReply(plays, seat, step = 0) {
    if (step === STEPS) return winnings(plays, seat, true);
    if (plays[0].moves[step].mover !== seat) return bestReply(plays, seat, step + 1);
    const worthOf = (past, choice) =>
      bestReply(
        plays.filter(({ moves }) => moves[step].past === past && moves[step].choice === choice),
        seat,
        step + 1,
      );
    const pasts = new Set(plays.map(({ moves }) => moves[step].past));
    return [...pasts].reduce((sum, past) => sum + Math.max(worthOf(past, 0), worthOf(past, 1)), 0);
  }

  test("pasts that look alike get the same mix, and the figures and the gain are those of that play", {
    tags: "slow",
  }, async () => {
    const law = async (spec) => {
      const game = defineGame({
        name: "generated",
        outcomes: SEATS,
        start: (_, dice) => fightOf(spec, dice.between(0, STATES - 1)),
      });
      const { report, policy } = await solved(poseQuestion(game, {}), true);
      const plays = playsOf(spec, game, policy);
      const mixes = new Map();
      for (const { mover, past, mix } of plays.flatMap(({ moves }) => moves)) {
        if (!mixes.has(mover + past)) mixes.set(mover + past, String(mix));
        if (mixes.get(mover + past) !== String(mix)) throw new Error(`Seat ${mover} has two mixes after ${past}.`);
      }
      const seats = [...new Set(spec.movers)];
      for (const seat of seats) expect(report.outcomes[SEATS[seat]].probability).toBeCloseTo(winnings(plays, seat), 10);
      const gain = Math.max(...seats.map((seat) => bestReply(plays, seat) - winnings(plays, seat)));
      expect(report.gain ?? 0).toBeCloseTo(gain, 9);
      expect(gain).toBeLessThan(1e-4);
      if (seats.length === 1) expect(report.method).toBe("exact");
    };
    await fc.assert(fc.asyncProperty(specs, law), { seed: 20, numRuns: 40 });
  });
});
