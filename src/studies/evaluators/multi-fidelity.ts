import { isNoAnswer } from "../../base/error.js";
import { estimateOf } from "../../evaluate/quantity.js";
import type { Answer, Question } from "../../evaluate/question.js";
import { BEST, LEARNED, mapStrategies, strategiesIn } from "../../game/players.js";
import type { Report } from "../../game/report.js";
import { baseOf, skillOf, withSkill } from "../../game/skill.js";
import { sideOf, type Target } from "../../game/targets.js";
import type { RuleValues } from "../../rules/rule.js";
import { ScenarioStudy } from "../scenarios.js";
import { FIDELITY } from "../search/archive.js";
import type { Study } from "../study.js";

/**
 * What one point costs. `small`: solved in milliseconds. `large`: simulated. `solved`: it takes a full solve, as best
 * play does. `costly`: and that is slow.
 */
export type Size = "small" | "large" | "solved" | "costly";

/** At the roughest fidelity. Each step up plays four times as many. */
const FIRST_GAMES = 256;
/** Longer games than this are played fewer times. */
const USUAL_STEPS = 500;
/** The work that costs about as much as the first simulation of a point, as the finest, and as a confirmation. */
const QUICK_WORK = { small: 40_000, middling: 600_000, confirming: 3e6 };
/** Loops cost more to solve than to explore, so a quick solve is held to few states as well. */
const WORK_PER_STATE = 12;
const COSTLY_STATES = 20_000;
/** A search goes to games far larger than the designer's, which are not worth a long wait. */
const SHARE_OF_EFFORT = 0.1;
/** The learned player is slow, so it gets no more games than this at a look. */
const MOST_LEARNED_GAMES = 4096;
/** A confirmation plays on to at most this many times its first games. */
export const MOST_PLAYING_ON = 20;

/** Answers the points of a search, each with the fidelity that the search asks for. */
export class MultiFidelity {
  size: Size = "small";
  /** The start's answer, if `best` is out of reach there or the game had to be learned. */
  private guide: Answer | undefined;
  private skipsAudit = false;
  /** The best answer so far for each set of rules. */
  private readonly known = new Map<string, { answer: Answer; fidelity: number }>();

  constructor(
    private readonly study: Study,
    private readonly show: string[],
  ) {}

  /** Tries the game out at one point, to learn how to go about the others. */
  async calibrate(rules: RuleValues): Promise<Report> {
    const solved = await this.solveIfSmall(rules);
    const answer = solved ?? (await this.ask(rules, { games: FIRST_GAMES }, { quickWork: 1 }));
    const { games, states = COSTLY_STATES, standsIn } = answer.report;
    // Once the starting rules have passed the audit, only what the search finds need pass it again.
    this.skipsAudit = games === undefined && answer.notices.length === 0;
    if (standsIn || answer.lesson) this.guide = answer;
    else if (games === undefined) this.remember(rules, answer, FIDELITY.final);
    const isSimulated =
      this.guide !== undefined || (games !== undefined && !strategiesIn(answer.report).map(baseOf).includes(BEST));
    this.size = solved ? "small" : isSimulated ? "large" : states < COSTLY_STATES ? "solved" : "costly";
    return answer.report;
  }

  /** A final answer is what `odds` gives, on other dice than the search has played. */
  async measure(
    rules: RuleValues,
    fidelity: number,
    targets: readonly Target[],
  ): Promise<{ report: Report; isFinal: boolean }> {
    const isFinal = fidelity === FIDELITY.final || this.size === "costly";
    const earlier = this.known.get(JSON.stringify(rules));
    const isEnough =
      earlier && (isFinal ? earlier.fidelity === FIDELITY.final : earlier.answer.report.games === undefined);
    if (isEnough) return { report: earlier.answer.report, isFinal: earlier.fidelity === FIDELITY.final };
    const answer = await (isFinal ? this.confirm(rules, targets) : this.look(rules, fidelity, earlier?.answer));
    this.remember(rules, answer, isFinal ? FIDELITY.final : fidelity);
    return { report: answer.report, isFinal };
  }

  /** The best that has been found for these rules. A quick solve would say "exact" without having been audited. */
  async answerAt(rules: RuleValues): Promise<Answer> {
    const known = this.known.get(JSON.stringify(rules));
    if (known?.fidelity === FIDELITY.final) return known.answer;
    if (known?.answer.report.games !== undefined) return { report: known.answer.report, notices: [] };
    // Rules that were never measured are asked for only after a stop, when nobody wants to wait.
    const hurried = known ? {} : ({ method: "glance", games: MOST_LEARNED_GAMES } as const);
    return this.study.answer(rules, { show: this.show, watch: {}, ...hurried });
  }

  /** True if `best` proved to be in reach where stand-ins had been played. From then on, every point tries for it. */
  forgetStandIns(): boolean {
    const finals = [...this.known.values()].filter(({ fidelity }) => fidelity === FIDELITY.final);
    if (!this.guide?.report.standsIn || finals.every(({ answer }) => answer.report.standsIn)) return false;
    this.size = "costly";
    return true;
  }

  private async look(rules: RuleValues, fidelity: number, earlier?: Answer): Promise<Answer> {
    const steps = earlier?.report.measures.steps.mean ?? 0;
    const games = Math.max(FIRST_GAMES, Math.round(FIRST_GAMES * 4 ** fidelity * Math.min(1, USUAL_STEPS / steps)));
    // Every point plays the same games, so that what differs between two is the rules and not the luck.
    const playing = { games, seed: this.study.question.seed + 1 };
    const guide = this.guide ?? (earlier?.report.standsIn ? earlier : undefined);
    if (guide === undefined) {
      const middling = fidelity === FIDELITY.fair ? Math.min(QUICK_WORK.middling, games * steps) : 1;
      const quickWork = this.size === "small" && earlier === undefined ? QUICK_WORK.small : middling;
      return this.ask(rules, playing, {
        ...(this.size !== "solved" && { quickWork }),
        share: SHARE_OF_EFFORT,
        skipsAudit: this.skipsAudit,
      });
    }
    const solved = earlier === undefined && guide.report.standsIn ? await this.solveIfSmall(rules) : undefined;
    if (solved !== undefined) return solved;

    // It takes long to find `best` out of reach and to learn afresh, so whoever played there plays here.
    const { players } = this.study.question;
    const { strategy = players.strategy, rival = players.rival, strategies, standsIn } = guide.report;
    if (!strategiesIn(guide.report).map(baseOf).includes(LEARNED))
      return this.ask(rules, { ...playing, method: "glance" });
    const learning = mapStrategies(players, (name) =>
      baseOf(name) === BEST ? withSkill(LEARNED, skillOf(name)) : name,
    );
    const going = { players: strategies ? learning : { ...players, strategy, rival }, carried: guide.lesson };
    const answer = await this.ask(
      rules,
      { ...playing, ...going, games: Math.min(games, MOST_LEARNED_GAMES) },
      { quickWork: 1 },
    );
    return { ...answer, report: { ...answer.report, standsIn } };
  }

  /** Plays on for as long as that may bring a simulated figure's whole range inside its target. */
  private async confirm(rules: RuleValues, targets: readonly Target[]): Promise<Answer> {
    let answer = await this.askFinally(rules);
    const most = MOST_PLAYING_ON * (answer.report.games ?? 0);
    for (let { report } = answer; report.games !== undefined; { report } = answer) {
      const shortfall = Math.max(...targets.map((target) => excessOfRange(report, target)));
      if (!(shortfall > 1 && report.games * shortfall ** 2 < most)) break;
      const games = Math.min(most, Number((2 * report.games * shortfall ** 2).toPrecision(1)));
      answer = await this.askFinally(rules, games);
    }
    return answer;
  }

  /** To find each of several scenarios too large to solve, again and again, would take far longer than all the search. */
  private askFinally(rules: RuleValues, games = this.study.question.games): Promise<Answer> {
    const isDoubtful = this.study instanceof ScenarioStudy && this.size === "large" && this.guide === undefined;
    return this.ask(rules, { games }, isDoubtful ? { quickWork: QUICK_WORK.confirming } : {});
  }

  private async solveIfSmall(rules: RuleValues): Promise<Answer | undefined> {
    if (this.study.options.simulate) return undefined;
    const maxStates = Math.min(this.study.question.budget.maxStates, Math.ceil(QUICK_WORK.small / WORK_PER_STATE));
    try {
      return await this.ask(rules, { method: "exact" }, { quickWork: QUICK_WORK.small, maxStates });
    } catch (error) {
      if (isNoAnswer(error)) return undefined;
      throw error;
    }
  }

  private ask(
    rules: RuleValues,
    changes: Partial<Question> = {},
    budget: Partial<Question["budget"]> = {},
  ): Promise<Answer> {
    return this.study.answer(rules, {
      show: this.show,
      budget: { ...this.study.question.budget, ...budget },
      ...changes,
    });
  }

  private remember(rules: RuleValues, answer: Answer, fidelity: number): void {
    const key = JSON.stringify(rules);
    if (fidelity >= (this.known.get(key)?.fidelity ?? 0)) this.known.set(key, { answer, fidelity });
  }
}

/** How many times too wide a figure's range is: at most 1 if it fits the target, and infinite if it is unlikely to. */
function excessOfRange(report: Report, target: Target): number {
  const { value, low, high } = estimateOf(report, target.name);
  const [below, side, above] = [low, value, high].map((figure) => sideOf(target, figure));
  // While the range is wider than the whole target, where the figure fell in it says little.
  const overall = (high - low) / (Number(target.high) - Number(target.low));
  if (overall > 1 && below !== above) return overall;
  if (side !== 0) return Number.POSITIVE_INFINITY;
  return Math.max(
    below && (value - low) / (value - Number(target.low)),
    above && (high - value) / (Number(target.high) - value),
  );
}
