export type { Scenario } from "../game/scenarios.js";
export type { Target, Targets, Verdict } from "../game/targets.js";
export { type Balance, type BalanceOptions, balance } from "./balance.js";
export { type Check, type CheckOptions, check } from "./check.js";
export { type Lever, type Levers, type LeversOptions, levers, type Nudge } from "./levers.js";
export { type Matchups, type MatchupsOptions, matchups } from "./matchups.js";
export { type Sweep, type SweepOptions, sweep } from "./sweep.js";
