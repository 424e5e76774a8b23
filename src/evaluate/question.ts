import { FairfightError, type Notice } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { parseInteger, requireWithin } from "../base/values.js";
import type { Policy } from "../chain/policy.js";
import { resolveSeed } from "../dice/seed.js";
import type { Budget } from "../explore/budget.js";
import type { Condition } from "../game/condition.js";
import { type Game, requireGame } from "../game/define-game.js";
import { type PlayerOptions, type Players, resolvePlayers } from "../game/players.js";
import type { Conditional, Report } from "../game/report.js";
import { type RuleOptions, resolveRules } from "../game/resolve-rules.js";
import type { Rules, RuleValues } from "../rules/rule.js";
import type { Log } from "../simulate/log.js";
import type { Lesson } from "./job.js";
import { type Runner, Scheduler, type Watch } from "./runner.js";

export const DEFAULT_GAMES = 100_000;

/** What `odds` and `simulate` both take. */
export interface QuestionOptions<R extends Rules = Rules> extends RuleOptions<R>, PlayerOptions, Watch {
  /** How many games a simulation plays. */
  games?: number;
  seed?: number;
  /** The most states that the exact engine explores. */
  maxStates?: number;
  /** The bytes that the exact engine may use; by default, all that the runner has. */
  memory?: number;
  runner?: Runner;
  /** Hears each of the report's notices, with where in the game's code it points. */
  onNotice?(notice: Notice): void;
}

/** Those options, checked and filled in. */
export interface Question {
  game: Game;
  rules: RuleValues;
  players: Players;
  /**
   * `any`: the best within reach. `exact`: never a simulation. `simulation`: solves only what `best` needs to play.
   * `glance`: a simulation for which nothing is solved.
   */
  method: "any" | "exact" | "simulation" | "glance";
  /** The measures whose whole distributions are wanted, under their proper names. */
  show: readonly string[];
  /** Those of `measures()` that were asked about. If no fight reports one, the report says so. */
  expected?: readonly string[];
  /** The answer is for just the fights that meet this. */
  given?: Condition;
  /** Unless it is left to us. */
  games: number | undefined;
  seed: number;
  /** A simulation keeps how each game went. */
  isLogged?: boolean;
  /** What was learned under nearly the same rules, for `learned` to go on from. */
  carried?: Lesson;
  /** Much the same question was out of reach, so solving gets only about the time that simulating would take. */
  isDoubtful?: boolean;
  /** The answer keeps the best play, if that was solved. */
  wantsPolicy?: boolean;
  /** Hears the odds by the games played so far, as a simulation goes on. */
  onEstimate?(report: Report): void;
  budget: Budget;
  runner: Runner;
  watch: Watch;
}

/** A report, and what the user should know about it. */
export interface Answer {
  report: Report;
  notices: Notice[];
  /** If the question has a condition. Until the answer is settled, `report` is of all fights, as stand-ins are judged. */
  conditional?: Conditional;
  /** Once it is settled: the report of all fights. */
  whole?: Report;
  /** If the budget `notesReads` and the game was solved: the rules that matter to it. */
  rulesRead?: string[];
  /** If the budget `notesReads` and the game was simulated: the cells that its games read. */
  cellsRead?: string[];
  /** The exact engine tried the question, and gave up. */
  wasOutOfReach?: boolean;
  /** If the question `isLogged` and was simulated. */
  logs?: Log[];
  /** If the game was learned for this answer. */
  lesson?: Lesson;
  /** If the question `wantsPolicy`. */
  policy?: Policy;
  /** What a `best` with a skill level followed. */
  bestPlay?: Policy;
}

export function poseQuestion(game: Game, options: QuestionOptions): Question {
  requireGame(game);
  rejectMisplacedRule(game, options);
  const { games, maxStates = LIMITS.states } = options;
  const runner =
    options.runner instanceof Scheduler ? options.runner : new Scheduler(game, { workers: options.runner });
  return {
    game,
    rules: resolveRules(game, options),
    players: resolvePlayers(game, options),
    method: "any",
    show: [],
    games: games === undefined ? undefined : count(games, LIMITS.games, "The number of games"),
    seed: resolveSeed(options.seed),
    budget: {
      maxStates: count(maxStates, LIMITS.mostStates, "The number of states"),
      memory: options.memory ?? runner.memory,
    },
    runner,
    watch: { onProgress: options.onProgress, signal: options.signal },
  };
}

/** The same question, whose estimates are completed as its answer will be. */
export function withEstimates(question: Question, complete: (report: Report) => Report): Question {
  const { onEstimate } = question;
  return onEstimate ? { ...question, onEstimate: (report) => onEstimate(complete(report)) } : question;
}

/** Tells the caller an answer's notices, and puts them in its report. */
export function deliver({ report, notices }: Answer, { onNotice }: QuestionOptions): Report {
  // A stand-in that is too large in its turn has the same cause as `best`, in other figures.
  const gists = notices.map(({ message }) => message.split("\n")[0].replace(/\d[\d,.]*/g, ""));
  const distinct = notices.filter((_, index) => gists.indexOf(gists[index]) === index);
  for (const notice of distinct) onNotice?.(notice);
  return distinct.length === 0 ? report : { ...report, notices: distinct.map(({ message }) => message) };
}

/** The options of all the library's functions. A game's rule may share a name with one. */
const OPTIONS = `preset rules strategy rival maximize minimize games seed maxStates memory runner signal onProgress
  onNotice exact simulate vary show targets within grid after other otherRunner strategies screen seat hints setup
  against by given track savedPlayers minutes from name onTrained for scenarios keepOrder`.split(/\s+/);

/** Plain JavaScript has no types to catch `odds(game, { health: 3 })`, which would give the default rules' odds. */
function rejectMisplacedRule({ rules }: Game, options: object): void {
  const name = Object.keys(options).find((key) => Object.hasOwn(rules, key) && !OPTIONS.includes(key));
  if (name !== undefined)
    throw new FairfightError(`${name} is a rule, not an option. Write { rules: { ${name}: … } }.`);
}

function count(value: number, max: number, label: string): number {
  return requireWithin(parseInteger(value, label), { min: 1, max }, label);
}
