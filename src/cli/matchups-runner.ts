import type { Job, JobResult } from "../evaluate/job.js";
import { inProcessRunner, type Runner, type Watch } from "../evaluate/runner.js";
import type { Game } from "../game/define-game.js";

/** Each worker must load the game, check it and warm up, which costs more than a small table's solves do. */
const MOST_CPU_SECONDS_HERE = 3;
const SMALL_WORK = 1e6;

/** Solves in this thread until a fight proves large or the table long, and from then on hands all to `workers`. */
export function startingHere(game: Game, workers: Runner): Runner {
  const here = inProcessRunner(game);
  let isSmall = true;
  return {
    threads: workers.threads,
    memory: workers.memory,
    async run<J extends Job>(job: J, watch?: Watch): Promise<JobResult<J>> {
      // Lets signals and the progress line in.
      await new Promise(setImmediate);
      if (job.kind !== "solve" || !isSmall) return workers.run(job, watch);
      const quick: Job = { ...job, budget: { ...job.budget, quickWork: SMALL_WORK } };
      const solved = await here.run(quick, watch);
      isSmall = solved.report !== undefined && process.cpuUsage().user < 1e6 * MOST_CPU_SECONDS_HERE;
      return solved.report === undefined ? workers.run(job, watch) : (solved as JobResult<J>);
    },
  };
}
