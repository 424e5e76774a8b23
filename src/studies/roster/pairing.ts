// One unit against another, in given seats. An answer is kept for as long as nothing that it read has changed.
import { FairfightError, type Notice } from "../../base/error.js";
import type { Answer, Question } from "../../evaluate/question.js";
import type { Game } from "../../game/define-game.js";
import { isPrecise, type Report } from "../../game/report.js";
import { withoutCells } from "../../rules/cells.js";
import type { RuleValues } from "../../rules/rule.js";
import { wilson } from "../../simulate/interval.js";
import type { Study } from "../study.js";
import { cellsInPlay } from "./cells-in-play.js";

export interface Bout {
  /** The first seat's chance of winning, plus half the chance that neither seat wins. */
  score: number;
  /** How far the truth may be from it. */
  margin: number;
  /** How it was found. */
  basis: Omit<Report, "rules" | "outcomes" | "measures">;
  notices: Notice[];
}

interface Kept {
  bout: Bout;
  rules: RuleValues;
  /** Those of the rules that it depends on; by default, all. */
  read?: string[];
  /** Unless it was solved: which games were played. */
  playing?: string;
  isAudited: boolean;
}

/** A search seldom comes back to values older than these. */
const MOST_KEPT = 200;

const keptByGame = new WeakMap<Game, Map<string, Kept[]>>();

export class Pairing {
  /** How many bouts it had to work out. */
  played = 0;
  private readonly kept: Kept[];

  /** `seats` are the two rules that name the units, with their values. */
  constructor(
    private readonly study: Study,
    readonly seats: RuleValues,
  ) {
    const { game, players, method, budget } = study.question;
    const all = keptByGame.get(game) ?? new Map<string, Kept[]>();
    const key = JSON.stringify([seats, players, method, budget.maxStates]);
    this.kept = all.get(key) ?? [];
    keptByGame.set(game, all.set(key, this.kept));
  }

  seated(rules: RuleValues): RuleValues {
    return Object.freeze({ ...rules, ...this.seats });
  }

  /** `isDraft`: for a search, which confirms what it finds. */
  async bout(rules: RuleValues, question: Omit<Question, "rules">, isDraft: boolean): Promise<Bout> {
    const { game, budget, seed, games, method } = question;
    const objection = game.check || game.sums ? this.study.objection(this.seated(rules)) : undefined;
    if (objection !== undefined) throw new FairfightError(objection);
    const playing = `${seed} ${games} ${method} ${isDraft}`;
    const serves = (one: Kept): boolean =>
      (one.playing ?? playing) === playing &&
      (one.isAudited || budget.skipsAudit === true) &&
      (one.read ?? Object.keys(rules)).every((name) => rules[name] === one.rules[name]);
    const earlier = this.kept.findLast(serves);
    if (earlier !== undefined) return earlier.bout;

    this.played++;
    const seated = this.seated(rules);
    const answer = await this.study.answer(seated, {
      ...question,
      rules: seated,
      budget: { ...budget, notesReads: true },
    });
    const bout = boutOf(game, answer);
    const isSolved = bout.basis.games === undefined && !bout.basis.standsIn;
    // A solve knows every cell that it read. Of a simulation we can only guess, which will do for a draft.
    const cells = isSolved ? answer.rulesRead : isDraft ? cellsInPlay(game, seated) : undefined;
    const own = Object.keys(withoutCells(game.rules));
    const read = cells && [...cells, ...own].filter((name) => !Object.hasOwn(this.seats, name));
    this.kept.push({ bout, rules, read, playing: isSolved ? undefined : playing, isAudited: !budget.skipsAudit });
    if (this.kept.length > MOST_KEPT) this.kept.shift();
    return bout;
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
