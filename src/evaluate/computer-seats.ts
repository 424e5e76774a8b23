import { isNoAnswer, type Notice, quote } from "../base/error.js";
import { type Advisor, advisorFor, follow, UNSOLVED } from "../chain/best-player.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, inOrder, PLAYER, type Seat, SIDES } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { type Goal, goalName } from "../game/goal.js";
import { atRandom, BEST, chooserFor, isLearned, isWorkedOut, LEARNED, RANDOM, strategiesOf } from "../game/players.js";
import { baseOf, skillOf } from "../game/skill.js";
import type { LearnedPlayer } from "../learn/player.js";
import type { Hints } from "../play/screen.js";
import type { Computer, DecisionPoint, Seating } from "../play/seats.js";
import { evaluate } from "./evaluate.js";
import type { KeptPolicies } from "./kept-policies.js";
import { lessonFor } from "./lessons.js";
import { type Answer, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { Choosers } from "./seats.js";
import { strongestStandIn } from "./stand-ins.js";
import { vetGame } from "./vet-game.js";

/** How the stand-ins for `best` are compared: briefly, as a person is waiting, and alike in every sitting. */
const STAND_IN_TRIAL = { games: 2000, seed: 0 };
const SHARE_OF_PRACTICE = 0.4;

type SeatOptions = QuestionOptions & { hints?: boolean };

interface BestPlay {
  goal: Goal;
  advisor: Advisor;
}

/** The computer's part in `play`. Nothing is solved or learned until a decision needs it, and then only once. */
export class ComputerSeats implements Seating {
  /** By the strategy that the player is taken to follow, and the games played before. */
  private readonly bestPlays = new Map<string, BestPlay | undefined>();
  private readonly told = new Set<string>();
  /** These two are by that strategy alone. */
  private readonly standIns = new Map<string, Promise<Answer | undefined>>();
  private readonly learners = new Map<string, LearnedPlayer>();

  private constructor(
    private readonly question: Question,
    private readonly options: SeatOptions,
    private readonly policies: KeptPolicies,
  ) {}

  static async open(game: Game, options: SeatOptions, policies: KeptPolicies): Promise<ComputerSeats> {
    const question = poseQuestion(game, { ...options, ...STAND_IN_TRIAL });
    await vetGame(question);
    return new ComputerSeats(question, options, policies);
  }

  async computer(seat: Seat, point: DecisionPoint): Promise<Computer | undefined> {
    if (seat === PLAYER && this.options.strategy === undefined) return undefined;
    const { game, players } = this.question;
    const strategy = strategiesOf(game, players)[seat];
    const skill = Object.hasOwn(game.strategies, strategy) ? 1 : skillOf(strategy);
    if (skill === 1) return this.seat(seat, strategy, point);
    if (point.ownDice.chance(skill)) return { ...(await this.seat(seat, baseOf(strategy), point)), strategy };
    const slip = point.ownDice.pick(point.decision.options[seat]);
    return { strategy, choose: () => slip };
  }

  /** Any fixed default might only wait, for ever. Random choices reach an end if there is one, and need no solving. */
  substitute(): Chooser {
    this.tellPlayer("The input has ended, so your remaining choices are made at random.");
    return atRandom;
  }

  async hints(point: DecisionPoint): Promise<Hints | undefined> {
    if (!this.options.hints) return undefined;
    const best = await this.bestPlay(BEST, 0);
    if (best === undefined) return this.estimatedHints(point);
    const advice = await this.advice(BEST, PLAYER, point);
    if (advice === undefined) this.tellPlayer(`The game has come to ${UNSOLVED}. There are no hints.`);
    return advice && this.hintsFrom(advice, best.goal, point);
  }

  private async estimatedHints(point: DecisionPoint): Promise<Hints | undefined> {
    const { game, players } = this.question;
    // Where the player follows a strategy, nothing has been learned for that seat.
    const strategy = isWorkedOut(game, players.strategy) ? players.strategy : BEST;
    const canLearn = (await this.bestStandIns(strategy))?.lesson !== undefined;
    const hints = canLearn ? "the hints are the learned player's estimates" : "there are no hints";
    this.tellPlayer(`The best play is out of reach, so ${hints}.`);
    if (!canLearn) return undefined;
    const player = await this.learner(strategy);
    const { fight, dice } = point.unheard();
    const advice = runGameCode(() => player.advise(fight, point.decision, PLAYER, { dice }));
    return { ...this.hintsFrom(advice, player.learned.goal, point), areEstimates: true };
  }

  private hintsFrom({ options, shares, worths, doubts = [] }: Advice, goal: Goal, { decision }: DecisionPoint): Hints {
    const choices = decision.options[PLAYER];
    const places = choices.map((choice) => options.indexOf(choice));
    return {
      goal,
      unit: this.question.game.outcomes.includes(goalName(goal)) ? "chance" : "mean",
      choices,
      values: places.map((place) => (Number.isNaN(worths[place]) ? null : worths[place])),
      ...(doubts.some((doubt) => doubt > 0) && { doubts: places.map((place) => doubts[place]) }),
      ...(decision.isSecret && { mix: places.map((place) => shares[place]) }),
    };
  }

  private async seat(seat: Seat, strategy: string, point: DecisionPoint): Promise<Computer> {
    const { game, players } = this.question;
    const { decision, ownDice } = point;
    const choose = chooserFor(game, strategy);
    if (choose !== undefined) return { strategy, choose };
    if (strategy === LEARNED) {
      const player = await this.learner(players.strategy);
      const { fight, dice } = point.unheard();
      const choice = runGameCode(() => player.choose(fight, decision, seat, { dice, ownDice }));
      return { strategy, choose: () => choice };
    }
    if ((await this.bestPlay(players.strategy, 0)) === undefined) {
      const standIn =
        (await this.bestStandIns(players.strategy))?.report[seat === PLAYER ? "strategy" : "rival"] ?? RANDOM;
      this.tellPlayer(`The best play is out of reach, so the ${SIDES[seat]} follows the strategy ${quote(standIn)}.`);
      return this.seat(seat, baseOf(standIn), point);
    }
    const advice = await this.advice(players.strategy, seat, point);
    if (advice === undefined)
      this.tellPlayer(`The game has come to ${UNSOLVED}. There the ${SIDES[seat]} chooses at random.`);
    const choice = advice ? follow(advice, ownDice) : ownDice.pick(inOrder(decision.options[seat]));
    return { strategy: advice ? strategy : RANDOM, choose: () => choice };
  }

  /** A narrated fight may have fields that a silent one lacks, and a later game of a sitting may start differently. */
  private async advice(strategy: string, seat: Seat, point: DecisionPoint): Promise<Advice | undefined> {
    const { fight, decision, unheard } = point;
    for (const gamesPlayed of new Set([0, point.gamesPlayed])) {
      const advisor = (await this.bestPlay(strategy, gamesPlayed))?.advisor;
      const advice = runGameCode(() => advisor?.(fight, decision, seat) ?? advisor?.(unheard().fight, decision, seat));
      if (advice !== undefined) return advice;
    }
    return undefined;
  }

  private async bestPlay(strategy: string, gamesPlayed: number): Promise<BestPlay | undefined> {
    const { game, rules, players } = this.question;
    // The solver can't follow a learned player, so it takes that for one who plays best.
    const solvable = (name: string): string => (isLearned(game, name) ? BEST : name);
    const key = JSON.stringify([solvable(strategy), gamesPlayed]);
    if (!this.bestPlays.has(key)) {
      const seated = { ...players, strategy: solvable(strategy), rival: solvable(players.rival) };
      const { policy, notices } = await this.policies.solve({ ...this.question, players: seated }, gamesPlayed);
      for (const notice of notices) this.tell(notice);
      this.bestPlays.set(key, policy && { goal: policy.goal, advisor: advisorFor(game, rules, policy) });
    }
    return this.bestPlays.get(key);
  }

  /** The strongest stand-ins for `best`. None, if no strategy ends the fight. */
  private bestStandIns(strategy: string): Promise<Answer | undefined> {
    const answer =
      this.standIns.get(strategy) ??
      strongestStandIn(this.practice(strategy), evaluate).catch((error) =>
        isNoAnswer(error) ? undefined : Promise.reject(error),
      );
    this.standIns.set(strategy, answer);
    return answer;
  }

  private async learner(strategy: string): Promise<LearnedPlayer> {
    const { game, rules } = this.question;
    if (!this.learners.has(strategy)) {
      const lesson = (await this.standIns.get(strategy))?.lesson ?? (await lessonFor(this.practice(strategy)));
      this.learners.set(strategy, new Choosers(game, rules, { lesson }).learner as LearnedPlayer);
    }
    return this.learners.get(strategy) as LearnedPlayer;
  }

  private practice(strategy: string): Question {
    const { players, budget } = this.question;
    return {
      ...this.question,
      players: { ...players, strategy },
      method: "simulation",
      budget: { ...budget, share: SHARE_OF_PRACTICE },
    };
  }

  private tellPlayer(message: string): void {
    this.tell({ message, isForPlayer: true });
  }

  private tell(notice: Notice): void {
    if (!this.told.has(notice.message)) this.options.onNotice?.(notice);
    this.told.add(notice.message);
  }
}
