// What a saved player costs: its odds beside the siege by hand, a decision in a game that ships, and its code's size.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { SeededDice } from "fairfight";
import { createPlayer } from "fairfight/player";
import game from "./learn/deckbuilder.js";
import { printTable, ratioRow, timeFairfight, timeProgram, timeSiegeByHand } from "./measure.js";

const GAME = "bench/learn/deckbuilder.ts";
const PLAYER = ".bench/deckbuilder-player.json";
const GAMES = 200;

export function benchPlayer(): void {
  timeFairfight(`train ${GAME} --out ${PLAYER} --force --minutes 0.25 --seed 1`, 1);
  const byHand = timeSiegeByHand();
  const odds = timeFairfight(`odds ${GAME} --strategy ${PLAYER}`, 3);
  printTable(
    ["Work", "Time", "Baseline", "Its time", "Ratio (aim: 50×)"],
    [ratioRow("A deckbuilder's odds, with a saved player", odds, "The siege by hand", byHand)],
  );

  console.log();
  const times = timeDecisions();
  const bundle = timeProgram("npx", ["esbuild", "dist/player.js", "--bundle", "--minify", "--format=esm"], 1).stdout;
  const [median, slow] = [0.5, 0.99].map((share) => `${times[Math.floor(share * times.length)].toFixed(2)} ms`);
  printTable(
    ["fairfight/player, gzipped (aim: 30 kB)", "A decision, median", "99th percentile (aim: 5 ms)"],
    [[`${(gzipSync(bundle).length / 1000).toFixed(1)} kB`, median, slow]],
  );
}

/** In milliseconds, sorted. */
function timeDecisions(): number[] {
  const player = createPlayer(game, readFileSync(PLAYER, "utf8"));
  const times: number[] = [];
  for (let seed = 0; seed < GAMES; seed++) {
    const dice = new SeededDice(seed);
    const fight = game.start({ warden: game.rules.warden.value }, dice, { gamesPlayed: 0 });
    while (fight.outcome() === undefined) {
      const began = performance.now();
      const choice = player(fight) as string;
      times.push(performance.now() - began);
      fight.step({ dice, choice, tally() {} });
    }
  }
  return times.sort((a, b) => a - b);
}
