import type { Game } from "../game/define-game.js";
import type { RuleOptions } from "../game/resolve-rules.js";
import type { PlayAgain } from "../game/terminal.js";
import type { Rules, RuleValues, ValuesOf } from "../rules/rule.js";
import { Host } from "./host.js";
import { Lobby } from "./lobby.js";
import { NarratedGame } from "./narrated-game.js";
import type { GameResult, Screen } from "./screen.js";
import type { Seating } from "./seats.js";

export interface SittingOptions extends RuleOptions {
  seed: number;
  /** False skips the game's opening questions. */
  setup: boolean;
  seats(rules: RuleValues): Promise<Seating>;
}

/** The games that were played one after another, and the rules of the last. */
export interface Sitting<R extends Rules = Rules, Outcome extends string = string> {
  seed: number;
  rules: ValuesOf<R>;
  games: GameResult<Outcome>[];
}

/** Asks the opening questions, then plays until the player declines another game. */
export async function playSitting(game: Game, screen: Screen, options: SittingOptions): Promise<Sitting> {
  const { seed } = options;
  const host = new Host(screen);
  const lobby = new Lobby(game, host, options);
  const games: GameResult[] = [];
  for (;;) {
    const rules = await lobby.askRules(options.setup ? game.setup : undefined);
    const seats = await options.seats(rules);
    let answer: PlayAgain;
    do {
      games.push(await new NarratedGame(game, { seed, rules, gamesPlayed: games.length }, host, seats).play());
      answer = await lobby.askToPlayAgain();
    } while (answer === "yes");
    if (answer === "no") return { seed, rules, games };
  }
}
