import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseFlag } from "../base/values.js";
import type { Choice, Cue } from "../game/fight.js";
import { gameFault } from "../game/game-fault.js";
import type { AskDetails } from "../game/setup.js";
import type { PlayAgain } from "../game/terminal.js";
import { matchAnswer } from "./match-answer.js";
import type { Prompt, Screen, Voice } from "./screen.js";
import { type Table, tableLines } from "./table.js";

export const INPUT_HAS_ENDED = "The input has ended, so your remaining choices are made at random.";

/** Talks with the player through a screen: says the lines, puts the questions and reads the answers. */
export class Host {
  hasAsked = false;
  private hasInputEnded = false;
  private unanswered = 0;
  private screenFailure: unknown;

  constructor(readonly screen: Screen) {}

  /** The `say` that a game is handed. */
  readonly narrate = (line: string, cue?: Cue): void => this.say(String(line ?? ""), cue, "game");

  /** The `ask` that a game's `setup` is handed. */
  readonly ask = async (question: string, details: AskDetails = {}): Promise<string> => {
    const options = details.options?.length ? details.options.map(String) : undefined;
    const fallback = details.default === undefined ? undefined : String(details.default);
    const text = [question, options && `(${options.join(", ")})`, fallback && `[${fallback}]`]
      .filter(Boolean)
      .join(" ");
    for (let help = details.help ? String(details.help) : undefined; ; help = undefined) {
      const typed = await this.put({ kind: "setup", text, options, default: fallback, help });
      if (typed === undefined && ++this.unanswered > LIMITS.unansweredQuestions) throw endlessSetup(question);
      const given = String(typed ?? "").trim();
      const standIn = fallback ?? (typed === undefined ? options?.[0] : undefined);
      const answer = given === "" && standIn !== undefined ? standIn : options ? matchAnswer(given, options) : given;
      this.say(answer ?? given, undefined, "answer");
      if (answer !== undefined) return answer;
      this.object(given);
    }
  };

  /** Asks for a decision. Once the input has ended, `standIn` makes it. */
  async decide<Chosen extends Choice>(
    choices: readonly Chosen[],
    table: Table,
    standIn: () => Chosen,
  ): Promise<Chosen> {
    const text = `Your choice? (${choices.join(", ")})`;
    for (;;) {
      const typed = await this.put({ kind: "decision", text, choices, table });
      const choice = typed === undefined ? standIn() : matchAnswer(typed, choices);
      this.say(String(choice ?? typed).trim(), undefined, "answer");
      if (choice !== undefined) return choice;
      this.object(String(typed).trim());
    }
  }

  /** Asks until it is answered. The end of input is a no. */
  async offerAnother(text: string, { help, mayChange }: { help?: string; mayChange: boolean }): Promise<PlayAgain> {
    for (;;) {
      const answer = String((await this.put({ kind: "again", text, help })) ?? "no").trim();
      this.say(answer, undefined, "answer");
      // A digit is more likely meant for another question.
      if (/\p{N}/u.test(answer)) continue;
      if (mayChange && matchAnswer(answer, ["change"])) return "change";
      try {
        return parseFlag(answer) ? "yes" : "no";
      } catch (error) {
        if (!(error instanceof FairfightError)) throw error;
      }
    }
  }

  show(table: Table): void {
    for (const line of tableLines(table)) this.say(line, undefined, "table");
  }

  remark(line: string): void {
    this.say(line, { tone: "quiet" }, "host");
  }

  /** What to throw for an error that came out of a game's code, which a failure of the screen passes through too. */
  blame(thrown: unknown): unknown {
    return thrown !== undefined && thrown === this.screenFailure ? thrown : gameFault(thrown);
  }

  private object(answer: string): void {
    if (answer !== "") this.say(`${quote(answer)} is not one of the choices.`, { tone: "warning" }, "host");
  }

  private async put(prompt: Prompt): Promise<Choice | undefined> {
    this.say(prompt.text, undefined, prompt.kind === "decision" ? "decision" : "question");
    this.hasAsked = true;
    if (this.hasInputEnded) return undefined;
    try {
      const answer = await this.screen.ask?.(prompt);
      this.hasInputEnded = answer === undefined;
      return answer;
    } catch (failure) {
      this.screenFailure = failure;
      throw failure;
    }
  }

  private say(line: string, cue: Cue | undefined, voice: Voice): void {
    try {
      this.screen.say(line, cue, voice);
    } catch (failure) {
      this.screenFailure = failure;
      throw failure;
    }
  }
}

function endlessSetup(question: string): FairfightError {
  const times = grouped(LIMITS.unansweredQuestions);
  return new FairfightError(
    `The input has ended, but setup went on to ask ${times} questions, the last being ${quote(question)}.\n` +
      'Give it a default that setup accepts, as in ask("How many?", { default: "3" }).',
  );
}
