import type { Watcher } from "../state/watcher.js";
import type { Meter } from "./budget.js";
import type { Stepper } from "./replay/stepper.js";
import type { RowTable } from "./states/row-table.js";
import type { States } from "./states/states.js";

/** The means to run one game and to tell its fights apart, which exploring, scouting and the audit all work with. */
export interface Workbench {
  readonly stepper: Stepper;
  readonly states: States;
  readonly meter: Meter;
  readonly watcher: Watcher;
  /** For one batch after another, which spares each the growing of a table. */
  readonly scratch: RowTable;
}
