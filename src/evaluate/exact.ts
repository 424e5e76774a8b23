// The exact engine from end to end: explore, solve, report.
import type { Notice } from "../base/error.js";
import { EVERY_TALLY, namedDeciders } from "../chain/chain.js";
import type { Policy } from "../chain/policy.js";
import { type Expedition, explore, type Findings, noticeOf, type Solver } from "../explore/explore.js";
import { WIDEST_USEFUL_GAP } from "../explore/extent.js";
import type { Condition } from "../game/condition.js";
import { describePlayers, isSlippingBest, strategiesOf } from "../game/players.js";
import { nameClash } from "../game/referee.js";
import type { Conditional, Progress, Report } from "../game/report.js";
import { seatsIn, teamsOf } from "../game/seats.js";
import { skillOf } from "../game/skill.js";
import { hasSecrets, type Slips, solveSecrets } from "../solve/secrets/solve-secrets.js";
import { decidingSeats } from "../solve/secrets/tree.js";
import { goalIn, measureNames, type SolvedChain, solveChain } from "../solve/solve-chain.js";

export interface ExactRequest extends Expedition {
  given?: Condition;
}

export interface Solved {
  /** Absent when the game is out of reach; the notices say why. */
  report?: Report;
  /** Bounds that hold, but are too far apart to prefer to a simulation. */
  looseReport?: Report;
  /** With either, if there is a condition. */
  conditional?: Conditional;
  /** With a `report`, if it was wanted. */
  policy?: Policy;
  /** With a `report`, if the budget `notesReads`: the rules that the fight read anywhere but in its key. */
  rulesRead?: string[];
  notices: Notice[];
}

/** Finds exact or bounded odds. A fault in the game is thrown; a game that is only out of reach is not. */
export function solve(request: ExactRequest, onProgress?: (progress: Progress) => void): Solved {
  const { game, players, show = [], given, budget } = request;
  let found = 0;
  const tell = (done = found): void => {
    found = done;
    onProgress?.({ unit: "states", done });
  };
  const solver: Solver<SolvedChain> = (chain, spareBytes, { chose }) => {
    const { isPatient, share } = budget;
    const asked = { goal: players.goal, show, given, spareBytes, isPatient, share, onProgress: () => tell() };
    const slips = slipsOf(request);
    const isSecret = slips !== undefined || hasSecrets(chain);
    const teams = teamsOf(game, players, seatsIn(chose), isSecret ? decidingSeats(chain) : namedDeciders(chain));
    const seated = { ...asked, teams, seatNames: game.seatNames };
    return isSecret ? solveSecrets(chain, { ...seated, slips }) : solveChain(chain, seated);
  };

  const { findings, notices } = explore(given ? { ...request, show: [...show, EVERY_TALLY] } : request, solver, tell);
  let solved: Solved = { notices: [] };
  try {
    if (findings !== undefined) solved = reportOn(request, findings, solver);
  } catch (thrown) {
    solved.notices.push(noticeOf(thrown));
  }
  return { ...solved, notices: [...notices, ...solved.notices].map(({ message, trace }) => ({ message, trace })) };
}

function slipsOf({ game, players }: ExactRequest): Slips | undefined {
  const skills = strategiesOf(game, players).map((name) => (isSlippingBest(name) ? skillOf(name) : undefined));
  return players.bestPlay?.areOf === "memories" ? { policy: players.bestPlay, skills } : undefined;
}

function reportOn(
  { game, rules, players, show, budget }: ExactRequest,
  findings: Findings<SolvedChain>,
  solver: Solver<SolvedChain>,
): Solved {
  const { chain, states, restsOn, rulesRead } = findings;
  const isPartial = (findings.solution?.gap ?? 0) > WIDEST_USEFUL_GAP;
  // The goal's measure may lie past the part explored.
  if (isPartial && goalIn(chain, players.goal) === undefined) return { notices: [] };
  const who = describePlayers(game, players, findings.choosing, measureNames(chain));
  const clash = chain.tallies.find((tally) => chain.measures.some(({ name }) => name === tally.name));
  if (clash !== undefined) throw nameClash(game, clash.name);

  const solution = findings.solution ?? solver(chain, findings.spareBytes, findings.choosing);
  const {
    figures: { method, ...figures },
    conditional,
    notices,
  } = solution.describe();
  // A distribution may have been left out for want of memory.
  if (budget.isShared && show?.length && notices.length > 0) return { notices };
  const report: Report = {
    game: game.name,
    rules,
    method,
    ...who,
    states,
    ...figures,
    ...(chain.tallies.length > 0 && { tallies: chain.tallies.map(({ name }) => name) }),
    ...(restsOn.length > 0 && { restsOn }),
  };
  if (solution.gap > WIDEST_USEFUL_GAP) {
    const message = solution.regret > solution.gap / 2 ? WAITING_FOR_LUCK : BRANCHING_LOOP;
    return { looseReport: report, conditional, notices: isPartial ? [] : [{ message }] };
  }
  return { report, conditional, policy: chain.fingerprints && solution.policy(chain.fingerprints), rulesRead, notices };
}

const BRANCHING_LOOP =
  "A reroll loop in one step branches too widely to follow far enough.\n" +
  "Draw the final result directly, as in dice.between(3, 6), or make each reroll a step.";

const WAITING_FOR_LUCK =
  "A side can wait for ever on dice that have no last roll, so the best play can't be pinned down.\n" +
  "Put a cap on the exploding dice or the rerolls, or on the waiting.";
