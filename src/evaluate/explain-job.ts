// Gives `explain` its players, and its judge of their choices: the solved policy, else what was learned.

import { advisorFor } from "../chain/best-player.js";
import { type Observations, observe, type Reseat } from "../explain/observe.js";
import type { Judge, Judgment } from "../explain/positions.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, inOrder, PLAYER, RIVAL } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { atRandom, BEST, isLearned, seatsThatChoose } from "../game/players.js";
import { SECOND } from "../learn/meter.js";
import { solve } from "./exact.js";
import type { ExplainJob } from "./job.js";
import { Choosers } from "./seats.js";

const GAMES_IN_BATCH = { fewest: 30, most: 10_000 };
const EFFORT_IN_BATCH = SECOND;
/** What finding the rival's best reply to one way of playing may take: under a second. */
const WORK_FOR_A_REPLY = 3e6;

export function runExplainJob(game: Game, job: ExplainJob): Observations {
  const { rules, players, seed, lesson } = job;
  const choosers = new Choosers(game, rules, job);
  const seats = choosers.seat(players).map((choose) => choose ?? atRandom);
  let findsReplies = players.rival === BEST && seatsThatChoose(game).includes(RIVAL);
  const seat: Reseat = (changes) => {
    const changed = { ...players, ...changes };
    const player = choosers.seat(changed)[PLAYER] as Chooser;
    if (!findsReplies) return seats.with(PLAYER, player);
    const budget = { ...job.budget, quickWork: WORK_FOR_A_REPLY, skipsAudit: true };
    const { policy } = solve({ game, rules, players: changed, budget, wantsPolicy: true });
    // In a larger game, the rival plays as it would against good play.
    findsReplies = policy !== undefined;
    return [player, new Choosers(game, rules, { policy }).seat(changed)[RIVAL] ?? seats[RIVAL]];
  };
  const affordable = EFFORT_IN_BATCH / (lesson?.learned.effortPerGame ?? 0);
  const games = Math.min(GAMES_IN_BATCH.most, Math.max(GAMES_IN_BATCH.fewest, affordable));
  return observe({ game, rules, seats, seed, games }, judgeFor(game, job, choosers), seat, job);
}

function judgeFor(game: Game, { rules, players, policy }: ExplainJob, choosers: Choosers): Judge {
  const sign = "maximize" in players.goal ? 1 : -1;
  if (policy !== undefined && players.strategy === BEST) {
    const advisor = advisorFor(game, rules, policy);
    return (fight, decision) => {
      const advice = advisor(fight, decision, PLAYER);
      return advice && judgment(sign, advice);
    };
  }
  const { learner } = choosers;
  const standIn = choosers.seat(players)[PLAYER] as Chooser;
  const rivalAdapts = players.rival === BEST || isLearned(game, players.rival);
  return (fight, decision, rolls) => {
    const options = inOrder(decision.options[PLAYER]);
    if (options.length === 1) return judgment(sign, { options, shares: [1], worths: [0] });
    const advice = learner?.advise(fight, decision, PLAYER, rolls);
    if (advice !== undefined) return judgment(sign, rivalAdapts ? advice : { ...advice, pairs: undefined });
    // With nothing to weigh the options by, all that can be done is to imitate.
    const choice = standIn(fight, decision, PLAYER, rolls);
    const shares = options.map((option) => Number(option === choice));
    return judgment(1, { options, shares, worths: shares });
  };
}

/** `sign` is that of a change for the better. */
function judgment(sign: number, { options, shares, worths, pairs = [] }: Advice): Judgment {
  // A mix with no worths can only be imitated.
  if (worths.length === 0) return judgment(1, { options, shares, worths: shares });
  const known = worths.filter(Number.isFinite).map((worth) => sign * worth);
  const most = known.length > 0 ? Math.max(...known) : 0;
  // After an option with no worth the fight might not end, which is worse than anything else.
  const worst = Math.max(1, Math.abs(most), ...known.map((worth) => 2 * (most - worth)));
  const lossOf = (worth: number): number => (Number.isFinite(worth) ? most - sign * worth : worst);
  const losses = worths.map(lossOf);
  const length = pairs.length / options.length;
  const replies = Array.from({ length }, (_, reply) => options.map((_, row) => lossOf(pairs[row * length + reply])));
  return { options, shares, losses, worth: sign * most, replies: length > 1 ? replies : [losses] };
}
