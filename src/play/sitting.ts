import { findName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { type RuleOptions, resolveRules } from "../game/resolve-rules.js";
import type { SetupAnswers } from "../game/setup.js";
import type { Rules, RuleValues, ValuesOf } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { Host } from "./host.js";
import { NarratedGame } from "./narrated-game.js";
import type { GameResult, Screen } from "./screen.js";
import type { Seating } from "./seats.js";

export interface SittingOptions extends RuleOptions {
  seed: number;
  /** False skips the game's opening questions. */
  setup: boolean;
  seats(rules: RuleValues): Promise<Seating>;
}

/** The games that were played one after another, under the same rules. */
export interface Sitting<R extends Rules = Rules, Outcome extends string = string> {
  seed: number;
  rules: ValuesOf<R>;
  games: GameResult<Outcome>[];
}

/** Asks the opening questions, then plays until the player declines another game. */
export async function playSitting(game: Game, screen: Screen, options: SittingOptions): Promise<Sitting> {
  const { seed } = options;
  const host = new Host(screen);
  const rules = resolveRules(game, options.setup ? await askSetup(game, host, options) : options);
  const seats = await options.seats(rules);
  const games: GameResult[] = [];
  do {
    games.push(await new NarratedGame(game, { seed, rules, gamesPlayed: games.length }, host, seats).play());
  } while (game.playAgain && (await host.confirm(String(game.playAgain))));
  return { seed, rules, games };
}

/** What was given, with the gaps filled in by the game's `setup`. */
async function askSetup(game: Game, host: Host, options: RuleOptions): Promise<RuleOptions> {
  const preset =
    options.preset === undefined ? undefined : findName(options.preset, Object.keys(game.presets), "preset");
  const rules = Object.freeze(parseRuleValues(game.rules, options.rules ?? {}));
  let answers: SetupAnswers | undefined;
  try {
    answers = await game.setup?.({ ask: host.ask, say: host.narrate, given: { preset, rules } });
  } catch (thrown) {
    throw host.blame(thrown);
  }
  return {
    preset: preset ?? answers?.preset,
    rules: { ...parseRuleValues(game.rules, answers?.rules ?? {}), ...rules },
  };
}
