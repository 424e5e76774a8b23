// Decides which checks a job needs. A search runs thousands of small jobs, so most must get by with very few.
import type { FairfightError, Notice } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { Fight } from "../game/fight.js";
import { runGameCode } from "../game/game-fault.js";
import type { RuleValues } from "../rules/rule.js";
import { CachedRules } from "./cached-rules.js";
import { carriedVariable, ObjectWatch } from "./hidden-state.js";
import { freshCopy, hasChanceOfItsOwn, leak, repeats } from "./leaks.js";
import { NameCheck } from "./misspelt.js";
import { rejectNan } from "./nan.js";
import { rejectBusyNarration } from "./narration.js";
import { PeekingCheck } from "./peeking/peeking.js";
import { rejectStuckStart } from "./stuck-start.js";
import { playTrials, type Table, type Transcript } from "./trial.js";
import { isTrusted } from "./trust.js";

/** The events and the games of the trials at the first point, and at each later one. */
const FIRST = { work: 3000, games: 24 };
const LATER = { work: 300, games: 4 };
/** After so many points, one is tried only if it changes a rule that none has, or if its number is a power of two. */
const POINTS_ALWAYS_TRIED = 16;

const inspectors = new WeakMap<Game, Inspector>();

/** The one inspector of a game on this thread, unless the game is trusted. */
export function inspectorOf(game: Game): Inspector | undefined {
  if (!inspectors.has(game) && !isTrusted(game)) inspectors.set(game, new Inspector(game));
  return inspectors.get(game);
}

/** The trials of one point: its rules and strategies. */
interface Trials {
  /** With the copy that played them. */
  table: Table;
  expected: Transcript[];
}

class Inspector {
  private readonly cachedRules = new CachedRules();
  private readonly peeking = new PeekingCheck();
  private readonly variedRules = new Set<string>();
  private firstRules?: RuleValues;
  private points = 0;
  private latest?: { key: string; table: Table; trials?: Trials };
  private hasChoices = false;
  private hiddenObject?: Notice;
  /** A leak spoils every point, tried or not. */
  private leak?: FairfightError;

  constructor(private readonly game: Game) {}

  /** Throws for any slip or leak that trials can find at these rules and strategies. */
  before({ rules, players }: Omit<Table, "game">): void {
    if (this.leak !== undefined) throw this.leak;
    const key = JSON.stringify([rules, players.strategy, players.rival]);
    if (key === this.latest?.key) return;
    const table = { game: this.game, rules, players };
    this.latest = { key, table, trials: this.isDue(rules) ? this.tryPoint(table) : undefined };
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

  private isDue(rules: RuleValues): boolean {
    this.firstRules ??= rules;
    const known = this.variedRules.size;
    for (const name in rules)
      if (JSON.stringify(rules[name]) !== JSON.stringify(this.firstRules[name])) this.variedRules.add(name);
    const isNewlyVaried = this.variedRules.size > known;
    return (
      ++this.points <= POINTS_ALWAYS_TRIED || Number.isInteger(Math.log2(this.points)) || isNewlyVaried || !this.latest
    );
  }

  private tryPoint(table: Table): Trials {
    const fresh = runGameCode(() => freshCopy(table.game));
    const first = fresh === undefined ? [this.cachedRules.check(table)] : [];
    const copy = { ...table, game: fresh ?? table.game };
    const expected = [...first, ...this.playWatched(copy).slice(first.length)];
    if (this.isRepeatable(table, expected)) rejectBusyNarration(copy, expected);
    rejectStuckStart(table.game, table.rules);
    return { table: copy, expected };
  }

  private playWatched(table: Table): Transcript[] {
    const { game } = table;
    const isFirst = this.latest === undefined;
    const [names, objects] = [new NameCheck(game), new ObjectWatch(game)];
    let latest: Fight | undefined;
    const watch = (fight: Fight, steps: number): void => {
      if (steps === 0) {
        if (latest !== undefined) rejectNan(latest, latest.step);
        latest = fight;
        names.watch(fight);
        this.hasChoices ||= Boolean(fight.choices ?? fight.rivalChoices);
      }
      // A NaN spreads and stays, so it is looked for ever less often.
      if ((steps & (steps - 1)) === 0) rejectNan(fight, steps === 0 ? game.start : fight.step);
      if (isFirst) objects.watch(fight, steps);
    };
    const { work, games } = isFirst ? FIRST : LATER;
    const transcripts = playTrials(table, work, games, { watch });
    names.finish();
    this.hiddenObject ??= objects.finish() ?? carriedVariable(game);
    return transcripts;
  }

  /** Throws if the reason that it isn't is a leak. */
  private isRepeatable(table: Table, expected: readonly Transcript[]): boolean {
    if (repeats(table, expected)) return true;
    if (hasChanceOfItsOwn(table.game)) return false;
    this.leak = leak(table);
    throw this.leak;
  }
}
