import { rejectStuckStart } from "../explore/stuck-start.js";
import type { Game } from "../game/define-game.js";
import { chooserFor } from "../game/players.js";
import type { Progress } from "../game/report.js";
import { playBlock } from "../simulate/playouts.js";
import { solve } from "./exact.js";
import type { Job, JobResult, JobResults, SimulateJob, SolveJob } from "./job.js";

type OnProgress = (progress: Progress) => void;

/** Does one job, here and now. Every runner's threads come down to this. */
export function runJob<J extends Job>(game: Game, job: J, onProgress?: OnProgress): JobResult<J> {
  // A job that has crossed between threads has thawed.
  Object.freeze(job.rules);
  if (job.kind === "solve" || job.block.firstGame === 0) rejectStuckStart(game, job.rules);
  const result = job.kind === "solve" ? runSolveJob(game, job, onProgress) : runSimulateJob(game, job, onProgress);
  return result as JobResult<J>;
}

function runSolveJob(game: Game, job: SolveJob, onProgress?: OnProgress): JobResults["solve"] {
  const { report, looseReport, notices } = solve({ game, ...job }, onProgress);
  return { report, looseReport, notices };
}

function runSimulateJob(game: Game, job: SimulateJob, onProgress?: OnProgress): JobResults["simulate"] {
  const { rules, players, block, budget } = job;
  const { advisor, notices } = budget ? solve({ game, rules, players, budget }, onProgress) : { notices: [] };
  const choosers = {
    player: chooserFor(game, players.strategy) ?? advisor?.choose,
    rival: chooserFor(game, players.rival) ?? advisor?.choose,
  };
  const report = (done: number): void => onProgress?.({ unit: "games", done, total: block.games });
  return { sample: playBlock(game, rules, choosers, block, report), notices };
}
