// Games that go round in circles, written as people write them, against the siege by hand in the same run.
import type { Report } from "fairfight";
import { printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

const GAMES = [
  { work: "Six players pass coins", words: "bench/loops/coins.ts", runs: 1, aim: 150 },
  { work: "The spread of an upgrade's cost", words: "bench/loops/forge.ts --show gold", runs: 3, aim: 30 },
];

export function benchLoops(): void {
  const byHand = timeSiegeByHand().seconds;
  const rows = GAMES.map(({ work, words, runs, aim }) => {
    const { seconds, stdout } = timeFairfight(`odds ${words} --json`, runs);
    const { method, measures }: Report = JSON.parse(stdout);
    const answer = Object.values(measures).some(({ games }) => games) ? `${method}, with a simulated spread` : method;
    return [work, answer, `${seconds.toFixed(2)} s`, `${(seconds / byHand).toFixed(1)}×`, `${aim}×`];
  });
  printTable(["Work", "Answer", "Time", "Of the siege by hand", "Aim"], rows);
}
