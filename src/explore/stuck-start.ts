import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Dice } from "../dice/dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { AT_RANDOM } from "../game/players.js";
import { openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import { mergeRules } from "../game/resolve-rules.js";
import type { RuleValues } from "../rules/rule.js";
import { DrawTables } from "./replay/draw-tables.js";
import { ReplayDice } from "./replay/replay-dice.js";
import { differingFields, fieldValues, reachable } from "./states/contents.js";

const MOST_PATHS = 20_000;

/**
 * Rejects a game whose first step changes nothing, on every draw and choice: its author has forgotten `this.`
 * or `-=`. If only these rule values stall it, such as no chance to hit, it is a sound game that never ends.
 */
export function rejectStuckStart(game: Game, rules: RuleValues): void {
  const fight = stuckFight(game, rules) && stuckFight(game, mergeRules(game));
  if (fight === undefined) return;
  throw new FairfightError(
    "The first step changes nothing, whatever is rolled or chosen, so the fight can never end.\n" +
      "step must change the fight's fields, as in this.health -= 1.",
    { trace: { source: String(fight.step) } },
  );
}

function stuckFight(game: Game, rules: RuleValues): Fight | undefined {
  // Real dice leave any reroll loop, and show at once that an ordinary game moves.
  const seeded = new SeededDice(0);
  if (runGameCode(() => idleFight(game, rules, seeded, 1)) === undefined) return undefined;
  const dice = new ReplayDice(new DrawTables());
  dice.deepest = 100;
  try {
    let paths = 0;
    do if (++paths > MOST_PATHS || idleFight(game, rules, dice, 1) === undefined) return undefined;
    while (dice.advance());
  } catch {
    // A path that is cut, out of reach or faulty is not one that does nothing. The command itself will meet it.
    return undefined;
  }
  // What changes may be hidden from the fields, and show only later.
  return runGameCode(() => idleFight(game, rules, seeded, LIMITS.steps));
}

/** Starts a fight and takes some steps. Gives it back if it has neither ended nor changed. */
function idleFight(game: Game, rules: RuleValues, dice: Dice, steps: number): Fight | undefined {
  const fight = startFight(game, rules, dice);
  const [fields, objects] = [fieldValues(fight), [...reachable(fight).keys()]];
  const turn = openTurn(dice, () => {});
  for (let step = 0; step < steps; step++) {
    if (outcomeIndex(game, fight) >= 0) return undefined;
    if (dice instanceof SeededDice) dice.beginStep();
    playTurn(fight, turn, AT_RANDOM, { dice, ownDice: dice });
  }
  const isSame = differingFields(fields, fieldValues(fight)).length === 0 && reachable(fight).size === objects.length;
  return isSame && outcomeIndex(game, fight) < 0 ? fight : undefined;
}
