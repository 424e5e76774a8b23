import { quote } from "../base/error.js";
import type { Strategy } from "../game/define-game.js";
import { Slip } from "../game/game-fault.js";
import { strategiesOf } from "../game/players.js";
import { baseOf } from "../game/skill.js";
import { playTrial, type Table } from "./trial.js";

/** `(fight, rules) => …` is an easy guess, and every rule that it read would be undefined. */
export function rejectRulesReadFromDice(table: Table): void {
  const { game, players } = table;
  for (const name of [...new Set(strategiesOf(game, players))]
    .map(baseOf)
    .filter((seated) => Object.hasOwn(game.strategies, seated))) {
    const get = (dice: object, key: string): unknown => {
      if (key in dice || !Object.hasOwn(game.rules, key)) return Reflect.get(dice, key);
      throw new Slip(
        `The strategy ${quote(name)} reads ${key} from its second argument, which is the dice and not the rules.\n` +
          `Keep the rules in a field of the fight, and read fight.rules.${key}.`,
      );
    };
    const watched: Strategy = (fight, dice, seat) =>
      game.strategies[name](fight, new Proxy(dice, { get }) as never, seat);
    const strategies = { ...game.strategies, [name]: watched };
    for (const number of [0, 1, 2, 3]) playTrial({ ...table, game: { ...game, strategies } }, number);
  }
}
