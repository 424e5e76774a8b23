import { isNoAnswer } from "../base/error.js";
import { outOfReach } from "../base/out-of-reach.js";
import { adviceFor } from "../chain/best-player.js";
import { type Expedition, explore } from "../explore/explore.js";
import type { Game } from "../game/define-game.js";
import { wordsOfPast } from "../game/memory.js";
import { BEST, strategiesOf } from "../game/players.js";
import { seatsIn, teamsOf } from "../game/seats.js";
import { baseOf, skillOf } from "../game/skill.js";
import { learnedIn } from "../learn/saved/saving.js";
import { ViewPlayer } from "../learn/views/view-player.js";
import { gainAgainst, type MixOf } from "../solve/secrets/gain.js";
import type { GainJob } from "./job.js";

/** Nothing, if the game is too large for a proof, or the mix of a seat that plays `best` can't be had from its past. */
export function runGainJob(game: Game, job: GainJob): { gain?: number } {
  const { players, lesson, policy } = job;
  const names = strategiesOf(game, players);
  if (players.bestPlay || (policy && policy.areOf !== "memories")) return {};
  const learners = names.map((name) => {
    const saved = players.saved?.[baseOf(name)];
    const learned = saved ? learnedIn(saved) : lesson?.learned;
    return learned && "pasts" in learned ? new ViewPlayer(learned) : undefined;
  });
  const gain = gainOf({ game, ...job }, (memory, seat) => {
    const { options } = memory.observations[memory.observations.length - 1];
    const solved = policy && baseOf(names[seat]) === BEST && adviceFor(policy, wordsOfPast(memory), seat);
    const shares = solved ? solved.shares : (learners[seat] as ViewPlayer).mixOf(memory, seat, options);
    const skill = skillOf(names[seat]);
    return shares.map((share) => skill * share + (1 - skill) / shares.length);
  });
  return { gain };
}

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
