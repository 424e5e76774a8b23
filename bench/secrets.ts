// Games with hidden hands, against the siege by hand in the same run.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

/** `value` is the published one, to seven places. */
const GAMES = [
  { work: "Leduc poker", file: "leduc.ts", figure: "chips", value: -0.0856064, width: 2e-4, aim: 15 },
  { work: "Liar's dice", file: "liars-dice.ts", figure: "first", value: 4 / 9, width: 1e-4, aim: 50 },
];

export function benchSecrets(): void {
  const byHand = timeSiegeByHand().seconds;
  const rows = GAMES.map(({ work, file, figure, value, width, aim }) => {
    const { seconds, stdout } = timeFairfight(`odds bench/secrets/${file} --json`, 3);
    const { outcomes, measures }: Report = JSON.parse(stdout);
    const { low, high } = outcomes[figure] ?? measures[figure];
    if (typeof low !== "number" || typeof high !== "number" || low > value + 1e-7 || high < value - 1e-7) {
      throw new Error(`${work} is worth ${value}, which is not between ${low} and ${high}.`);
    }
    const [time, ratio] = [`${seconds.toFixed(2)} s`, `${(seconds / byHand).toFixed(1)}×`];
    return [work, (high - low).toExponential(0), time, ratio, `${width.toExponential()} in ${aim}×`];
  });
  printTable(["Work", "Bounds apart", "Time", "Of the siege by hand", "Target"], rows);
}
