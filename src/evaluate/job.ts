// The units of work that a Runner carries out. Jobs and their results are plain data, so that they can
// cross between threads.

import type { Notice } from "../base/error.js";
import type { Budget } from "../explore/model.js";
import type { Players } from "../game/players.js";
import type { RuleValues } from "../rules/rule.js";
import type { Block } from "../simulate/playouts.js";
import type { Sample } from "../simulate/sample.js";
import type { Solved } from "./exact.js";

export type Job = SolveJob | SimulateJob;

export interface SolveJob {
  kind: "solve";
  rules: RuleValues;
  players: Players;
  budget: Budget;
}

export interface SimulateJob {
  kind: "simulate";
  rules: RuleValues;
  players: Players;
  block: Block;
  /** With a budget, `best` is solved first. Without, a decision for `best` stops the job. */
  budget?: Budget;
}

export interface JobResults {
  solve: Omit<Solved, "advisor">;
  simulate: {
    /** Absent when `best` met a decision and was not solved. */
    sample?: Sample;
    notices: Notice[];
  };
}

export type JobResult<J extends Job> = JobResults[J["kind"]];
