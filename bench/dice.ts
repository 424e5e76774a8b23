// Steps with many draws, written as people write them, against the siege by hand in the same run.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeProgram } from "./measure.js";

const GAMES = [
  { work: "d20 duel, a round a step", file: "examples/d20-duel.ts", aim: 15 },
  { work: "19 dice in array callbacks", file: "bench/dice/fleets.ts", aim: 15 },
  { work: "Rerolled ties, in helpers", file: "bench/dice/wrestling.ts", aim: 15 },
  { work: "60 attacks in one loop", file: "bench/dice/barrage.ts", aim: 15 },
  { work: "An exploding pool of 15", file: "bench/dice/exploding-pool.ts", aim: 15 },
  { work: "Blackjack, best play", file: "examples/blackjack.ts", aim: 120 },
];

export function benchDice(): void {
  const byHand = timeProgram(process.execPath, [".bench/siege-by-hand.js"], 15).seconds;
  const rows = GAMES.map(({ work, file, aim }) => {
    const { seconds, stdout } = timeFairfight(`odds ${file} --exact --json`, 3);
    const { method }: Report = JSON.parse(stdout);
    return [work, method, `${seconds.toFixed(2)} s`, `${(seconds / byHand).toFixed(1)}×`, `${aim}×`];
  });
  printTable(["Work", "Answer", "Time", "Of the siege by hand", "Aim"], rows);
}
