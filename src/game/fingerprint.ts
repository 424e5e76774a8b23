import { SeededDice } from "../dice/seeded-dice.js";
import type { RuleValues } from "../rules/rule.js";
import { Digest } from "../state/digest.js";
import { type Chooser, type Decision, inOrder, SIDES } from "./decision.js";
import type { Game } from "./define-game.js";
import type { Fight } from "./fight.js";
import { AT_RANDOM } from "./players.js";
import { openTurn, outcomeIndex, playTurn, startFight } from "./referee.js";

/**
 * Gives two words that stand for a fight at a decision, until the next call. They depend on values, not on which copy
 * of an object holds them, so they are the same for a restored fight and a live one, in any thread. Take them after
 * `decisionAt`, as `choices()` may sort a field.
 */
export type Fingerprinter = (fight: Fight, decision: Decision, isOfKey: boolean) => Int32Array;

export function fingerprinterFor(game: Game, rules: RuleValues): Fingerprinter {
  const digest = new Digest(numberLookAlikes(game, rules));
  return (fight, decision, isOfKey) => {
    digest.begin(isOfKey && fight.key ? fight.key() : fight);
    for (const side of SIDES) {
      digest.add(decision[side].length);
      for (const option of inOrder(decision[side])) digest.add(option);
    }
    return digest.words;
  };
}

const SURVEY = { games: 40, steps: 50 };

/**
 * Constants can look alike and still differ, as two attacks made by one function do. These are numbered in the order
 * in which some seeded games meet them, which is the same in every thread.
 */
function numberLookAlikes(game: Game, rules: RuleValues): Map<object, number> {
  const digest = new Digest();
  const firstGames = new Map<object, number>();
  const shared = new Set<object>();
  for (let number = 0; number < SURVEY.games; number++) {
    const [player, rival] = SIDES.map(
      (side): Chooser =>
        (fight, decision, rolls) => {
          for (const object of digest.begin(fight).met.keys()) {
            if (!firstGames.has(object)) firstGames.set(object, number);
            else if (firstGames.get(object) !== number) shared.add(object);
          }
          return AT_RANDOM[side](fight, decision, rolls);
        },
    );
    const dice = new SeededDice(0, number);
    const turn = openTurn(dice, () => {});
    const fight = startFight(game, rules, dice);
    for (let step = 0; step < SURVEY.steps && outcomeIndex(game, fight) < 0; step++) {
      playTurn(fight, turn, { player, rival }, { dice, ownDice: dice });
    }
  }
  const constants = [...shared];
  const looks = constants.map((object) => String(digest.begin(object).words));
  const twins = constants.filter((_, place) => looks.indexOf(looks[place]) < place);
  return new Map(twins.map((object, place) => [object, place]));
}
