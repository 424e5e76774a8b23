// The units of work that a Runner carries out. Jobs and their results are plain data, so that they can
// cross between threads.

import type { Notice } from "../base/error.js";
import type { Policy } from "../chain/policy.js";
import type { Inquiry, Observations } from "../explain/observe.js";
import type { Tracking, Tracks } from "../explain/tracks.js";
import type { Budget } from "../explore/budget.js";
import type { Condition } from "../game/condition.js";
import type { Seat } from "../game/decision.js";
import type { Players } from "../game/players.js";
import type { Estimate, Learned } from "../learn/learned.js";
import type { LearnedViews } from "../learn/views/view-player.js";
import type { RuleValues } from "../rules/rule.js";
import type { Log } from "../simulate/log.js";
import type { Block } from "../simulate/playouts.js";
import type { Sample } from "../simulate/sample.js";
import type { ExactRequest, Solved } from "./exact.js";

export type Job = SolveJob | LearnJob | SimulateJob | TrackJob | ExplainJob | GainJob;

export interface SolveJob extends Omit<ExactRequest, "game"> {
  kind: "solve";
}

/** Each side that isn't given a way to choose, by its name or by the policy, learns one. */
export interface LearnJob {
  kind: "learn";
  rules: RuleValues;
  players: Players;
  policy?: Policy;
  seed: number;
  /** Runs with one seed and different numbers are independent. */
  run?: number;
  effort: number;
  start?: Lesson["learned"];
}

export interface SimulateJob extends Knowledge {
  kind: "simulate";
  rules: RuleValues;
  players: Players;
  block: Block;
  given?: Condition;
  isLogged?: boolean;
  notesReads?: boolean;
}

/** Follows some fields through sampled games. */
export interface TrackJob extends Knowledge, Tracking {
  kind: "track";
  players: Players;
}

/** Watches `players`, who play well, and others in the player's seat. */
export interface ExplainJob extends Knowledge, Inquiry {
  kind: "explain";
  /** The seats that have decisions. */
  seated: readonly Seat[];
  budget: Budget;
  rules: RuleValues;
  players: Players;
  seed: number;
}

/** Finds how much a seat could gain by playing otherwise, where `learned` or a saved player plays a game with a `view`. */
export interface GainJob extends Knowledge {
  kind: "gain";
  budget: Budget;
  rules: RuleValues;
  players: Players;
}

/** What the built-in strategies need before they can play. */
export interface Knowledge {
  policy?: Policy;
  lesson?: Lesson;
}

/** What was learned, and among which players. */
export interface Lesson {
  learned: Learned | LearnedViews;
  players: Players;
  /** If it is the strongest of several runs: what a game was worth in the trial of each. */
  runs?: readonly Estimate[];
}

export interface JobResults {
  solve: Solved;
  learn: Lesson;
  track: Tracks;
  explain: Observations;
  gain: { gain?: number };
  simulate: {
    /** Absent when a strategy met a decision without the knowledge that it needs. */
    sample?: Sample;
    log?: Log;
    notices: Notice[];
  };
}

export type JobResult<J extends Job> = JobResults[J["kind"]];
