import { LIMITS } from "../../base/limits.js";
import { along, type Random } from "../replay/steering.js";
import { RowTable } from "../states/row-table.js";
import type { Workbench } from "../workbench.js";
import type { ChainCheck } from "./chain-check.js";
import { lingeringStyle } from "./styles.js";
import { confirmLive, isUnfinished, type Move, planWalk } from "./walks.js";

/** To last this many times its mean length, a fight needs luck of 1e-300, the least chance that is called exact. */
const LIFETIMES = Math.log(1e300);

/**
 * A hidden counter may matter only very late. So one fight is kept going for as long as any could last, by going
 * round and round if it comes back to where it has been. `ordinary` are walks on which the dice fell as they would.
 */
export function checkLongestFight(
  bench: Workbench,
  check: ChainCheck,
  ordinary: readonly Move[][],
  random: Random,
): void {
  const meanLength = ordinary.flat().length / ordinary.filter((walk) => !isUnfinished(walk)).length;
  const { walk, lap } = findLap(bench, Math.min(LIFETIMES * meanLength, LIMITS.steps), random);
  check.checkMoves(walk);

  const lapsChance = lap.reduce((chance, { effects }) => chance * (effects?.weight ?? 0), 1);
  const meanLapping = lap.length / Math.log(1 / lapsChance);
  const length = Math.min(LIFETIMES * Math.max(meanLength, meanLapping), LIMITS.steps);
  const firstRepeat = walk.length;
  while (lap.length > 0 && walk.length < length) for (const move of lap) walk.push(move);
  confirmLive(bench, walk);

  // Restored fights have closures of their own. Once those are as old, every path of the dice can be tried on them.
  const { stepper, states, meter } = bench;
  for (let step = firstRepeat; step < walk.length; step++) {
    stepper.walk(states.codec.load(walk[step - 1].row as Int32Array), walk[step].action, along(walk[step].branches));
    meter.spend(states.workPerPath);
  }
  check.checkAfter(lap.at(-1) ?? {});
}

/** Lingers until the fight ends, leaves the chain, or is just as it was before. The lap is the moves since then. */
function findLap(bench: Workbench, moves: number, random: Random): { walk: Move[]; lap: Move[] } {
  const steps = new RowTable();
  let lapLength = 0;
  const walk = planWalk(bench, lingeringStyle(random), random, { moves }, (row, target) => {
    lapLength = steps.size - steps.add(row, row.length);
    return lapLength > 0 || target === undefined;
  });
  return { walk, lap: walk.slice(walk.length - lapLength) };
}
