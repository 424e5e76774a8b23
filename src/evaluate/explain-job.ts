// Gives `explain` its players, and its judge of their choices: the solved policy, else what was learned.

import { type Advisor, advisorFor } from "../chain/best-player.js";
import { type Expert, type Observations, observe } from "../explain/observe.js";
import type { Judge, Judgment } from "../explain/positions.js";
import type { Advice } from "../game/advice.js";
import { type Chooser, type Decision, inOrder, PLAYER } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import { atRandom, BEST, isLearned, LEARNED, strategiesOf, withStrategy } from "../game/players.js";
import { goalOfSeat } from "../game/seats.js";
import { SECOND } from "../learn/meter.js";
import { solve } from "./exact.js";
import type { ExplainJob } from "./job.js";
import { Choosers } from "./seats.js";

const GAMES_IN_BATCH = { fewest: 30, most: 10_000 };
const EFFORT_IN_BATCH = SECOND;
/** What finding the rival's best reply to one way of playing may take: under a second. */
const WORK_FOR_A_REPLY = 3e6;

export function runExplainJob(game: Game, job: ExplainJob): Observations {
  const { rules, players, seed, policy, lesson, seat, seated } = job;
  const choosers = new Choosers(game, rules, job);
  const seats = choosers.seat(players).map((choose) => choose ?? atRandom);
  const names = strategiesOf(game, players);
  const advisor = policy && advisorFor(game, rules, policy);
  // Several others would need an equilibrium for each way of playing that is tried.
  const [rival, ...more] = seated.filter((other) => other !== seat && names[other] === BEST);
  let findsReplies = rival !== undefined && more.length === 0;
  const reseat: Expert["reseat"] = (strategy, text) => {
    const changed = { ...withStrategy(game, players, seat, strategy), code: text ? { seat, text } : undefined };
    const reseated = seats.with(seat, choosers.seat(changed)[seat] as Chooser);
    if (!findsReplies) return reseated;
    const budget = { ...job.budget, quickWork: WORK_FOR_A_REPLY, skipsAudit: true };
    const { policy } = solve({ game, rules, players: changed, budget, wantsPolicy: true });
    // In a larger game, the rival plays as it would against good play.
    findsReplies = policy !== undefined;
    return reseated.with(rival, new Choosers(game, rules, { policy }).seat(changed)[rival] ?? seats[rival]);
  };
  const expert: Expert = {
    judge: judgeFor(game, job, choosers, names[seat] === BEST ? advisor : undefined),
    reseat,
    seats: [seat, ...seated.filter((other) => other !== seat && [BEST, LEARNED].includes(names[other]))],
    mixOf: (fight, decision, one) => (names[one] === BEST ? advisor?.(fight, decision, one)?.shares : undefined),
  };
  const affordable = EFFORT_IN_BATCH / (lesson?.learned.effortPerGame ?? 0);
  const games = Math.min(GAMES_IN_BATCH.most, Math.max(GAMES_IN_BATCH.fewest, affordable));
  return observe({ game, rules, seats, seat, seed, games }, expert, job);
}

function judgeFor(game: Game, { players, seat, seated }: ExplainJob, choosers: Choosers, advisor?: Advisor): Judge {
  const sign = "maximize" in goalOfSeat(game, players, seat, seated) ? 1 : -1;
  const names = strategiesOf(game, players);
  const othersAdapt = seated.some(
    (other) => other !== seat && (names[other] === BEST || isLearned(game, names[other])),
  );
  const judged = (advice: Advice, { hasView }: Decision): Judgment => ({
    // The pairs are laid out for the player.
    ...judgment(sign, othersAdapt && seat === PLAYER ? advice : { ...advice, pairs: undefined }),
    isWatched: othersAdapt && (hasView || (seat !== PLAYER && advice.pairs !== undefined)),
  });
  if (advisor !== undefined) {
    return (fight, decision) => {
      const advice = advisor(fight, decision, seat);
      return advice && judged(advice, decision);
    };
  }
  const { learner } = choosers;
  const standIn = choosers.seat(players)[seat] as Chooser;
  return (fight, decision, rolls) => {
    const options = inOrder(decision.options[seat]);
    if (options.length === 1) return judgment(sign, { options, shares: [1], worths: [0] });
    const advice = learner?.advise(fight, decision, seat, rolls);
    if (advice !== undefined) return judged(advice, decision);
    // With nothing to weigh the options by, all that can be done is to imitate.
    const choice = standIn(fight, decision, seat, rolls);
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
