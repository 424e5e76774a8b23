import { defineGame, type Fight, openTerminal, type PlayAgain, type SetupAnswers } from "fairfight";
import { Attacker } from "./attacker.js";
import type { DuelOutcome, DuelTurn, Say } from "./cue.js";
import { Defender, type Round } from "./defender.js";
import { HEIGHTS, type Height } from "./heights.js";
import { askDefender, askRounds, askStrikes, type DuelSetup, isPastMending, sharedEvenly } from "./questions.js";
import { COUNTS, checkPattern, type DuelRules, rules } from "./rules.js";
import { strategies } from "./strategies.js";
import { createTactic } from "./tactics/create-tactic.js";

const NO_CHOICE: readonly Height[] = Object.freeze([]);
const ROUNDS_BETWEEN_SCORES = 10;
const HOW_TO_STRIKE =
  "Strike where the defender is not guarding. It never sees a strike coming, only those you have made.";

/** Asks the opening questions, makes an attacker and a defender, and runs the rounds between them. */
export class Manager implements Fight<DuelOutcome> {
  readonly rules: DuelRules;
  readonly attacker: Attacker;
  readonly defender: Defender;

  constructor(rules: DuelRules) {
    this.rules = rules;
    this.attacker = new Attacker(rules);
    this.defender = new Defender(createTactic(rules.defender, rules));
  }

  static async main(args: string[]): Promise<void> {
    const terminal = await openTerminal(duel, args);
    let rules = await terminal.askRules(Manager.askQuestions);
    let answer: PlayAgain;
    do {
      const manager = new Manager(rules);
      for (let round = 1; round <= rules.rounds; round++) {
        manager.step(await terminal.nextTurn(manager.choices()));
      }
      answer = await terminal.askToPlayAgain();
      if (answer === "change") rules = await terminal.askRules(Manager.askQuestions);
    } while (answer !== "no");
    await terminal.close();
  }

  /** Asks for the rounds, the three percentages and the defender, unless they were given. */
  static async askQuestions(setup: DuelSetup): Promise<SetupAnswers<typeof rules>> {
    const given = setup.given.rules;
    // The player hears of a mistake in a flag at once, and not after five questions.
    if (isPastMending(given)) return { rules: sharedEvenly(given) };

    const answers = { ...given };
    if (answers.rounds === undefined) Object.assign(answers, await askRounds(setup));
    // Whoever has just taken up the challenge came for the expert.
    const usualDefender = answers.attacker === given.attacker ? rules.defender.value : "expert";
    if ((answers.attacker ?? "mix") === "mix") Object.assign(answers, await askStrikes(setup));
    answers.defender ??= await askDefender(setup, usualDefender);
    if (answers.attacker === "human") setup.say(HOW_TO_STRIKE);
    return { rules: answers };
  }

  choices(): readonly Height[] {
    return this.attacker.isHuman() ? HEIGHTS : NO_CHOICE;
  }

  /** One round is one step. */
  step({ dice, choice, say }: DuelTurn): void {
    const attack = this.attacker.attack(dice, choice);
    const round = this.defender.defend(attack, dice);
    if (say) this.narrate(round, say);
  }

  outcome(): DuelOutcome | undefined {
    return this.isOver() ? this.defender.leader() : undefined;
  }

  measures(): { hits: number; blocks: number } {
    return { hits: this.defender.hits, blocks: this.defender.blocks };
  }

  /** The future hangs on the score, and on what the defender remembers if that can be of any use to it. */
  key(): number | string {
    const { attacker, defender, rules } = this;
    if (rules.defender === "unskilled" || attacker.isUnpredictable()) return defender.hits * COUNTS + defender.blocks;
    return rules.defender === "adaptive" ? attacker.countsKey() * COUNTS + defender.blocks : String(defender.tactic);
  }

  toString(): string {
    const { roundsFought, hits, blocks } = this.defender;
    return `After ${roundsFought} of ${this.rules.rounds} rounds: hits ${hits}, blocks ${blocks}`;
  }

  private isOver(): boolean {
    return this.defender.roundsFought === this.rules.rounds;
  }

  private narrate(round: Round, say: Say): void {
    const { attacker, defender } = this;
    if (defender.roundsFought === 1) defender.reportHeading(this.rules.rounds, say);
    defender.reportRound(round, say);
    if (this.isOver()) defender.reportBout(attacker, say);
    else {
      defender.reportRemark(say);
      if (attacker.isHuman() && defender.roundsFought % ROUNDS_BETWEEN_SCORES === 0) say(String(this));
    }
  }
}

/** What fairfight needs to play, solve and balance the game. */
export const duel = defineGame({
  name: "duel",
  about: "The duel: strike high, medium or low at a defender that learns",
  rules,
  strategies,
  outcomes: ["attacker", "defender", "draw"],
  start: (rules) => new Manager(rules),
  sums: [["high", "medium", "low"]],
  check: checkPattern,
  setup: Manager.askQuestions,
  drawsScene: true,
});
