import type { QuestionOptions } from "../../evaluate/question.js";
import type { Game } from "../../game/define-game.js";
import type { RuleValues } from "../../rules/rule.js";
import { type Comparison, compare } from "../../studies/compare.js";
import type { GameSource } from "../source/game-source.js";
import { JobWorkers } from "./job-workers.js";
import { loadGame } from "./load-game.js";

export interface CompareWithOptions extends QuestionOptions {
  /** With every rule's value. It has a source if that is another version of the game. */
  before: { rules: RuleValues; source?: GameSource };
}

/** Compares an earlier state of the page with the question that it now asks. */
export async function compareWith(
  game: Game,
  { before, rules: after, strategies: seats, ...others }: CompareWithOptions,
): Promise<Comparison> {
  const options = { ...others, seats };
  if (before.source === undefined) return compare(game, { ...options, rules: before.rules, after });
  const earlier = await loadGame(before.source);
  // Given as `rules`, the values would have to suit both versions.
  const rules = Object.entries(earlier.rules).map(([name, rule]) => [name, { ...rule, value: before.rules[name] }]);
  const runner = new JobWorkers(before.source);
  try {
    const sides = { runner, other: game, otherRunner: options.runner, after };
    return await compare({ ...earlier, rules: Object.fromEntries(rules) }, { ...options, ...sides });
  } finally {
    runner.end();
  }
}
