import { rejectStuckStart } from "../explore/stuck-start.js";
import type { Game } from "../game/define-game.js";
import type { Progress } from "../game/report.js";
import { solve } from "./exact.js";
import type { Job, JobResult } from "./job.js";
import { simulateBlock } from "./simulate-block.js";

/** Does one job, here and now. Every runner's threads come down to this. */
export function runJob<J extends Job>(game: Game, job: J, onProgress?: (progress: Progress) => void): JobResult<J> {
  if (job.kind === "solve" || job.block.firstGame === 0) rejectStuckStart(game, job.rules);
  return (job.kind === "solve" ? solve({ game, ...job }, onProgress) : simulateBlock(game, job)) as JobResult<J>;
}
