import { describe, expect, test } from "vitest";
import { defineRoll } from "../../dice/define-roll.js";
import { odds } from "../../evaluate/odds.js";
import { expectRelative, gameOf } from "../../evaluate/test-games.js";
import { rule } from "../../rules/rule.js";

// Most of these are one game: three hits in five tries win, each hitting half the time. That is an even chance.
const verdict = (tries, hits) => (tries < 5 ? undefined : hits >= 3 ? "win" : "lose");
const hit = (dice) => Number(dice.chance(0.5));

class Open {
  tries = 0;
  hits = 0;
  step({ dice }) {
    this.tries++;
    this.hits += hit(dice);
  }
  outcome() {
    return verdict(this.tries, this.hits);
  }
}

class Private {
  tries = 0;
  #hits = 0;
  step({ dice }) {
    this.tries++;
    this.#hits += hit(dice);
  }
  outcome() {
    return verdict(this.tries, this.#hits);
  }
}

class Arrow extends Open {
  score = (dice) => (this.hits += hit(dice));
  step({ dice }) {
    this.tries++;
    this.score(dice);
  }
}

class Random extends Open {
  step() {
    this.tries++;
    this.hits += Number(Math.random() < 0.5);
  }
}

class Careless extends Random {
  step() {
    try {
      super.step();
    } catch {}
  }
}

const keptIn = (box) => ({
  tries: 0,
  step({ dice }) {
    this.tries++;
    box.hits += hit(dice);
  },
  outcome() {
    return verdict(this.tries, box.hits);
  },
});
const moduleBox = { hits: 0 };
const emptied = () => Object.assign(moduleBox, { hits: 0 });

describe("hidden state gets the right figure, and its cause", () => {
  test.each([
    [/#private member #hits/, () => new Private()],
    [/score, an arrow function/, () => new Arrow()],
    [/Math\.random/, () => new Random()],
    [/calls Math\.random/, () => new Careless()],
    [/closure/, () => keptIn({ hits: 0 })],
    [/module variable/, () => keptIn(emptied())],
    [/the field box, an object that all fights share/, () => ({ ...keptIn(moduleBox), box: emptied() })],
  ])("%s", async (cause, start) => {
    const report = await odds(gameOf(start), { games: 20_000, seed: 1 });
    expect(report.method).toBe("simulation");
    expect(Math.abs(report.outcomes.win.probability - 0.5)).toBeLessThan(0.025);
    expect(report.notices.join()).toMatch(cause);
    await expect(odds(gameOf(start), { exact: true })).rejects.toThrow(cause);
  });

  test("a closure that keeps what start rolled", async () => {
    const game = gameOf((_, dice) => {
      const isBlessed = dice.chance(0.001);
      return Object.assign(new Open(), {
        outcome() {
          return verdict(this.tries, this.hits + Number(isBlessed));
        },
      });
    });
    expect((await odds(game, { games: 10 })).method).toBe("simulation");
  });

  test("a closure that matters only on the way to a very rare win", async () => {
    const game = gameOf(() => {
      let hasCharm = true;
      return {
        run: 0,
        step({ dice }) {
          if (dice.roll("d20") === 20) this.run++;
          else if (this.run === 40 && hasCharm) hasCharm = false;
          else this.run = -1;
        },
        outcome() {
          return this.run === 41 ? "win" : this.run < 0 ? "lose" : undefined;
        },
      };
    });
    expect((await odds(game, { games: 10 })).notices.join()).toMatch(/closure/);
  });

  test.each([3, 4, 5, 6])(
    "a module variable that start rolls, and that changes only the chances of %i tries",
    async (tries) => {
      let skill = 0;
      const game = gameOf((_, dice) => {
        skill = dice.pick([0.2, 0.6]);
        return Object.assign(new Open(), {
          tries: 5 - tries,
          step({ dice }) {
            this.tries++;
            this.hits += Number(dice.chance(skill));
          },
        });
      });
      expect((await odds(game, { games: 10 })).notices.join()).toMatch(/module variable/);
    },
  );

  test("a closure that matters in one position of 1,600", async () => {
    const game = gameOf(() => {
      let hasCharm = true;
      return {
        hero: 40,
        troll: 40,
        step({ dice }) {
          if (this.hero === 3 && this.troll === 33 && hasCharm) hasCharm = false;
          else this[dice.pick(["hero", "troll"])]--;
        },
        outcome() {
          return this.troll === 0 ? "win" : this.hero === 0 ? "lose" : undefined;
        },
      };
    });
    expect((await odds(game, { games: 10 })).notices.join()).toMatch(/closure/);
  });

  test("a module's counter that matters only after 300 steps", async () => {
    let round = 0;
    const game = gameOf(() => {
      round = 0;
      return {
        step({ dice }) {
          if (dice.chance(0.01)) this.result = ++round > 300 ? "win" : "lose";
          else round++;
          this.side = !this.side;
        },
        outcome() {
          return this.result;
        },
      };
    });
    expect((await odds(game, { games: 10 })).notices.join()).toMatch(/module variable/);
  });
});

describe("a wrong key is done without", () => {
  test("when its mistake shows at once", async () => {
    const game = gameOf(() =>
      Object.assign(new Open(), {
        key() {
          return this.tries;
        },
      }),
    );
    const report = await odds(game, { exact: true });
    expectRelative(report.outcomes.win.probability, 0.5);
    expect(report.notices.join()).toMatch(/key\(\) is wrong/);
    expect(report.restsOn).toBeUndefined();
  });

  test("when it shows only 2,000 steps after a rare event", async () => {
    const game = gameOf(() => ({
      turn: 0,
      isCursed: false,
      step({ dice }) {
        if (this.turn++ === 7) this.isCursed = !dice.chance(1 - 2 ** -30);
      },
      outcome() {
        return this.turn < 2000 ? undefined : this.isCursed ? "lose" : "win";
      },
      key() {
        return `turn ${this.turn}`;
      },
    }));
    const report = await odds(game, { exact: true });
    expectRelative(report.outcomes.lose.probability, 2 ** -30);
    expect(report.notices.join()).toMatch(/They differ in isCursed/);
  });

  test("when it changes only a tally", async () => {
    class Tallying extends Open {
      key() {
        return this.tries;
      }
      step(turn) {
        turn.tally("lead", this.hits);
        super.step(turn);
      }
      outcome() {
        return this.tries < 5 ? undefined : "win";
      }
    }
    expectRelative((await odds(gameOf(() => new Tallying()))).measures.lead.mean, (0 + 1 + 2 + 3 + 4) / 2);
  });

  test("but a right one is trusted, and the report says so", async () => {
    class Keyed extends Open {
      key() {
        return this.tries + Math.min(3, this.hits) / 4;
      }
    }
    const report = await odds(gameOf(() => new Keyed()));
    expectRelative(report.outcomes.win.probability, 0.5);
    expect(report).toMatchObject({ method: "exact", states: 14, restsOn: ["key"] });
  });
});

describe("a defineRoll is done without", () => {
  test("when it reads more than its arguments", async () => {
    let tries = 0;
    const shot = defineRoll((dice) => dice.chance(tries / 5));
    class Leaky extends Open {
      step({ dice }) {
        tries = ++this.tries;
        this.hits += Number(shot(dice));
      }
      outcome() {
        return verdict(this.tries, this.hits - 2);
      }
    }
    const report = await odds(gameOf(() => new Leaky()));
    expectRelative(report.outcomes.win.probability, 120 / 5 ** 5);
    expect(report.notices.join()).toMatch(/defineRoll gave different odds/);
  });

  test("when it reads something else in one position of 400", async () => {
    let isSure = false;
    const shot = defineRoll((dice) => dice.between(1, 20) + dice.between(1, 20) > 21 || isSure);
    const game = gameOf(() => ({
      hits: 0,
      misses: 0,
      step({ dice, tally }) {
        isSure = this.hits === 2 && this.misses === 19;
        const isHit = shot(dice);
        if (isSure && !isHit) tally("impossible");
        this[isHit ? "hits" : "misses"]++;
      },
      outcome() {
        return this.hits === 20 ? "win" : this.misses === 20 ? "lose" : undefined;
      },
    }));
    const report = await odds(game, { exact: true });
    expect([report.measures.impossible, report.restsOn]).toEqual([undefined, undefined]);
  });

  test("when it tells the step of a critical hit through a variable", async () => {
    let isCritical = false;
    const shot = defineRoll((dice) => {
      const face = dice.roll("d4");
      isCritical = face === 4;
      return face > 1;
    });
    class Critical extends Open {
      step({ dice }) {
        this.tries++;
        if (shot(dice) && isCritical) this.hits = 3;
      }
    }
    const report = await odds(gameOf(() => new Critical()));
    expectRelative(report.outcomes.win.probability, 1 - 0.75 ** 5);
    expect(report.notices.join()).toMatch(/defineRoll seems to change/);
  });

  test("when it throws on a miss, and the step catches that", async () => {
    const shot = defineRoll((dice) => {
      if (dice.chance(0.5)) throw new Error("miss");
      return 1;
    });
    class Catching extends Open {
      step({ dice }) {
        this.tries++;
        try {
          this.hits += shot(dice);
        } catch {}
      }
    }
    expectRelative((await odds(gameOf(() => new Catching()))).outcomes.win.probability, 0.5);
  });

  test("or the game simulated, when it changes the fight", async () => {
    class Meddling extends Open {
      step({ dice }) {
        this.tries++;
        defineRoll((inner) => (this.hits += hit(inner)))(dice);
      }
    }
    const report = await odds(
      gameOf(() => new Meddling()),
      { seed: 1 },
    );
    expect(Math.abs(report.outcomes.win.probability - 0.5)).toBeLessThan(0.01);
  });
});

test("a fault on a rare path is the game's, not a reason to simulate", async () => {
  class Faulty extends Open {
    step(turn) {
      super.step(turn);
      if (turn.dice.chance(1e-12) && this.hits === 5) turn.dice.chance(60);
    }
  }
  await expect(odds(gameOf(() => new Faulty()))).rejects.toMatchObject({
    kind: "input",
    message: expect.stringMatching(/not 60/),
  });
});

test("a fight that its rules stall is sound, and never ends", async () => {
  const stalls = (chance) =>
    gameOf(
      (rules) => ({
        step({ dice }) {
          if (dice.chance(rules.hit)) this.result = "win";
          dice.roll("d6");
        },
        outcome() {
          return this.result;
        },
      }),
      { rules: { hit: rule.chance(chance) } },
    );
  expect((await odds(stalls(0))).endless).toBe(1);
  expect((await odds(stalls(1e-9), { rules: { hit: 0 } })).endless).toBe(1);
});

describe("a hidden counter is found however late it matters", () => {
  /** Each round the walls may fall. `event` may end the siege another way. */
  const siege = (fall, event, onStart = () => {}) =>
    gameOf(() => {
      let round = 0;
      onStart();
      return {
        step({ dice }) {
          this.result = event(++round, dice) ?? (dice.chance(fall) ? "lose" : undefined);
        },
        outcome() {
          return this.result;
        },
      };
    });
  const expectHidden = (game) => expect(odds(game, { exact: true })).rejects.toThrow(/closure or a module variable/);

  test.each([
    [3000, 2e-4],
    [3000, 0.05],
    [300_000, 1e-6],
    [300_000, 2e-4],
  ])("at round %i, where the walls fall with chance %f", (last, fall) =>
    expectHidden(siege(fall, (round) => (round === last ? "win" : undefined))),
  );

  test("in a module variable", () => {
    let rounds = 0;
    const event = () => (++rounds === 100_000 ? "win" : undefined);
    return expectHidden(siege(1e-5, event, () => (rounds = 0)));
  });

  test("where it only changes what a rare roll does", () =>
    expectHidden(siege(1e-5, (round, dice) => (dice.chance(1e-4) ? (round > 200_000 ? "win" : "lose") : undefined))));

  test("but a counter that never matters, and a cache, are no hidden state", async () => {
    const cache = new Map();
    const chanceOf = (sides) => cache.get(sides) ?? cache.set(sides, 1 / sides).get(sides);
    const game = siege(1e-4, (_, dice) => (dice.chance(chanceOf(10_000)) ? "win" : undefined));
    expectRelative((await odds(game, { exact: true })).outcomes.win.probability, 1 / (2 - 1e-4));
  });
});
