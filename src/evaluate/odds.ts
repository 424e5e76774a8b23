import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { Rules } from "../rules/rule.js";
import { evaluate } from "./evaluate.js";
import { findCondition, findMeasure } from "./measures.js";
import { parseQuantity } from "./quantity-name.js";
import { deliver, poseQuestion, type Question, type QuestionOptions } from "./question.js";
import { withTracks } from "./tracking.js";

export interface SimulateOptions<R extends Rules = Rules> extends QuestionOptions<R> {
  /** The measures whose whole distributions are wanted. With "*", all that are cheap to find. */
  show?: string | readonly string[];
  /** Report only the fights that end in this outcome, or with this measure true. Nobody plays otherwise for it. */
  given?: string;
  /** Fields, getters or tallies to follow through sampled fights. */
  track?: string | readonly string[];
}

export interface OddsOptions<R extends Rules = Rules> extends SimulateOptions<R> {
  /** Fail instead of simulating, and take as long as the exact answer needs. */
  exact?: boolean;
  /** If the game has to be simulated, hears the odds by the games played so far. */
  onEstimate?(report: Report): void;
}

/** The best answer within reach: exact, else bounded, else simulated. The report's `method` says which. */
export async function odds<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: OddsOptions<NoInfer<R>> = {},
): Promise<Report<R, Outcome>> {
  const question = poseQuestion(game, options);
  const budget = { ...question.budget, isPatient: options.exact };
  return (await report(
    { ...question, budget, onEstimate: options.onEstimate, method: options.exact ? "exact" : "any" },
    options,
  )) as Report<R, Outcome>;
}

/** Plays many games and reports how they went. A seed gives the same report on any number of threads. */
export async function simulate<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: SimulateOptions<NoInfer<R>> = {},
): Promise<Report<R, Outcome>> {
  return (await report({ ...poseQuestion(game, options), method: "simulation" }, options)) as Report<R, Outcome>;
}

async function report(question: Question, options: SimulateOptions): Promise<Report> {
  const [show, expected]: string[][] = [[], []];
  for (const typed of [options.show ?? []].flat()) {
    const found = typed === "*" ? undefined : await findMeasure([question], parseQuantity(typed)?.measure ?? typed);
    show.push(found?.name ?? typed);
    expected.push(...(found?.expected ?? []));
  }
  const given = options.given === undefined ? undefined : await findCondition([question], String(options.given));
  const fields = [options.track ?? []].flat().map(String);
  const asked = { ...question, show, expected, given, wantsPolicy: fields.length > 0 };
  const answer = await evaluate(asked);
  return deliver(fields.length > 0 ? await withTracks(asked, answer, fields) : answer, options);
}
