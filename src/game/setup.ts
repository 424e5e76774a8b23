import type { Rules, ValuesOf } from "../rules/rule.js";
import type { Cue } from "./fight.js";

/** What a game's `setup` works with, to ask its opening questions. */
export interface Setup<R extends Rules = Rules> {
  /** Asks the player, and resolves to the trimmed answer. An empty answer, or the end of input, gives the default, or else "". */
  ask(question: string, details?: AskDetails): Promise<string>;
  /** Tells the player something. */
  say(line: string, cue?: Cue): void;
  /** What the player has already set, which `setup` should not ask again. */
  readonly given: { readonly preset?: string; readonly rules: Partial<ValuesOf<R>> };
}

export interface AskDetails {
  default?: string;
  /** The only answers allowed. Any other asks again. */
  options?: readonly string[];
  /** Shown above the question, unless the answers are piped. It is no part of the transcript. */
  help?: string;
}

/** What `setup` settled. Whatever was given wins over it. */
export interface SetupAnswers<R extends Rules = Rules> {
  preset?: string;
  rules?: Partial<ValuesOf<R>>;
  /** What to try next. It is shown as help with the offer of another game. */
  advice?: string;
}
