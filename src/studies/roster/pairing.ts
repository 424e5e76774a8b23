// One unit against another, in given seats.
import { FairfightError, type Notice } from "../../base/error.js";
import type { Answer, Question } from "../../evaluate/question.js";
import type { Game } from "../../game/define-game.js";
import { isPrecise, type Report } from "../../game/report.js";
import type { RuleValues } from "../../rules/rule.js";
import { wilson } from "../../simulate/interval.js";
import { Memo } from "../memo.js";
import type { Study } from "../study.js";

export interface Bout {
  /** The first seat's chance of winning, plus half the chance that neither seat wins. */
  score: number;
  /** How far the truth may be from it. */
  margin: number;
  /** How it was found. */
  basis: Omit<Report, "rules" | "outcomes" | "measures">;
  notices: Notice[];
}

const memosByGame = new WeakMap<Game, Map<string, Memo<Bout>>>();

export class Pairing {
  /** How many bouts it had to work out. */
  played = 0;
  private readonly memo: Memo<Bout>;

  /** `seats` are the two rules that name the units, with their values. */
  constructor(
    private readonly study: Study,
    readonly seats: RuleValues,
  ) {
    const { game, players, method, budget } = study.question;
    const all = memosByGame.get(game) ?? new Map<string, Memo<Bout>>();
    const key = JSON.stringify([seats, players, method, budget.maxStates]);
    this.memo = all.get(key) ?? new Memo((answer) => boutOf(game, answer));
    memosByGame.set(game, all.set(key, this.memo));
  }

  seated(rules: RuleValues): RuleValues {
    return Object.freeze({ ...rules, ...this.seats });
  }

  /** `isDraft`: for a search, which confirms what it finds. */
  async bout(rules: RuleValues, question: Omit<Question, "rules">, isDraft: boolean): Promise<Bout> {
    const { game } = question;
    const seated = this.seated(rules);
    const objection = game.check || game.sums ? this.study.objection(seated) : undefined;
    if (objection !== undefined) throw new FairfightError(objection);
    const play = (asked: Question): Promise<Answer> => {
      this.played++;
      return this.study.answer(seated, asked);
    };
    return this.memo.answer({ ...question, rules: seated }, play, isDraft);
  }
}

function boutOf({ outcomes }: Game, { report, notices }: Answer): Bout {
  const { rules: _rules, outcomes: chances, measures: _measures, ...basis } = report;
  const { games } = basis;
  const [first, second] = outcomes.map((name) => chances[name]);
  const score = (1 + first.probability - second.probability) / 2;
  // Draws only lessen the spread, so the interval for wins and losses alone holds too.
  const { low, high } = games
    ? wilson(Math.round(score * games), games)
    : { low: (1 + first.low - second.high) / 2, high: (1 + first.high - second.low) / 2 };
  const margin = isPrecise(report) ? 0 : Math.max(score - low, high - score);
  return { score, margin, notices, basis };
}
