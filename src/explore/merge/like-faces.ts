// A helper's d20 may have only two outcomes, a hit and a miss. Once two of its faces have been seen to meet, only one
// need be run. That holds for every call of the same function with the same arguments, if those reach nothing that can
// change: such calls do the same up to their first draw, and the same after it for each face.
import { ReplayDice } from "../../dice/replay-dice.js";
import { isReference } from "../../state/kinds.js";
import type { Watcher } from "../../state/watcher.js";
import { RowTable } from "../states/row-table.js";
import type { Target } from "./junctions.js";
import { Closures, KeyWriter } from "./key-writer.js";

const MOST_BEGINNINGS = 10_000;

/** What is known of the branches of one first draw. */
export class LikeFaces {
  /** By branch: how many times its own chance it stands for. It is 0 where another stands for it. */
  readonly shares: number[] = [];
  /** Of the junction now being followed: the first branch to lead to each target, and the chance that it stands for. */
  firsts = new Map<Target, { branch: number; chance: number }>();

  /** A branch has led to a meeting point of the same call, with no other draw or tally. */
  note(branch: number, chance: number, target: Target): void {
    const first = this.firsts.get(target);
    if (first === undefined) this.firsts.set(target, { branch, chance });
    else if (Number.isFinite(chance / first.chance)) {
      this.shares[first.branch] = (this.shares[first.branch] ?? 1) * (1 + chance / first.chance);
      this.shares[branch] = 0;
      first.chance += chance;
    }
  }
}

/** Gives what is known of a call's first draw, if the call depends on nothing but its arguments' values. */
export function likeFacesFinder(watcher: Watcher): (routine: number, args: unknown[]) => LikeFaces | undefined {
  const [keys, beginnings, known] = [new KeyWriter(watcher), new RowTable(), [] as LikeFaces[]];
  return (routine, args) => {
    if (beginnings.size >= MOST_BEGINNINGS || args.some(isOwnObject)) return undefined;
    watcher.glance();
    keys.begin(new Closures());
    keys.put(routine);
    if (watcher.changes.length > 0 || !keys.end(args, undefined)) return undefined;
    const beginning = beginnings.add(keys.row, keys.length);
    known[beginning] ??= new LikeFaces();
    return known[beginning];
  };

  function isOwnObject(value: unknown): boolean {
    return isReference(value) && !watcher.numbers.has(value) && !(value instanceof ReplayDice);
  }
}
