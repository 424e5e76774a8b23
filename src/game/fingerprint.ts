import type { RuleValues } from "../rules/rule.js";
import { Digest } from "../state/digest.js";
import { type Decision, inOrder, type Seats } from "./decision.js";
import type { Game } from "./define-game.js";
import type { Fight } from "./fight.js";
import { allAtRandom } from "./players.js";
import { playOut, startFight } from "./referee.js";
import { GameRolls } from "./streams.js";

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
    for (const options of decision.options) {
      digest.add(options.length);
      for (const option of inOrder(options)) digest.add(option);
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
    const seats: Seats = allAtRandom(game).map((choose) => (fight, ...rest) => {
      for (const object of digest.begin(fight).met.keys()) {
        if (!firstGames.has(object)) firstGames.set(object, number);
        else if (firstGames.get(object) !== number) shared.add(object);
      }
      return choose(fight, ...rest);
    });
    const rolls = new GameRolls(0, number);
    playOut(game, startFight(game, rules, rolls.dice), seats, rolls, SURVEY.steps);
  }
  const constants = [...shared];
  const looks = constants.map((object) => String(digest.begin(object).words));
  const twins = constants.filter((_, place) => looks.indexOf(looks[place]) < place);
  return new Map(twins.map((object, place) => [object, place]));
}
