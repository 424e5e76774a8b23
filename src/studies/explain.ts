import { FairfightError, type Notice, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import type { Usage, Use } from "../chain/policy.js";
import { inspectorOf } from "../checks/inspector.js";
import { evaluate } from "../evaluate/evaluate.js";
import { deliver, poseQuestion, type Question } from "../evaluate/question.js";
import type { ChoiceTable } from "../explain/choice-table.js";
import type { Habits } from "../explain/habits.js";
import type { Mistake } from "../explain/mistakes.js";
import { type Inquiry, SIMPLE } from "../explain/observe.js";
import { codeOf } from "../explain/plain-rules.js";
import { type Playtest, playBatch, surveyFields } from "../explain/playtest.js";
import { type Chooser, FIRST_NAMED, PLAYER, type Seat } from "../game/decision.js";
import type { Game } from "../game/define-game.js";
import type { Choice } from "../game/fight.js";
import { goalName } from "../game/goal.js";
import {
  allAtRandom,
  atRandom,
  BEST,
  isWorkedOut,
  LEARNED,
  RANDOM,
  resolveSeat,
  seatsThatChoose,
  strategiesOf,
} from "../game/players.js";
import type { Report } from "../game/report.js";
import { baseOf, findStrategy } from "../game/skill.js";
import type { Rules } from "../rules/rule.js";
import { pickRate, type Role, roleOf, shareOfTheWay, withScore } from "./explain-roles.js";
import { Variants } from "./explain-variants.js";
import type { StudyOptions } from "./study.js";

export interface ExplainOptions<R extends Rules = Rules> extends StudyOptions<R> {
  /** Whose play to explain. By default the player, or with `toMove()`, the first to move. */
  seat?: string;
  /** The strategy whose costliest mistakes are wanted. */
  against?: string;
  /** One field or two, for a table of good play. */
  by?: string | readonly string[];
}

export interface Explanation<R extends Rules = Rules, Outcome extends string = string> {
  /** Good play: `best`, or what stands in for it. */
  report: Report<R, Outcome>;
  /** Whose play the strategies, choices, rules and mistakes are about. */
  seat: string;
  /** In a game with a `view`: how often each seat that plays well takes each choice, by what it sees. */
  habits?: Habits;
  /** `random`, each of the game's own, and good play. */
  strategies: Report<R, Outcome>[];
  choices: Record<string, ChoiceUse<R, Outcome>>;
  /** Absent if the work was stopped, or the rules couldn't be measured. */
  simple?: SimpleRules<R, Outcome>;
  /** Those of `against`, the costliest first. */
  mistakes: Mistake[];
  /** Its `report` has the odds of following it, unless those couldn't be measured. */
  table: (ChoiceTable & Partial<Pick<SimpleRules<R, Outcome>, "report" | "share">>) | null;
  against?: string;
  /** The goal's outcome or measure. */
  subject: string;
  /** What `by` can take. */
  fields: string[];
  /** Mistakes and the table come from sampled games. So do `offered` and `taken`, unless `best` was solved. */
  sampled?: { seed: number; games: number; judge: string; hasExactUse: boolean };
  /** The signal cut the work short. */
  stopped?: true;
}

/** `offered`, `taken` and `forced` are mean times in a game of good play. */
export interface ChoiceUse<R extends Rules = Rules, Outcome extends string = string> extends Use {
  /** Good play that takes it only if nothing else is open. Absent, with a notice, if that wasn't measured. */
  without?: Report<R, Outcome>;
  /** Good play that takes it whenever it is open. Only where it is picked more often than not. */
  always?: Report<R, Outcome>;
  role?: Role;
}

export interface SimpleRules<R extends Rules = Rules, Outcome extends string = string> {
  /** The first that applies decides. */
  rules: string[];
  /** A function expression that works as one of the game's `strategies`. */
  code: string;
  report: Report<R, Outcome>;
  /** How far they get from random play (0) to good play (1). `null` where those two can't be told apart. */
  share: number | null;
}

/** As many as a batch plays of a game that is quick. */
const GAMES_TO_SURVEY = 10_000;

/** Whether a game's decisions are interesting: what skill is worth, what each choice is for, and how to play well. */
export async function explain<R extends Rules, Outcome extends string>(
  game: Game<R, Outcome>,
  options: ExplainOptions<NoInfer<R>> = {},
): Promise<Explanation<R, Outcome>> {
  const question: Question = { ...poseQuestion(game, options), method: options.simulate ? "simulation" : "any" };
  const inquiry = inquiryOf(question, options);
  const good = await evaluate({ ...question, wantsPolicy: true });
  const told = new Set<string>();
  const onNotice = (notice: Notice): void => {
    if (!told.has(notice.message)) options.onNotice?.(notice);
    told.add(notice.message);
  };
  const report = deliver(good, { onNotice });
  const explanation = await explainPlay(new Variants(question, { ...good, report }, inquiry.seat, onNotice), inquiry);
  return explanation as Explanation<R, Outcome>;
}

/** Refuses a slip before any long work. */
function inquiryOf(question: Question, { seat: asked, against, by: typed = [] }: ExplainOptions): Inquiry {
  const { game, rules, players, seed } = question;
  inspectorOf(game)?.vet(question);
  const playtest = { game, rules, seed, seats: allAtRandom(game), games: GAMES_TO_SURVEY };
  const seat = resolveSeat(game, asked) ?? usualSeat(playtest);
  const strategy = strategiesOf(game, players)[seat];
  if (!isWorkedOut(game, strategy) || ![BEST, LEARNED].includes(strategy)) {
    const mend = [BEST, LEARNED].includes(baseOf(strategy))
      ? "Leave out the skill level."
      : `To find the mistakes of ${quote(strategy)}, write --against ${strategy}.`;
    throw new FairfightError(`Good play is what gets explained, so the strategy must be best or learned.\n${mend}`);
  }
  const by = [typed].flat().map(String);
  if (by.length > 2) throw new FairfightError(`A table is by one field or two, not ${by.length}.`);
  if (by.length > 0) {
    const survey = surveyFields({ ...playtest, seat });
    const [first, second] = survey.isEmpty ? by : by.map((name) => survey.find(name));
    if (first === second) throw new FairfightError(`The table names ${quote(by[0])} twice. Keep one.`);
  }
  return {
    seat,
    by,
    against:
      against === undefined
        ? undefined
        : findStrategy(against, [...Object.keys({ ...game.strategies, ...players.saved }), RANDOM]),
  };
}

function usualSeat(playtest: Omit<Playtest, "seat">): Seat {
  const [first = PLAYER] = seatsThatChoose(playtest.game);
  if (first < FIRST_NAMED) return PLAYER;
  let opener: Seat | undefined;
  const noting: Chooser = (fight, decision, seat, rolls) => {
    opener ??= seat;
    return atRandom(fight, decision, seat, rolls);
  };
  // The same whatever the seed, even where the dice say who starts.
  playBatch({ ...playtest, seats: playtest.seats.map(() => noting), seat: first, seed: 0, games: 10 }, noting);
  return opener ?? first;
}

async function explainPlay(variants: Variants, { seat, against, by }: Inquiry): Promise<Explanation> {
  const { policy, lesson, bestPlay } = variants.good;
  const { goal, seated, strategy: good } = variants;
  const report = withScore(variants.good.report, goal);
  const { game, rules, players, seed, budget, runner, watch } = variants.question;
  const subject = goalName(goal);
  const bare = {
    report,
    seat: game.seatNames[seat],
    strategies: [report],
    choices: {},
    mistakes: [],
    table: null,
    subject,
    fields: [],
  };
  if (!seated.includes(seat)) {
    return { ...bare, simple: { rules: [], code: codeOf({ rules: [], otherwise: [] }), report, share: null } };
  }

  const judge = good !== BEST && lesson !== undefined ? LEARNED : good;
  const inquiry = { seat, seated, by, against: judge === BEST || lesson !== undefined ? against : undefined };
  if (inquiry.against !== against) {
    variants.tell({ message: "Mistakes can't be weighed in a game that can be neither solved nor learned." });
  }
  const job = {
    kind: "explain",
    rules,
    players: { ...players, bestPlay },
    seed,
    budget,
    policy,
    lesson,
    ...inquiry,
  } as const;
  const observing = variants.attempt("The decisions of good play", () => runner.run(job, watch));
  const exactUsage = judge === BEST && lesson === undefined ? policy?.usage[seat] : undefined;
  const others = [RANDOM, ...Object.keys(game.strategies)].filter((name) => name !== good);
  const following = (what: string, text?: string): Promise<Report | undefined> | undefined =>
    text === undefined ? undefined : variants.measure(what, { strategy: SIMPLE, code: { seat, text } });
  const [seen, simpleReport, tableReport, uses, ...strategies] = await Promise.all([
    observing,
    observing.then((seen) => following("The plain rules", seen?.simple.code)),
    observing.then((seen) => following("The table", seen?.table?.code)),
    exactUsage ? restrict(variants, exactUsage) : observing.then((seen) => restrict(variants, seen?.usage)),
    ...others.map((strategy) => variants.measure(`The strategy ${quote(strategy)}`, { strategy })),
  ]);

  const scale = { goal, random: good === RANDOM ? report : strategies[0], good: report };
  const roles = uses.map(([choice, use]) => [choice, { ...use, role: roleOf(use, scale) }]);
  const explanation: Explanation = {
    ...bare,
    strategies: [...strategies.filter((one) => one !== undefined), report],
    choices: Object.fromEntries(roles),
    ...(watch.signal?.aborted && { stopped: true }),
  };
  if (seen === undefined) return explanation;
  const { mistakes, table, fields, games, habits } = seen;
  const simple = simpleReport && { ...seen.simple, report: simpleReport, share: shareOfTheWay(simpleReport, scale) };
  const sampled = { seed, games, judge, hasExactUse: exactUsage !== undefined };
  return {
    ...explanation,
    simple,
    mistakes,
    against: inquiry.against,
    table: table && tableReport ? { ...table, report: tableReport, share: shareOfTheWay(tableReport, scale) } : table,
    fields,
    sampled,
    ...(habits && { habits }),
  };
}

/** Good play without each choice in turn, the most taken first. */
function restrict(variants: Variants, usage: Usage = new Map()): Promise<[Choice, ChoiceUse][]> {
  const { report } = variants.good;
  // Against a rival that adapts, a choice that is never taken may still be a threat.
  const isIdle = ({ taken, forced }: Use): boolean =>
    report.method === "exact" && !variants.others.includes(BEST) && taken === forced;
  const uses = [...usage].sort(([, a], [, b]) => b.taken - a.taken);
  const tried = uses.filter(([, use]) => !isIdle(use)).map(([choice]) => choice);
  const most = Math.max(LIMITS.restrictedChoices, Math.floor(LIMITS.restrictedStates / (report.states ?? Infinity)));
  if (tried.splice(most).length > 0) {
    variants.tell({ message: `To save time, only the ${most} choices that good play takes most were tried without.` });
  }
  const measure = async (choice: Choice, use: Use): Promise<ChoiceUse> => {
    if (!tried.includes(choice)) return { ...use, without: isIdle(use) ? report : undefined };
    const play = (how: string, isRequired: boolean): Promise<Report | undefined> =>
      variants.measure(`Play ${how} ${quote(choice)}`, { restriction: { seat: variants.seat, choice, isRequired } });
    const [without, always] = await Promise.all([
      play("without", false),
      pickRate(use) > 0.5 ? play("that always takes", true) : undefined,
    ]);
    return { ...use, without, always };
  };
  return Promise.all(uses.map(async ([choice, use]) => [choice, await measure(choice, use)]));
}
