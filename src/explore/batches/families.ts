// The paths of two positions can meet only if the positions agree in whatever the step leaves alone, as a player's hand
// while the dealer draws. Such positions are a family, and save work if they are in one batch. A wrong family costs
// only time.

import { areSame } from "../../base/collections.js";
import { anyAction, evenly, fixedRandom } from "../../dice/steering.js";
import type { RowQueue } from "../states/row-queue.js";
import { RowTable } from "../states/row-table.js";
import type { Workbench } from "../workbench.js";

export interface Position {
  readonly node: number;
  readonly row: Int32Array;
}

const TRIAL_STEPS = 200;

/** Empties the queue into families. Those, and the members of each, keep the order in which they came. */
export function familiesOf(bench: Workbench, queue: RowQueue): Position[][] {
  const positions: Position[] = [];
  while (!queue.isEmpty) positions.push({ node: queue.takeOldest(), row: queue.copyRow() });
  const isSteady = findSteadyParts(bench, positions);
  const numbers = new RowTable();
  const families: Position[][] = [];
  for (const position of positions) {
    const parts = bench.states.codec.partsOf(position.row).filter((_, part) => isSteady[part]);
    const words = Int32Array.from(parts.flatMap((part) => [...part]));
    const family = numbers.add(words, words.length);
    families[family] ??= [];
    families[family].push(position);
  }
  return families;
}

/** By part of a row: whether most paths leave it as it was. */
function findSteadyParts({ stepper, states }: Workbench, positions: readonly Position[]): boolean[] {
  const { codec } = states;
  const random = fixedRandom(positions.length);
  const votes: number[] = [];
  for (let trial = 0; trial < TRIAL_STEPS; trial++) {
    const { row } = positions[Math.floor(random() * positions.length)];
    const fight = stepper.walk(codec.load(row), anyAction(random), evenly(random));
    if (fight === undefined || !codec.saveFamiliar(fight)) continue;
    const { ways } = stepper.dice.script;
    const after = codec.partsOf(codec.row);
    for (const [part, words] of codec.partsOf(row).entries()) {
      votes[part] = (votes[part] ?? 0) + (areSame(words, after[part] ?? []) ? ways : -ways);
    }
  }
  return votes.map((vote) => vote > 0);
}
