import { findName } from "../base/names.js";
import type { Game } from "../game/define-game.js";
import { type RuleOptions, resolveRules } from "../game/resolve-rules.js";
import type { Setup, SetupAnswers } from "../game/setup.js";
import type { PlayAgain } from "../game/terminal.js";
import type { RuleValues } from "../rules/rule.js";
import { parseRuleValues } from "../rules/rule-values.js";
import type { Host } from "./host.js";

const PLAY_AGAIN = "Play again? (yes, no)";
const HOW_TO_CHANGE = 'Type "change" to answer the opening questions afresh.';

/** What is asked around the games of a sitting: the opening questions, and whether to play again. */
export class Lobby {
  private readonly given: Setup["given"];
  /** Those of the last time that the opening questions were put. */
  private answers: SetupAnswers | undefined;

  constructor(
    private readonly game: Game,
    private readonly host: Host,
    { preset, rules = {} }: RuleOptions,
  ) {
    this.given = {
      preset: preset === undefined ? undefined : findName(preset, Object.keys(game.presets), "preset"),
      rules: Object.freeze(parseRuleValues(game.rules, rules)),
    };
  }

  /** At first the questions only fill the gaps in what was given. Later they are all put, and the answers win. */
  async askRules(setup: Game["setup"]): Promise<RuleValues> {
    const { game, host, given } = this;
    if (setup === undefined) return resolveRules(game, given);
    const isFirst = this.answers === undefined;
    try {
      const talk = { ask: host.ask, say: host.narrate, given: isFirst ? given : { rules: {} } };
      this.answers = (await setup.call(game, talk)) ?? {};
    } catch (thrown) {
      throw host.blame(thrown);
    }
    const answered = { preset: this.answers.preset, rules: parseRuleValues(game.rules, this.answers.rules ?? {}) };
    const [under, over] = isFirst ? [answered, given] : [given, answered];
    return resolveRules(game, { preset: over.preset ?? under.preset, rules: { ...under.rules, ...over.rules } });
  }

  async askToPlayAgain(): Promise<PlayAgain> {
    const { game, host, answers } = this;
    // A script that runs a game without answering anything mustn't be left waiting.
    const question = game.playAgain || (host.screen.offersRematch && host.hasAsked && PLAY_AGAIN);
    if (!question) return "no";
    const help = answers && [answers.advice, HOW_TO_CHANGE].filter(Boolean).join(" ");
    return host.offerAnother(String(question), { help, mayChange: answers !== undefined });
  }
}
