// Steps with many draws, written as people write them, against the siege by hand in the same run.
import type { Report } from "fairfight";
import { peakMemory, printTable, timeFairfight, timeSiegeByHand } from "./measure.js";

const GAMES = [
  { work: "d20 duel, a round a step", file: "examples/d20-duel.ts", aim: 15 },
  { work: "19 dice in array callbacks", file: "bench/dice/fleets.ts", aim: 15 },
  { work: "Rerolled ties, in helpers", file: "bench/dice/wrestling.ts", aim: 15 },
  { work: "60 attacks in one loop", file: "bench/dice/barrage.ts", aim: 15 },
  { work: "An exploding pool of 15", file: "bench/dice/exploding-pool.ts", aim: 15 },
  { work: "Two squads, shot by shot", file: "bench/dice/squads.ts", aim: 15 },
  { work: "Blackjack, best play", file: "examples/blackjack.ts", aim: 60 },
  { work: "Volleys whose hits are assigned", file: "bench/dice/boarding.ts", aim: 35 },
  { work: "An opening hand, with a new deal", file: "bench/cards/mulligan.ts", aim: 100 },
];

export function benchDice(): void {
  const byHand = timeSiegeByHand().seconds;
  const rows = GAMES.map(({ work, file, aim }) => {
    const { seconds, stdout } = timeFairfight(`odds ${file} --exact --json`, 3);
    const { method }: Report = JSON.parse(stdout);
    return [work, method, `${seconds.toFixed(2)} s`, `${(seconds / byHand).toFixed(1)}×`, `${aim}×`];
  });
  for (const command of ["odds", "simulate"]) {
    const words = `${command} bench/cards/gauntlet.ts --seed 1 --json`;
    const { seconds } = timeFairfight(words, 1);
    const [work, memory] = [`\`${command}\`, out of reach`, `${(peakMemory(words) / 1e9).toFixed(2)} GB`];
    rows.push([
      work,
      "learned",
      `${seconds.toFixed(2)} s`,
      `${(seconds / byHand).toFixed(1)}×, ${memory}`,
      "300×, 1 GB",
    ]);
  }
  const [gaveUp, simulated] = ["odds", "simulate"].map(
    (command) => timeFairfight(`${command} bench/dice/party.ts --seed 1 --json`, 3).seconds,
  );
  const ratios = `${(gaveUp / byHand).toFixed(1)}×; \`simulate\` ${(simulated / byHand).toFixed(1)}×`;
  rows.push(["A party against a boss, out of reach", "simulated", `${gaveUp.toFixed(2)} s`, ratios, ""]);
  printTable(["Work", "Answer", "Time", "Of the siege by hand", "Aim"], rows);
}
