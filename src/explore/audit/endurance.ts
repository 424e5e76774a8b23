import { LIMITS } from "../../base/limits.js";
import { along, type Random } from "../../dice/steering.js";
import type { Fight } from "../../game/fight.js";
import { UNFINISHED } from "../states/endings.js";
import { RowTable } from "../states/row-table.js";
import type { Workbench } from "../workbench.js";
import type { ChainCheck } from "./chain-check.js";
import { explainHiddenState } from "./hiding-places.js";
import { lingeringStyle } from "./styles.js";
import { confirmLive, hadEffects, isUnfinished, type Move, planWalk, savesAs } from "./walks.js";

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
  const live = confirmLive(bench, walk);
  const end = lap.at(-1);
  if (live === undefined || end?.row === undefined) return;

  const lapsChance = lap.reduce((chance, { effects }) => chance * (effects?.weight ?? 0), 1);
  const meanLaps = Math.max(meanLength / lap.length, 1 / Math.log(1 / lapsChance));
  const laps = Math.min(LIFETIMES * meanLaps, LIMITS.steps / lap.length);
  // Restored fights share closures, so with one of them as old, every path of the dice can be tried at that age.
  const restored = bench.states.codec.load(end.row);
  goRound(bench, live, lap, laps);
  goRound(bench, restored, lap, laps);
  check.checkAfter(end);
}

function goRound(
  { stepper, states, meter, watcher }: Workbench,
  fight: Fight,
  lap: readonly Move[],
  laps: number,
): void {
  const steers = lap.map(({ branches }) => along(branches));
  let isAlike = true;
  for (let done = 0; done < laps && isAlike; done++) {
    for (let step = 0; step < lap.length && isAlike; step++) {
      const { action, effects } = lap[step];
      isAlike =
        stepper.walk(fight, action, steers[step]) !== undefined &&
        hadEffects(stepper, effects) &&
        states.endings.of(fight) === UNFINISHED;
    }
    meter.spend(lap.length);
  }
  if (!isAlike || !savesAs(states.codec, fight, lap.at(-1)?.row)) throw explainHiddenState(fight, watcher);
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
