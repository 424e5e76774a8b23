import { FairfightError, quote } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import type { RuleValues } from "../rules/rule.js";
import { playTrial, type Table, type Transcript } from "./trial.js";

/** By `start`, which copies of a game share with its cache: the value that each rule had when it was last read. */
const lastReadings = new WeakMap<object, Map<string, unknown>>();

/**
 * Rejects a rule that is cached across a study's points, in a game that can't be loaded afresh. Such a rule is read in
 * the first game and not when that game is played again, nor when its value has changed. Gives the transcript of the
 * first trial, which it has to be the first to play.
 */
export function rejectCachedRules(table: Table): Transcript {
  const { game, rules } = table;
  const readOnce = lastReadings.get(game.start) ?? new Map<string, unknown>();
  lastReadings.set(game.start, readOnce);
  const [first, transcript] = rulesRead(table);
  for (const [name, value] of readOnce) {
    if (first.has(name)) readOnce.delete(name);
    else if (rules[name] !== value) throw cached(game, name);
  }
  const [second] = rulesRead(table);
  for (const name of first) if (!second.has(name)) readOnce.set(name, rules[name]);
  return transcript;
}

function rulesRead(table: Table): [Set<string>, Transcript] {
  const names = new Set<string>();
  const spy = (rules: RuleValues): RuleValues =>
    new Proxy(rules, { get: (_, name) => names.add(String(name)) && Reflect.get(rules, name) });
  const game: Game = { ...table.game, start: (rules, dice, context) => table.game.start(spy(rules), dice, context) };
  const transcript = playTrial({ ...table, game }, 0);
  // What kept the spy goes on reading through it.
  return [new Set([...names].filter((name) => Object.hasOwn(table.rules, name))), transcript];
}

function cached({ definedAt }: Game, name: string): FairfightError {
  const message = `The game keeps the first value that it saw of the rule ${quote(name)}, and no longer reads it.`;
  return new FairfightError(`${message}\nWork out what depends on the rules in start, for each fight.`, {
    kind: "leak",
    trace: { stack: definedAt },
  });
}
