import { isNoAnswer, type Notice, quote } from "../base/error.js";
import { type Chooser, inOrder, type Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { type Goal, goalName } from "../game/goal.js";
import { AT_RANDOM, BEST, chooserFor, RANDOM, strategyOf } from "../game/players.js";
import type { Hints } from "../play/screen.js";
import type { Computer, Moment, Seating } from "../play/seats.js";
import { type Advice, type Advisor, advisorFor, follow, UNSOLVED } from "./best-player.js";
import { evaluate, solved } from "./evaluate.js";
import { bestOfNamed } from "./named-strategies.js";
import { type Answer, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { inProcessRunner } from "./runner.js";
import { vetGame } from "./vet-game.js";

/** How the stand-ins for `best` are compared: briefly, as a person is waiting, and alike in every sitting. */
const AUDITION = { games: 2000, seed: 0 };

interface BestPlay {
  goal: Goal;
  advisor: Advisor;
}

type SeatOptions = QuestionOptions & { hints?: boolean };

/** The computer's part in `play`. Nothing is solved until a decision needs it, and then only once. */
export class ComputerSeats implements Seating {
  /** By the strategy that the player is taken to follow, and the games played before. */
  private readonly policies = new Map<string, BestPlay | undefined>();
  private readonly told = new Set<string>();
  private standIns: Answer | undefined;

  private constructor(
    private readonly question: Question,
    private readonly options: SeatOptions,
  ) {}

  static async open(game: Game, options: SeatOptions): Promise<ComputerSeats> {
    const question = poseQuestion(game, { ...options, ...AUDITION });
    await vetGame(question);
    return new ComputerSeats(question, options);
  }

  async computer(side: Side, moment: Moment): Promise<Computer | undefined> {
    if (side === "player" && this.options.strategy === undefined) return undefined;
    return this.seat(side, strategyOf(this.question.players, side), moment);
  }

  /** Any fixed default might only wait, for ever. Random choices reach an end if there is one, and need no solving. */
  understudy(): Chooser {
    this.tell({ message: "The input has ended, so your remaining choices are made at random." });
    return AT_RANDOM.player;
  }

  async hints(moment: Moment): Promise<Hints | undefined> {
    if (!this.options.hints) return undefined;
    const policy = await this.policy(BEST, 0);
    const advice = policy && (await this.advice(BEST, "player", moment));
    if (policy === undefined || advice === undefined) {
      const cause = policy ? `The game has come to ${UNSOLVED}. There` : "The best play is out of reach, so there";
      this.tell({ message: `${cause} are no hints.` });
      return undefined;
    }
    const { goal } = policy;
    const choices = moment.decision.player;
    const places = choices.map((choice) => advice.options.indexOf(choice));
    return {
      goal,
      unit: this.question.game.outcomes.includes(goalName(goal)) ? "chance" : "mean",
      choices,
      values: places.map((place) => (Number.isNaN(advice.worths[place]) ? null : advice.worths[place])),
      ...(moment.decision.isSecret && { mix: places.map((place) => advice.shares[place]) }),
    };
  }

  private async seat(side: Side, strategy: string, moment: Moment): Promise<Computer> {
    const { game, players } = this.question;
    const choose = chooserFor(game, strategy, side);
    if (choose !== undefined) return { strategy, choose };
    if ((await this.policy(players.strategy, 0)) === undefined) {
      const standIn = await this.standIn(side);
      this.tell({ message: `The best play is out of reach, so the ${side} follows the strategy ${quote(standIn)}.` });
      return this.seat(side, standIn, moment);
    }
    const advice = await this.advice(players.strategy, side, moment);
    if (advice !== undefined) return { strategy, choose: (_fight, _decision, { ownDice }) => follow(advice, ownDice) };
    this.tell({ message: `The game has come to ${UNSOLVED}. There the ${side} chooses at random.` });
    return { strategy: RANDOM, choose: (_fight, decision, { ownDice }) => ownDice.pick(inOrder(decision[side])) };
  }

  /** A narrated fight may have fields that a silent one lacks, and a later game of a sitting may start differently. */
  private async advice(strategy: string, side: Side, moment: Moment): Promise<Advice | undefined> {
    const { fight, decision, unheard } = moment;
    for (const gamesPlayed of new Set([0, moment.gamesPlayed])) {
      const policy = await this.policy(strategy, gamesPlayed);
      const advice =
        policy && runGameCode(() => policy.advisor(fight, decision, side) ?? policy.advisor(unheard(), decision, side));
      if (advice !== undefined) return advice;
    }
    return undefined;
  }

  private async policy(strategy: string, gamesPlayed: number): Promise<BestPlay | undefined> {
    const key = JSON.stringify([strategy, gamesPlayed]);
    if (!this.policies.has(key)) {
      const { game: first, rules, players } = this.question;
      const start: Game["start"] = (values, dice) => first.start(values, dice, { gamesPlayed });
      const game = gamesPlayed === 0 ? first : { ...first, start };
      const runner = inProcessRunner(game);
      const { policy, notices } = await solved({ ...this.question, runner, players: { ...players, strategy } }, true);
      for (const notice of notices) this.tell(notice);
      this.policies.set(key, policy && { goal: policy.goal, advisor: advisorFor(game, rules, policy) });
    }
    return this.policies.get(key);
  }

  /** The best of the game's own strategies for a side. */
  private async standIn(side: Side): Promise<string> {
    const own = Object.keys(this.question.game.strategies);
    if (own.length <= 1) return own[0] ?? RANDOM;
    try {
      this.standIns ??= await bestOfNamed({ ...this.question, method: "simulation" }, [], evaluate);
    } catch (error) {
      // One of them never ends the fight, so they can't be compared.
      if (isNoAnswer(error)) return RANDOM;
      throw error;
    }
    return this.standIns.report[side === "player" ? "strategy" : "rival"] ?? own[0];
  }

  private tell(notice: Notice): void {
    if (!this.told.has(notice.message)) this.options.onNotice?.(notice);
    this.told.add(notice.message);
  }
}
