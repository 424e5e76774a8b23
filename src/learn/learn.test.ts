// @module-tag slow
import { describe, expect, test } from "vitest";
import { Deck } from "../dice/deck.js";
import { SeededDice } from "../dice/seeded-dice.js";
import { PLAYER, RIVAL } from "../game/decision.js";
import { defineGame } from "../game/define-game.js";
import { allAtRandom, atRandom } from "../game/players.js";
import { decisionAt, openTurn, playTurn, startFight } from "../game/referee.js";
import { learn } from "./learn.js";
import { SECOND } from "./meter.js";
import { LearnedPlayer } from "./player.js";

const gameOf = (start, more = {}) => defineGame({ name: "test", outcomes: ["win", "lose"], start, ...more });

function taught(game, { goal = { maximize: "win" }, seats = [undefined, undefined], rules = {}, ...more } = {}) {
  const learned = learn(game, rules, { goal, seats, seed: 1, effort: SECOND / 5, ...more });
  const player = new LearnedPlayer(game, rules, structuredClone(learned), seats);
  return { learned, player, seats: seats.map((choose) => choose ?? player.choose) };
}

function playGame(game, seats, number, rules = {}) {
  const rolls = { dice: new SeededDice(7, number), ownDice: new SeededDice(8, number) };
  const fight = startFight(game, rules, rolls.dice);
  const turn = openTurn(rolls.dice, () => {});
  const picks = [];
  while (fight.outcome() === undefined) {
    playTurn(game, fight, turn, seats, rolls);
    picks.push(turn.choice);
  }
  return { fight, picks };
}

function winRate(game, seats, games, rules = {}) {
  let wins = 0;
  for (let number = 0; number < games; number++) {
    if (playGame(game, seats, number, rules).fight.outcome() === "win") wins++;
  }
  return wins / games;
}

/** The worths of the first decision's options, by name, with some fields set. */
function hints(game, player, fields = {}, seat = PLAYER) {
  const dice = new SeededDice(0);
  const fight = Object.assign(startFight(game, {}, dice), fields);
  return player.advise(fight, decisionAt(game, fight), seat, { dice }).worths;
}

function expectNear(actual, expected, tolerance) {
  expect(actual).toHaveLength(expected.length);
  for (const [at, value] of expected.entries())
    expect(Math.abs(actual[at] - value), `${actual}`).toBeLessThan(tolerance);
}

/** Up to three rolls of a die, keeping the last. With one, two and three to come, it is worth 7/2, 17/4 and 14/3. */
const rerolls = gameOf((_rules, dice) => ({
  left: 2,
  face: dice.roll("d6"),
  choices: () => ["keep", "reroll"],
  step({ dice, choice, tally }) {
    this.left = choice === "keep" ? 0 : this.left - 1;
    if (choice === "reroll") this.face = dice.roll("d6");
    if (this.left === 0) tally("paid", this.face);
  },
  outcome() {
    return this.left > 0 ? undefined : this.face === 6 ? "win" : "lose";
  },
  measures() {
    return { face: this.face, isHigh: this.face > 3 };
  },
}));

describe("goals", () => {
  test.each([
    [{ maximize: "win" }, [0, 11 / 36], 0.03],
    [{ minimize: "lose" }, [1, 25 / 36], 0.03],
    [{ maximize: { win: 10, lose: -2 } }, [-2, -2 + (12 * 11) / 36], 0.3],
    [{ maximize: "face" }, [4, 4.25], 0.1],
    [{ minimize: "FACE" }, [4, 2.75], 0.1],
    [{ maximize: "isHigh" }, [1, 0.75], 0.04],
    [{ maximize: "paid" }, [4, 4.25], 0.1],
    [{ maximize: "steps" }, [1, 2], 0.05],
  ])("%j", (goal, expected, tolerance) => {
    expectNear(hints(rerolls, taught(rerolls, { goal }).player, { face: 4 }), expected, tolerance);
  });

  test("a name that the game lacks is an error", () => {
    expect(() => taught(rerolls, { goal: { maximize: "fase" } })).toThrow(/Did you mean "?face/);
  });
});

describe("two sides", () => {
  /** Take one to three sticks; the last stick wins. Whoever faces a multiple of four loses. */
  const sticks = gameOf(() => ({
    left: 14,
    isRivals: false,
    choices() {
      return [1, 2, 3].filter((count) => count <= this.left);
    },
    rivalChooses() {
      return this.isRivals;
    },
    step({ choice }) {
      this.left -= choice;
      this.isRivals = !this.isRivals;
    },
    outcome() {
      return this.left > 0 ? undefined : this.isRivals ? "win" : "lose";
    },
  }));
  const perfect = (fight) => fight.left % 4 || 1;

  test("against itself, it learns to play either side", () => {
    const { seats } = taught(sticks, { effort: SECOND / 2 });
    expect(winRate(sticks, seats.with(RIVAL, perfect), 1)).toBe(1);
    expect(winRate(sticks, seats.with(RIVAL, atRandom), 50)).toBe(1);
    const blundersOnce = (fight) => (fight.left === 14 ? 1 : perfect(fight));
    expect(winRate(sticks, seats.with(PLAYER, blundersOnce), 1)).toBe(0);
  });

  test("as the rival, it exploits a fixed player", () => {
    const { seats } = taught(sticks, { seats: [() => 1, undefined] });
    expect(winRate(sticks, seats, 1)).toBe(0);
  });

  /** A shot to the left scores 0.9 unless the keeper dives left, and to the right 0.3. The mix is 1 : 3 to the right. */
  const penalty = gameOf(() => ({
    result: undefined,
    choices: () => ["left", "right"],
    rivalChoices: () => ["left", "right"],
    step({ dice, choice, rivalChoice }) {
      this.result = choice !== rivalChoice && dice.chance(choice === "left" ? 0.9 : 0.3) ? "win" : "lose";
    },
    outcome() {
      return this.result;
    },
  }));

  test("where both choose at once, it mixes, and neither sees the other's pick", () => {
    const { seats, player } = taught(penalty);
    expectNear(hints(penalty, player), [0.225, 0.225], 1e-9);
    expectNear(hints(penalty, player, {}, RIVAL), [0.225, 0.225], 1e-9);
    const fight = startFight(penalty, {}, new SeededDice(0));
    expectNear(player.advise(fight, decisionAt(penalty, fight), PLAYER, {}).shares, [0.25, 0.75], 1e-9);
    for (const rival of [() => "left", () => "right", seats[RIVAL]]) {
      expectNear([winRate(penalty, seats.with(RIVAL, rival), 4000)], [0.225], 0.025);
    }
  });

  test("it exploits a fixed mix", () => {
    const { seats, player } = taught(penalty, { seats: [undefined, atRandom] });
    expectNear(hints(penalty, player), [0.45, 0.15], 1e-9);
    expect(playGame(penalty, seats, 0).picks).toEqual(["left"]);
  });
});

describe("fair play", () => {
  /** Call five tosses of a coin. Seeing the roll to come would get them all right. */
  const calls = (toss) =>
    gameOf((_rules, dice) => ({
      dice,
      tosses: 0,
      right: 0,
      choices: () => ["heads", "tails"],
      step(turn) {
        this.tosses++;
        if (toss(turn, this, dice).chance(0.5) === (turn.choice === "heads")) this.right++;
      },
      outcome() {
        return this.tosses < 5 ? undefined : this.right >= 3 ? "win" : "lose";
      },
    }));

  test.each([
    ["the turn's dice", (turn) => turn.dice],
    ["dice kept in a field", (_turn, fight) => fight.dice],
    ["dice kept in a closure", (_turn, _fight, dice) => dice],
  ])("with %s, it neither sees nor shifts the rolls", (_name, toss) => {
    const game = calls(toss);
    const { seats } = taught(game, { effort: SECOND / 50 });
    expectNear([winRate(game, seats, 1000)], [0.5], 0.06);
    for (let number = 0; number < 20; number++) {
      const { fight, picks } = playGame(game, seats, number);
      const replayed = playGame(game, [() => picks.shift()], number);
      expect(replayed.fight.right).toBe(fight.right);
    }
  });

  const walk = (position) => ({
    moves: 0,
    choices: () => ["walk", "run"],
    step({ dice, choice }) {
      this.moves++;
      position.add(choice === "run" ? dice.between(0, 3) : 1);
    },
    outcome() {
      return position.get() >= 6 ? "win" : this.moves >= 5 ? "lose" : undefined;
    },
  });
  class Hidden {
    #at = 0;
    add = (steps) => (this.#at += steps);
    get = () => this.#at;
  }

  test.each([
    [
      "a closure",
      () => {
        let at = 0;
        return walk({ add: (steps) => (at += steps), get: () => at });
      },
    ],
    [
      "a #private field",
      () => {
        const hidden = new Hidden();
        return { hidden, ...walk(hidden) };
      },
    ],
    ["crypto", () => walk({ add() {}, get: () => crypto.getRandomValues(new Uint8Array(1))[0] % 7 })],
  ])("it refuses a fight that rests on %s", (_name, start) => {
    expect(() => taught(gameOf(start))).toThrow(
      expect.objectContaining({ kind: "no-answer", message: expect.stringContaining("can't look ahead") }),
    );
  });

  test("a fault in the game is still the game's", () => {
    const broken = gameOf(() => ({ choices: () => [1, 2], step: () => null.hp, outcome() {} }));
    expect(() => taught(broken)).toThrow(/The game threw TypeError/);
  });
});

describe("waiting that is free", () => {
  /** Three hits win and three misses lose, so the chance is a half however long the hero waits. */
  const waiting = (wait) =>
    gameOf(() => ({
      hits: 0,
      misses: 0,
      idle: 0,
      choices: () => ["attack", "wait"],
      step({ dice, choice }) {
        if (choice === "wait") this.idle = wait(this.idle);
        else this[dice.chance(0.5) ? "hits" : "misses"]++;
      },
      outcome() {
        return this.hits === 3 ? "win" : this.misses === 3 ? "lose" : undefined;
      },
    }));

  test.each([
    ["changes nothing", (idle) => idle, 5],
    ["goes round in a circle", (idle) => (idle + 1) % 3, 60],
    ["is counted", (idle) => idle + 1, 150],
  ])("a wait that %s", (_name, wait, mostSteps) => {
    const game = waiting(wait);
    const { seats } = taught(game);
    const steps = Array.from({ length: 50 }, (_, number) => playGame(game, seats, number).picks.length);
    expect(steps.reduce((a, b) => a + b) / steps.length).toBeLessThanOrEqual(mostSteps);
  });

  test("a fight that can't end has no answer", () => {
    const endless = gameOf(() => ({ choices: () => [1, 2], step() {}, outcome() {} }));
    expect(() => taught(endless, { effort: SECOND / 50 })).toThrow(expect.objectContaining({ kind: "no-answer" }));
  });
});

describe("fights of any make", () => {
  const SWORD = { name: "sword" };
  const WAND = { name: "wand" };
  class Ghost {}
  class Troll {}

  /** Pick the weapon for a foe; the blow falls a step later, so the fields must be read. Half of random picks win. */
  const armory = (hold, isGhost) =>
    gameOf((_rules, dice) => {
      const fight = {
        held: hold(dice.chance(0.5), dice),
        weapon: undefined,
        result: undefined,
        choices: () => (fight.weapon ? [] : ["sword", "wand"]),
        step: ({ choice }) => {
          if (choice) fight.weapon = choice === "wand" ? WAND : SWORD;
          else fight.result = (fight.weapon === WAND) === isGhost(fight.held) ? "win" : "lose";
        },
        outcome: () => fight.result,
      };
      return fight;
    });
  const TOMES = [0, 1].map((ghost) => ({ ghost, pages: Array.from({ length: 500 }, (_, page) => page) }));
  const ring = (ghost) => {
    const foes = [{ ghost: false }, { ghost }, { ghost: true }];
    for (const foe of foes) foe.allies = foes;
    return { foes, target: foes[1] };
  };

  test.each([
    ["a class", (ghost) => (ghost ? new Ghost() : new Troll()), (foe) => foe instanceof Ghost],
    ["a Map", (ghost) => new Map([["cold", ghost ? 5 : 0]]), (map) => map.get("cold") > 0],
    ["a Set", (ghost) => new Set(ghost ? ["cold", "dark"] : ["dark"]), (set) => set.has("cold")],
    ["a Deck", (ghost) => new Deck({ bone: 3, chain: Number(ghost) }), (deck) => deck.count("chain") > 0],
    ["a Deck of objects", (ghost) => new Deck([SWORD, ghost ? WAND : SWORD]), (deck) => deck.count(WAND) > 0],
    ["a typed array", (ghost) => Uint8Array.of(1, Number(ghost)), (bytes) => bytes[1] === 1],
    ["a grid", (ghost) => [["."], [".", ghost ? "G" : "T"]], (grid) => grid[1][1] === "G"],
    ["a field that may be absent", (ghost) => (ghost ? { chill: 0 } : { hide: 1 }), (foe) => "chill" in foe],
    [
      "a text that spells out a board",
      (ghost, dice) => `${dice.roll("d900+99")}${ghost ? "G" : "T"}`,
      (text) => text[3] === "G",
    ],
    ["a fraction", (ghost) => (ghost ? 0.001 : 0.002), (mass) => mass < 0.0015],
    ["aliases in a ring", ring, ({ target }) => target.ghost],
    ["a large shared constant", (ghost) => ({ TOMES, open: TOMES[Number(ghost)] }), ({ open }) => open === TOMES[1]],
  ])("%s", (_name, hold, isGhost) => {
    const game = armory(hold, isGhost);
    expect(winRate(game, taught(game, { effort: SECOND / 20 }).seats, 40)).toBe(1);
  });
});

describe("long odds", () => {
  /** Forty locks, each opened by one key of four. A wrong key may set off an alarm, and the second ends the raid. */
  const vault = gameOf(() => ({
    opened: 0,
    alarms: 0,
    choices: () => [0, 1, 2, 3],
    step({ dice, choice }) {
      if (choice === this.opened % 4) this.opened++;
      else if (dice.chance(0.5)) this.alarms++;
    },
    outcome() {
      return this.opened === 40 ? "win" : this.alarms === 2 ? "lose" : undefined;
    },
  }));

  test("it finds a win that random play never does", () => {
    expect(winRate(vault, allAtRandom(vault), 2000)).toBe(0);
    expect(winRate(vault, taught(vault, { effort: SECOND / 2 }).seats, 20)).toBe(1);
  });

  /**
   * A wall of 30 stones, and a catapult that is ready every third turn. Digging takes out a stone, but costs one of three
   * lives if the catapult is ready. Nothing else happens until turn 50, so ducking just then always wins. A random digger
   * dies with the wall two thirds whole, and the furthest that any got is a dead end, with no life to spare.
   */
  const sap = gameOf(() => ({
    stones: 30,
    lives: 3,
    turn: 0,
    aim: 0,
    choices: () => ["dig", "duck"],
    step({ choice }) {
      if (choice === "dig") this.stones--;
      if (choice === "dig" && this.aim === 2) this.lives--;
      this.aim = ++this.turn % 3;
    },
    outcome() {
      return this.lives === 0 || this.turn > 50 ? "lose" : this.stones === 0 ? "win" : undefined;
    },
  }));

  test.each([1, 2, 3])("it wins a long fight that needs both attack and defense, with seed %i", (seed) => {
    expect(winRate(sap, taught(sap, { seed, effort: SECOND / 2 }).seats, 1)).toBe(1);
  });

  test("it tells one long shot from another", () => {
    /** Twelve leaps. The left one works 30% of the time at an even ledge, and the right one at an odd; else 20%. */
    const ledges = gameOf(() => ({
      ledge: 0,
      isOdd: false,
      leap: undefined,
      hasFallen: false,
      choices() {
        return this.leap === undefined ? ["left", "right"] : [];
      },
      step({ dice, choice }) {
        if (choice === undefined) {
          this.hasFallen = !dice.chance((this.leap === "right") === this.isOdd ? 0.3 : 0.2);
          this.isOdd = ++this.ledge % 2 === 1;
        }
        this.leap = choice;
      },
      outcome() {
        return this.hasFallen ? "lose" : this.ledge === 12 ? "win" : undefined;
      },
    }));
    const { player, learned } = taught(ledges, { effort: SECOND / 2 });
    const [left, right] = hints(ledges, player);
    expect(left).toBeGreaterThan(right);
    // The best play wins about once in two million games.
    expect(left).toBeLessThan(1e-4);
    expect(learned.trial.worth.mean).toBeLessThan(10 * 0.3 ** 12);
  });
});

test("a number that is a set of flags is read bit by bit", () => {
  /** Twelve lamps go out one by one until six are left. Then bet on the first, and see a step later. */
  const lamps = gameOf(() => ({
    lit: 4095,
    left: 12,
    bet: undefined,
    isOver: false,
    choices() {
      return this.bet !== undefined ? [] : this.left === 6 ? ["lit", "dark"] : ["look", "listen"];
    },
    step({ dice, choice }) {
      if (this.bet) this.isOver = true;
      else if (this.left === 6) this.bet = choice;
      else {
        this.lit ^= dice.pick([...Array(12).keys()].map((lamp) => 1 << lamp).filter((bit) => bit & this.lit));
        this.left--;
      }
    },
    outcome() {
      return !this.isOver ? undefined : (this.bet === "lit") === (this.lit % 2 === 1) ? "win" : "lose";
    },
  }));
  expect(winRate(lamps, taught(lamps).seats, 100)).toBe(1);
});

describe("effort", () => {
  test("a seed repeats what is learned, and a game is the same whichever came before it", () => {
    const [first, second] = [taught(rerolls), taught(rerolls)];
    expect(second.learned).toEqual(first.learned);
    expect(taught(rerolls, { seed: 2 }).learned.critics).not.toEqual(first.learned.critics);
    const numbers = [...Array(50).keys()];
    const forward = numbers.map((number) => playGame(rerolls, first.seats, number).picks);
    const backward = numbers.toReversed().map((number) => playGame(rerolls, second.seats, number).picks);
    expect(backward.toReversed()).toEqual(forward);
  });

  test("runs of one seed differ, and the trial finds what their play is worth", () => {
    const [first, second] = [0, 1].map((run) => taught(rerolls, { goal: { maximize: "face" }, run }).learned);
    expect(second.critics).not.toEqual(first.critics);
    expectNear([first.trial.worth.mean, second.trial.strength.mean], [14 / 3, 14 / 3], 3 * first.trial.worth.error);
    expect(first.trial.worth.error).toBeLessThan(0.1);
  });

  test("a small game stops early", () => {
    expect(taught(rerolls, { goal: { maximize: "face" }, effort: 20 * SECOND }).learned.effort).toBeLessThan(SECOND);
  });

  test("it goes on from what was learned, and leaves that as it was", () => {
    const goal = { maximize: "face" };
    const start = taught(rerolls, { goal }).learned;
    const before = structuredClone(start);
    expectNear(
      hints(rerolls, taught(rerolls, { goal, start, effort: SECOND / 100 }).player, { face: 4 }),
      [4, 4.25],
      0.15,
    );
    expect(start).toEqual(before);
  });
});
