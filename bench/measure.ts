// Times whole processes, as a user waits for them.
import { spawnSync } from "node:child_process";

export interface Measurement {
  /** The median of the runs, by the wall clock. */
  seconds: number;
  stdout: string;
}

export function timeProgram(program: string, args: readonly string[], runs: number): Measurement {
  let stdout = "";
  const times = Array.from({ length: runs }, () => {
    const started = performance.now();
    stdout = run(program, args).stdout;
    return (performance.now() - started) / 1000;
  });
  return { seconds: times.sort((a, b) => a - b)[runs >> 1], stdout };
}

/** `words` are as typed after `fairfight`, with no quotes. */
export function timeFairfight(words: string, runs: number): Measurement {
  return timeProgram(process.execPath, ["dist/cli.js", ...words.split(" ")], runs);
}

/** The baseline of most tables. */
export function timeSiegeByHand(): Measurement {
  return timeProgram(process.execPath, [".bench/siege-by-hand.js"], 15);
}

/** The most memory that the command's whole process held, in bytes. */
export function peakMemory(words: string): number {
  const onExit = "process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
  const args = ["--import", `data:text/javascript,${onExit}`, "dist/cli.js", ...words.split(" ")];
  return 1024 * Number(run(process.execPath, args).stderr.trim().split("\n").at(-1));
}

export function ratioRow(work: string, ours: Measurement, baselineName: string, baseline: Measurement): string[] {
  const [time, baselineTime] = [ours, baseline].map(({ seconds }) => `${seconds.toFixed(2)} s`);
  return [work, time, baselineName, baselineTime, `${(ours.seconds / baseline.seconds).toFixed(2)}×`];
}

export function printTable(head: readonly string[], rows: readonly (readonly string[])[]): void {
  for (const cells of [head, head.map(() => "---"), ...rows]) console.log(`| ${cells.join(" | ")} |`);
}

function run(program: string, args: readonly string[]): { stdout: string; stderr: string } {
  const { error, status, stdout, stderr } = spawnSync(program, args, { encoding: "utf8" });
  if (status !== 0) throw error ?? new Error(`${program} ${args.join(" ")} failed:\n${stderr}`);
  return { stdout, stderr };
}
