// The exact engine from end to end: audit, explore, solve, audit again.

import { FairfightError, isNoAnswer, type Notice, quote } from "../base/error.js";
import type { Policy } from "../chain/policy.js";
import { auditFirstSteps, auditGraph } from "../explore/audit/audit.js";
import { explainHiddenState, forbiddingMathRandom } from "../explore/audit/hiding-places.js";
import { explore } from "../explore/explore.js";
import { Explorer } from "../explore/explorer.js";
import { type Budget, chainOf, emptyModel, type Model, type Shortcut } from "../explore/model.js";
import { FaultySpeedUp, HiddenState, outOfReach, type SpeedUp } from "../explore/out-of-reach.js";
import { naturally } from "../explore/replay/steering.js";
import { walkStep } from "../explore/replay/walker.js";
import { NEEDS_CARE } from "../explore/states/codec.js";
import type { Game } from "../game/define-game.js";
import { describePlayers, goalName, type Players, resolveGoal } from "../game/players.js";
import { nameClash } from "../game/referee.js";
import type { Progress, Report } from "../game/report.js";
import type { RuleValues } from "../rules/rule.js";
import { policyOf } from "../solve/advice.js";
import { decidesAnything } from "../solve/decisions.js";
import { figuresOf } from "../solve/figures.js";
import { goalIn, measureNames, type Solution, solveChain } from "../solve/solution.js";

export interface ExactRequest {
  game: Game;
  rules: RuleValues;
  players: Players;
  budget: Budget;
  /** The measures whose whole distributions are wanted. */
  show?: readonly string[];
  wantsPolicy?: boolean;
}

export interface Solved {
  /** Absent when the game is out of reach; the notices say why. */
  report?: Report;
  /** Bounds that hold, but are too far apart to prefer to a simulation. */
  looseReport?: Report;
  /** With a `report`, if it was wanted. */
  policy?: Policy;
  /** With a `report`, if the budget `notesReads`: the rules that the fight read anywhere but in its key. */
  rulesRead?: string[];
  notices: Notice[];
}

/** Bounds further apart than this say less than a simulation does, with its means and distributions. */
const WIDEST_USEFUL_GAP = 1e-4;
/** Bounds this far apart say nothing at all. */
const WIDEST_GAP = 1 - WIDEST_USEFUL_GAP;

/** Finds exact or bounded odds. A fault in the game is thrown; a game that is only out of reach is not. */
export function solve(problem: ExactRequest, onProgress?: (progress: Progress) => void): Solved {
  const trusted = new Set<Shortcut>(["key", "defineRoll", "quick codec"]);
  const distrust: Notice[] = [];
  for (;;) {
    const model = emptyModel(problem.game, problem.rules, problem.players, trusted);
    try {
      const solved = forbiddingMathRandom((allowing) =>
        solveModel(problem, model, (done) => allowing(() => onProgress?.({ unit: "states", done }))),
      );
      if (model.stepper.tables.refusal !== undefined) throw model.stepper.tables.refusal;
      return { ...solved, notices: [...distrust, ...solved.notices] };
    } catch (thrown) {
      if (thrown === NEEDS_CARE) {
        trusted.delete("quick codec");
        continue;
      }
      const error = causeOf(thrown, model);
      const { message, trace } = error;
      // Hidden state makes sound speed-ups look faulty.
      if (error instanceof HiddenState) return { notices: [{ message, trace }] };
      if (!(error instanceof FaultySpeedUp)) return { notices: [...distrust, { message, trace }] };
      trusted.delete(error.speedUp);
      distrust.push({
        message: `${message}\nThis answer does without ${error.speedUp === "key" ? "key()" : "that speed-up"}.`,
        trace,
      });
    }
  }
}

function solveModel(
  { game, rules, players, budget, wantsPolicy }: ExactRequest,
  model: Model,
  onProgress: (states: number) => void,
): Solved {
  const explorer = new Explorer(model, budget, onProgress, wantsPolicy);
  const solveNow = (): Solution => solveChain(chainOf(model), players.goal, explorer.mostBytes - explorer.bytes);

  if (!budget.skipsAudit) auditFirstSteps(model);
  if (budget.quickWork !== undefined) {
    explorer.advance(budget.quickWork);
    if (!explorer.isComplete) return { notices: [] };
  }
  const {
    solution: solvedOnTheWay,
    shortfall,
    isOpenEnded,
  } = blamingHiddenState(model, () => explore(explorer, solveNow));
  const notices: Notice[] = shortfall === undefined ? [] : [{ message: shortfall }];
  const gap = solvedOnTheWay?.gap ?? 0;
  const chain = chainOf(model);
  const mayBeOnlyAnswer = isOpenEnded && gap < WIDEST_GAP && goalIn(chain, players.goal) !== undefined;
  if (gap > WIDEST_USEFUL_GAP && !mayBeOnlyAnswer) return { notices };
  const goal = resolveGoal(game, players.goal, measureNames(chain));
  const clash = chain.tallies.find((tally) => chain.measures.some(({ name }) => name === tally.name));
  if (clash !== undefined) throw nameClash(game, clash.name);
  if (!budget.skipsAudit) auditGraph(model, explorer.work);

  const solution = solvedOnTheWay ?? solveChain(chain, goal, explorer.mostBytes - explorer.bytes);
  const { method, ...figures } = figuresOf(chain, solution);
  const restsOn = speedUpsUsed(model);
  const report: Report = {
    game: game.name,
    rules,
    method,
    ...describePlayers({ ...players, goal }, model.stepper),
    states: explorer.explored - 1,
    ...figures,
    ...(restsOn.length > 0 && { restsOn }),
  };
  if (solution.gap > WIDEST_USEFUL_GAP) {
    const message = solution.regret > solution.gap / 2 ? WAITING_FOR_LUCK : BRANCHING_LOOP;
    return { looseReport: report, notices: shortfall === undefined ? [{ message }] : notices };
  }
  if (solution.values !== undefined && !decidesAnything(chain, solution.values)) {
    const name = quote(goalName(goal));
    notices.push({
      message: `The goal decides nothing: every choice is as good as any other for ${name}. Try another goal.`,
    });
  }
  const fingerprints = { words: explorer.fingerprints, areOfKeys: model.index.usedKey };
  return { report, policy: wantsPolicy ? policyOf(chain, fingerprints, solution) : undefined, notices };
}

/** Why the engine stopped. Anything that is not such a reason is thrown on. */
function causeOf(thrown: unknown, { stepper }: Model): FairfightError {
  if (isAllocationFailure(thrown)) return outOfReach("The fight has too many states for this machine's memory.");
  if (!isNoAnswer(thrown)) throw thrown;
  const { refusal, compounds } = stepper.tables;
  return thrown instanceof HiddenState ? (refusal ?? compounds?.suspect() ?? thrown) : thrown;
}

const BRANCHING_LOOP =
  "A reroll loop in one step branches too widely to follow far enough.\n" +
  "Draw the final result directly, as in dice.between(3, 6), or make each reroll a step.";

const WAITING_FOR_LUCK =
  "A side can wait for ever on dice that have no last roll, so the best play can't be pinned down.\n" +
  "Put a cap on the exploding dice or the rerolls, or on the waiting.";

/** A restored fight can throw where a live one would not. Only the second is the game's fault. */
function blamingHiddenState<Result>(model: Model, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    const isPrivate =
      error instanceof FairfightError && /private (member|field|method)|Receiver must be/.test(error.message);
    const fight = isPrivate
      ? walkStep(
          model.stepper,
          undefined,
          0,
          naturally(() => 0.5),
        )
      : undefined;
    throw fight === undefined ? error : explainHiddenState(fight, model.codec.atoms);
  }
}

function speedUpsUsed({ index, stepper }: Model): SpeedUp[] {
  return [
    ...(index.usedKey ? ["key" as const] : []),
    ...(stepper.tables.compounds?.isUsed ? ["defineRoll" as const] : []),
  ];
}

function isAllocationFailure(error: unknown): boolean {
  return error instanceof RangeError && /allocation failed|Invalid typed array length/i.test(error.message);
}
