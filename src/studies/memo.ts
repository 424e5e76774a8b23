// An answer is kept for as long as nothing that it read has changed. So a change to one unit, or to one level, works out
// again only the pairings or the scenarios that read it.
import type { Answer, Question } from "../evaluate/question.js";
import { mostWork } from "../explore/budget.js";
import { isWorkedOut, strategiesIn, strategiesOf } from "../game/players.js";
import { withoutCells } from "../rules/cells.js";
import type { RuleValues } from "../rules/rule.js";

/** How a question was to be answered. */
interface Manner {
  /** Which games are played, if it isn't solved. */
  playing: string;
  /** The work that solving may take. */
  effort: number;
  isAudited: boolean;
}

interface Kept<Value> extends Manner {
  value: Value;
  rules: RuleValues;
  /** Those of the rules that it depends on. */
  read: string[];
  isSolved: boolean;
}

/** A search seldom comes back to values older than these. */
const MOST_KEPT = 200;

/** Answers questions that differ only in their rules and in how hard they look. It keeps what `digest` makes of each. */
export class Memo<Value> {
  private readonly kept: Kept<Value>[] = [];
  private readonly pending = new Set<{ rules: RuleValues; playing: string; answer: Promise<unknown> }>();

  constructor(private readonly digest: (answer: Answer) => Value) {}

  /** `isDraft`: for a search, which confirms what it finds. */
  async answer(question: Question, ask: (question: Question) => Promise<Answer>, isDraft = false): Promise<Value> {
    const { rules, budget } = question;
    const manner = mannerOf(question, isDraft);
    // A search asks about many points at once. One that reads what the last did may be about to answer this too.
    const likelyRead = this.kept.at(-1)?.read ?? Object.keys(rules);
    const twin = [...this.pending].find((one) => one.playing === manner.playing && agree(one.rules, rules, likelyRead));
    if (twin !== undefined) await Promise.allSettled([twin.answer]);
    const earlier = this.kept.findLast((one) => serves(one, manner) && agree(one.rules, rules, one.read));
    if (earlier !== undefined) return earlier.value;

    const keep = (answer: Answer): Value => {
      const isSolved = answer.report.games === undefined && !answer.report.standsIn;
      const read = (isSolved ? answer.rulesRead : readInPlay(question, answer, isDraft)) ?? Object.keys(rules);
      const value = this.digest(answer);
      if (this.kept.push({ ...manner, value, rules, read, isSolved }) > MOST_KEPT) this.kept.shift();
      return value;
    };
    const answer = ask({ ...question, budget: { ...budget, notesReads: true } }).then(keep);
    const work = { rules, playing: manner.playing, answer };
    this.pending.add(work);
    return answer.finally(() => this.pending.delete(work));
  }
}

function mannerOf({ game, players, seed, games, method, budget }: Question, isDraft: boolean): Manner {
  const effort = method === "any" || method === "exact" ? mostWork(budget) : 0;
  const playing = JSON.stringify([seed, games, method, effort, strategiesOf(game, players), isDraft]);
  return { playing, effort, isAudited: !budget.skipsAudit };
}

/** Only if asking again would give the same, so that the order in which answers arrive changes none. */
function serves(kept: Kept<unknown>, { playing, effort, isAudited }: Manner): boolean {
  return (kept.playing === playing || (kept.isSolved && kept.effort <= effort)) && (kept.isAudited || !isAudited);
}

function agree(a: RuleValues, b: RuleValues, names: readonly string[]): boolean {
  return names.every((name) => a[name] === b[name]);
}

/**
 * The same dice play the same games, for as long as the cells that those read stay. But a strategy that was worked out
 * or picked may rest on other cells, which only a draft can overlook.
 */
function readInPlay({ game }: Question, { report, cellsRead }: Answer, isDraft: boolean): string[] | undefined {
  const isFixed = !report.standsIn && !strategiesIn(report).some((name) => isWorkedOut(game, name));
  return cellsRead && (isFixed || isDraft) ? [...cellsRead, ...Object.keys(withoutCells(game.rules))] : undefined;
}
