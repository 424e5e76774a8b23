import type { Notice } from "../../base/error.js";
import type { Job } from "../../evaluate/job.js";
import type { OddsOptions } from "../../evaluate/odds.js";
import type { Runner, Watch } from "../../evaluate/runner.js";
import type { Game } from "../../game/define-game.js";
import type { BalanceOptions } from "../../studies/balance.js";
import type { LeversOptions } from "../../studies/levers.js";
import type { SweepOptions } from "../../studies/sweep.js";
import { describeGame } from "../source/description.js";
import { memoryBudget } from "./worker-runner.js";

export interface TaskContext {
  game: Game;
  /** Further workers, for a task with many jobs. */
  runner: Runner;
  watch: Watch & { onNotice(notice: Notice): void };
}

const MILLISECONDS = { estimate: 70, refine: 700 };

/** All that a worker can be asked. Each task loads its own code, so that a view fetches only what it uses. */
export const TASKS = {
  describe: ({ game }: TaskContext, _nothing: undefined) => describeGame(game),

  /** It heeds no stop: while a slider is dragged, each first figure is stale before it is done. */
  async estimate({ game }: TaskContext, options: OddsOptions) {
    return (await import("./estimate.js")).estimate(game, options, MILLISECONDS.estimate);
  },

  async refine({ game, watch: { signal } }: TaskContext, options: OddsOptions) {
    return (await import("./estimate.js")).estimate(game, { ...options, signal }, MILLISECONDS.refine);
  },

  async odds({ game, watch }: TaskContext, options: OddsOptions) {
    const { odds } = await import("../../evaluate/odds.js");
    return odds(game, { ...options, ...watch, runner: await runnerHere(game) });
  },

  async simulate({ game }: TaskContext, options: OddsOptions) {
    const { simulate } = await import("../../evaluate/simulate.js");
    return simulate(game, { ...options, runner: await runnerHere(game) });
  },

  async sweep({ game, runner, watch }: TaskContext, options: SweepOptions) {
    return (await import("../../studies/sweep.js")).sweep(game, { ...options, ...watch, runner });
  },

  async levers({ game, runner, watch }: TaskContext, options: LeversOptions) {
    return (await import("../../studies/levers.js")).levers(game, { ...options, ...watch, runner });
  },

  async balance({ game, runner, watch }: TaskContext, options: BalanceOptions) {
    return (await import("../../studies/balance.js")).balance(game, { ...options, ...watch, runner });
  },

  async job({ game, watch }: TaskContext, job: Job) {
    return (await runnerHere(game)).run(job, watch);
  },
};

async function runnerHere(game: Game): Promise<Runner> {
  return (await import("../../evaluate/runner.js")).inProcessRunner(game, memoryBudget());
}
