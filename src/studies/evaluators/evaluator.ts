import type { Report } from "../../game/report.js";
import type { Target } from "../../game/targets.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Matchups } from "../matchups.js";
import type { Measurement } from "../search/archive.js";
import type { SearchLimits } from "../search/multistart.js";

/**
 * The report for some rules. Where a target is about all the units, it has their table too. With `scenarios`, its `rules`
 * are those that they share, and its figures are the first's.
 */
export type Finding<Base = Report> = Base & { matchups?: Matchups; scenarios?: ScenarioReport<Base>[] };

/** How one scenario stands. Its report's `targets` are the scenario's. */
export interface ScenarioReport<Base = Report> {
  name: string;
  report: Base & { matchups?: Matchups };
}

/** Tells `balance` how rule values stand to some of its targets. */
export interface Evaluator {
  readonly targets: Target[];
  /** What the search must meet: one for each of a measurement's estimates. */
  readonly criteria: Target[];
  /** The table of matchups before any change. */
  readonly before?: Matchups;
  limits(parameters: number): SearchLimits;
  measure(rules: RuleValues, fidelity: number): Promise<Measurement>;
  /** The best that is known of these rules, with its notices told. */
  findingAt(rules: RuleValues): Promise<Finding>;
  /** After a search in vain: whether it now knows better how to measure, so that another is worth while. */
  reconsider?(): boolean;
}
