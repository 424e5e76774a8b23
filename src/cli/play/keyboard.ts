import { createInterface, emitKeypressEvents, type Key, moveCursor } from "node:readline";
import { PassThrough } from "node:stream";
import { stripVTControlCharacters } from "node:util";
import { INTERRUPTED } from "../messages.js";
import { widthOf, wrap } from "../terminal.js";

const MILLISECONDS_WITHIN_WORD = 700;

/** Whether there is a person at a terminal that can redraw a line. */
export function hasKeyboard(): boolean {
  return Boolean(process.stdin.isTTY && process.stdout.isTTY) && process.env.TERM !== "dumb";
}

/**
 * Reads keys and lines from the terminal, through one queue so that nothing typed ahead is lost. The terminal is
 * raw only while this waits: at any other time, even in a game's endless loop, Ctrl-C works as it always does.
 */
class Keyboard {
  /** Ctrl-D was pressed, or the terminal has gone. */
  hasEnded = false;
  private readonly queue: Key[] = [];
  /** What is left of the word that a single key has just picked, for those who type on. */
  private restOfWord: string[] = [];
  private lastKeyTime = 0;
  private wake: (() => void) | undefined;

  /** Waits, unless a key cuts that short. True if one did. */
  async pause(milliseconds: number): Promise<boolean> {
    const key = await this.listen(() => this.nextKey(milliseconds));
    this.hasEnded ||= isCtrlD(key);
    return key !== undefined;
  }

  /** Shows a prompt until one of the options' keys is pressed, and gives that option's index. Ctrl-D gives none. */
  async pick(prompt: string, options: readonly string[], keys: readonly string[]): Promise<number | undefined> {
    const shown = `${wrap(prompt)} `;
    const index = await this.listen(async () => {
      process.stdout.write(shown);
      for (;;) {
        const key = await this.nextKey();
        if (key === undefined || isCtrlD(key)) return undefined;
        const pressed = keys.indexOf(key.sequence?.toLowerCase() ?? "");
        if (pressed >= 0) return pressed;
      }
    });
    eraseRows(heightOf(shown) - 1);
    if (index === undefined) return undefined;
    const [first, ...rest] = options[index].toLowerCase();
    this.restOfWord = first === keys[index] && !keys.includes(rest[0]) ? rest : [];
    this.restOfWord.push("\r");
    return index;
  }

  /** Reads a line, with the usual editing keys, and wipes it from the screen. Ctrl-D gives none. */
  line(): Promise<string | undefined> {
    return this.listen(async () => {
      const editor = createInterface({ input: new PassThrough(), output: process.stdout, terminal: true });
      editor.prompt();
      for (;;) {
        const key = await this.nextKey();
        const isEnter = key?.name === "return" || key?.name === "enter";
        if (key === undefined || isEnter || (isCtrlD(key) && editor.line === "")) {
          eraseRows(editor.getCursorPos().rows);
          editor.close();
          return isEnter ? editor.line : undefined;
        }
        // The editor would suspend the process and leave the terminal raw.
        if (!(key.ctrl && key.name === "z")) editor.write(key.sequence ?? "", key);
      }
    });
  }

  private async listen<Result>(read: () => Promise<Result>): Promise<Result> {
    emitKeypressEvents(process.stdin);
    process.stdin.setRawMode(true).on("keypress", this.onKey).on("end", this.onEnd).resume();
    try {
      return await read();
    } finally {
      process.stdin.setRawMode(false).off("keypress", this.onKey).off("end", this.onEnd).pause();
    }
  }

  /** No key: the time ran out, or the input ended. */
  private async nextKey(milliseconds?: number): Promise<Key | undefined> {
    for (;;) {
      if (this.queue.length === 0 && !this.hasEnded) {
        let timer: NodeJS.Timeout | undefined;
        await new Promise<void>((resolve) => {
          this.wake = resolve;
          if (milliseconds !== undefined) timer = setTimeout(resolve, milliseconds);
        });
        clearTimeout(timer);
      }
      const key = this.queue.shift();
      if (key === undefined || !this.continuesWord(key)) return key;
    }
  }

  private continuesWord({ name, sequence = "" }: Key): boolean {
    const typed = name === "enter" ? "\r" : sequence.toLowerCase();
    const continues = typed === this.restOfWord.shift();
    if (!continues) this.restOfWord = [];
    return continues;
  }

  private readonly onKey = (_text: string | undefined, key: Key): void => {
    if (key.ctrl && key.name === "c") {
      process.stdin.setRawMode(false);
      process.stdout.write("\n");
      process.exit(INTERRUPTED);
    }
    if (Date.now() - this.lastKeyTime > MILLISECONDS_WITHIN_WORD) this.restOfWord = [];
    this.lastKeyTime = Date.now();
    this.queue.push(key);
    this.wake?.();
  };

  private readonly onEnd = (): void => {
    this.hasEnded = true;
    this.wake?.();
  };
}

export const keyboard = new Keyboard();

/** One that was pressed while the terminal wasn't raw, as during a solve, is handed over by Linux as a null. */
function isCtrlD(key: Key | undefined): boolean {
  return key?.sequence === "\x04" || key?.sequence === "\0";
}

/** The rows that a text fills. The terminal breaks a line that is still too long. */
function heightOf(text: string): number {
  const widths = stripVTControlCharacters(text).split("\n").map(widthOf);
  return widths.reduce((rows, width) => rows + Math.ceil(width / (process.stdout.columns || 80)), 0);
}

/** Wipes the cursor's row, and this many above it. */
function eraseRows(above: number): void {
  moveCursor(process.stdout, 0, -above);
  process.stdout.cursorTo(0);
  process.stdout.clearScreenDown();
}
