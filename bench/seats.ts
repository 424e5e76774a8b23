// A race for three, against the siege by hand in the same run.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

const RACES = [
  { work: "Race for three", raids: "no", mostGain: 1e-9, aim: 30 },
  { work: "The same, with raids", raids: "yes", mostGain: 1e-3, aim: 100 },
];

export function benchSeats(): void {
  const byHand = timeSiegeByHand().seconds;
  const rows = RACES.map(({ work, raids, mostGain, aim }) => {
    const { seconds, stdout } = timeFairfight(
      `odds examples/smugglers.ts --set cellar=32 --set raids=${raids} --json`,
      3,
    );
    const { gain = Number.NaN, states }: Report = JSON.parse(stdout);
    const [time, ratio] = [`${seconds.toFixed(2)} s`, `${(seconds / byHand).toFixed(1)}×`];
    return [work, String(states), gain.toExponential(0), time, ratio, `${mostGain.toExponential()} in ${aim}×`];
  });
  printTable(["Work", "Positions", "Gain", "Time", "Of the siege by hand", "Target"], rows);
}
