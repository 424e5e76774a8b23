import type { Notice } from "../../base/error.js";
import type { Job } from "../../evaluate/job.js";
import type { OddsOptions } from "../../evaluate/odds.js";
import type { Runner, Watch } from "../../evaluate/runner.js";
import type { Game } from "../../game/define-game.js";
import type { Report } from "../../game/report.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Order } from "../play/playback/batch.js";
import { describeGame } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import { memoryBudget } from "./job-workers.js";
import type { StarterCalls } from "./messages.js";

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
    // Estimates go with the progress, since a stop may end this worker without a word.
    let soFar: Report | undefined;
    return odds(game, {
      ...options,
      ...watch,
      runner: await runnerHere(game),
      onEstimate(report) {
        soFar = report;
      },
      onProgress: (progress) => watch.onProgress?.(progress.unit === "games" ? { ...progress, soFar } : progress),
    });
  },

  async trackable({ game }: TaskContext, { rules }: { rules: RuleValues }) {
    return (await import("../../explain/tracks.js")).trackable(game, rules);
  },

  fights: study(async () => {
    const { odds, simulate } = await import("../../evaluate/odds.js");
    return (game: Game, options: OddsOptions & { simulate?: boolean }) =>
      (options.simulate ? simulate : odds)(game, options);
  }),
  sweep: study(async () => (await import("../../studies/sweep.js")).sweep),
  levers: study(async () => (await import("../../studies/levers.js")).levers),
  balance: study(async () => (await import("../../studies/balance.js")).balance),
  check: study(async () => (await import("../../studies/check.js")).check),
  matchups: study(async () => (await import("../../studies/matchups.js")).matchups),
  explain: study(async () => (await import("../../studies/explain.js")).explain),
  train: study(async () => (await import("../../evaluate/train.js")).trainPlayer),
  compare: study(async () => (await import("./compare-with.js")).compareWith),

  async sheets({ game }: TaskContext, values: RuleValues) {
    return (await import("../../studies/roster/sheets-with.js")).sheetsWith(game, { rules: values });
  },
  async play({ game, source, show, watch }: TaskContext, order: Order) {
    return (await import("../play/playback/play-in-batches.js")).playInBatches(game, source, order, show, watch);
  },
  async job({ game, watch }: TaskContext, job: Job) {
    return (await runnerHere(game)).run(job, watch);
  },
};

function study<Options, Answer>(
  load: () => Promise<(game: Game, options: Options) => Promise<Answer>>,
): (context: TaskContext, options: Options) => Promise<Answer> {
  return async ({ game, runner, watch }, options) => (await load())(game, { ...options, ...watch, runner });
}

async function runnerHere(game: Game): Promise<Runner> {
  return (await import("../../evaluate/runner.js")).inProcessRunner(game, memoryBudget());
}
