// How long `explain` takes against one `odds` run beside it, and how far its plain rules get.
import type { Explanation } from "fairfight";
import { printTable, timeFairfight } from "./measure.js";

const GAMES: [name: string, game: string, target: string][] = [
  ["Deckbuilder", "examples/deckbuilder.ts", "20×"],
  ["Starter", "examples/starter/brawl.ts", ""],
  ["Campaign", "zombie --preset campaign", ""],
];

export function benchExplain(): void {
  const rows = GAMES.map(([name, game, target]) => {
    const odds = timeFairfight(`odds ${game}`, 1);
    const { seconds, stdout } = timeFairfight(`explain ${game} --seed 1 --json`, 1);
    const { simple }: Explanation = JSON.parse(stdout);
    if (!simple?.share) throw new Error(`The plain rules for ${name} weren't measured.`);
    const times = [seconds, odds.seconds].map((time) => `${time.toFixed(2)} s`);
    const ratio = `${(seconds / odds.seconds).toFixed(1)}×`;
    return [name, ...times, ratio, target, String(simple.rules.length), `${(100 * simple.share).toFixed(1)}%`];
  });
  printTable(["Explaining", "Time", "`odds`", "Ratio", "Target", "Rules", "From random to best (target: 75%)"], rows);
}
