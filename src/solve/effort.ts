/** What a solve may use, and who is watching it. */
export interface Allowance {
  spareBytes: number;
  /** Take as long as an answer needs. */
  isPatient?: boolean;
  /** The part of the usual effort that this may take. By default 1. */
  share?: number;
  /** Counts the nodes dealt with. A solve makes several passes over them, and each counts from 0. */
  onProgress?(done: number, total: number): void;
}

// In multiplications, of which a second holds about 500 million.
const USUAL_WORK = 1e10;
const PATIENT_WORK = 1e12;
const WORK_BETWEEN_REPORTS = 5e7;

/** About what it costs to deal with a node once, with its edges. */
export const WORK_PER_NODE = 50;

/** Counts work, and not seconds, so that a game always gets the same verdict. */
export class Effort {
  work = 0;
  /** How far the present pass has come. */
  done = 0;
  readonly mostWork: number;
  private nextReport = WORK_BETWEEN_REPORTS;

  constructor(
    readonly allowance: Allowance,
    private readonly nodes: number,
  ) {
    this.mostWork = allowance.isPatient ? PATIENT_WORK : USUAL_WORK * (allowance.share ?? 1);
  }

  /** The fraction used. Work that grows only as the chain does goes on past 1; what might never finish must stop. */
  get spent(): number {
    return this.work / this.mostWork;
  }

  spend(work: number): void {
    this.work += work;
    if (this.work < this.nextReport) return;
    this.nextReport = this.work + WORK_BETWEEN_REPORTS;
    this.allowance.onProgress?.(this.done, this.nodes);
  }
}
