// What a game's fights are made of, as some seeded games show it. A saved player knows its game by this.
import { isObject } from "../../base/collections.js";
import { withMathRandom } from "../../dice/math-random.js";
import { FIRST_NAMED, type Seats } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import type { Fight } from "../../game/fight.js";
import { allAtRandom } from "../../game/players.js";
import { playOut, startFight } from "../../game/referee.js";
import { GameRolls } from "../../game/streams.js";
import type { RuleValues } from "../../rules/rule.js";
import { entriesOf, fieldsOf } from "../../state/fields.js";
import { isDeck, isReference, kindOf } from "../../state/kinds.js";

export interface Sighting {
  /** A class or a function. */
  readonly code: { readonly name: string };
  /** It holds no name that a minifier would change. */
  readonly place: string;
}

// A saved player's file holds what these games showed, so they must stay the same.
const OPENINGS = 20;
const SURVEY = { games: 200, steps: 500, fields: 200_000 };

/** The fields of a new fight and of its view, sorted, as in `party[].hp`. Frozen objects, such as the rules, aren't looked into. */
export function openingFields(game: Game, rules: RuleValues): string[] {
  const fields = new Set<string>();
  const walk = (fight: Fight): void => {
    const paths = new Map<object, string>([[fight, ""]]);
    if (fight.view) paths.set({ "view()": firstView(game, fight) }, "");
    for (const [object, path] of paths) {
      const isRecord = kindOf(object).name === "record" && !isDeck(object);
      const entries = isDeck(object) ? [...[...object].entries()] : entriesOf(object);
      // The order of a class's fields is up to the compiler, and so is whether one that has no value yet exists.
      if (isRecord) entries.sort(([a], [b]) => (String(a) < String(b) ? -1 : 1));
      for (const [key, value] of entries) {
        if (value === undefined || typeof value === "function") continue;
        const field = isRecord ? `${path}${path && "."}${String(key)}` : `${path}[]`;
        if (isRecord) fields.add(field);
        if (isObject(value) && !Object.isFrozen(value) && !paths.has(value)) paths.set(value, field);
      }
    }
  };
  for (let number = 0; number < OPENINGS; number++) inGame(game, rules, number, walk);
  return [...fields].sort();
}

/** Where random play first meets each of the classes and functions in a fight's fields, by their present names. */
export function sightingsIn(game: Game, rules: RuleValues, areEnough?: (some: Sighting[]) => boolean): Sighting[] {
  const sightings = new Map<string, Sighting>();
  let [decisions, fields] = [0, 0];
  const seats: Seats = allAtRandom(game).map((choose) => (fight, ...rest) => {
    decisions++;
    for (const { value, path } of fields < SURVEY.fields ? fieldsOf(fight) : []) {
      fields++;
      const code = isReference(value) && (typeof value === "function" ? value : value.constructor);
      if (!code || sightings.has(code.name)) continue;
      const members = Object.getOwnPropertyNames(isObject(value) ? (code.prototype ?? {}) : {});
      sightings.set(code.name, { code, place: `${decisions} ${path} ${members.sort()}` });
    }
    return choose(fight, ...rest);
  });
  for (let number = 0; number < SURVEY.games && fields < SURVEY.fields; number++) {
    inGame(game, rules, number, (fight, rolls) => playOut(game, fight, seats, rolls, SURVEY.steps));
    if (areEnough?.([...sightings.values()])) break;
  }
  return [...sightings.values()];
}

/** An outcome's name may be no seat's, so some may have no view. */
function firstView({ seatNames }: Game, fight: Fight): unknown {
  for (const name of fight.toMove ? seatNames.slice(FIRST_NAMED) : seatNames) {
    try {
      return fight.view?.(name);
    } catch {}
  }
}

function inGame(game: Game, rules: RuleValues, number: number, work: (fight: Fight, rolls: GameRolls) => void): void {
  const rolls = new GameRolls(0, number);
  const mathRandom = (): number => rolls.dice.random();
  withMathRandom(mathRandom, () => work(startFight(game, rules, rolls.dice), rolls));
}
