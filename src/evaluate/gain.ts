import { isNoAnswer } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import { type Expedition, explore } from "../explore/explore.js";
import { seatsIn, teamsOf } from "../game/seats.js";
import { gainAgainst, type MixOf } from "../solve/secrets/gain.js";

/**
 * The most that a seat could add to its goal with its best reply, in a game with a `view`, where the seats that play
 * `best` or `learned` mix as `mixOf` says. Nothing, if the game is too large for a proof.
 */
export function gainOf({ game, rules, players, budget }: Expedition, mixOf: MixOf): number | undefined {
  // A mix is over all of a seat's options.
  if (players.restriction !== undefined) return undefined;
  const refuse = (): never => {
    throw outOfReach("A gain needs all of the game.");
  };
  const { findings } = explore({ game, rules, players, budget, keepsViews: true }, refuse, () => {});
  if (findings?.views === undefined) return undefined;
  const { chain, views, choosing, spareBytes } = findings;
  const teams = teamsOf(game, players, seatsIn(choosing.chose));
  try {
    return gainAgainst(chain, views, mixOf, { ...budget, spareBytes, teams });
  } catch (error) {
    if (isNoAnswer(error)) return undefined;
    throw error;
  }
}
