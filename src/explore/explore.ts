// From a game to its chain: a first look for hidden state, the exploring, and the audit.

import { FairfightError, isNoAnswer, type Notice } from "../base/error.js";
import { inline } from "../base/inlining.js";
import { HiddenState } from "../base/out-of-reach.js";
import type { Chain } from "../chain/chain.js";
import type { Game } from "../game/define-game.js";
import { fingerprinterFor } from "../game/fingerprint.js";
import { runGameCode } from "../game/game-fault.js";
import type { Observation } from "../game/memory.js";
import { nanFault } from "../game/nan.js";
import type { Choosing, Players } from "../game/players.js";
import type { Report } from "../game/report.js";
import { watcherOf } from "../load/copies.js";
import type { RuleValues } from "../rules/rule.js";
import { Atoms } from "../state/rows/atoms.js";
import { Codec, type Faults } from "../state/rows/codec.js";
import { Watcher } from "../state/watcher.js";
import { auditChain, auditFirstSteps } from "./audit/audit.js";
import { blameHiddenState, forbiddingMathRandom } from "./audit/hiding-places.js";
import { type Answer, Crew, helpWith, type Round } from "./batches/crew.js";
import { paysToShare } from "./batches/rounds.js";
import { type Budget, Meter, mostBytes } from "./budget.js";
import { Explorer } from "./explorer.js";
import { exploreFarEnough, type Uncertainty } from "./extent.js";
import { ObservationLog } from "./observations.js";
import { FaultySpeedUp, type SpeedUp } from "./out-of-reach.js";
import { Stepper } from "./replay/stepper.js";
import { noteRuleReads, type RuleReads } from "./rule-reads.js";
import { readKey } from "./states/keys.js";
import { Room } from "./states/room.js";
import { RowTable } from "./states/row-table.js";
import { States } from "./states/states.js";
import type { Workbench } from "./workbench.js";

export interface Expedition {
  game: Game;
  rules: RuleValues;
  players: Players;
  budget: Budget;
  /** The measures whose whole distributions are wanted. */
  show?: readonly string[];
  wantsPolicy?: boolean;
  keepsViews?: boolean;
}

/** `choosing` says which seats have had decisions so far. */
export type Solver<Solution> = (chain: Chain, spareBytes: number, choosing: Choosing) => Solution;

export interface Exploration<Solution> {
  /** Absent when the game is out of reach; the notices say why. */
  findings?: Findings<Solution>;
  notices: Notice[];
}

export interface Findings<Solution> {
  chain: Chain;
  /** Set if the chain had to be solved on the way, because it is not whole. */
  solution?: Solution;
  /** The positions explored. */
  states: number;
  spareBytes: number;
  choosing: Choosing;
  restsOn: NonNullable<Report["restsOn"]>;
  /** If the budget `notesReads`. */
  rulesRead?: string[];
  /** If the expedition `keepsViews`: what each seat that is worked out sees at each position. */
  views?: Observation[][];
}

/**
 * A fault in the game is thrown; a game that is only out of reach is not. `solve` is called only where the chain can't
 * be finished, to learn whether enough of it is there.
 */
export function explore<Solution extends Uncertainty>(
  expedition: Expedition,
  solve: Solver<Solution>,
  onProgress: (states: number) => void,
  faulty: readonly SpeedUp[] = [],
): Exploration<Solution> {
  try {
    return forbiddingMathRandom(onProgress, (report) => exploreWithout(faulty, expedition, solve, new Meter(report)));
  } catch (thrown) {
    const cause = noticeOf(thrown);
    if (!(thrown instanceof FaultySpeedUp)) return { notices: [cause] };
    const { speedUp } = thrown;
    const again = explore(expedition, solve, onProgress, [...faulty, speedUp]);
    // Hidden state makes sound speed-ups look faulty.
    if (
      ["call tables", "quick saving", "batches"].includes(speedUp) ||
      again.notices.some((notice) => notice instanceof HiddenState)
    )
      return again;
    const message = `${cause.message}\nThis answer does without ${speedUp === "key" ? "key()" : "that speed-up"}.`;
    return { ...again, notices: [{ ...cause, message }, ...again.notices] };
  }
}

/** Why the engine stopped. Anything that is not such a reason is thrown on. */
export function noticeOf(thrown: unknown): Notice {
  if (isNoAnswer(thrown)) return thrown;
  // Firefox throws a plain text.
  const isOutOfMemory = /^out of memory$|^RangeError: .*(allocation failed|array length)/i.test(String(thrown));
  if (isOutOfMemory) return { message: "The fight has too many states for this machine's memory." };
  throw thrown;
}

const SAVING_FAULTS: Faults = {
  nan: nanFault,
  careless: () => new FaultySpeedUp("quick saving", "Earlier fights may have been saved wrongly."),
};

function exploreWithout<Solution extends Uncertainty>(
  faulty: readonly SpeedUp[],
  expedition: Expedition,
  solve: Solver<Solution>,
  meter: Meter,
): Exploration<Solution> {
  const { rules, budget, show = [], wantsPolicy } = expedition;
  const reads = budget.notesReads ? noteRuleReads(expedition.game) : undefined;
  const bench = benchFor(expedition, faulty, meter, reads);
  const { stepper } = bench;
  let explorer: Explorer | undefined;
  try {
    if (!budget.skipsAudit) auditFirstSteps(bench);
    const fingerprinter = wantsPolicy ? runGameCode(() => fingerprinterFor(stepper.game, rules)) : undefined;
    const observations = new ObservationLog(bench, expedition.keepsViews ? [] : undefined);
    explorer = new Explorer(bench, budget, show, fingerprinter, observations);
    if (budget.quickWork === undefined && !reads && !faulty.includes("batches") && paysToShare(explorer)) {
      const briefing: Briefing = { rules, players: expedition.players, budget, show, faulty };
      explorer.shareWith(new Crew(bench, budget.threads ?? 1, briefing));
    }
    const { isOfUse, solution, shortfall } = exploreFarEnough(explorer, (chain, spareBytes) =>
      solve(chain, spareBytes, stepper.choosing),
    );
    explorer.close();
    const notices = shortfall === undefined ? [] : [{ message: shortfall }];
    if (!isOfUse) return { notices };
    const chain = explorer.finalChain();
    // The audit is over too soon to gain from more.
    inline("little");
    if (!budget.skipsAudit) auditChain(bench, chain, explorer, budget.share);
    if (stepper.tables.refusal !== undefined) throw stepper.tables.refusal;

    const findings = {
      chain,
      solution,
      states: explorer.explored,
      spareBytes: mostBytes(budget) - explorer.bytes,
      choosing: stepper.choosing,
      restsOn: whatIsTrusted(bench),
      views: observations.words && observations.views,
      rulesRead: reads?.rulesRead(),
    };
    return { findings, notices };
  } catch (thrown) {
    explorer?.close();
    throw likeliestCause(thrown, bench);
  } finally {
    inline("usual");
  }
}

/** What a helper needs, to explore as far as the thread that it helps. Plain data. */
export interface Briefing extends Omit<Expedition, "game"> {
  faulty: readonly SpeedUp[];
}

/** Gives the function with which a helper does its part of each round. */
export function openHelper(game: Game, briefing: Briefing): (round: Round, answer: (answer: Answer) => void) => void {
  const { budget, show = [], faulty } = briefing;
  const bench = benchFor({ ...briefing, game }, faulty, new Meter(() => {}));
  if (!budget.skipsAudit) auditFirstSteps(bench);
  paysToShare(new Explorer(bench, budget, show, undefined));
  return (round, answer) => helpWith(bench, round, answer);
}

function benchFor(expedition: Expedition, faulty: readonly SpeedUp[], meter: Meter, reads?: RuleReads): Workbench {
  const { rules, players, budget } = expedition;
  const { game, keyOf } = reads ?? { game: expedition.game, keyOf: readKey };
  const watcher = watcherOf(expedition.game) ?? Object.assign(new Watcher(), { isBlind: true });
  watcher.forgetFights();
  const stepper = new Stepper(game, rules, players, faulty);
  const care = faulty.includes("quick saving") ? "full" : budget.skipsAudit ? "light" : "usual";
  const codec = new Codec(SAVING_FAULTS, care, new Atoms(watcher));
  // The author of a key() can't have known what a strategy that was written later reads.
  const usesKey = !faulty.includes("key") && players.code === undefined;
  const states = new States(game, codec, usesKey ? keyOf : undefined, new Room(mostBytes(budget)));
  return { stepper, states, meter, watcher, scratch: new RowTable() };
}

/** What goes wrong in a restored fight may have begun elsewhere. */
function likeliestCause(thrown: unknown, bench: Workbench): unknown {
  const cause = thrown instanceof FairfightError ? blameHiddenState(thrown, bench) : thrown;
  const { tables, compounds } = bench.stepper;
  return cause instanceof HiddenState ? (tables.refusal ?? compounds?.suspect() ?? cause) : cause;
}

function whatIsTrusted({ states, stepper, watcher }: Workbench): Findings<unknown>["restsOn"] {
  const trusted = {
    key: states.usesKey,
    defineRoll: stepper.compounds?.isUsed,
    outsideState: watcher === watcherOf(stepper.game) && watcher.suspects(),
  };
  return (Object.keys(trusted) as (keyof typeof trusted)[]).filter((name) => trusted[name]);
}
