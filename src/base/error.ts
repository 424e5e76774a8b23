/** Where in a game's code something happened. The command line and the editor turn it into `file:line`. */
export interface Trace {
  /** A stack trace that passes through the game's code. */
  stack?: string;
  /** The text of the game's function that is at fault, for when no frame of it is on the stack. */
  source?: string;
}

/** Something that the user should know about an answer, such as why it is not exact. */
export interface Notice {
  message: string;
  trace?: Trace;
  /** It tells a player who is choosing or hinting, and is no advice to the game's author. */
  isForPlayer?: true;
}

/**
 * `input`: a bad value or a faulty game. `leak`: a game whose play depends on earlier games, which spoils every answer
 * about it. `no-answer`: a fair question that has no answer within reach.
 */
export type ErrorKind = "input" | "leak" | "no-answer";

/** The one error type for what a user can mend. Any other error is a bug in fairfight. */
export class FairfightError extends Error {
  override readonly name = "FairfightError";
  readonly kind: ErrorKind;
  readonly trace: Trace;

  constructor(message: string, { kind = "input", trace }: { kind?: ErrorKind; trace?: Trace } = {}) {
    super(message);
    this.kind = kind;
    this.trace = { stack: this.stack, ...trace };
  }
}

export function isNoAnswer(error: unknown): error is FairfightError {
  return error instanceof FairfightError && error.kind === "no-answer";
}

const LONGEST_QUOTE = 60;

/** A value as a message shows it: text in quotes, and never long. */
export function quote(value: unknown): string {
  if (typeof value === "function") return "a function";
  if (Array.isArray(value)) return value.length === 0 ? "an empty list" : "a list";
  if (typeof value === "object" && value !== null) return value instanceof Promise ? "a promise" : "an object";
  const text = String(value);
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return typeof value === "string" ? JSON.stringify(short) : short;
}

/** A whole number as a message shows it: 1,000,000. (`toLocaleString` would add 10 ms to a command's start.) */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(\d{3})+$)/g, ",");
}
