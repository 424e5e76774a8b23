import { isNoAnswer, type Notice } from "../../base/error.js";
import { bestOfNamed } from "../../evaluate/named-strategies.js";
import { type Answer, DEFAULT_GAMES, deliver, type Question } from "../../evaluate/question.js";
import { sampleInBlocks, sampleReport } from "../../evaluate/sampling.js";
import type { Report } from "../../game/report.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Study } from "../study.js";

/**
 * An answer for one set of rules. A confirmed one is what `odds` would give. Any other is a small simulation, or was
 * solved without the audit.
 */
export interface Estimate extends Answer {
  isConfirmed: boolean;
}

/** `small`: solved in milliseconds. `large`: simulated. `costly`: slow to solve, and can't be simulated unsolved. */
export type Size = "small" | "large" | "costly";

type Memory = Map<string, Promise<Estimate | undefined>>;

export const FIRST_GAMES = 64;

/** Solving this much costs about as much as a simulation that tells 45% from 50%. */
const SMALL_WORK = 40_000;
const MOST_QUICK_WORK = 600_000;
/** Loops cost more to solve than to explore, so a quick solve is held to few states as well. */
const WORK_PER_STATE = 12;
const COSTLY_STATES = 20_000;

/** Finds the odds of many sets of rules, each by the cheapest means that works. */
export class Gauge {
  /** The game is not small, yet each point takes a full solve: for `best`, or as the fight may never end. */
  mustSolve = false;
  private isSmall = false;
  /** Once the starting rules have passed the audit, only what the search finds need pass it again. */
  private skipsAudit = false;
  private readonly answers: Memory = new Map();
  private readonly simulations: Memory = new Map();
  private beyondBest: RuleValues[] = [];
  private hasMisjudgedBest = false;

  constructor(private readonly study: Study) {}

  /** Tries the game out at one point, to learn how to go about the others. */
  async calibrate(rules: RuleValues): Promise<Size> {
    const solved = await this.solveIfSmall(rules);
    this.isSmall = solved !== undefined;
    this.skipsAudit = solved?.notices.length === 0;
    if (this.isSmall) return "small";
    const { isConfirmed, report } = await this.estimate(rules, FIRST_GAMES);
    this.mustSolve = isConfirmed && this.beyondBest.length === 0;
    return this.mustSolve && (report.states ?? COSTLY_STATES) >= COSTLY_STATES ? "costly" : "large";
  }

  /** Solves the game if that is cheap, or is the only way; else plays this many games. */
  async estimate(rules: RuleValues, games: number): Promise<Estimate> {
    const solved = this.isSmall || this.isBeyondBest(rules) ? await this.solveIfSmall(rules) : undefined;
    const estimate = solved ?? (await remember(this.simulations, games, rules, () => this.simulate(rules, games)));
    if (estimate !== undefined) return estimate;
    const confirmed = await this.confirm(rules);
    if (this.isStandIn(confirmed.report) && !this.hasMisjudgedBest) this.beyondBest.push(rules);
    return confirmed;
  }

  /** The best answer within reach, on other games than the search has played. */
  confirm(rules: RuleValues, games = this.study.options.games ?? DEFAULT_GAMES): Promise<Estimate> {
    return remember(this.answers, `confirm ${games}`, rules, async () => {
      const notices: Notice[] = [];
      const report = await this.study.answer(rules, { games, onNotice: (notice) => notices.push(notice) });
      this.hasMisjudgedBest ||= this.isBeyondBest(rules) && !this.isStandIn(report);
      return { report, notices, isConfirmed: true };
    }) as Promise<Estimate>;
  }

  /** True if `best` proved to be in reach where stand-ins had been played. Their games are then forgotten. */
  forgetStandIns(): boolean {
    if (!this.hasMisjudgedBest) return false;
    this.beyondBest = [];
    this.simulations.clear();
    this.mustSolve = true;
    return true;
  }

  /** Solves the game if that takes less work than playing this many steps would. */
  async solveWithin(rules: RuleValues, steps: number): Promise<Estimate | undefined> {
    const quickWork = Math.min(steps, MOST_QUICK_WORK);
    return quickWork <= SMALL_WORK
      ? undefined
      : remember(this.answers, "near", rules, () => this.solveQuickly(rules, quickWork, false));
  }

  private solveIfSmall(rules: RuleValues): Promise<Estimate | undefined> {
    return remember(this.answers, "small", rules, () => this.solveQuickly(rules, SMALL_WORK, this.skipsAudit));
  }

  private async solveQuickly(rules: RuleValues, quickWork: number, skipsAudit: boolean): Promise<Estimate | undefined> {
    if (this.study.options.simulate) return undefined;
    const { runner, players, watch } = this.study.question;
    const { maxStates, memory } = this.study.question.budget;
    const budget = {
      maxStates: Math.min(maxStates, Math.ceil(quickWork / WORK_PER_STATE)),
      memory,
      quickWork,
      skipsAudit,
    };
    const { report, notices } = await runner.run({ kind: "solve", rules, players, budget }, { signal: watch.signal });
    return report && { report: deliver({ report, notices }, {}), notices, isConfirmed: !skipsAudit };
  }

  /** Gives `undefined` if `best` must be solved first, or the fight can go on for ever. */
  private async simulate(rules: RuleValues, games: number): Promise<Estimate | undefined> {
    const { seed, watch } = this.study.question;
    // Every point plays the same games, so that what differs between two is the rules and not the luck.
    const question = { ...this.study.question, rules, games, seed: seed + 1, watch: { signal: watch.signal } };
    try {
      const report = this.isBeyondBest(rules) ? await playStandIns(question) : await play(question);
      return report && { report, notices: [], isConfirmed: false };
    } catch (error) {
      if (isNoAnswer(error)) return undefined;
      throw error;
    }
  }

  /** Finding that `best` is out of reach takes seconds, so we take it that it stays so further from the start. */
  private isBeyondBest(rules: RuleValues): boolean {
    const { game, rules: start } = this.study.question;
    return this.beyondBest.some((known) =>
      Object.entries(known).every(([name, value]) => {
        if (value === start[name] || value === rules[name] || game.rules[name].kind === "chance") return true;
        return typeof value === "number" && value > Number(start[name]) === Number(rules[name]) > value;
      }),
    );
  }

  private isStandIn(report: Report): boolean {
    const { strategy, rival } = this.study.question.players;
    return (report.strategy ?? strategy) !== strategy || (report.rival ?? rival) !== rival;
  }
}

function remember(
  memory: Memory,
  how: string | number,
  rules: RuleValues,
  find: () => Promise<Estimate | undefined>,
): Promise<Estimate | undefined> {
  const key = JSON.stringify([how, rules]);
  const estimate = memory.get(key) ?? find();
  memory.set(key, estimate);
  return estimate;
}

async function play(question: Question): Promise<Report | undefined> {
  const sample = await sampleInBlocks(question);
  return sample && sampleReport(question, sample);
}

async function playStandIns(question: Question): Promise<Report> {
  const measure = async (named: Question): Promise<Answer> => ({ report: (await play(named)) as Report, notices: [] });
  return (await bestOfNamed(question, [], measure)).report;
}
