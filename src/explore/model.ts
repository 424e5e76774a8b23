export type { Budget } from "./budget.js";
