// One unit against another, in given seats. An answer is kept for as long as nothing that it read has changed.
import type { Notice } from "../../base/error.js";
import type { Answer, Question } from "../../evaluate/question.js";
import type { Game } from "../../game/define-game.js";
import type { Report } from "../../game/report.js";
import type { RuleValues } from "../../rules/rule.js";
import { wilson } from "../../simulate/interval.js";
import type { Study } from "../study.js";
import { unitsInPlay } from "./units-in-play.js";

export interface Bout {
  /** The first seat's chance of winning, plus half the chance that neither seat wins. */
  score: number;
  /** How far the truth may be from it. */
  margin: number;
  /** How it was found. */
  basis: Pick<Report, "method" | "games" | "strategy" | "rival" | "goal" | "standsIn" | "isSimultaneous" | "restsOn">;
  notices: Notice[];
}

interface Kept {
  bout: Bout;
  /** The values that it depends on. */
  values: [name: string, value: unknown][];
  /** Unless it was solved: which games were played. */
  playing?: string;
  isAudited: boolean;
}

/** For each pair of units. A search seldom comes back to values older than these. */
const MOST_KEPT = 200;

const keptByGame = new WeakMap<Game, Map<string, Kept[]>>();

/** `isDraft`: for a search, which confirms what it finds. */
export async function findBout(study: Study, question: Question, isDraft: boolean): Promise<Bout> {
  const { game, rules, budget } = question;
  const kept = keptFor(question);
  const playing = `${question.seed} ${question.games} ${isDraft}`;
  const serves = (one: Kept): boolean =>
    (one.playing ?? playing) === playing &&
    (one.isAudited || budget.skipsAudit === true) &&
    one.values.every(([name, value]) => rules[name] === value);
  const earlier = kept.findLast(serves);
  if (earlier !== undefined) return earlier.bout;

  const answer = await study.answer(rules, { ...question, budget: { ...budget, notesReads: true } });
  const bout = boutOf(game, answer);
  kept.push({
    bout,
    values: Object.entries(rules).filter(dependence(game, rules, answer, isDraft)),
    playing: answer.report.games === undefined && !answer.report.standsIn ? undefined : playing,
    isAudited: !budget.skipsAudit,
  });
  if (kept.length > MOST_KEPT) kept.shift();
  return bout;
}

function keptFor({ game, rules, players, method, budget }: Question): Kept[] {
  const kept = keptByGame.get(game) ?? new Map<string, Kept[]>();
  const seated = Object.keys(rules).flatMap((name) => (game.rules[name].options ? rules[name] : []));
  const key = JSON.stringify([seated, players, method, budget.maxStates]);
  keptByGame.set(game, kept);
  if (!kept.has(key)) kept.set(key, []);
  return kept.get(key) as Kept[];
}

/** A solve knows every cell that it read. Of a simulation we can only guess, which will do for a draft. */
function dependence(
  game: Game,
  rules: RuleValues,
  answer: Answer,
  isDraft: boolean,
): (rule: [string, unknown]) => boolean {
  const read = answer.report.standsIn ? undefined : answer.rulesRead && new Set(answer.rulesRead);
  const units = read === undefined && isDraft ? unitsInPlay(game, rules) : undefined;
  return ([name]) => {
    const { cell } = game.rules[name];
    return cell === undefined || (read?.has(name) ?? units?.has(cell.row) ?? true);
  };
}

function boutOf({ outcomes }: Game, { report, notices }: Answer): Bout {
  const { method, games, strategy, rival, goal, standsIn, isSimultaneous, restsOn } = report;
  const [first, second] = outcomes.map((name) => report.outcomes[name]);
  const score = (1 + first.probability - second.probability) / 2;
  // Draws only lessen the spread, so the interval for wins and losses alone holds too.
  const { low, high } = games
    ? wilson(Math.round(score * games), games)
    : { low: (1 + first.low - second.high) / 2, high: (1 + first.high - second.low) / 2 };
  const margin = method === "exact" ? 0 : Math.max(score - low, high - score);
  return { score, margin, notices, basis: { method, games, strategy, rival, goal, standsIn, isSimultaneous, restsOn } };
}
