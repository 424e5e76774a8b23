// Decides which checks a job needs. A search runs thousands of small jobs, so most must get by with very few.

import type { FairfightError, Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { loadedCopy } from "../load/copies.js";
import type { RuleValues } from "../rules/rule.js";
import { rejectCachedRules } from "./cached-rules.js";
import { playFreshTrials, type Trials } from "./fresh-trials.js";
import { carriedVariable } from "./hidden-state.js";
import { endures, hasChanceOfItsOwn, leak, repeats } from "./leaks.js";
import { rejectBusyNarration } from "./narration.js";
import { PeekingCheck } from "./peeking/peeking.js";
import { rejectRulesReadFromDice } from "./strategy-slip.js";
import { rejectStuckStart } from "./stuck-start.js";
import type { Table, Transcript } from "./trial.js";
import { isTrusted } from "./trust.js";

/** After so many points, one is tried only if something about it is new, or if its number is a power of two. */
const POINTS_ALWAYS_TRIED = 16;

const inspectors = new WeakMap<Game, Inspector>();

/** The one inspector of a game on this thread, unless the game is trusted. */
export function inspectorOf(game: Game): Inspector | undefined {
  if (!inspectors.has(game) && !isTrusted(game)) inspectors.set(game, new Inspector(game));
  return inspectors.get(game);
}

class Inspector {
  private readonly peeking = new PeekingCheck();
  /** The rules that have been varied, and the strategies that have met. */
  private readonly novelties = new Set<string>();
  private firstRules?: RuleValues;
  private points = 0;
  private latest?: { key: string; table: Table; trials?: Trials };
  private hasChoices = false;
  private hiddenObject?: Notice;
  /** A leak spoils every point, tried or not. */
  private leak?: FairfightError;

  constructor(private readonly game: Game) {}

  /** For a study, ahead of any other start of a fight: a cache shows only as it is first filled. */
  beforeStudy({ rules, players }: Omit<Table, "game">): void {
    if (!loadedCopy(this.game)?.fresh) rejectCachedRules({ game: this.game, rules, players });
  }

  /** Throws for any slip or leak that trials can find at these rules and strategies. */
  before({ rules, players }: Omit<Table, "game">): void {
    if (this.leak !== undefined) throw this.leak;
    const key = JSON.stringify([rules, players.strategy, players.rival]);
    if (key === this.latest?.key) return;
    const table = { game: this.game, rules, players };
    this.latest = { key, table, trials: this.isDue(table) ? this.tryPoint(table) : undefined };
  }

  /** Throws if a side that `before` was told of would see shuffled cards. */
  rejectPeeking(): void {
    const { table, trials } = this.latest ?? {};
    if (table && this.hasChoices && (trials || !this.peeking.isAtEase)) this.peeking.check(trials?.table ?? table);
  }

  /** The work may have come upon a rare path that left its mark, or a slow leak may have added up. */
  after(): void {
    const { table, trials } = this.latest ?? {};
    if (table && trials) this.isRepeatable(table, trials.expected.slice(0, 2));
  }

  /** Why the game's fields don't hold all of its state, if that has been seen. */
  hiddenState(): Notice | undefined {
    return carriedVariable(this.game) ?? this.hiddenObject;
  }

  private isDue({ rules, players }: Table): boolean {
    this.firstRules ??= rules;
    const varied = Object.keys(rules).filter(
      (name) => JSON.stringify(rules[name]) !== JSON.stringify(this.firstRules?.[name]),
    );
    const known = this.novelties.size;
    for (const novelty of [...varied, `${players.strategy} against ${players.rival}`]) this.novelties.add(novelty);
    const isNovel = this.novelties.size > known || this.latest === undefined;
    return ++this.points <= POINTS_ALWAYS_TRIED || Number.isInteger(Math.log2(this.points)) || isNovel;
  }

  private tryPoint(table: Table): Trials {
    rejectRulesReadFromDice(table);
    const first = loadedCopy(table.game)?.fresh ? undefined : rejectCachedRules(table);
    const trials = playFreshTrials(table, this.latest === undefined);
    if (first !== undefined) trials.expected[0] = first;
    this.hasChoices ||= trials.hasChoices;
    this.hiddenObject ??= trials.hiddenState;
    if (this.isRepeatable(table, trials.expected)) rejectBusyNarration(trials.table, trials.expected);
    rejectStuckStart(table.game, table.rules);
    return trials;
  }

  /** Throws if the reason that it isn't is a leak. */
  private isRepeatable(table: Table, expected: readonly Transcript[]): boolean {
    if (repeats(table, expected) && (this.latest !== undefined || endures(table, expected))) return true;
    if (hasChanceOfItsOwn(table)) return false;
    this.leak = leak(table);
    throw this.leak;
  }
}
