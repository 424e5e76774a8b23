import { resolveSeed } from "../dice/seed.js";
import { type Game, requireGame } from "../game/define-game.js";
import { resolvePlayers } from "../game/players.js";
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
  /** Who makes the player's decisions. With none, the screen is asked. */
  strategy?: string;
  /** Tells the screen what each choice is worth. */
  hints?: boolean;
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
  // A misspelt strategy is refused before the first question.
  resolvePlayers(given, options);
  const game = unplayed(given);
  const sitting = await playSitting(game, screen, {
    preset,
    rules,
    setup,
    seed: resolveSeed(options.seed),
    seats: (settled) =>
      ComputerSeats.open(game, { ...options, preset: undefined, rules: settled }, KeptPolicies.of(given)),
  });
  return sitting as Sitting<R, Outcome>;
}
