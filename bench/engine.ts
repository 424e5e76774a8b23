// The exact engine and the simulator, each against a baseline timed in the same run.
import type { Report } from "fairfight";
import {
  type Measurement,
  peakMemory,
  printTable,
  ratioRow,
  timeFairfight,
  timeProgram,
  timeSiegeByHand,
} from "./measure.js";

const SIEGE = "zombie --set people=8 --set gunHit=0.8 --set gunMissDeath=0.05";
const RISK = "examples/risk.ts --set attackers=300 --set defenders=300";
const GAMES = 500_000;

const PRISM_SIEGE = ["bench/peers/siege.pm", "-const", "people=8,clip=150,nights=10,hit=0.8,death=0.05"];
const PRISM_RISK = ["bench/peers/risk.pm", "-const", "N=300"];

export async function benchEngine(): Promise<void> {
  const node = (args: string[], runs: number): Measurement => timeProgram(process.execPath, args, runs);
  const exact = (game: string, runs: number): Measurement => timeFairfight(`odds ${game} --exact --json`, runs);
  const simulated = (threads: number): Measurement =>
    timeFairfight(`simulate ${SIEGE} --games ${GAMES} --seed 1 --threads ${threads}`, 3);
  const rows: string[][] = [];
  const compare = (...sides: Parameters<typeof ratioRow>): number => rows.push(ratioRow(...sides));

  const byHand = timeSiegeByHand();
  const siege = exact(SIEGE, 5);
  const { states = 0, outcomes } = reportOf(siege);
  requireAgreement(outcomes.win.probability, Number(byHand.stdout), 1e-9);
  const risk = exact(RISK, 5);
  compare("Siege, exact", siege, "The siege by hand", byHand);
  const loaded = exact(SIEGE.replace("zombie", "bench/siege-file.ts"), 5);
  requireAgreement(reportOf(loaded).outcomes.win.probability, outcomes.win.probability, 1e-9);
  compare("Siege, loaded as a user's file", loaded, "The siege by hand", byHand);
  compare("Risk, 300 v 300", risk, "The siege by hand", byHand);

  const prism = process.env.PRISM;
  if (prism !== undefined) {
    const prismSiege = timeProgram(prism, [...PRISM_SIEGE, "-pf", 'P=?[F "win"]', "-gs"], 5);
    const prismRisk = timeProgram(prism, [...PRISM_RISK, "-pf", "P=?[F d=0]", "-sparse", "-gs"], 5);
    requireAgreement(outcomes.win.probability, prismResult(prismSiege), 1e-4);
    requireAgreement(reportOf(risk).outcomes.attacker.probability, prismResult(prismRisk), 1e-4);
    compare("Siege, exact", siege, "PRISM, tuned", prismSiege);
    compare("Risk, 300 v 300", risk, "PRISM, tuned", prismRisk);
  }

  const longSiege = exact(`${SIEGE} --set nights=100 --set food=800`, 1);
  const timesTheStates = ((reportOf(longSiege).states ?? 0) / states).toFixed(1);
  compare(`Siege of 100 nights (${timesTheStates}× the states)`, longSiege, "Siege, exact", siege);
  const classic = exact("zombie", 3);
  compare("Pig, best against best", exact("examples/pig.ts", 3), "Classic zombie", classic);
  compare("d20 duel, a round a step", exact("examples/d20-duel.ts", 3), "Classic zombie", classic);
  const oneThread = simulated(1);
  compare("Siege, simulated on one thread", oneThread, "A loop by hand", node([".bench/siege-loop.js", `${GAMES}`], 3));
  compare("Siege, simulated on one thread", oneThread, "Two threads", simulated(2));
  compare("`odds barrel`", timeFairfight("odds barrel", 25), "`node -e 0`", node(["-e", "0"], 25));
  printTable(["Work", "Time", "Baseline", "Its time", "Ratio"], rows);

  console.log();
  const memoryRow = (work: string, game: string, count: number): string[] => {
    const bytes = peakMemory(`odds ${game} --exact`);
    return [work, count.toLocaleString("en-US"), `${Math.round(bytes / 1e6)} MB`, `${Math.round(bytes / count)}`];
  };
  printTable(
    ["Work", "States", "Peak memory", "Bytes a state"],
    [memoryRow("Siege", SIEGE, states), memoryRow("Classic zombie", "zombie", reportOf(classic).states ?? 0)],
  );
}

function reportOf({ stdout }: Measurement): Report {
  return JSON.parse(stdout);
}

function prismResult({ stdout }: Measurement): number {
  return Number(/^Result: (\S+)/m.exec(stdout)?.[1]);
}

/** A race means nothing unless both sides answered the same question. */
function requireAgreement(ours: number, theirs: number, tolerance: number): void {
  if (!(Math.abs(ours - theirs) <= tolerance * ours)) throw new Error(`The answers differ: ${ours} and ${theirs}.`);
}
