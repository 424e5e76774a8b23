import { describeSettings } from "../format/rule.js";
import type { Game } from "../game/define-game.js";
import type { RuleValues } from "../rules/rule.js";
import { paint, printable } from "./terminal.js";

/** The game's name, with those of `rules` that differ from its defaults, and its units. */
export function titleLine(game: Game, rules: RuleValues): string {
  const settings = describeSettings(game.rules, rules);
  return paint("bold", printable(game.name)) + printable(settings && ` with ${settings}`);
}
