// One small fight to plant faults in, and each way of running it.
import { type Game, odds, play, simulate, sweep } from "../index.js";
import { gameSource } from "./test-games.js";

export const ends = 'outcome() { return this.troll <= 0 ? "win" : this.hero <= 0 ? "lose" : undefined; },';

/** The hero needs two hits and the troll one, in turn and at even odds. */
export const brawl = (extra: string, parts: Partial<Parameters<typeof gameSource>[0]> = {}): string =>
  gameSource({
    ...parts,
    fight: `hero: 1, troll: 2, bonus: 0, stunned: false, ${parts.fight ?? ""}
      step({ dice, say, tally }) {
        ${extra}
        if (dice.chance(rules.p)) this.troll -= 1;
        if (this.troll > 0 && dice.chance(0.5)) this.hero -= 1;
      },
      ${ends}`,
  });
// With one hit to go the hero wins w = 1/2 + w/4 = 2/3, and with two, v = w/4 + v/4 = 2/9.
export const FAIR_ODDS = 2 / 9;

export const RARELY = "if (dice.chance(1e-9))";
export const WAYS: Record<string, (game: Game) => Promise<unknown>> = {
  odds: (game) => odds(game, { games: 500 }),
  simulate: (game) => simulate(game, { games: 500, seed: 1 }),
  play: (game) => play(game, { seed: 1, screen: { say() {} } }),
  sweep: (game) => sweep(game, { vary: { p: [0.25, 0.75] }, games: 500 }),
};
