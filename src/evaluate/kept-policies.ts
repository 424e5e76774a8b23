import type { Game } from "../game/define-game.js";
import { solved } from "./evaluate.js";
import type { Solved } from "./exact.js";
import type { Question } from "./question.js";
import { inProcessRunner } from "./runner.js";

const kept = new WeakMap<Game, KeptPolicies>();

/** The best play of one game, solved once for as long as its rules stay the same, however many sittings that is. */
export class KeptPolicies {
  private rules = "";
  private readonly solutions = new Map<string, Solved>();

  static of(game: Game): KeptPolicies {
    if (!kept.has(game)) kept.set(game, new KeptPolicies());
    return kept.get(game) as KeptPolicies;
  }

  /** For the game of a sitting that has `gamesPlayed` before it. */
  async solve(question: Question, gamesPlayed: number): Promise<Solved> {
    const { game, rules, players, budget } = question;
    if (this.rules !== JSON.stringify(rules)) this.solutions.clear();
    this.rules = JSON.stringify(rules);
    const key = JSON.stringify([players, budget.maxStates, gamesPlayed]);
    if (!this.solutions.has(key)) {
      const start: Game["start"] = (values, dice) => game.start(values, dice, { gamesPlayed });
      const runner = inProcessRunner(gamesPlayed === 0 ? game : { ...game, start });
      this.solutions.set(key, await solved({ ...question, runner }, true));
    }
    return this.solutions.get(key) as Solved;
  }
}
