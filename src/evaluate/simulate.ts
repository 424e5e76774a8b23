export { type SimulateOptions, simulate } from "./odds.js";
