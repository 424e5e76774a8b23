import { FairfightError } from "../base/error.js";
import { findName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { STEPS } from "../game/referee.js";
import type { Report } from "../game/report.js";
import type { Rules, RuleValue } from "../rules/rule.js";
import { kindOf } from "../rules/rule.js";
import { type Figure, figureOf, findFigure, logOddsOf } from "./figure.js";
import { Study, type StudyOptions } from "./study.js";

export interface LeversOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** The rules to nudge; by default, all. */
  vary?: readonly (keyof R & string)[];
  /** The outcome or measure to rank by; by default, the goal. */
  show?: string;
}

export interface Levers<R extends Rules = Rules, Outcome extends string = string> {
  /** The outcome or measure that the rules are ranked by. */
  show: string;
  /** What a shift is a change in: an outcome's natural log-odds, or a measure's mean. */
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
  const { game, rules } = study.question;
  const known = Object.keys(game.rules);
  if (known.length === 0) throw new FairfightError(`${game.name} declares no rules, so there is nothing to nudge.`);
  const names = [...new Set(options.vary?.map((name) => findName(name, known, "rule")) ?? known)];
  const objection = study.objection(rules);
  if (objection !== undefined) throw new FairfightError(objection);
  const tries = names.flatMap((rule) =>
    kindOf(game.rules[rule])
      .nudges(rules[rule], game.rules[rule])
      .map((value) => ({ rule, value })),
  );
  const points = [rules, ...tries.map(({ rule, value }) => study.rulesWith({ [rule]: value }))];
  const asked = await findFigure(study, options.show, points.slice(0, 3));

  const [start, ...answers] = await study.answerAll(points, { areOurs: true });
  if (typeof start !== "object") throw options.signal?.reason;
  const show = tellingFigure(study, asked, [start, ...answers.filter((answer) => typeof answer === "object")]);
  const scale = game.outcomes.includes(show) ? "log-odds" : "mean";

  const result: Levers = { show, scale, start, levers: [], skipped: [] };
  for (const rule of names) {
    const own = answers.filter((_, index) => tries[index].rule === rule);
    const nudges = own.filter((answer) => typeof answer === "object").map((report) => compare(result, rule, report));
    if (own.includes(undefined)) result.stopped = true;
    else if (nudges.length > 0) result.levers.push({ rule, effect: largestShift(nudges), nudges });
    else result.skipped.push({ rule, reason: String(own[0] ?? "It has no nearby value to try.") });
  }
  result.levers.sort((a, b) => (b.effect ?? Number.MAX_VALUE) - (a.effect ?? Number.MAX_VALUE));
  return result;
}

/** Where simulated games all end one way, how long they last is the only clue to what matters. */
function tellingFigure(study: Study, asked: string, reports: Report[]): string {
  const { value } = figureOf(reports[0], asked);
  const isUnseen = reports[0].method === "simulation" && study.game.outcomes.includes(asked) && value % 1 === 0;
  if (
    !isUnseen ||
    reports.some((report) => report.method === "simulation" && figureOf(report, asked).value !== value)
  ) {
    return asked;
  }
  const how = value === 0 ? "No" : "Every";
  study.tell({
    message: `${how} simulated game ended in "${asked}", so the rules are ranked by the mean steps instead.`,
  });
  return STEPS;
}

function compare({ start, show, scale }: Levers, rule: string, report: Report): Nudge {
  const [before, after] = [figureOf(start, show), figureOf(report, show)];
  // What a simulation never saw counts as seen in half a game. It can't be told from anything rarer than that.
  const limit = Math.log(2 * Math.min(...[start, report].map(({ games }) => games ?? Number.POSITIVE_INFINITY)));
  const logOdds = (one: Report): number => Math.max(-limit, Math.min(limit, logOddsOf(one, show)));
  const [from, to] = scale === "mean" ? [before.value, after.value] : [logOdds(start), logOdds(report)];
  const rounding = ROUNDING * (scale === "mean" ? Math.min(Math.abs(from), Math.abs(to)) : 1);
  const isSame = from === to || Math.abs(to - from) < rounding;
  const isSharp = ({ low, high }: Figure): boolean =>
    !(high - low > SHARP * Math.abs(low)) || high === Number.POSITIVE_INFINITY;
  return {
    value: report.rules[rule],
    shift: isSame ? 0 : Number.isFinite(to - from) ? to - from : null,
    isClear: (isSharp(before) && isSharp(after)) || after.low > before.high || after.high < before.low,
    report,
  };
}

function largestShift(nudges: Nudge[]): number | null {
  const largest = Math.max(...nudges.map(({ shift }) => Math.abs(shift ?? Number.POSITIVE_INFINITY)));
  return Number.isFinite(largest) ? largest : null;
}
