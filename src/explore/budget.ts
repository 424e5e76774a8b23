import { LIMITS } from "../base/limits.js";

/** How much the engine may use. */
export interface Budget {
  maxStates: number;
  /** In bytes. */
  memory: number;
  /** That is only a share of the memory. If it is too little, give up and don't settle for less: more will be given. */
  isShared?: boolean;
  /** How many threads may explore. That changes no digit. By default 1. */
  threads?: number;
  /** For a search: solve only if the whole graph takes no more work than this, and give up at once otherwise. */
  quickWork?: number;
  /** For a search, which confirms what it finds. The audit is most of what a small game costs. */
  skipsAudit?: boolean;
  /** For a study: note which rules the game reads. */
  notesReads?: boolean;
  /** Nothing but an exact answer will do, so take as long as that needs. */
  isPatient?: boolean;
  /** The part of the usual effort that this may take, where it is one of several for one answer. By default 1. */
  share?: number;
}

/** About half a minute. */
const USUAL_WORK = 2.5e8;
const WORK_BETWEEN_REPORTS = 100_000;
/** No array may outgrow a 32-bit index. */
const MOST_BYTES = 7e9;

/** Asking for more states than usual asks for more time too. */
export function mostWork({ maxStates, quickWork, isPatient, share = 1 }: Budget): number {
  return quickWork ?? (isPatient ? Infinity : share * USUAL_WORK * Math.max(1, maxStates / LIMITS.states));
}

export function tooLong({ share = 1 }: Budget): string {
  const time = share < 1 ? "its share of the time" : "about a minute";
  return `The fight has too many states to solve exactly in ${time}. "odds --exact" takes as long as it needs.`;
}

export function mostBytes({ memory }: Budget): number {
  return Math.min(memory, MOST_BYTES);
}

/** Counts work, in runs of a short step. That stands in for time, so that a game always gets the same verdict. */
export class Meter {
  work = 0;
  /** The positions found so far. */
  found = 0;
  private nextReport = WORK_BETWEEN_REPORTS;

  constructor(private readonly onProgress: (found: number) => void) {}

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextReport) return;
    this.nextReport = this.work + WORK_BETWEEN_REPORTS;
    this.onProgress(this.found);
  }
}
