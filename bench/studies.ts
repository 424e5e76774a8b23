// Studies of many points, each against the least that it could cost.
import { printTable, ratioRow, timeFairfight } from "./measure.js";

const SWEEP = "sweep examples/encounter.ts --vary trollHealth=40..80 --seed 1";

export function benchStudies(): void {
  const [sweep, simulated] = [SWEEP, `${SWEEP} --simulate`].map((words) => timeFairfight(words, 1));
  printTable(
    ["Work", "Time", "Baseline", "Its time", "Ratio"],
    [
      ratioRow("`levers zombie`", timeFairfight("levers zombie", 1), "`odds zombie`", timeFairfight("odds zombie", 1)),
      ratioRow("A sweep of a game that is out of reach", sweep, "The same with `--simulate`", simulated),
    ],
  );
}
