import type { Rules, RulesOf } from "../rules/rule.js";
import type { Game } from "./define-game.js";
import type { Choice, Cue, Turn } from "./fight.js";

/** The keyboard, the screen and the dice, for a game that runs its own loops in a main method. */
export interface Terminal<R extends Rules = Rules> {
  /** The rules that the arguments set, and the answers to any opening questions. */
  askRules(questions?: Game<R>["setup"]): Promise<RulesOf<R>>;
  /** What the next step works with. If there are choices, the player is asked for one. */
  nextTurn<Chosen extends Choice = never>(choices?: readonly Chosen[]): Promise<Turn<NoInfer<Chosen> | undefined, Cue>>;
  /** Ends a game, and offers another. */
  askToPlayAgain(): Promise<PlayAgain>;
  /** Shows the last lines, and closes the transcript. */
  close(): Promise<void>;
}

/** `change` is for another game, with the opening questions asked afresh. */
export type PlayAgain = "yes" | "no" | "change";

/**
 * Opens the terminal of `fairfight play`, in Node. `args` may hold that command's flags for the rules, the seed and
 * the transcript. A mistake in them is printed, and ends the program.
 */
export async function openTerminal<R extends Rules>(game: Game<R>, args: readonly string[]): Promise<Terminal<R>> {
  const { open } = await import(/* @vite-ignore */ /* webpackIgnore: true */ NODE_TERMINAL);
  return open(game, args);
}

/** cli/play/main-terminal.ts. Bundlers don't follow a variable, so a game with a main still runs in a browser. */
const NODE_TERMINAL: string = "#terminal";
