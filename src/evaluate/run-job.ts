import { inspectorOf } from "../checks/inspector.js";
import { track } from "../explain/tracks.js";
import type { Game } from "../game/define-game.js";
import { goalScores } from "../game/goal.js";
import { hasView } from "../game/players.js";
import type { Progress } from "../game/report.js";
import { learn } from "../learn/learn.js";
import { learnViews } from "../learn/views/learn-views.js";
import { takeCellReads } from "../rules/cells.js";
import { playBlock } from "../simulate/playouts.js";
import { solve } from "./exact.js";
import { runExplainJob } from "./explain-job.js";
import { runGainJob } from "./gain.js";
import type { Job, JobResult, JobResults, LearnJob, SimulateJob } from "./job.js";
import { Choosers } from "./seats.js";

type OnProgress = (progress: Progress) => void;

/** Does one job, here and now. Every runner's threads come down to this. */
export function runJob<J extends Job>(game: Game, job: J, onProgress?: OnProgress): JobResult<J> {
  const inspector = inspectorOf(game);
  if (inspector === undefined) return doJob(game, job, onProgress) as JobResult<J>;
  inspector.vet(job);
  if (job.kind !== "simulate" && job.kind !== "track") inspector.ask(job);
  // A copy that remembers a cell from earlier games would not read it again.
  const goesOn = job.kind === "simulate" && !job.notesReads;
  const result = inspector.oversee(job, goesOn, (copy) => doJob(copy, job, onProgress));
  if ("notices" in result) result.notices.push(...inspector.notices);
  return result as JobResult<J>;
}

function doJob(game: Game, job: Job, onProgress?: OnProgress): JobResult<Job> {
  if (job.kind === "solve") return solve({ game, ...job }, onProgress);
  if (job.kind === "explain") return runExplainJob(game, job);
  if (job.kind === "track") return track(game, new Choosers(game, job.rules, job).seat(job.players), job);
  if (job.kind === "gain") return runGainJob(game, job);
  return job.kind === "learn" ? runLearnJob(game, job, onProgress) : runSimulateJob(game, job);
}

function runSimulateJob(game: Game, job: SimulateJob): JobResults["simulate"] {
  const { rules, players, block, given, isLogged } = job;
  const takeReads = (): string[] | undefined => (job.notesReads ? takeCellReads(game.rules) : undefined);
  // Those of earlier work don't count.
  takeReads();
  const choosers = new Choosers(game, rules, job);
  const log = isLogged ? { games: block.games, columns: new Map() } : undefined;
  const sample = playBlock(
    { game, rules, seats: choosers.seat(players), log, given, scores: goalScores(players.goal) },
    block,
  );
  return { sample: sample && { ...sample, unsolved: choosers.unsolved, cellsRead: takeReads() }, log, notices: [] };
}

function runLearnJob(game: Game, job: LearnJob, onProgress?: OnProgress): JobResults["learn"] {
  const { rules, players, policy, seed, run, effort, start } = job;
  const seats = new Choosers(game, rules, { policy }).seatForPractice(players);
  const tell = (share: number): void => onProgress?.({ unit: "practice", done: Math.floor(100 * share), total: 100 });
  const [views, fields] = start && "pasts" in start ? [start] : [undefined, start];
  const learned = hasView(game, rules)
    ? learnViews(game, rules, { players, seats, seed, run, effort, start: views }, tell)
    : learn(game, rules, { ...players, seats, seed, run, effort, start: fields }, tell);
  return { players, learned };
}
