// Moves made at once, against a baseline timed in the same run.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

export function benchAtOnce(): void {
  const byHand = timeSiegeByHand();
  const { seconds, stdout } = timeFairfight("odds examples/goofspiel.ts --set cards=6 --exact --json", 3);
  const { states = 0, measures }: Report = JSON.parse(stdout);
  const score = measures.outcomeScore.mean;
  if (score === null || Math.abs(score - 0.5) > 1e-9) throw new Error(`A symmetric game is worth 0.5, not ${score}.`);
  const ratio = `${(seconds / byHand.seconds).toFixed(0)}×`;
  printTable(
    ["Work", "States", "Time", "Against the siege by hand", "Target"],
    [["Goofspiel, six cards", states.toLocaleString("en-US"), `${seconds.toFixed(2)} s`, ratio, "100×"]],
  );
}
