// Sees that each job gets a sound game, and a copy of it that remembers no other. A search runs thousands of small
// jobs, so most must get by with very few checks.
import { FairfightError, type Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { strategiesOf } from "../game/players.js";
import { loadedCopy, mayRemember, unplayed } from "../load/copies.js";
import type { RuleValues } from "../rules/rule.js";
import { rejectCachedRules } from "./cached-rules.js";
import { freshTrials, rejectLeak, repeats } from "./leaks.js";
import { checkNarration } from "./narration.js";
import { rejectOpenQuestions } from "./questions/questions.js";
import { playSlipTrials } from "./slip-trials.js";
import { rejectRulesReadFromDice } from "./strategy-slip.js";
import { rejectStuckStart } from "./stuck-start.js";
import { inPrivate, type Table, type Transcript } from "./trial.js";
import { isTrusted } from "./trust.js";

/** The rules and the strategies of some games. */
type Point = Omit<Table, "game">;

/** After so many points, one is tried only if something about it is new, or if its number is a power of two. */
const POINTS_ALWAYS_TRIED = 16;
/** So many trials are played again after each job. */
const TRIALS_AFTER = 2;

const inspectors = new WeakMap<Game, Inspector>();

/** The one inspector of a game on this thread, unless the game is trusted. */
export function inspectorOf(game: Game): Inspector | undefined {
  if (!inspectors.has(game) && !isTrusted(game)) inspectors.set(game, new Inspector(game));
  return inspectors.get(game);
}

class Inspector {
  /** What the trials of the point last tried found wrong, though it spoils no odds. */
  notices: Notice[] = [];
  /** The pairs of strategies for which the game has left no question open. */
  private readonly answered = new Set<string>();
  /** The rules that have been varied, and the strategies that have met. */
  private readonly novelties = new Set<string>();
  private firstRules?: RuleValues;
  private points = 0;
  private latest?: { key: string; isTried: boolean; expected?: Transcript[] };
  /** A leak spoils every point, tried or not. */
  private leak?: FairfightError;
  private readonly canBeLoadedAgain: boolean;

  constructor(private copy: Game) {
    this.canBeLoadedAgain = loadedCopy(copy)?.fresh !== undefined;
  }

  /** For a study, ahead of any other start of a fight: a cache shows only as it is first filled. */
  beforeStudy(point: Point): void {
    if (!this.canBeLoadedAgain) rejectCachedRules(this.tableFor(point));
  }

  /** Throws for any slip or leak that trials can find at this point. */
  vet(point: Point): void {
    if (this.leak !== undefined) throw this.leak;
    const key = JSON.stringify([point.rules, strategiesOf(this.copy, point.players), point.players.code]);
    if (key === this.latest?.key) return;
    const isTried = this.isDue(point);
    this.renew();
    const expected = isTried ? this.noting(() => this.tryPoint(this.tableFor(point))) : undefined;
    this.latest = { key, isTried, expected };
  }

  /** Throws what the author must say before the best play can be worked out at the point last vetted. */
  ask(point: Point): void {
    const key = JSON.stringify([strategiesOf(this.copy, point.players), point.players.isGoalInDoubt]);
    const hasPassed = this.answered.delete(key);
    if (this.latest?.isTried || !hasPassed) rejectOpenQuestions(this.tableFor(point), hasPassed);
    this.answered.add(key);
  }

  /**
   * Does work at the point last vetted, on a fresh copy unless it `goesOn` with earlier games. It may come upon a rare
   * path that leaves its mark, or a slow leak may add up, so the game is tried again afterwards.
   */
  oversee<Result>(point: Point, goesOn: boolean, work: (game: Game) => Result): Result {
    if (!goesOn) this.renew();
    const result = work(this.copy);
    const { latest } = this;
    if (!latest?.isTried || !mayRemember(this.copy)) return result;
    const table = this.tableFor(point);
    latest.expected ??= freshTrials(table, TRIALS_AFTER);
    const expected = latest.expected.slice(0, TRIALS_AFTER);
    this.noting(() => rejectLeak(table, expected, false));
    return result;
  }

  private renew(): void {
    if (this.canBeLoadedAgain) this.copy = inPrivate(() => unplayed(this.copy));
  }

  private tableFor({ rules, players }: Point): Table {
    return { game: this.copy, rules, players };
  }

  private isDue({ rules, players }: Point): boolean {
    this.firstRules ??= rules;
    const varied = Object.keys(rules).filter(
      (name) => JSON.stringify(rules[name]) !== JSON.stringify(this.firstRules?.[name]),
    );
    const known = this.novelties.size;
    for (const novelty of [...varied, strategiesOf(this.copy, players).join(" against ")]) this.novelties.add(novelty);
    const isNovel = this.novelties.size > known || this.latest === undefined;
    return Number.isInteger(Math.log2(++this.points)) || isNovel || this.points <= POINTS_ALWAYS_TRIED;
  }

  /** Gives the trials as they go when nothing is remembered, if anything may be. */
  private tryPoint(table: Table): Transcript[] | undefined {
    const isFirst = this.latest === undefined;
    const opening = this.canBeLoadedAgain ? undefined : rejectCachedRules(table);
    const played = playSlipTrials(table, isFirst);
    const expected = !mayRemember(table.game)
      ? undefined
      : opening
        ? played.with(0, opening)
        : freshTrials(table, played.length);
    const isRepeatable = expected === undefined ? repeats(table, played) : rejectLeak(table, expected, isFirst);
    this.notices = isRepeatable ? checkNarration(table, played) : [];
    rejectRulesReadFromDice(table);
    rejectStuckStart(table);
    return expected;
  }

  private noting<Result>(check: () => Result): Result {
    try {
      return check();
    } catch (error) {
      if (error instanceof FairfightError && error.kind === "leak") this.leak = error;
      throw error;
    }
  }
}
