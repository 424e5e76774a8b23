import { isNoAnswer, type Notice, quote } from "../base/error.js";
import type { Advisor } from "../game/advisor.js";
import type { Game } from "../game/define-game.js";
import type { Choice, Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { BEST, type Chooser, chooserFor, goalName, RANDOM } from "../game/players.js";
import type { Hints } from "../play/screen.js";
import type { Computer, Seats, Side } from "../play/seats.js";
import { solve } from "./exact.js";
import { bestOfNamed } from "./named-strategies.js";
import { type Answer, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { sampleInBlocks, sampleReport } from "./sampling.js";
import { vetGame } from "./vet-game.js";

/** How the stand-ins for `best` are compared: briefly, as a person is waiting, and alike in every sitting. */
const AUDITION = { games: 2000, seed: 0 };

/** The computer's part in `play`. Nothing is solved until a decision needs it, and then only once. */
export class ComputerSeats implements Seats {
  private readonly question: Question;
  private readonly computers: Partial<Record<Side, Computer>> = {};
  /** By the strategy that the player is taken to follow. */
  private readonly advisors = new Map<string, Advisor | undefined>();
  private readonly told = new Set<string>();
  private standIns: Answer | undefined;

  constructor(
    private readonly game: Game,
    private readonly options: QuestionOptions & { hints?: boolean },
  ) {
    this.question = poseQuestion(game, { ...options, ...AUDITION });
    vetGame(this.question);
  }

  async computer(side: Side): Promise<Computer | undefined> {
    if (side === "player" && this.options.strategy === undefined) return undefined;
    const { strategy, rival } = this.question.players;
    this.computers[side] ??= await this.seat(side, side === "player" ? strategy : rival);
    return this.computers[side];
  }

  /** Any fixed default might only wait, for ever. Random choices reach an end if there is one, and need no solving. */
  understudy(): Chooser {
    this.tell({ message: "The input has ended, so your remaining choices are made at random." });
    return (_fight, choices, dice) => dice.pick(choices);
  }

  hints(fight: Fight, choices: readonly Choice[]): Hints | undefined {
    if (!this.options.hints) return undefined;
    const advisor = this.advisor(BEST);
    if (advisor === undefined) this.tell({ message: "The best play is out of reach, so there are no hints." });
    const values = runGameCode(() => advisor?.weigh(fight, choices));
    if (advisor === undefined || values === undefined) return undefined;
    const { goal } = advisor;
    return { goal, unit: this.game.outcomes.includes(goalName(goal)) ? "chance" : "mean", choices, values };
  }

  private async seat(side: Side, strategy: string): Promise<Computer> {
    const choose = chooserFor(this.game, strategy);
    if (choose !== undefined) return { strategy, choose };
    const advisor = this.advisor(this.question.players.strategy);
    if (advisor !== undefined) return { strategy, choose: (fight, choices) => advisor.choose(fight, choices) };
    const standIn = await this.standIn(side);
    this.tell({ message: `The best play is out of reach, so the ${side} follows the strategy ${quote(standIn)}.` });
    return this.seat(side, standIn);
  }

  private advisor(strategy: string): Advisor | undefined {
    if (!this.advisors.has(strategy)) {
      const { game, rules, players, budget, watch } = this.question;
      const { advisor, notices } = solve({ game, rules, players: { ...players, strategy }, budget }, watch.onProgress);
      for (const notice of notices) this.tell(notice);
      this.advisors.set(strategy, advisor);
    }
    return this.advisors.get(strategy);
  }

  /** The best of the game's own strategies for a side. */
  private async standIn(side: Side): Promise<string> {
    const own = Object.keys(this.game.strategies);
    if (own.length <= 1) return own[0] ?? RANDOM;
    try {
      this.standIns ??= await bestOfNamed(this.question, [], audition);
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

async function audition(question: Question): Promise<Answer> {
  const sample = await sampleInBlocks(question);
  if (sample === undefined) throw new Error("A named strategy left a decision unmade.");
  return { report: sampleReport(question, sample), notices: [] };
}
