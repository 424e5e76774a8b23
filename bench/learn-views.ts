// How near `learned` comes to an equilibrium with hidden hands, on five seeds, beside the siege by hand.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

const SEEDS = [1, 2, 3, 4, 5];

const GAMES = [
  { work: "Leduc poker", file: "leduc.ts" },
  { work: "Liar's dice", file: "liars-dice.ts" },
];

export function benchLearnViews(): void {
  const byHand = timeSiegeByHand().seconds;
  const rows = GAMES.map(({ work, file }) => {
    // With no skill it only ever slips, which is random play.
    const random = gainOf(file, "learned:0%", 1).gain;
    const runs = SEEDS.map((seed) => gainOf(file, "learned", seed));
    const shares = runs.map(({ gain }) => `${((100 * gain) / random).toFixed(1)}%`);
    const slowest = Math.max(...runs.map(({ seconds }) => seconds));
    return [
      work,
      random.toPrecision(3),
      shares.join(", "),
      `${slowest.toFixed(0)} s, ${(slowest / byHand).toFixed(0)}×`,
    ];
  });
  printTable(["Game", "Random play's gain", "Of that, by seed (aim: 5%)", "Slowest (aim: 300×)"], rows);
}

function gainOf(file: string, strategy: string, seed: number): { gain: number; seconds: number } {
  const words = `odds bench/secrets/${file} --strategy ${strategy} --rival ${strategy} --seed ${seed} --json`;
  const { seconds, stdout } = timeFairfight(words, 1);
  const { gain }: Report = JSON.parse(stdout);
  if (gain === undefined) throw new Error(`${words} gave no gain.`);
  return { gain, seconds };
}
