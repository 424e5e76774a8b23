// How long balancing takes, against one `odds` run timed beside it.
import type { Balance } from "fairfight";
import { printTable, ratioRow, timeFairfight, timeSiegeByHand } from "./measure.js";

const SIEGE = "zombie --set people=8 --set gunMissDeath=0.05";
const TOWER = "bench/scenarios/tower.ts --for floor=1..5 --vary Warden*.health --vary Warden*.strike --keep-order";

/** Each game, with the target and the one rule to vary, and how many runs to take the median of. */
const ONE_RULE: [name: string, game: string, target: string, rule: string, runs: number][] = [
  ["Barrel", "barrel", "win=50%", "jumpChance", 9],
  ["Brawl, with decisions", "examples/starter/brawl.ts", "win=65%", "heroHit", 5],
  ["Siege", SIEGE, "win=50%", "gunHit", 3],
];

export async function benchBalance(): Promise<void> {
  const rows = ONE_RULE.map(([name, game, target, rule, runs]) => {
    const { seconds, found } = timeBalance(`${game} --target ${target} --vary ${rule}`, runs);
    const odds = timeFairfight(`odds ${game} --set ${rule}=${found.closest.rules[rule]}`, runs);
    return row(`${name}: ${rule}`, found, seconds, "`odds` at the answer", odds.seconds);
  });
  const { seconds, found } = timeBalance("zombie --target win=50% --vary gunHit --vary gunMissDeath", 1);
  const classic = timeFairfight("odds zombie", 3);
  rows.push(row("Classic zombie: gunHit and gunMissDeath", found, seconds, "`odds zombie`", classic.seconds));
  printTable(["Balancing", "Solutions", "Time", "Baseline", "Its time", "Ratio (target: 8×)"], rows);

  const floors = timeFairfight(`balance ${TOWER} --seed 1`, 1);
  console.log();
  printTable(
    ["Work", "Time", "Baseline", "Its time", "Ratio (target: 600×)"],
    [ratioRow("Five floors of a tower, by two columns in order", floors, "The siege by hand", timeSiegeByHand())],
  );
}

/** A search that finds no solution exits with 1, which fails the bench. */
function timeBalance(words: string, runs: number): { seconds: number; found: Balance } {
  const { seconds, stdout } = timeFairfight(`balance ${words} --seed 1 --json`, runs);
  return { seconds, found: JSON.parse(stdout) };
}

function row(work: string, found: Balance, seconds: number, baseline: string, baselineSeconds: number): string[] {
  const times = [seconds, baselineSeconds].map((time) => `${time.toFixed(2)} s`);
  const ratio = `${(seconds / baselineSeconds).toFixed(1)}×`;
  return [work, String(found.solutions.length), times[0], baseline, times[1], ratio];
}
