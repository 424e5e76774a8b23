// One step of a party against a boss can take seconds to follow, and a simulation of the whole fight less. So such a
// game is sized up from within its first steps, and not once they are done.

import { outOfReach } from "../base/out-of-reach.js";
import { sum } from "../dice/distribution.js";
import { anyAction, evenly, fixedRandom } from "../dice/steering.js";
import { adviceOnSize } from "./advice.js";
import { mostWork, tooLong } from "./budget.js";
import type { Expander } from "./expander.js";
import type { Explorer } from "./explorer.js";
import { estimateUnknownStates } from "./scout.js";
import { UNFINISHED } from "./states/endings.js";
import { RowTable } from "./states/row-table.js";
import type { Workbench } from "./workbench.js";

const TRIAL_STEPS = 1000;
/** Walks that can count so many positions cost little beside one wide step. If more can be afforded, they are cheap. */
const COUNTABLE = 1e6;
/** Walks miss about half of the positions where those are spread most evenly, and more elsewhere. */
const UNDERCOUNT = 2;

/**
 * Throws if the positions from `row` on would take too long, each of which takes at least `knownWork`.
 * It may be called between two paths of a step.
 */
export function refuseIfHopeless({ bench, budget, expander }: Explorer, row: Int32Array, knownWork: number): void {
  const meeting = bench.stepper.runtimes?.$$meeting ?? { faces: undefined, calls: undefined };
  const { faces, calls } = meeting;
  meeting.calls = undefined;
  const aside = { ...bench, stepper: bench.stepper.another() };
  try {
    aside.stepper.groupFaces(true);
    const { leastWork, samples } = trySteps(aside, expander.general, row);
    const affordable = mostWork(budget) / Math.max(knownWork, UNDERCOUNT * leastWork);
    if (affordable > COUNTABLE || bench.meter.found + estimateUnknownStates(aside, COUNTABLE, 0, [row]) <= affordable)
      return;
    throw outOfReach(`${tooLong(budget)}\n${adviceOnSize(bench.states, samples)}`.trim());
  } finally {
    [meeting.faces, meeting.calls] = [faces, calls];
  }
}

/**
 * Plays some games, for the least work of a position on average. One that they come to again, such as the first, stands
 * for no others, and isn't counted.
 */
function trySteps(
  { stepper, states }: Workbench,
  expander: Expander,
  start: Int32Array,
): { leastWork: number; samples: Int32Array[] } {
  const { codec, endings, workPerPath } = states;
  const random = fixedRandom(TRIAL_STEPS);
  const met = new RowTable();
  const works: number[] = [];
  for (let step = 0, row = start; step < TRIAL_STEPS; step++) {
    const fight = stepper.walk(codec.load(row), anyAction(random), evenly(random));
    const position = met.add(row, row.length);
    works[position] = position < works.length ? 0 : expander.leastWork(stepper.dice.script);
    const goesOn = fight !== undefined && endings.of(fight) === UNFINISHED && codec.trySave(fight);
    row = goesOn ? codec.copyRow() : start;
  }
  const leastWork = (workPerPath * sum(works)) / works.length;
  return { leastWork, samples: Array.from(met.entries(), ([, row]) => row) };
}
