import type { Notice } from "../../base/error.js";
import type { Job } from "../../evaluate/job.js";
import type { OddsOptions } from "../../evaluate/odds.js";
import type { Runner, Watch } from "../../evaluate/runner.js";
import type { Game } from "../../game/define-game.js";
import type { RuleValues } from "../../rules/rule.js";
import type { BalanceOptions } from "../../studies/balance.js";
import type { ExplainOptions } from "../../studies/explain.js";
import type { LeversOptions } from "../../studies/levers.js";
import type { MatchupsOptions } from "../../studies/matchups.js";
import type { SweepOptions } from "../../studies/sweep.js";
import type { Order } from "../play/playback/batch.js";
import { describeGame } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import type { CompareWithOptions } from "./compare-with.js";
import type { StarterCalls } from "./messages.js";
import { memoryBudget } from "./worker-runner.js";

export interface TaskContext {
  game: Game;
  source: GameSource;
  show: StarterCalls["show"];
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

  async sweep({ game, runner, watch }: TaskContext, options: SweepOptions) {
    return (await import("../../studies/sweep.js")).sweep(game, { ...options, ...watch, runner });
  },

  async levers({ game, runner, watch }: TaskContext, options: LeversOptions) {
    return (await import("../../studies/levers.js")).levers(game, { ...options, ...watch, runner });
  },

  async balance({ game, runner, watch }: TaskContext, options: BalanceOptions) {
    return (await import("../../studies/balance.js")).balance(game, { ...options, ...watch, runner });
  },

  async matchups({ game, runner, watch }: TaskContext, options: MatchupsOptions) {
    return (await import("../../studies/matchups.js")).matchups(game, { ...options, ...watch, runner });
  },
  async explain({ game, runner, watch }: TaskContext, options: ExplainOptions) {
    return (await import("../../studies/explain.js")).explain(game, { ...options, ...watch, runner });
  },
  async compare({ game, runner, watch }: TaskContext, options: CompareWithOptions) {
    return (await import("./compare-with.js")).compareWith(game, { ...options, ...watch, runner });
  },
  async sheets({ game }: TaskContext, values: RuleValues) {
    return (await import("../../rules/cells.js")).sheetsWith(game.rules, values);
  },
  async play({ game, source, show, watch }: TaskContext, order: Order) {
    return (await import("../play/playback/play-in-batches.js")).playInBatches(game, source, order, show, watch);
  },
  async job({ game, watch }: TaskContext, job: Job) {
    return (await runnerHere(game)).run(job, watch);
  },
};

async function runnerHere(game: Game): Promise<Runner> {
  return (await import("../../evaluate/runner.js")).inProcessRunner(game, memoryBudget());
}
