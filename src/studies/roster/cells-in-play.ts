import { FairfightError } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import { allAtRandom } from "../../game/players.js";
import { rostersOf, takeCellReads } from "../../rules/cells.js";
import type { RuleValues } from "../../rules/rule.js";
import { playBlock } from "../../simulate/playouts.js";

const TRIAL = { seed: 0, firstGame: 0, games: 10 };

/** The cells of the units that the rules name, and of any that a few games read. A rare read may be missed. */
export function cellsInPlay(game: Game, rules: RuleValues): string[] {
  const rosters = rostersOf(game.rules);
  if (rosters.length === 0) return [];
  takeCellReads(game.rules);
  try {
    playBlock({ game, rules, seats: allAtRandom(game) }, TRIAL);
  } catch (error) {
    // Whatever asks for the odds will meet it too, and say so.
    if (!(error instanceof FairfightError)) throw error;
  }
  const named = Object.keys(rules).flatMap((name) => (game.rules[name].kind === "unit" ? rules[name] : []));
  const units = new Set([...named, ...takeCellReads(game.rules).map((name) => game.rules[name].cell?.row)]);
  return rosters.flatMap(({ slots }) => slots.filter(({ row }) => units.has(row)).map(({ name }) => name));
}
