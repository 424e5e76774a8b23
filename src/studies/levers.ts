import { FairfightError } from "../base/error.js";
import { type Estimate, estimateOf, requireReadable, subjectIn, whyUnreadable } from "../evaluate/quantity.js";
import { distributionsFor } from "../evaluate/quantity-name.js";
import type { Answer } from "../evaluate/question.js";
import type { Game } from "../game/define-game.js";
import { STEPS } from "../game/referee.js";
import { CYCLE_SPREAD, type Report } from "../game/report.js";
import { isChance, type Subject } from "../game/targets.js";
import { findRules, withFloor, withoutCells } from "../rules/cells.js";
import { kindOf, type Rules, type RuleValue, type RuleValues } from "../rules/rule.js";
import { Study, type StudyOptions } from "./study.js";
import type { Cells } from "./vary.js";

export interface LeversOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** The rules to nudge; by default all, and of the cells those of the units that take part. */
  vary?: readonly ((keyof R & string) | Cells)[];
  /** The outcome, measure or name such as "steps.over8" to rank by; by default, the goal. */
  show?: string;
}

export interface Levers<R extends Rules = Rules, Outcome extends string = string> {
  /** The outcome or measure that the rules are ranked by. */
  show: string;
  /** What a shift is a change in: a chance's natural log-odds, or a measure's mean. */
  scale: "log-odds" | "mean";
  /** The report for the rules as they stand. */
  start: Report<R, Outcome>;
  /** The strongest first. */
  levers: Lever<R, Outcome>[];
  /** Rules that could not be nudged either way. */
  skipped: { rule: string; reason: string }[];
  /** The signal cut the work short, and `levers` are those that were done. */
  stopped?: true;
}

export interface Lever<R extends Rules = Rules, Outcome extends string = string> {
  rule: string;
  /** The size of its largest shift; `null` if that is infinite. */
  effect: number | null;
  nudges: Nudge<R, Outcome>[];
}

export interface Nudge<R extends Rules = Rules, Outcome extends string = string> {
  value: RuleValue;
  /** `null` if infinite: the nudge makes the outcome possible, impossible or certain, or the mean infinite. */
  shift: number | null;
  /** False if the two reports' intervals overlap, so that there may be no shift at all. */
  isClear: boolean;
  report: Report<R, Outcome>;
}

/** Exact reports agree to this, so a smaller shift is none. */
const ROUNDING = 1e-9;
/** Bounds this close, relatively, are as good as exact. */
const SHARP = 1e-6;

/** Ranks the rules by how far a small nudge each way moves the odds. */
export async function levers<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: LeversOptions<NoInfer<R>> = {},
): Promise<Levers<R, Outcome>> {
  return (await rankLevers(new Study(game, options), options)) as Levers<R, Outcome>;
}

async function rankLevers(study: Study, options: LeversOptions): Promise<Levers> {
  const { game, rules, budget } = study.question;
  if (Object.keys(game.rules).length === 0)
    throw new FairfightError(`${game.name} declares no rules, so there is nothing to nudge.`);
  const objection = study.objection(rules);
  if (objection !== undefined) throw new FairfightError(objection);
  const named = options.vary?.flatMap((name) => findRules(name, game.rules));
  const own = Object.keys(withoutCells(game.rules)).filter((name) => game.rules[name].kind !== "unit");
  const pointsFor = (rule: string): RuleValues[] =>
    kindOf(game.rules[rule])
      .nudges(rules[rule], withFloor(game.rules, rule))
      .map((value) => study.rulesWith({ [rule]: value }));
  const asked = await study.findName(options.show, [rules, ...(named ?? own).flatMap(pointsFor).slice(0, 2)]);
  study.tellProgress(0);
  const answer = await study.answer(rules, {
    show: distributionsFor([asked]),
    budget: { ...budget, notesReads: true },
  });

  const names = [...new Set(named ?? [...own, ...cellsInPlay(game, answer)])];
  const tries = names.flatMap((rule) => pointsFor(rule).map((point) => ({ rule, point })));
  const points = tries.map(({ point }) => point);
  const [start, ...answers] = await answerNudges(study, answer, points, asked);
  const reports = [start, ...answers.filter((answer) => typeof answer === "object")];
  const subject = tellingSubject(study, subjectIn(reports, asked), reports);
  const [show, scale] = [subject.name, isChance(subject) ? "log-odds" : "mean"] as const;

  const result: Levers = { show, scale, start, levers: [], skipped: [] };
  for (const rule of names) {
    const found = answers.filter((_, index) => tries[index].rule === rule);
    const nudges = found.filter((one) => typeof one === "object").map((report) => compare(result, rule, report));
    if (found.includes(undefined)) result.stopped = true;
    else if (nudges.length > 0) result.levers.push({ rule, effect: largestShift(nudges), nudges });
    else result.skipped.push({ rule, reason: String(found[0] ?? "It has no nearby value to try.") });
  }
  result.levers.sort((a, b) => (b.effect ?? Number.MAX_VALUE) - (a.effect ?? Number.MAX_VALUE));
  return result;
}

/** The cells of the units that take part: those that the rules name, and any others that the fight read. */
function cellsInPlay({ rules }: Game, { report, rulesRead, cellsRead }: Answer): string[] {
  const names = Object.keys(rules);
  const seated = names.filter((name) => rules[name].kind === "unit").map((name) => report.rules[name]);
  const units = new Set([
    ...seated,
    ...(rulesRead ?? cellsRead ?? names).flatMap((name) => rules[name].cell?.row ?? []),
  ]);
  return names.filter((name) => rules[name].kind !== "text" && units.has(rules[name].cell?.row as string));
}

/** The start's report, then each point's. A rule that no step of a solved game read can change nothing. */
async function answerNudges(
  study: Study,
  answer: Answer,
  points: RuleValues[],
  name: string,
): Promise<[Report, ...(Report | string | undefined)[]]> {
  const { rules } = study.question;
  const start = study.deliver(answer);
  requireReadable(start, [name]);
  const unread = points.filter((point) => answer.rulesRead?.every((rule) => point[rule] === rules[rule]));
  const idle = (await changeNothing(study, unread, start, name)) ? unread : [];
  const open = points.filter((point) => !idle.includes(point));
  const found = await study.answerAll(open, distributionsFor([name]), answer);
  const answers = points.map((point) =>
    open.includes(point) ? found[open.indexOf(point)] : (study.objection(point) ?? { ...start, rules: point }),
  );
  return [start, ...answers.map((one) => (typeof one === "object" ? (whyUnreadable(one, [name]) ?? one) : one))];
}

/** Tries all these nudges at once. A game that keeps a rule's value from an earlier game doesn't seem to read it. */
async function changeNothing(study: Study, points: RuleValues[], start: Report, name: string): Promise<boolean> {
  let together = start.rules;
  for (const point of points) {
    const changes = Object.entries(point).filter(([rule, value]) => value !== start.rules[rule]);
    const more = { ...together, ...Object.fromEntries(changes) };
    if (study.objection(more) === undefined) together = more;
  }
  if (together === start.rules) return true;
  const { report } = await study.answer(together, { show: distributionsFor([name]) });
  const [before, after] = [start, report].map((one) => estimateOf(one, name).value);
  return before === after || Math.abs(after - before) <= ROUNDING * Math.abs(before);
}

/** Where simulated games all end one way, how long they last is the only clue to what matters. */
function tellingSubject(study: Study, asked: Subject, reports: Report[]): Subject {
  const { value } = estimateOf(reports[0], asked.name);
  const isUnseen = reports[0].method === "simulation" && asked.kind === "outcome" && value % 1 === 0;
  const moves = (report: Report): boolean =>
    report.method === "simulation" && estimateOf(report, asked.name).value !== value;
  if (!isUnseen || reports.some(moves)) return asked;
  const how = value === 0 ? "No" : "Every";
  study.tell({
    message: `${how} simulated game ended in "${asked.name}", so the rules are ranked by the mean steps instead.`,
  });
  return { name: STEPS, kind: "measure" };
}

function compare({ start, show, scale }: Levers, rule: string, report: Report): Nudge {
  const [before, after] = [estimateOf(start, show), estimateOf(report, show)];
  // What a simulation never saw counts as seen in half a game. It can't be told from anything rarer than that.
  const limit = Math.log(2 * Math.min(...[start, report].map(({ games }) => games ?? Number.POSITIVE_INFINITY)));
  const logOdds = ({ value, against = 1 - value }: Estimate): number =>
    Math.max(-limit, Math.min(limit, Math.log(value) - Math.log(against)));
  const [from, to] = scale === "mean" ? [before.value, after.value] : [logOdds(before), logOdds(after)];
  const rounding = ROUNDING * (scale === "mean" ? Math.min(Math.abs(from), Math.abs(to)) : 1);
  const isSame = from === to || Math.abs(to - from) < rounding;
  const isSharp = ({ low, high }: Estimate): boolean =>
    !(high - low > SHARP * Math.abs(low)) || high === Number.POSITIVE_INFINITY;
  const mayBeAnotherEquilibrium =
    (start.repliesCycle ?? report.repliesCycle) &&
    scale !== "mean" &&
    Math.abs(after.value - before.value) <= CYCLE_SPREAD;
  const isApart = (isSharp(before) && isSharp(after)) || after.low > before.high || after.high < before.low;
  return {
    value: report.rules[rule],
    shift: isSame ? 0 : Number.isFinite(to - from) ? to - from : null,
    isClear: isApart && (isSame || !mayBeAnotherEquilibrium),
    report,
  };
}

function largestShift(nudges: Nudge[]): number | null {
  const largest = Math.max(...nudges.map(({ shift }) => Math.abs(shift ?? Number.POSITIVE_INFINITY)));
  return Number.isFinite(largest) ? largest : null;
}
