// The odds of other ways to play, once good play is known. They are found side by side.
import pLimit, { type LimitFunction } from "p-limit";
import { isNoAnswer, type Notice } from "../base/error.js";
import { evaluate } from "../evaluate/evaluate.js";
import { type Answer, deliver, type Question } from "../evaluate/question.js";
import { strongestStandIn } from "../evaluate/stand-ins.js";
import { FIRST_NAMED, type Seat } from "../game/decision.js";
import type { Goal } from "../game/goal.js";
import { BEST, isLearned, type Players, resolveGoal, strategiesOf, withStrategy } from "../game/players.js";
import type { Report } from "../game/report.js";
import { goalOfSeat } from "../game/seats.js";
import { strategyOf, withScore } from "./explain-roles.js";

/** A game that was out of reach under `best` is not worth a long try under another strategy. */
const SHARE_IF_LARGE = 0.15;
/** Rules that were written for a game play without its `key()`, which can multiply its states beyond all reach. */
const SPARE_STATES = 200_000;

export class Variants {
  /** Its players are those of good play. */
  readonly question: Question;
  /** The seats that have decisions. */
  readonly seated: Seat[];
  /** The explained seat's. */
  readonly goal: Goal;
  private readonly queue: LimitFunction;
  private readonly progress = { done: 0, total: 0 };

  constructor(
    asked: Question,
    readonly good: Answer,
    readonly seat: Seat,
    readonly tell: (notice: Notice) => void,
  ) {
    const { game, players, budget, runner, watch } = asked;
    const { strategy = players.strategy, rival = players.rival, strategies, measures, method, standsIn } = good.report;
    const isLarge = standsIn || (method === "simulation" && good.policy === undefined);
    const resolve = (goal: Goal): Goal => resolveGoal(game, goal, Object.keys(measures));
    this.question = {
      ...asked,
      players: {
        strategy,
        rival,
        strategies,
        saved: players.saved,
        goal: strategies ? players.goal : resolve(players.goal),
        isGoalForAll: players.isGoalForAll,
      },
      budget: { ...budget, share: isLarge ? SHARE_IF_LARGE : 1 },
      watch: { signal: watch.signal, onProgress: () => watch.onProgress?.({ unit: "questions", ...this.progress }) },
    };
    this.seated = [...game.seatNames.keys()].filter(
      (one) => one >= FIRST_NAMED === (strategies !== undefined) && strategyOf(good.report, game.seatNames[one]),
    );
    this.goal = resolve(goalOfSeat(game, this.question.players, seat, this.seated));
    this.queue = pLimit(runner.threads);
  }

  /** The explained seat's, in good play. */
  get strategy(): string {
    return strategiesOf(this.question.game, this.question.players)[this.seat];
  }

  /** The strategies of the other seats that have decisions. */
  get others(): string[] {
    const names = strategiesOf(this.question.game, this.question.players);
    return this.seated.filter((other) => other !== this.seat).map((other) => names[other]);
  }

  /** `what` names the variant in notices. A `strategy` is for the explained seat. */
  async measure(what: string, { strategy = this.strategy, ...changes }: Partial<Players>): Promise<Report | undefined> {
    const { game, players } = this.question;
    const changed = { ...withStrategy(game, players, this.seat, strategy), ...changes };
    const answer = await this.attempt(what, () => this.answer(changed));
    // Where it was found as good play was, the reasons have been given.
    const isAlike = answer?.report.method === this.good.report.method;
    const onNotice = (notice: Notice): void => this.tell({ ...notice, message: `${what}: ${notice.message}` });
    return answer && withScore(deliver(answer, isAlike ? {} : { onNotice }), this.goal);
  }

  /** Gives nothing if the work was stopped, or, with a notice, if it has no answer. */
  attempt<Result>(what: string, work: () => Promise<Result>): Promise<Result | undefined> {
    const { watch } = this.question;
    this.progress.total++;
    return this.queue(async () => {
      try {
        return await work();
      } catch (error) {
        if (watch.signal?.aborted) return undefined;
        if (!isNoAnswer(error)) {
          this.queue.clearQueue();
          throw error;
        }
        this.tell({ message: `${what} couldn't be measured. ${error.message}`, trace: error.trace });
        return undefined;
      } finally {
        this.progress.done++;
        watch.onProgress?.({ unit: "questions", ...this.progress });
      }
    });
  }

  private answer(players: Players): Promise<Answer> {
    const { report, lesson } = this.good;
    const { game, budget } = this.question;
    const question = { ...this.question, players };
    // Whoever learns goes on from what was learned for good play, so a rival finds each variant's faults.
    const relearning = { ...question, carried: lesson, budget: { ...budget, share: 1 } };
    if (players.restriction && Object.hasOwn(game.strategies, this.strategy)) {
      // One of the game's own strategies stands in, and can't adapt. Another may now be the strongest.
      const open = { ...relearning, players: withStrategy(game, players, this.seat, BEST) };
      return strongestStandIn(open, (one) => evaluate({ ...one, budget }));
    }
    if (players.restriction || this.others.some((name) => isLearned(game, name))) return evaluate(relearning);
    return players.code && report.restsOn?.includes("key") ? this.withoutKey(question) : evaluate(question);
  }

  private async withoutKey(question: Question): Promise<Answer> {
    const maxStates = Math.min(question.budget.maxStates, (this.good.report.states ?? 0) + SPARE_STATES);
    const answer = await evaluate({ ...question, budget: { ...question.budget, maxStates } });
    if (answer.report.method !== "simulation" || question.method === "simulation") return answer;
    const message =
      "They may read fields that the game's key() leaves out. Without it there are too many states to solve.";
    return { ...answer, notices: [{ message }, ...answer.notices.slice(1)] };
  }
}
