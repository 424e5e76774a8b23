import { hintsText, outcomeText } from "../../format/play.js";
import type { Game } from "../../game/define-game.js";
import type { Choice, Cue, Tone } from "../../game/fight.js";
import type { TranscriptFile } from "../../node/transcript-file.js";
import { shortcutKeys } from "../../play/match-answer.js";
import type { GameResult, Hints, Prompt, Screen, Voice } from "../../play/screen.js";
import { clearProgress, restartProgress } from "../progress.js";
import { paint, printable, type Style, wrap } from "../terminal.js";
import { fitLine } from "./fit-line.js";
import { keyPrompt } from "./key-prompt.js";
import { hasKeyboard, keyboard } from "./keyboard.js";
import { PipedAnswers } from "./piped-answers.js";

const TONE_STYLES = new Map<Tone | undefined, Style>([
  ["title", ["bold", "cyan"]],
  ["quiet", "dim"],
  ["good", "green"],
  ["bad", "red"],
  ["warning", "yellow"],
]);
const VOICE_STYLES: Partial<Record<Voice, Style>> = { question: "bold", decision: "bold", answer: "cyan" };

/** The pace follows the amount there is to read, and lingers on bad news. In milliseconds. */
const PACE = { character: 4, badNews: 400, longest: 1000 };

interface Line {
  text: string;
  tone?: Tone;
  voice: Voice;
  /** Whether a pause may come before it: it opens a step or a paragraph. */
  isBeat: boolean;
  /** For the transcript alone. */
  isHidden?: boolean;
  /** For the screen alone. */
  isAside?: boolean;
}

/** Plays on stdout and into the transcript. At a keyboard it keeps a pace; in a pipe it runs at full speed. */
export class TerminalScreen implements Screen {
  readonly offersRematch = hasKeyboard();
  /** Where there is no keyboard. */
  private readonly piped = hasKeyboard() ? undefined : new PipedAnswers();
  /** Lines wait here because a step says them all at once, and can't be paused. */
  private waiting: Line[] = [];
  private isNewStep = false;
  private hidesAnswer = false;
  /** Set by a key, until the next question. */
  private isSkipping = false;
  private readingTime = 0;

  constructor(
    private readonly game: Game,
    private readonly seed: number,
    private readonly transcript: TranscriptFile | undefined,
  ) {
    this.printRecord();
    if (!hasKeyboard()) return;
    printAside("Any key skips ahead. Ctrl-C quits.");
    if (game.about) printAside(game.about);
  }

  say(line: string, cue: Cue | undefined, voice: Voice): void {
    const text = printable(line.replaceAll("\r\n", "\n"));
    const isBeat = voice === "game" && (this.isNewStep || text === "");
    const opensTable = voice === "table" && this.waiting.at(-1)?.voice !== "table";
    if (opensTable && this.piped === undefined) this.waiting.push(aside(""));
    this.waiting.push({ text, tone: cue?.tone, voice, isBeat, isHidden: this.hidesAnswer });
    this.hidesAnswer = false;
    if (voice === "game") this.isNewStep = false;
  }

  hint(hints: Hints): void {
    this.say(hintsText(hints), undefined, "host");
  }

  async beginStep(): Promise<void> {
    await this.flush();
    this.isNewStep = true;
    restartProgress();
  }

  endGame(result: GameResult): void {
    if (!this.game.playAgain) this.say(outcomeText(result), { tone: "quiet" }, "host");
  }

  async ask(prompt: Prompt): Promise<Choice | undefined> {
    if (this.piped === undefined && prompt.kind !== "decision" && prompt.help) {
      // The question has been said, and is the last line that waits.
      this.waiting.splice(-1, 0, aside(prompt.help));
    }
    const answer = await this.answerTo(prompt);
    // A pipe that runs dry is played out. A person who presses Ctrl-D wants to leave.
    if (answer === undefined && process.stdin.isTTY && prompt.kind !== "again") await this.quit();
    return answer;
  }

  /** Shows what is still waiting, and lets go of the input and the transcript. */
  async close(): Promise<void> {
    try {
      await this.flush();
    } finally {
      this.piped?.close();
      this.transcript?.close();
    }
    // The first telling has scrolled away by now.
    if (this.piped === undefined) this.printRecord();
  }

  private async quit(): Promise<never> {
    await this.close();
    process.exit();
  }

  private printRecord(): void {
    printAside(`Seed ${this.seed}.${this.transcript ? ` Transcript: ${this.transcript.path}` : ""}`);
  }

  private async answerTo(prompt: Prompt): Promise<Choice | undefined> {
    const choices = prompt.kind === "decision" ? prompt.choices : [];
    const keys = choices.length > 0 && this.piped === undefined ? shortcutKeys(choices) : undefined;
    // A decision by one key leaves no lines behind, so that a game of many keeps its layout.
    if (keys !== undefined) this.waiting[this.waiting.length - 1].isHidden = true;
    await this.flush();
    this.isSkipping = false;
    this.readingTime = 0;
    if (keys === undefined) return (this.piped ?? keyboard).line().finally(restartProgress);

    const options = choices.map(String);
    const index = await keyboard.pick(keyPrompt("Your choice?", options, keys), options, keys);
    this.hidesAnswer = index !== undefined;
    return index === undefined ? undefined : choices[index];
  }

  private async flush(): Promise<void> {
    const lines = this.waiting;
    this.waiting = [];
    if (this.piped !== undefined) return this.show(lines);
    for (const line of lines) {
      if (line.isBeat && this.readingTime > 0 && !this.isSkipping) {
        this.isSkipping = await keyboard.pause(Math.min(this.readingTime, PACE.longest));
        this.readingTime = 0;
        if (keyboard.hasEnded) await this.quit();
      }
      await this.show([line]);
      if (line.voice !== "game") continue;
      this.readingTime += line.text.length * PACE.character + (line.tone === "bad" ? PACE.badNews : 0);
    }
  }

  private async show(lines: readonly Line[]): Promise<void> {
    if (lines.length === 0) return;
    this.transcript?.append(lines.map(({ text, isAside }) => (isAside ? "" : `${text}\n`)).join(""));
    const shown = lines.filter(({ isHidden }) => !isHidden).map((line) => `${styled(line)}\n`);
    clearProgress();
    // Waiting keeps a long game from piling up behind a slow reader, and lets a closed pipe be noticed.
    await new Promise((resolve) => process.stdout.write(shown.join(""), resolve));
  }
}

function aside(text: string): Line {
  return { text: printable(text), voice: "host", isBeat: false, isAside: true };
}

function styled({ text, tone, voice }: Line): string {
  const style = VOICE_STYLES[voice] ?? TONE_STYLES.get(tone);
  const fitted = text.split("\n").map(fitLine).join("\n");
  return style === undefined || text === "" ? fitted : paint(style, fitted);
}

function printAside(line: string): void {
  process.stderr.write(`${paint("dim", wrap(printable(line)), process.stderr)}\n`);
}
