import type { Report } from "../game/report.js";
import type { Target } from "../game/targets.js";
import type { RuleValues } from "../rules/rule.js";
import type { Matchups } from "./matchups.js";
import type { Patience } from "./search/several-dials.js";
import type { Measurement } from "./search/survey.js";

/** The report for some rules. Where a target is about all the units, it has their table too. */
export type Finding<Base = Report> = Base & { matchups?: Matchups };

/** Tells `balance` how rule values stand to some of its targets. */
export interface Judge {
  readonly targets: Target[];
  /** What the search must meet: one for each of a measurement's estimates. */
  readonly criteria: Target[];
  /** The table of matchups before any change. */
  readonly before?: Matchups;
  patience(dials: number): Patience;
  measure(rules: RuleValues, effort: number): Promise<Measurement>;
  /** The best that is known of these rules, with its notices told. */
  findingAt(rules: RuleValues): Promise<Finding>;
  /** After a search in vain: whether it now knows better how to measure, so that another is worth while. */
  reconsider?(): boolean;
}

/** Both judges' targets at once, with the patience of the first and the report of the second. */
export function together(first: Judge, second: Judge): Judge {
  return {
    ...second,
    targets: [...first.targets, ...second.targets],
    criteria: [...first.criteria, ...second.criteria],
    before: first.before,
    patience: first.patience,
    async measure(rules, effort) {
      const [one, other] = await Promise.all([first.measure(rules, effort), second.measure(rules, effort)]);
      return { ...other, estimates: [...one.estimates, ...other.estimates], isFinal: one.isFinal && other.isFinal };
    },
    findingAt: async (rules) => ({
      matchups: (await first.findingAt(rules)).matchups,
      ...(await second.findingAt(rules)),
    }),
  };
}
