import { resolveSeed } from "../dice/seed.js";
import { type Game, requireGame } from "../game/define-game.js";
import { resolvePlayers, resolveSeat } from "../game/players.js";
import { unplayed } from "../load/copies.js";
import type { Screen } from "../play/screen.js";
import { playSitting, type Sitting } from "../play/sitting.js";
import type { Rules } from "../rules/rule.js";
import { ComputerSeats } from "./computer-seats.js";
import { KeptPolicies } from "./kept-policies.js";
import type { QuestionOptions } from "./question.js";

export interface PlayOptions<R extends Rules = Rules> extends Omit<QuestionOptions<R>, "games" | "runner" | "signal"> {
  /** By default, lines go to `console.log` and there is no input. */
  screen?: Screen;
  /** Where the person sits. By default as the player, or with `toMove()` in the first seat to move. */
  seat?: string;
  /** Decides in the player's place, or with `toMove()` for every seat. Where the person's has none, the screen is asked. */
  strategy?: string;
  /** The screen is asked for the person's decisions, whatever strategy is named for that seat. */
  alwaysAsks?: boolean;
  /** Tells the screen what each choice is worth. A function is asked before each decision. */
  hints?: boolean | (() => boolean);
  /** False skips the game's opening questions. */
  setup?: boolean;
}

const CONSOLE: Screen = { say: (line) => console.log(line) };

/** Plays narrated games until the player declines another. A seed and the same answers give the same games. */
export async function play<R extends Rules, Outcome extends string>(
  given: Game<R, Outcome>,
  options: PlayOptions<NoInfer<R>> = {},
): Promise<Sitting<R, Outcome>> {
  const { screen = CONSOLE, setup = true, preset, rules } = options;
  requireGame(given);
  // A misspelt strategy or seat is refused before the first question.
  resolvePlayers(given, options);
  const seat = resolveSeat(given, options.seat);
  const game = unplayed(given);
  const sitting = await playSitting(game, screen, {
    preset,
    rules,
    setup,
    seed: resolveSeed(options.seed),
    seats: (settled) =>
      ComputerSeats.open(game, { ...options, seat, preset: undefined, rules: settled }, KeptPolicies.of(given)),
  });
  return sitting as Sitting<R, Outcome>;
}
