import { defineGame, FairfightError, play, rule, SeededDice } from "fairfight";
import { describe, expect, test } from "vitest";

/** A game of one fight, made afresh by `start`. */
const gameOf = (start, extras = {}) => defineGame({ name: "test", outcomes: ["win", "lose"], start, ...extras });

async function sit(game, options = {}, answers = []) {
  const lines = [];
  const hints = [];
  const notices = [];
  const screen = { say: (line) => lines.push(line), ask: () => answers.shift(), hint: (hint) => hints.push(hint) };
  const sitting = await play(game, { seed: 1, screen, onNotice: ({ message }) => notices.push(message), ...options });
  return { ...sitting, lines, hints, notices };
}

const oneRoll = (extras) =>
  gameOf(
    (_rules, _dice, { gamesPlayed }) => ({
      rolled: 0,
      step({ dice, say, tally }) {
        this.rolled = dice.between(1, 1e9);
        tally("rolls", 2);
        say?.(`game ${gamesPlayed}`, { tone: "good" });
      },
      outcome() {
        return this.rolled ? "win" : undefined;
      },
      measures() {
        return { rolled: this.rolled };
      },
    }),
    extras,
  );

/** Three bets, of which two must come off. Waiting changes nothing. */
const bets = (extras) =>
  gameOf(
    () => ({
      left: 3,
      won: 0,
      choices: () => ["wait", "wild", "safe"],
      step({ dice, choice, say }) {
        if (choice === "wait") return;
        this.left--;
        if (dice.chance(choice === "safe" ? 0.8 : 0.5)) this.won++;
        say?.(`won ${this.won}`);
      },
      outcome() {
        if (this.left === 0) return this.won >= 2 ? "win" : "lose";
      },
    }),
    extras,
  );

/** Take one or two from the pile; whoever takes the last wins. A multiple of three is lost. */
const nim = gameOf(
  ({ pile }) => ({
    pile,
    rivalsTurn: false,
    choices() {
      return this.pile > 1 ? [1, 2] : [1];
    },
    rivalChooses() {
      return this.rivalsTurn;
    },
    step({ choice }) {
      this.pile -= choice;
      this.rivalsTurn = !this.rivalsTurn;
    },
    outcome() {
      if (this.pile === 0) return this.rivalsTurn ? "win" : "lose";
    },
  }),
  { rules: { pile: rule.integer(7) } },
);

describe("a sitting", () => {
  test("rolls stream n of the seed in game n, and asks again until it hears yes or no", async () => {
    const { games, lines } = await sit(oneRoll({ playAgain: "Again?" }), { seed: 5 }, ["1", "", " YES ", "n"]);
    expect(games).toEqual(
      [0, 1].map((stream) => ({
        outcome: "win",
        measures: { steps: 1, rolls: 2, rolled: new SeededDice(5, stream).between(1, 1e9) },
      })),
    );
    expect(lines).toEqual(["game 0", "Again?", "1", "Again?", "", "Again?", "YES", "game 1", "Again?", "n"]);
  });

  test("tells the screen of each stage, and waits for it", async () => {
    const events = [];
    const slowly = (name) => async () => {
      await new Promise((resolve) => setTimeout(resolve, 1));
      events.push(name);
    };
    const say = (_line, cue, voice) => events.push(`${voice} ${cue.tone}`);
    await play(oneRoll(), {
      screen: { say, beginGame: slowly("game"), beginStep: slowly("step"), endGame: slowly("end") },
    });
    expect(events).toEqual(["game", "step", "game good", "end"]);
  });

  test("stops a game that never ends", async () => {
    const endless = gameOf(() => ({
      round: 0,
      step() {
        this.round++;
      },
      outcome() {},
    }));
    await expect(sit(endless)).rejects.toMatchObject({
      kind: "no-answer",
      message: expect.stringContaining("1,000,000 steps"),
    });
  });

  test("blames the game for what it throws, but not for what the screen throws", async () => {
    const broken = gameOf(() => ({ step: () => null.hit, outcome() {} }));
    await expect(sit(broken)).rejects.toThrow(FairfightError);
    const failure = new RangeError("screen");
    const say = () => {
      throw failure;
    };
    await expect(play(oneRoll(), { screen: { say } })).rejects.toBe(failure);
  });
});

describe("setup", () => {
  const armed = oneRoll({
    rules: { weapon: rule.oneOf("axe", { options: ["axe", "bow"] }), level: rule.integer(1) },
    presets: { hard: { level: 9 } },
    check: ({ level }) => (level > 0 ? undefined : "Too low."),
    async setup({ ask }) {
      const weapon = await ask("Weapon?", { options: ["axe", "bow"], default: "bow" });
      return { preset: "hard", rules: { weapon } };
    },
  });

  test("takes only the options, and the default for no answer", async () => {
    const { rules, lines } = await sit(armed, {}, ["club", "A"]);
    expect(rules).toEqual({ weapon: "axe", level: 9 });
    const question = "Weapon? (axe, bow) [bow]";
    expect(lines).toEqual([question, "club", '"club" is not one of the choices.', question, "axe", "game 0"]);
    expect((await sit(armed, {}, [""])).rules.weapon).toBe("bow");
    expect((await sit(armed)).rules.weapon).toBe("bow");
  });

  test("gives way to what was given, and is checked", async () => {
    expect((await sit(armed, { rules: { WEAPON: "axe" } })).rules.weapon).toBe("axe");
    await expect(sit(armed, { rules: { level: 0 } })).rejects.toThrow("Too low.");
  });

  test("is asked afresh after a game, on request, and then wins over what was given", async () => {
    const again = defineGame({ ...armed, playAgain: "Again?" });
    const options = { rules: { weapon: "axe", level: 3 } };
    const { rules, games } = await sit(again, options, ["", "yes", "change", "bow", "no"]);
    expect([rules, games.length]).toEqual([{ weapon: "bow", level: 3 }, 3]);
    expect((await sit(again, { setup: false }, ["change", "no"])).games).toHaveLength(1);
  });

  test("can't ask for ever once the input has ended", async () => {
    const setup = async ({ ask }) => {
      while ((await ask("Name?")) === "");
    };
    await expect(sit(oneRoll({ setup }))).rejects.toThrow(/input has ended.*"Name\?"/);
  });
});

describe("decisions", () => {
  test("are asked for again after an illegal choice", async () => {
    const { games, lines } = await sit(bets(), {}, ["w", "safe", "3", "wi"]);
    expect(lines).toContain('"w" is not one of the choices.');
    expect(games[0].measures.steps).toBe(3);
  });

  test("made at the end of input end the game, and replay it when typed", async () => {
    for (let seed = 0; seed < 10; seed++) {
      const first = await sit(bets(), { seed });
      expect(first.notices).toEqual([expect.stringContaining("input has ended")]);
      const answers = first.lines.filter((line) => ["wait", "wild", "safe"].includes(line));
      expect((await sit(bets(), { seed }, answers)).lines).toEqual(first.lines);
    }
  });

  test("by a strategy must be legal", { tags: "slow" }, async () => {
    const cheat = bets({ strategies: { cheat: () => "win" } });
    await expect(sit(cheat, { strategy: "cheat" })).rejects.toThrow('illegal choice "win"');
  });

  test("come with each choice's odds, on request", async () => {
    const { hints } = await sit(bets(), { hints: true });
    // After the first bet, two safe ones give one success 96% of the time, and two 64%.
    const values = [0.896, 0.5 * 0.96 + 0.5 * 0.64, 0.8 * 0.96 + 0.2 * 0.64].map((value) => expect.closeTo(value, 9));
    expect(hints[0]).toEqual({ goal: { maximize: "win" }, unit: "chance", choices: ["wait", "wild", "safe"], values });
  });

  test("by best win a won game, and the rival punishes a slip", async () => {
    expect((await sit(nim, { strategy: "best" })).games[0].outcome).toBe("win");
    const slip = await sit(nim, {}, [2]);
    expect(slip.lines).toContain("The rival chooses 2.");
    expect(slip.games[0].outcome).toBe("lose");
  });

  test("are solved once for as long as the game and its rules stay the same", async () => {
    let steps = 0;
    const game = defineGame({
      name: "walk",
      outcomes: ["win", "lose"],
      rules: { far: rule.integer(60) },
      start: ({ far }) => ({
        a: 0,
        b: 0,
        choices: () => ["a", "b"],
        step({ dice, choice }) {
          steps++;
          this[dice.chance(0.6) ? choice : "b"]++;
        },
        outcome() {
          return this.a === far ? "win" : this.b === far ? "lose" : undefined;
        },
      }),
    });
    const stepsTaken = async (rules) => {
      steps = 0;
      expect((await sit(game, { hints: true, rules })).hints.length).toBeGreaterThan(0);
      return steps;
    };
    // Solving steps each of 60 × 60 positions in four ways.
    expect(await stepsTaken({})).toBeGreaterThan(14_400);
    expect(await stepsTaken({})).toBeLessThan(3000);
    expect(await stepsTaken({ far: 61 })).toBeGreaterThan(14_400);
  });

  test("fall to the strongest strategy where best is out of reach, with the learned player's hints", async () => {
    const options = { strategy: "best", hints: true, maxStates: 1 };
    const { notices, hints } = await sit(bets({ strategies: { bold: () => "wild" } }), options);
    expect(notices).toContain('The best play is out of reach, so the player follows the strategy "learned".');
    expect(notices).toContain("The best play is out of reach, so the hints are the learned player's estimates.");
    expect(hints[0].areEstimates).toBe(true);
    expect(Math.abs(hints[0].values[2] - 0.896)).toBeLessThan(0.06);
  });

  test("by a named strategy still come with the learned player's hints", async () => {
    const options = { strategy: "bold", hints: true, maxStates: 1 };
    const { hints } = await sit(bets({ strategies: { bold: () => "wild" } }), options);
    // Two safe bets of three come off with the chance 0.8³ + 3 × 0.8² × 0.2.
    expect(Math.abs(hints[0].values[2] - 0.896)).toBeLessThan(0.06);
  });
});
