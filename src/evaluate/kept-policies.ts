import { fieldsInQuestion } from "../checks/questions/questions.js";
import type { Game } from "../game/define-game.js";
import { unplayed } from "../load/copies.js";
import type { RuleValues } from "../rules/rule.js";
import { solved } from "./evaluate.js";
import type { Solved } from "./exact.js";
import type { Question } from "./question.js";
import { inProcessRunner } from "./runner.js";

const kept = new WeakMap<Game, KeptPolicies>();

/** The best play of one game, and its secrets, found once for as long as its rules stay the same, however many sittings that is. */
export class KeptPolicies {
  private rules = "";
  private readonly solutions = new Map<string, Solved>();
  private secrets: ((path: string) => boolean) | undefined;

  static of(game: Game): KeptPolicies {
    if (!kept.has(game)) kept.set(game, new KeptPolicies());
    return kept.get(game) as KeptPolicies;
  }

  /** For the game of a sitting that has `gamesPlayed` before it. */
  async solve(question: Question, gamesPlayed: number): Promise<Solved> {
    const { game, rules, players, budget } = question;
    this.follow(rules);
    const key = JSON.stringify([players, budget.maxStates, gamesPlayed]);
    if (!this.solutions.has(key)) {
      const start: Game["start"] = (values, dice) => game.start(values, dice, { gamesPlayed });
      const runner = inProcessRunner(gamesPlayed === 0 ? game : { ...game, start });
      this.solutions.set(key, await solved({ ...question, runner }, true));
    }
    return this.solutions.get(key) as Solved;
  }

  isSecret({ game, rules }: Question, path: string): boolean {
    this.follow(rules);
    this.secrets ??= fieldsInQuestion({ game: unplayed(game), rules });
    return this.secrets(path);
  }

  private follow(rules: RuleValues): void {
    if (this.rules === JSON.stringify(rules)) return;
    this.rules = JSON.stringify(rules);
    this.solutions.clear();
    this.secrets = undefined;
  }
}
