import { type Chooser, inOrder, type Side } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { goalScores } from "../game/goal.js";
import { chooserFor, strategyOf } from "../game/players.js";
import { playBlock } from "../simulate/playouts.js";
import { advisorFor, follow } from "./best-player.js";
import type { JobResults, SimulateJob } from "./job.js";

/** Seats the job's players and plays its games. */
export function simulateBlock(
  game: Game,
  { rules, players, block, policy, isLogged }: SimulateJob,
): JobResults["simulate"] {
  const advisor = policy && advisorFor(game, rules, policy);
  let unsolved = 0;
  const best = (side: Side): Chooser | undefined =>
    advisor &&
    ((fight, decision, rolls) => {
      const advice = advisor(fight, decision, side);
      if (advice !== undefined) return follow(advice, rolls.ownDice);
      unsolved++;
      return rolls.ownDice.pick(inOrder(decision[side]));
    });
  const seat = (side: Side): Chooser | undefined => chooserFor(game, strategyOf(players, side), side) ?? best(side);
  const seats = { player: seat("player"), rival: seat("rival") };
  const log = isLogged ? { games: block.games, columns: new Map() } : undefined;
  const sample = playBlock({ game, rules, seats, log, scores: goalScores(players.goal) }, block);
  return { sample: sample && { ...sample, unsolved }, log };
}
