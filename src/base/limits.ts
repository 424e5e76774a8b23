/** Every stated limit. docs/limits.md explains each. */
export const LIMITS = {
  /** Characters in a dice expression. */
  diceText: 1000,
  /** Dice in one roll or pool, and tries in `successes`. */
  dice: 100_000,
  /** Sides of one die. */
  sides: 1_000_000,
  /** Characters in a text rule. */
  ruleText: 10_000,
  /** Steps in one played or simulated game. */
  steps: 1_000_000,
  /** Questions that a game's setup may ask after the input has ended. */
  unansweredQuestions: 1000,
  /** Draws in one step. */
  drawsPerStep: 10_000_000,
  /** Laps of one run of a loop that has no fixed count. */
  laps: 10_000_000,
  /** Work in the same: the laps of loops within it, its calls, and the items of the lists that it goes through. */
  loopWork: 1_000_000_000,
  /** Games in one simulation. */
  games: 1_000_000_000,
  /** Games on each side of a comparison. */
  comparedGames: 10_000_000,
  /** Ways that the dice can fall in one step, for the exact engine. */
  pathsPerStep: 2_000_000,
  /** Totals of one roll, for its exact chances. */
  rollTotals: 2_000_000,
  /** States that the exact engine explores by default, if they fit in memory. */
  states: 50_000_000,
  /** The most that `maxStates` can be set to. */
  mostStates: 500_000_000,
  /** Different values of a measure in a report's distribution. With more, it gives the mean alone. */
  distributionValues: 10_000,
  /** The same, for a distribution that `show` asks for. */
  shownValues: 1_000_000,
  /** Threads that one command works on. */
  threads: 256,
  /** Messages that a game file can log on one thread, outside `play`. */
  logs: 50,
  /** Bytes in a rules file. */
  rulesFileBytes: 100_000,
  /** Bytes in a game file. */
  gameFileBytes: 10_000_000,
  /** Bytes, rows and columns in a sheet. */
  sheetBytes: 2_000_000,
  sheetRows: 2000,
  sheetColumns: 100,
  /** Units in one table of matchups. */
  matchupUnits: 200,
  /** Plain rules that `explain` gives. */
  plainRules: 8,
  /** Choices that `explain` tries a game without. A solved game gets more, up to this many states between them. */
  restrictedChoices: 12,
  restrictedStates: 10_000_000,
  /** Values of one field in the table of `explain`. */
  tableValues: 500,
  /** Steps of a fight through which a field is tracked. */
  trackedSteps: 10_000,
  /** Scenarios that `--for` may make. */
  scenarios: 1000,
  /** Points in one sweep. */
  sweepPoints: 100_000,
} as const;
