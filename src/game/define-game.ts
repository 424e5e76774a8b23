import { distance } from "fastest-levenshtein";
import { FairfightError, quote } from "../base/error.js";
import { unknownName } from "../base/names.js";
import type { Dice } from "../dice/dice.js";
import { rostersOf, withCells } from "../rules/cells.js";
import type { Rules, RulesOf, ValuesOf } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { findFaultInSums } from "../rules/sums.js";
import { type Choice, type Fight, OPTIONAL_METHODS, SEAT_METHODS } from "./fight.js";
import type { Goal } from "./goal.js";
import { findFaultInScenarios, type Scenario } from "./scenarios.js";
import { seatNamesOf } from "./seats.js";
import type { Setup, SetupAnswers } from "./setup.js";
import { findFaultInTargets, type Targets } from "./targets.js";

/** Picks one of the open choices. It is declared as a method so that every game fits the plain `Game` type. */
export type Strategy<F = Fight> = { choose(fight: F, dice: Dice, seat: Seat): Choice }["choose"];

/** Which side a strategy is playing, and what that side can choose now. */
export interface Seat {
  /** The name that `toMove()` gave, or else "player" or "rival". */
  readonly side: string;
  readonly choices: readonly Choice[];
}

interface StartContext {
  /** How many games have been played before this one, in one sitting of `play`. Anywhere else it is 0. */
  readonly gamesPlayed: number;
}

export interface GameDefinition<R extends Rules, Outcome extends string, F extends Fight> {
  /** What reports call the game. */
  readonly name: string;
  /** One line on what the game is, for lists and menus. */
  readonly about?: string;
  /** What you may want to tune, as in `{ hit: rule.chance(0.6) }`. Each rule gets a slider. */
  readonly rules?: R;
  /** The ways that the game can end, as in `["win", "lose"]`. */
  readonly outcomes: readonly Outcome[];
  /** Makes a new fight: an object with a `step` and an `outcome`. It may roll the dice, to see who goes first say. */
  start(rules: RulesOf<R>, dice: Dice, context: StartContext): F;
  /**
   * What the best play aims for, as in `{ maximize: "gold" }`. By default, the first outcome.
   *
   * Against a rival, an outcome named `draw` or `tie` then scores a half.
   */
  readonly goal?: Goal;
  /** With `toMove()`, what each seat aims for, as in `{ red: { maximize: "redGold" } }`. Seats with one aim are a team. */
  readonly goals?: Readonly<Record<string, Goal>>;
  /** What the designer is after, as in `{ win: "60%..70%" }`. */
  readonly targets?: Targets<NoInfer<Outcome>>;
  /** The cases that `check` and `balance` must get right, as in `{ novice: { strategy: "best:70%" } }`. */
  readonly scenarios?: Readonly<Record<string, Scenario<NoInfer<R>, NoInfer<Outcome>>>>;
  /** Groups of chance rules that must add up to 100%, as in `[["high", "low"]]`. */
  readonly sums?: readonly (readonly string[])[];
  /** `true` if nothing in the game is hidden from a player, or a list of the fields that everyone sees. */
  readonly faceUp?: true | readonly string[];
  /** Named sets of rule values, as in `{ hard: { hit: 0.4 } }`. */
  readonly presets?: Readonly<Record<string, Partial<ValuesOf<NoInfer<R>>>>>;
  /** Named ways to play, as in `{ bold: (fight) => "attack" }`, to compare with the best play. */
  readonly strategies?: Readonly<Record<string, Strategy<NoInfer<F>>>>;
  /** Returns a message if the rule values are impossible together. */
  check?(rules: RulesOf<R>): string | undefined;
  /** Asks the opening questions of `play`. */
  setup?(setup: Setup<R>): Promise<SetupAnswers<NoInfer<R>>>;
  /** The yes-or-no question that follows each game of `play`. */
  readonly playAgain?: string;
  /** The game's narration shows all that a player needs, so `play` adds no table of its fields. */
  readonly drawsScene?: boolean;
  /** What `play` shows before a decision, in place of the fields, as in `(fight) => ({ gold: fight.gold })`. A `view` comes first. */
  showTable?(fight: NoInfer<F>): object;
}

export interface Game<R extends Rules = Rules, Outcome extends string = string, F extends Fight = Fight>
  extends GameDefinition<R, Outcome, F> {
  readonly rules: R;
  readonly presets: Readonly<Record<string, Partial<ValuesOf<R>>>>;
  readonly strategies: Readonly<Record<string, Strategy<F>>>;
  /** By seat. */
  readonly seatNames: readonly string[];
  /** The stack of the `defineGame` call, to give a line for a fault in the definition. */
  readonly definedAt?: string;
}

/** What `this` is in a plain object's methods until its own type is known. They are checked against that afterwards. */
// biome-ignore lint/suspicious/noExplicitAny: with `unknown`, `return this.hp > 0` would not compile.
type StillInferring = ThisType<Record<string, any>>;

/** Declares a game. Make the result the default export of its file. */
export function defineGame<
  const Outcome extends string,
  F extends Fight<NoInfer<Outcome>> & StillInferring,
  R extends Rules = Record<never, never>,
>(definition: GameDefinition<R, Outcome, F>): Game<R, Outcome, F> {
  const { presets = {}, strategies = {} } = definition ?? {};
  const rules = withCells(definition?.rules ?? ({} as R));
  const game = { ...definition, rules, presets, strategies, seatNames: [], definedAt: new Error().stack };
  const fault =
    findMisplacedPart(definition ?? {}) ??
    findFault(game) ??
    findFaultInGoals(game) ??
    findFaultInSums(game) ??
    findFaultInTargets(game.outcomes, game.targets) ??
    findFaultInScenarios(game);
  if (fault !== undefined) throw new FairfightError(`defineGame: ${fault}`);
  const fitting = Object.entries(game.presets).filter(([name, values]) => fitsRules(name, values, rules));
  return Object.freeze({ ...game, presets: Object.fromEntries(fitting), seatNames: seatNamesOf(game) });
}

/** A preset that doesn't fit is a slip, unless it was written for another sheet than the one swapped in. */
function fitsRules(preset: string, values: Readonly<Record<string, unknown>>, rules: Rules): boolean {
  try {
    parseRuleValues(rules, values);
    return true;
  } catch (error) {
    if (!(error instanceof FairfightError)) throw error;
    if (rostersOf(rules).some(({ sheet }) => sheet.isSwapped)) return false;
    throw new FairfightError(`Preset ${quote(preset)}: ${error.message}`);
  }
}

/** Whether a value came from `defineGame`. */
export function isGame(value: unknown): value is Game {
  return typeof value === "object" && value !== null && "definedAt" in value;
}

/** For callers that nothing type-checked. */
export function requireGame(value: unknown): void {
  if (isGame(value)) return;
  throw new FairfightError(`Pass a game from defineGame or from "fairfight/games", not ${quote(value)}.`);
}

/** The error for a game file whose default export is missing, or is no game. */
export function noGameExported(exported: unknown): FairfightError {
  const fault = exported === undefined ? "The file has no default export." : "The file's default export is not a game.";
  const mend = "End it with: export default defineGame({ name, outcomes, start });";
  return new FairfightError(`${fault}\n${mend}`, { trace: { source: "defineGame(" } });
}

/** The type of each part that a definition may leave out. */
const OPTIONAL_PARTS = {
  about: "string",
  rules: "object",
  goal: "object",
  goals: "object",
  targets: "object",
  scenarios: "object",
  sums: "object",
  faceUp: "object",
  presets: "object",
  strategies: "object",
  check: "function",
  setup: "function",
  playAgain: "string",
  drawsScene: "boolean",
  showTable: "function",
};

/** A part that is misspelt, or that belongs to the fight, would be ignored, and the odds would be another game's. */
function findMisplacedPart(definition: object): string | undefined {
  const absent = Object.keys(OPTIONAL_PARTS).filter((part) => !(part in definition));
  for (const [part, value] of Object.entries(definition)) {
    if (value === undefined || ["name", "outcomes", "start"].includes(part)) continue;
    if (part in OPTIONAL_PARTS) {
      const type = OPTIONAL_PARTS[part as keyof typeof OPTIONAL_PARTS];
      if (part === "goal" || part === "faceUp" || (typeof value === type && value !== null)) continue;
      return `${part} must be ${type === "object" ? "an" : "a"} ${type}, not ${quote(value)}.`;
    }
    if ([...OPTIONAL_METHODS, ...SEAT_METHODS].some((method) => method === part))
      return `${part}() belongs to the fight that start returns. Move it there.`;
    const meant = absent.find(
      (known) => distance(part.toLowerCase(), known.toLowerCase()) <= Math.max(2, known.length / 3),
    );
    if (meant !== undefined) return `there is no ${quote(part)}. Did you mean ${quote(meant)}?`;
    if (part === "maximize" || part === "minimize") return `write the goal as goal: { ${part}: ${quote(value)} }.`;
  }
  return undefined;
}

/** Game files run without a type check, so the mistakes that the types would catch are caught here too. */
function findFault({ name, rules, outcomes, start, goal, faceUp = [], strategies }: Game): string | undefined {
  if (typeof name !== "string" || name === "") return 'the game needs a name, as in name: "brawl".';
  if (!Array.isArray(outcomes) || outcomes.length === 0 || outcomes.some((outcome) => typeof outcome !== "string")) {
    return 'the game needs a list of outcomes, as in outcomes: ["win", "lose"].';
  }
  const repeated = outcomes.find((outcome, index) => outcomes.indexOf(outcome) !== index);
  if (repeated !== undefined) return `the outcome ${quote(repeated)} is listed twice.`;
  if (typeof start !== "function" || isClass(start))
    return "the game needs a start, as in start: (rules) => new Brawl(rules).";
  for (const [ruleName, declared] of Object.entries(rules)) {
    if (declared?.kind === undefined)
      return `declare the rule ${ruleName} with its kind, as in ${declarationOf(declared)}.`;
  }
  if (faceUp !== true && !(Array.isArray(faceUp) && faceUp.every((field) => typeof field === "string"))) {
    return 'faceUp must be true, or a list of field names, as in faceUp: ["queue"].';
  }
  for (const [strategyName, strategy] of Object.entries(strategies)) {
    if (strategyName === "best" || strategyName === "random") {
      return `the strategy ${quote(strategyName)} is built in. Give yours another name.`;
    }
    if (typeof strategy !== "function") return `the strategy ${quote(strategyName)} must be a function.`;
  }
  return goal === undefined ? undefined : findFaultInGoal(goal, outcomes);
}

/** Only a class, or a frozen function, has a prototype that can't be replaced. */
function isClass(start: object): boolean {
  return Object.getOwnPropertyDescriptor(start, "prototype")?.writable === false && !Object.isFrozen(start);
}

function findFaultInGoals({ goal, goals, outcomes }: Game): string | undefined {
  if (goals === undefined) return undefined;
  if (goal !== undefined)
    return "give goal, for one player or two sides, or goals, for the seats of toMove(), not both.";
  if (Array.isArray(goals) || Object.values(goals).some((aim) => typeof aim !== "object")) {
    return 'goals gives each seat its aim, as in goals: { red: { maximize: "redGold" } }. For one aim, write goal.';
  }
  for (const [seat, aim] of Object.entries(goals)) {
    const fault = findFaultInGoal(aim, outcomes);
    if (fault !== undefined) return `for the seat ${quote(seat)}, ${fault}`;
  }
  return undefined;
}

function findFaultInGoal(goal: Goal, outcomes: readonly string[]): string | undefined {
  const [[direction, subject] = [], ...others] = Object.entries(goal ?? {});
  const scores = typeof subject === "object" ? Object.entries(subject ?? {}) : [];
  const isDirected = (direction === "maximize" || direction === "minimize") && others.length === 0;
  if (!isDirected || (typeof subject !== "string" && scores.length === 0)) {
    const forms = '{ maximize: "name" }, { minimize: "name" } or { maximize: { win: 1, draw: 0.5 } }';
    return `the goal must be ${forms}, not ${JSON.stringify(goal)}.`;
  }
  for (const [outcome, score] of scores) {
    if (!outcomes.includes(outcome))
      return `the goal scores outcomes. ${unknownName(outcome, outcomes, "outcome").message}`;
    if (!Number.isFinite(score)) return `the goal's score for ${quote(outcome)} must be a number, not ${quote(score)}.`;
  }
  return undefined;
}

function declarationOf(value: unknown): string {
  if (typeof value === "boolean") return `rule.flag(${value})`;
  if (typeof value === "string") return `rule.dice("2d6") or rule.text(${quote(value)})`;
  if (typeof value !== "number") return "rule.integer(12)";
  return `rule.${Number.isInteger(value) ? "integer" : value > 0 && value < 1 ? "chance" : "number"}(${value})`;
}
