import { FairfightError } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Dice } from "../dice/dice.js";
import { DrawTables } from "../dice/draw-tables.js";
import { ReplayDice } from "../dice/replay-dice.js";
import { SeededDice } from "../dice/seeded-dice.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import { AT_RANDOM } from "../game/players.js";
import { openTurn, outcomeIndex, playTurn, startFight } from "../game/referee.js";
import { checkRules, mergeRules } from "../game/resolve-rules.js";
import type { RuleValues } from "../rules/rule.js";
import { differences, textsOf } from "../state/fields.js";

const MOST_PATHS = 20_000;
const MOST_DRAWS = 100;

/**
 * Rejects a game whose first step changes nothing, on every draw and choice: its author has forgotten `this.`
 * or `-=`. If only these rule values stall it, such as no chance to hit, it is a sound game that never ends.
 */
export function rejectStuckStart(game: Game, rules: RuleValues): void {
  if (!isIdle(game, rules) || !usualRules(game).every((usual) => isIdle(game, usual))) return;
  // What changes may be hidden from the fields, and show only later.
  const fight = runGameCode(() => idleFight(game, rules, new SeededDice(0), LIMITS.steps));
  if (fight === undefined) return;
  throw new FairfightError(
    "The first step changes nothing, whatever is rolled or chosen, so the fight can never end.\n" +
      "step must change the fight's fields, as in this.health -= 1.",
    { trace: { source: String(fight.step) } },
  );
}

/** The defaults, and each other option of a rule that has some: a unit may well be unable to hurt its like. */
function usualRules(game: Game): RuleValues[] {
  const defaults = mergeRules(game);
  const others = Object.entries(game.rules).flatMap(([name, { options = [] }]) =>
    options.map((option) => ({ ...defaults, [name]: option })),
  );
  return [defaults, ...others.filter((rules) => checkRules(game, rules) === undefined)];
}

function isIdle(game: Game, rules: RuleValues): boolean {
  // Real dice leave any reroll loop, and show at once that an ordinary game moves.
  return (
    runGameCode(() => idleFight(game, rules, new SeededDice(0), 1)) !== undefined && isIdleOnEveryPath(game, rules)
  );
}

function isIdleOnEveryPath(game: Game, rules: RuleValues): boolean {
  const dice = new ReplayDice(new DrawTables(true));
  dice.deepest = MOST_DRAWS;
  try {
    for (let paths = 0; paths < MOST_PATHS && idleFight(game, rules, dice, 1) !== undefined && !dice.isCut; paths++) {
      if (!dice.advance()) return true;
    }
  } catch {
    // A path that is too long or faulty is not one that does nothing. The command itself will meet it.
  }
  return false;
}

/** Starts a fight and takes some steps. Gives it back if it has neither ended nor changed. */
function idleFight(game: Game, rules: RuleValues, dice: Dice, steps: number): Fight | undefined {
  const fight = startFight(game, rules, dice);
  const fields = textsOf(fight);
  const turn = openTurn(dice, () => {});
  for (let step = 0; step < steps; step++) {
    if (outcomeIndex(game, fight) >= 0) return undefined;
    if (dice instanceof SeededDice) dice.beginStep();
    playTurn(fight, turn, AT_RANDOM, { dice, ownDice: dice });
  }
  return differences(fields, textsOf(fight)).length === 0 && outcomeIndex(game, fight) < 0 ? fight : undefined;
}
