// The kinds of game that the audit plays. Ordinary games barely visit the states behind a rare outcome, and
// seldom last long enough for a hidden counter to matter.
import { REMAINDER, START } from "../../chain/chain.js";
import type { Model } from "../model.js";
import type { Steer } from "../replay/replay-dice.js";
import { along, evenly, naturally, type Random } from "../replay/steering.js";
import type { Move } from "./walks.js";

export interface Style {
  steer: Steer;
  /** Whether a move that kept the fight going is tried again first. */
  hasHabits?: boolean;
  /** The moves to try at each step before settling for the best. */
  tries: number;
  /** Higher is better, and trying stops at 0. `from` is the state that the move left, if the graph has it. */
  score(move: Move, from: number | undefined): number;
}

const OUTCOMES_IN_MASK = 8;

export function plainStyles(random: Random): Style[] {
  const anyBranch = evenly(random);
  const goesOn = (move: Move): number => (move.row === undefined ? -1 : 0);
  return [
    { steer: naturally(random), tries: 1, score: () => 0 },
    { steer: anyBranch, tries: 4, score: goesOn },
    { steer: anyBranch, hasHabits: true, tries: 12, score: goesOn },
  ];
}

/** States are numbered as they were found, so the move to the lowest number makes the least progress. */
export function lingeringStyle(random: Random): Style {
  return {
    steer: evenly(random),
    hasHabits: true,
    tries: 6,
    score: ({ row, target }, from = 0) =>
      row === undefined || target === undefined ? Number.NEGATIVE_INFINITY : Math.min(0, from - target),
  };
}

export function stylesTowardOutcomes(model: Model, random: Random): Style[] {
  const masks = outcomeMasks(model);
  const maskOf = (target: number | undefined): number =>
    target === undefined ? 0 : target < 0 ? endingMask(model, ~target) : masks[target];
  const bits = Array.from({ length: OUTCOMES_IN_MASK }, (_, bit) => 1 << bit).filter((bit) => masks[START] & bit);
  return bits.flatMap((bit) => {
    const score = ({ target }: Move): number => (maskOf(target) & bit ? 0 : -1);
    // The dice's first or last branch is often the lucky one.
    const lucky = (size: number): number => Math.floor(size * random() ** 3);
    return [evenly(random), lucky].map((steer) => ({ steer, tries: 40, score }));
  });
}

export function habitOf(
  style: Style,
  walk: readonly Move[],
  attempt: number,
): (Pick<Move, "action"> & { steer: Steer }) | undefined {
  // The move before last comes first, as sides often take turns.
  const habit = style.hasHabits && attempt < 2 && walk.length > 2 ? walk[walk.length - 2 + attempt] : undefined;
  return habit && { action: habit.action, steer: along(habit.branches, style.steer) };
}

/** By state: a bit for each outcome that it can reach. One backward sweep finds the routes through later states. */
function outcomeMasks(model: Model): Uint8Array {
  const { graph, endings } = model;
  const { targets, firstEdge, firstAction } = graph;
  const byEnding = Uint8Array.from({ length: endings.size }, (_, ending) => endingMask(model, ending));
  const masks = new Uint8Array(graph.states);
  for (let state = graph.states - 1; state >= 0; state--) {
    let mask = 0;
    const end = firstEdge[firstAction[state] + graph.actionCount(state)];
    for (let edge = firstEdge[firstAction[state]]; edge < end; edge++) {
      mask |= targets[edge] < 0 ? byEnding[~targets[edge]] : masks[targets[edge]];
    }
    masks[state] = mask;
  }
  return masks;
}

function endingMask({ endings }: Model, ending: number): number {
  return ending === REMAINDER ? 0 : 1 << (endings.outcome(ending) % OUTCOMES_IN_MASK);
}
