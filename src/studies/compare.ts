import { FairfightError, grouped, type Notice } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { matchName } from "../base/names.js";
import { evaluate } from "../evaluate/evaluate.js";
import { figuresIn, quantityIn, withSameMeasures } from "../evaluate/quantity.js";
import { type Answer, deliver, poseQuestion, type Question, type QuestionOptions } from "../evaluate/question.js";
import type { Runner } from "../evaluate/runner.js";
import { type Game, requireGame } from "../game/define-game.js";
import { BEST } from "../game/players.js";
import type { Report } from "../game/report.js";
import type { RuleOptions } from "../game/resolve-rules.js";
import type { Rules } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import { type Change, changeIn } from "./change.js";

export interface CompareOptions<R extends Rules = Rules> extends Omit<QuestionOptions<R>, "strategies"> {
  /** The patch: changes on top of `preset` and `rules`, which hold on both sides. */
  after?: RuleOptions<R>["rules"] | RuleOptions["rules"];
  /** The patched game, where it is another one. */
  other?: Game;
  /** Carries out `other`'s jobs, as `runner` does the first game's. */
  otherRunner?: Runner;
  /** A row for each. By default `strategy`, or else `best` and each of the game's own. */
  strategies?: readonly string[];
  /** By seat: strategies that hold in every row. */
  seats?: QuestionOptions["strategies"];
  /** Simulate even what could be solved. */
  simulate?: boolean;
}

export interface Comparison<R extends Rules = Rules, Outcome extends string = string> {
  rows: ComparisonRow<R, Outcome>[];
  /** The signal cut the work short, and `rows` are those that were done. */
  stopped?: true;
}

export interface ComparisonRow<R extends Rules = Rules, Outcome extends string = string> {
  before: Report<R, Outcome>;
  after: Report;
  /** For every outcome and measure. */
  change: Record<string, Change>;
}

/** What a patch does to every outcome and measure, for each strategy. */
export async function compare<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: CompareOptions<NoInfer<R>> = {},
): Promise<Comparison<R, Outcome>> {
  const { other = game, strategy, signal } = options;
  for (const each of [game, other]) requireGame(each);
  const own = Object.keys(game.strategies).filter((name) => matchName(name, Object.keys(other.strategies)));
  const strategies = options.strategies ?? (strategy === undefined ? [BEST, ...own] : [strategy]);
  const { seed } = poseQuestion(game, { ...options, strategies: options.seats });
  // Every question is posed first, so that a slip is refused before any work.
  const pairs = strategies.map((name) => poseBoth(game, other, { ...options, seed, strategy: name }));

  const told = new Set<string>();
  const onNotice = (notice: Notice): void => {
    if (!told.has(notice.message)) options.onNotice?.(notice);
    told.add(notice.message);
  };
  const comparison: Comparison = { rows: [] };
  try {
    for (const pair of pairs) {
      const answers = await answerBoth(pair);
      const alike = withSameMeasures(answers.map(({ report }) => report));
      const [before, after] = other === game ? answers.map((one, at) => ({ ...one, report: alike[at] })) : answers;
      const change = namesIn(before.report, after.report, other === game).map((name) => [
        name,
        changeIn(name, before, after),
      ]);
      const reports = { before: deliver(before, { onNotice }), after: deliver(after, { onNotice }) };
      comparison.rows.push({ ...reports, change: Object.fromEntries(change) });
      // With nothing to decide, every strategy gives the same row.
      if (
        options.strategies === undefined &&
        ![before, after].some(({ report }) => report.strategy ?? report.strategies)
      )
        break;
    }
  } catch (error) {
    if (!signal?.aborted || comparison.rows.length === 0) throw error;
    comparison.stopped = true;
  }
  return comparison as Comparison<R, Outcome>;
}

function poseBoth(game: Game, other: Game, options: CompareOptions): Question[] {
  const patch = parseRuleValues(other.rules, options.after ?? {});
  if (other === game && Object.keys(patch).length === 0) {
    throw new FairfightError("Say what the patch is: rule values to take after it, or a second game.");
  }
  const rules = { ...parseRuleValues(other.rules, options.rules ?? {}), ...patch };
  const runner = other === game ? options.runner : options.otherRunner;
  const shared = { ...options, strategies: options.seats };
  const questions = [poseQuestion(game, shared), poseQuestion(other, { ...shared, rules, runner })];
  if ((questions[0].games ?? 0) > LIMITS.comparedGames) {
    throw new FairfightError(`A comparison can play at most ${grouped(LIMITS.comparedGames)} games on each side.`);
  }
  return questions.map((question) => ({
    ...question,
    method: options.simulate ? "simulation" : "any",
    isLogged: true,
  }));
}

/** Where the first is simulated, the second plays the very same games. */
async function answerBoth([first, second]: Question[]): Promise<Answer[]> {
  const before = await evaluate(first);
  return [before, await evaluate({ ...second, games: before.report.games ?? second.games })];
}

/** Within one game, a missing measure is a tally that nothing touched. Between two, it can't be compared. */
function namesIn(before: Report, after: Report, isOneGame: boolean): string[] {
  const outcomes = Object.keys({ ...before.outcomes, ...after.outcomes });
  const isShared = (name: string): boolean =>
    [before, after].every((report) => Object.hasOwn(report.measures, quantityIn(report, name)?.measure ?? name));
  return [...outcomes, ...figuresIn([before, after]).filter((name) => isOneGame || isShared(name))];
}
