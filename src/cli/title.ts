import { describeChanges } from "../format/rule.js";
import type { Game } from "../game/define-game.js";
import type { RuleValues } from "../rules/rule.js";
import { paint, printable } from "./terminal.js";

/** The game's name, with those of `rules` that differ from its defaults. */
export function titleLine(game: Game, rules: RuleValues): string {
  const declared = Object.entries(game.rules).filter(([name]) => Object.hasOwn(rules, name));
  const changes = describeChanges(Object.fromEntries(declared), rules);
  return paint("bold", printable(game.name)) + printable(changes.length > 0 ? ` with ${changes.join(" ")}` : "");
}
