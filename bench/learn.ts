// How near `learned` comes to the best play, on five seeds, and how long it takes beside the siege by hand.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

const SEEDS = [1, 2, 3, 4, 5];

/** `goal` is the outcome or measure that the game aims for. */
const SOLVABLE = [
  { work: "Zombie campaign", game: "zombie --preset campaign", goal: "win" },
  { work: "Pig", game: "examples/pig.ts", goal: "first" },
  { work: "Threes", game: "examples/threes.ts", goal: "score" },
  { work: "Blackjack", game: "examples/blackjack.ts", goal: "won" },
  { work: "Goofspiel", game: "examples/goofspiel.ts", goal: "outcomeScore" },
  { work: "The starter", game: "examples/starter/brawl.ts", goal: "win" },
  { work: "A card battle", game: "bench/learn/spells.ts", goal: "win" },
  { work: "A dragon of size 2", game: "bench/learn/dragon.ts", goal: "win" },
];
/** Each gets plain `odds`, whose answer should not depend on the seed. */
const TOO_LARGE = [
  { work: "A deckbuilder", game: "bench/learn/deckbuilder.ts", goal: "win" },
  { work: "A dragon of size 8", game: "bench/learn/dragon.ts --set size=8", goal: "win" },
  { work: "A sheet of dice", game: "bench/learn/sheet.ts", goal: "score" },
];

export function benchLearn(): void {
  const byHand = timeSiegeByHand().seconds;
  const slowest = (runs: readonly Run[]): string => {
    const seconds = Math.max(...runs.map((run) => run.seconds));
    return `${seconds.toFixed(0)} s, ${(seconds / byHand).toFixed(0)}×`;
  };

  const rows = SOLVABLE.map(({ work, game, goal }) => {
    const [random, best] = ["random", "best"].map((strategy) => odds(`${game} --strategy ${strategy}`, goal).value);
    const runs = SEEDS.map((seed) => odds(`${game} --strategy learned --seed ${seed}`, goal));
    const ways = runs.map(({ value }) => percent((value - random) / (best - random)));
    const margin = percent(Math.abs(runs[0].margin / (best - random)));
    return [work, random.toPrecision(3), best.toPrecision(3), `${ways.join(", ")} (±${margin})`, slowest(runs)];
  });
  printTable(["Game", "Random", "Best", "Of the way, by seed (aim: 95%)", "Slowest (aim: 300×)"], rows);

  console.log();
  const large = TOO_LARGE.map(({ work, game, goal }) => {
    const runs = SEEDS.map((seed) => odds(`${game} --seed ${seed}`, goal));
    const values = runs.map(({ value }) => value);
    const figures = runs.map(({ value, strategy }) => `${value.toPrecision(3)} (${strategy})`);
    return [work, figures.join(", "), percent(Math.min(...values) / Math.max(...values)), slowest(runs)];
  });
  printTable(["Too large to solve", "Figure, by seed", "Lowest, of the highest (aim: 90%)", "Slowest"], large);
}

interface Run {
  seconds: number;
  strategy: string | undefined;
  value: number;
  /** Half of the value's range. */
  margin: number;
}

function odds(words: string, goal: string): Run {
  const { seconds, stdout } = timeFairfight(`odds ${words} --json`, 1);
  const { outcomes, measures, strategy }: Report = JSON.parse(stdout);
  const figure = outcomes[goal] ?? measures[goal];
  const value = goal in outcomes ? outcomes[goal].probability : Number(measures[goal].mean);
  return { seconds, strategy, value, margin: (Number(figure.high) - Number(figure.low)) / 2 };
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}
