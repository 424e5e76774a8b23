import { HiddenState } from "../base/out-of-reach.js";

/**
 * One path through a tree of draws: the branch taken at each, and how many there were to take. Code that follows the
 * script as far as it goes and then extends it from branch 0, with an `advance` between runs, takes every path once,
 * as an odometer shows every number.
 */
export class Script {
  /** The draws that are scripted. Lowering it forgets the later ones. */
  length = 0;
  readonly branches: number[] = [];
  readonly sizes: number[] = [];

  /** Adds a draw to the end. */
  extend(size: number, branch = 0): number {
    this.branches[this.length] = branch;
    this.sizes[this.length++] = size;
    return branch;
  }

  /** The branch for a scripted draw, which must have the size that it had before. */
  follow(depth: number, size: number): number {
    if (this.sizes[depth] !== size) throw unrepeatable();
    return this.branches[depth];
  }

  /** Takes the next branch of the last draw that has one, and forgets the draws after it. False when none has. */
  advance(): boolean {
    const { branches, sizes } = this;
    let last = this.length - 1;
    while (last >= 0 && branches[last] + 1 === sizes[last]) last--;
    if (last < 0) return false;
    branches[last]++;
    this.length = last + 1;
    return true;
  }

  /** How many paths there would be if all had draws of this one's sizes. */
  get ways(): number {
    return this.sizes.slice(0, this.length).reduce((product, size) => product * size, 1);
  }

  /** A copy of the branches taken. */
  path(): number[] {
    return this.branches.slice(0, this.length);
  }
}

export function unrepeatable(): Error {
  return new HiddenState(
    "The same step, from the same fields and with the same rolls, drew different dice.\n" +
      "Something outside the fight's fields changes: a closure or a module variable. Keep it in a field.",
  );
}
