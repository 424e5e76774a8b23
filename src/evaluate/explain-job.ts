// Gives `explain` its players, and its judge of their choices: the solved policy, else what was learned.
import { type Observations, observe } from "../explain/observe.js";
import type { Judge, Judgment } from "../explain/positions.js";
import { type Chooser, type Decision, inOrder } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice } from "../game/fight.js";
import { AT_RANDOM, BEST, isLearned, type Players } from "../game/players.js";
import { SECOND } from "../learn/meter.js";
import { advisorFor } from "./best-player.js";
import type { ExplainJob } from "./job.js";
import { Choosers } from "./seats.js";

const GAMES_IN_BATCH = { fewest: 30, most: 10_000 };
const EFFORT_IN_BATCH = SECOND;

export function runExplainJob(game: Game, job: ExplainJob): Observations {
  const { rules, players, seed, lesson } = job;
  const choosers = new Choosers(game, rules, job);
  const seat = (changes?: Partial<Players>): Chooser => choosers.seat({ ...players, ...changes }).player as Chooser;
  const affordable = EFFORT_IN_BATCH / (lesson?.learned.effortPerGame ?? 0);
  const games = Math.min(GAMES_IN_BATCH.most, Math.max(GAMES_IN_BATCH.fewest, affordable));
  const rival = choosers.seat(players).rival ?? AT_RANDOM.rival;
  return observe({ game, rules, rival, seed, games }, judgeFor(game, job, choosers), seat, job);
}

function judgeFor(game: Game, { rules, players, policy }: ExplainJob, choosers: Choosers): Judge {
  const sign = "maximize" in players.goal ? 1 : -1;
  const rivalAdapts = players.rival === BEST || isLearned(game, players.rival);
  const judgment = (
    decision: Decision,
    options: readonly Choice[],
    worths: readonly number[],
    mix?: readonly number[],
  ): Judgment => {
    const known = worths.filter(Number.isFinite).map((worth) => sign * worth);
    const most = known.length > 0 ? Math.max(...known) : 0;
    // After an option with no worth the fight might not end, which is worse than anything else.
    const worst = Math.max(1, Math.abs(most), ...known.map((worth) => 2 * (most - worth)));
    const losses = worths.map((worth) => (Number.isFinite(worth) ? most - sign * worth : worst));
    const shares = mix ?? losses.map((_, option) => Number(option === losses.indexOf(0)));
    return { options, shares, losses, worth: sign * most, needsMixing: rivalAdapts && decision.rival.length > 1 };
  };

  if (policy !== undefined && players.strategy === BEST) {
    const advisor = advisorFor(game, rules, policy);
    return (fight, decision) => {
      const advice = advisor(fight, decision, "player");
      return advice && judgment(decision, advice.options, advice.worths, advice.shares);
    };
  }
  const { learner } = choosers;
  const standIn = choosers.seat(players).player as Chooser;
  return (fight, decision, rolls) => {
    const options = inOrder(decision.player);
    if (options.length === 1) return judgment(decision, options, [0]);
    if (learner !== undefined) {
      const { values, mix } = learner.weigh(fight, { ...decision, player: options }, "player", rolls);
      return judgment(decision, options, values, mix);
    }
    // With nothing to weigh the options by, all that can be done is to imitate.
    const choice = standIn(fight, decision, rolls);
    return judgment(
      decision,
      options,
      options.map((option) => sign * Number(option === choice)),
    );
  };
}
