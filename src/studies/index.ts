export { type Balance, type BalanceOptions, balance } from "./balance.js";
export { type Lever, type Levers, type LeversOptions, levers, type Nudge } from "./levers.js";
export { type Sweep, type SweepOptions, sweep } from "./sweep.js";
