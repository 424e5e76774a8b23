import { isNoAnswer, type Notice, quote } from "../base/error.js";
import { matchName } from "../base/names.js";
import { type Advisor, advisorFor, follow, UNSOLVED } from "../chain/best-player.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, type Decision, FIRST_NAMED, inOrder, PLAYER, RIVAL, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { runGameCode } from "../game/game-fault.js";
import { type Goal, goalName } from "../game/goal.js";
import {
  atRandom,
  BEST,
  chooserFor,
  isLearned,
  isWorkedOut,
  LEARNED,
  type Players,
  RANDOM,
  strategiesOf,
  withStrategy,
} from "../game/players.js";
import type { SavedPlayer } from "../game/saved-player.js";
import { goalOfSeat, seatsOf, titleOf } from "../game/seats.js";
import { baseOf, skillOf } from "../game/skill.js";
import { openPlayer } from "../learn/saved/saving.js";
import { INPUT_HAS_ENDED } from "../play/host.js";
import type { Hints } from "../play/screen.js";
import type { Computer, DecisionPoint, Seating } from "../play/seats.js";
import { evaluate } from "./evaluate.js";
import type { KeptPolicies } from "./kept-policies.js";
import { lessonFor } from "./lessons.js";
import { type Answer, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { noticesOfSaved } from "./saved-players.js";
import { Choosers } from "./seats.js";
import { strongestStandIn } from "./stand-ins.js";
import { vetGame } from "./vet-game.js";

/** How the stand-ins for `best` are compared: briefly, as a person is waiting, and alike in every sitting. */
const STAND_IN_TRIAL = { games: 2000, seed: 0 };
const SHARE_OF_PRACTICE = 0.4;

type SeatOptions = QuestionOptions & { seat?: Seat; alwaysAsks?: boolean; hints?: boolean | (() => boolean) };

type Learner = NonNullable<Choosers["learner"]>;

interface BestPlay {
  goal: Goal;
  advisor: Advisor;
}

/** The computer's part in `play`. Nothing is solved or learned until a decision needs it, and then only once. */
export class ComputerSeats implements Seating {
  /** By the strategy that the person is taken to follow, and the games played before. */
  private readonly bestPlays = new Map<string, BestPlay | undefined>();
  private readonly told = new Set<string>();
  /** These two are by that strategy alone. */
  private readonly standIns = new Map<string, Promise<Answer | undefined>>();
  private readonly learners = new Map<string, Learner>();
  private readonly savedPlayers = new Map<string, Chooser>();
  private taken: Seat | undefined;
  /** The strategy that was named for that seat. Without one, the person is asked. */
  private inPersonsPlace: string | undefined;

  private constructor(
    private question: Question,
    private readonly options: SeatOptions,
    private readonly policies: KeptPolicies,
  ) {}

  static async open(game: Game, options: SeatOptions, policies: KeptPolicies): Promise<ComputerSeats> {
    const question = poseQuestion(game, { ...options, ...STAND_IN_TRIAL });
    await vetGame(question);
    for (const notice of noticesOfSaved(question)) options.onNotice?.(notice);
    return new ComputerSeats(question, options, policies);
  }

  person({ options }: Decision): Seat {
    if (this.taken !== undefined) return this.taken;
    this.taken = this.options.seat ?? (options.length > FIRST_NAMED ? options.length - 1 : PLAYER);
    this.inPersonsPlace = this.options.alwaysAsks ? undefined : this.strategyNamedFor(this.taken);
    // Among the seats of `toMove()`, the rival is everyone but the person.
    if (this.taken >= FIRST_NAMED && this.options.rival !== undefined) {
      const { isRivalNamed: _, ...players } = this.question.players;
      this.question = { ...this.question, players: { ...players, strategy: players.rival, rival: BEST } };
    }
    return this.taken;
  }

  isSecret(path: string): boolean {
    return this.policies.isSecret(this.question, path);
  }

  async computer(seat: Seat, point: DecisionPoint): Promise<Computer | undefined> {
    if (seat === this.taken && this.inPersonsPlace === undefined) return undefined;
    const { game } = this.question;
    const strategy = strategiesOf(game, this.playersWith(this.inPersonsPlace))[seat];
    const skill = Object.hasOwn(game.strategies, strategy) ? 1 : skillOf(strategy);
    if (skill === 1) return this.seat(seat, strategy, point);
    if (point.ownDice.chance(skill)) return { ...(await this.seat(seat, baseOf(strategy), point)), strategy };
    const slip = point.ownDice.pick(point.decision.options[seat]);
    return { strategy, choose: () => slip };
  }

  /** Any fixed default might only wait, for ever. Random choices reach an end if there is one, and need no solving. */
  substitute(): Chooser {
    this.tellPlayer(INPUT_HAS_ENDED);
    return atRandom;
  }

  async hints(point: DecisionPoint): Promise<Hints | undefined> {
    const { hints } = this.options;
    if (!(typeof hints === "function" ? hints() : hints)) return undefined;
    const best = await this.bestPlay(BEST, 0);
    if (best === undefined) return this.estimatedHints(point);
    const advice = await this.advice(BEST, this.person(point.decision), point);
    if (advice === undefined) this.tellPlayer(`The game has come to ${UNSOLVED}. There are no hints.`);
    return advice && this.hintsFrom(advice, best.goal, point);
  }

  private async estimatedHints(point: DecisionPoint): Promise<Hints | undefined> {
    const { inPersonsPlace: given = BEST } = this;
    // Where the person follows a strategy, nothing has been learned for that seat.
    const strategy = isWorkedOut(this.question.game, given) ? given : BEST;
    const canLearn = (await this.bestStandIns(strategy))?.lesson !== undefined;
    const hints = canLearn ? "the hints are the learned player's estimates" : "there are no hints";
    this.tellPlayer(`The best play is out of reach, so ${hints}.`);
    if (!canLearn) return undefined;
    const player = await this.learner(strategy);
    const { fight, dice } = point.unheard();
    const advice = runGameCode(() => player.advise(fight, point.decision, this.person(point.decision), { dice }));
    return { ...this.hintsFrom(advice, player.learned.goal, point), areEstimates: true };
  }

  private hintsFrom(
    { options, shares, worths, doubts = [] }: Advice,
    playersGoal: Goal,
    { fight, decision }: DecisionPoint,
  ): Hints {
    const { game, players } = this.question;
    const seat = this.person(decision);
    const goal = goalOfSeat(game, { ...players, goal: playersGoal }, seat, seatsOf(game, fight));
    const choices = decision.options[seat];
    const places = choices.map((choice) => options.indexOf(choice));
    return {
      goal,
      unit: game.outcomes.includes(goalName(goal)) ? "chance" : "mean",
      choices,
      values: worths.length === 0 ? [] : places.map((place) => (Number.isNaN(worths[place]) ? null : worths[place])),
      ...(doubts.some((doubt) => doubt > 0) && { doubts: places.map((place) => doubts[place]) }),
      ...((decision.isSecret || decision.hasView) && { mix: places.map((place) => shares[place]) }),
    };
  }

  private async seat(seat: Seat, strategy: string, point: DecisionPoint): Promise<Computer> {
    const { game } = this.question;
    const { inPersonsPlace: persons = BEST } = this;
    const { decision, ownDice } = point;
    const choose = chooserFor(game, strategy);
    if (choose !== undefined) return { strategy, choose };
    if (strategy !== BEST) {
      const player = strategy === LEARNED ? (await this.learner(persons)).choose : this.savedPlayer(strategy);
      const { fight, dice } = point.unheard();
      const choice = runGameCode(() => player(fight, decision, seat, { dice, ownDice }));
      return { strategy, choose: () => choice };
    }
    if ((await this.bestPlay(persons, 0)) === undefined) {
      const { report } = (await this.bestStandIns(persons)) ?? {};
      const standIn = report?.strategies?.[game.seatNames[seat]] ?? [report?.strategy, report?.rival][seat] ?? RANDOM;
      this.tellPlayer(
        `The best play is out of reach, so ${titleOf(game, seat)} follows the strategy ${quote(standIn)}.`,
      );
      return this.seat(seat, baseOf(standIn), point);
    }
    const advice = await this.advice(persons, seat, point);
    if (advice === undefined)
      this.tellPlayer(`The game has come to ${UNSOLVED}. There ${titleOf(game, seat)} chooses at random.`);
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
    const { game, rules } = this.question;
    // The solver can't follow a learned player, so it takes that for one who plays best.
    const solvable = (name: string): string => (isLearned(game, name) ? BEST : name);
    const key = JSON.stringify([solvable(strategy), gamesPlayed]);
    if (!this.bestPlays.has(key)) {
      const given = this.playersWith(strategy);
      const names = strategiesOf(game, given).map(solvable);
      const seated = names.reduce((players, name, seat) => withStrategy(game, players, seat, name), given);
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

  private async learner(strategy: string): Promise<Learner> {
    const { game, rules } = this.question;
    if (!this.learners.has(strategy)) {
      const lesson = (await this.standIns.get(strategy))?.lesson ?? (await lessonFor(this.practice(strategy)));
      this.learners.set(strategy, new Choosers(game, rules, { lesson }).learner as Learner);
    }
    return this.learners.get(strategy) as Learner;
  }

  private savedPlayer(name: string): Chooser {
    const { game, rules, players } = this.question;
    const choose = this.savedPlayers.get(name) ?? openPlayer(game, rules, players.saved?.[name] as SavedPlayer, name);
    this.savedPlayers.set(name, choose);
    return choose;
  }

  private practice(strategy: string): Question {
    const { budget } = this.question;
    return {
      ...this.question,
      players: this.playersWith(strategy),
      method: "simulation",
      budget: { ...budget, share: SHARE_OF_PRACTICE },
    };
  }

  private strategyNamedFor(seat: Seat): string | undefined {
    const { game, players } = this.question;
    const { strategy, rival, strategies = {} } = this.options;
    const isNamed = Object.keys(strategies).some((name) => matchName(name, [game.seatNames[seat]]) !== undefined);
    if (!isNamed && (seat === RIVAL ? rival : strategy) === undefined) return undefined;
    return strategiesOf(game, players)[seat];
  }

  /** A person is taken to play best. */
  private playersWith(inPersonsPlace = BEST): Players {
    return withStrategy(this.question.game, this.question.players, this.taken ?? PLAYER, inPersonsPlace);
  }

  private tellPlayer(message: string): void {
    this.tell({ message, isForPlayer: true });
  }

  private tell(notice: Notice): void {
    if (!this.told.has(notice.message)) this.options.onNotice?.(notice);
    this.told.add(notice.message);
  }
}
