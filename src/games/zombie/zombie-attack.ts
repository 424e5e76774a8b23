import { type Dice, defineGame, type Fight, openTerminal, type PlayAgain, type Terminal, type Turn } from "fairfight";
import { Apocalypse } from "./apocalypse.js";
import type { ZombieCue } from "./cue.js";
import { fullHealth, Horde } from "./horde.js";
import { checkHordes, presets, rules, type ZombieRules } from "./rules.js";
import { askScenario } from "./setup.js";
import { type Say, Story } from "./story.js";
import { strategies } from "./strategies.js";

const PLANS = ["stay", "food", "ammo"] as const;
const NO_PLANS = [] as const;

/** The answer that ends the program. */
const SENTINEL: PlayAgain = "no";

/** What the people do with a day, when `scavenging` is on. */
export type Plan = (typeof PLANS)[number];

type ZombieTurn = Turn<Plan | undefined, ZombieCue>;

/**
 * One game: the people against the horde. It is day whenever there is no zombie inside.
 *
 * `main` plays it from dawn to rescue in ordinary loops. `step` plays it one attack at a time, so that fairfight can
 * stop between any two and work out the odds. Both leave the rules to the same three methods, at the end of the class.
 */
export class ZombieAttack implements Fight {
  readonly apocalypse: Apocalypse;
  readonly horde = new Horde();
  /** The engine can't see a # field, so none may affect the game. This one only remembers what has been told. */
  #story: Story | undefined;

  constructor(rules: ZombieRules) {
    this.apocalypse = new Apocalypse(rules);
  }

  static async main(args: string[]): Promise<void> {
    const terminal = await openTerminal(zombie, args);
    let rules = await terminal.askRules(askScenario);
    let answer: PlayAgain = "yes";

    // A sentinel loop: nobody knows how many games there will be, so it runs until it reads the answer that ends it.
    while (answer !== SENTINEL) {
      await new ZombieAttack(rules).holdOut(terminal);
      answer = await terminal.askToPlayAgain();
      if (answer === "change") rules = await terminal.askRules(askScenario);
    }
    await terminal.close();
  }

  /** Plays the whole game, night after night. */
  async holdOut(terminal: Terminal<typeof rules>): Promise<void> {
    const { apocalypse, horde } = this;
    const { say } = await terminal.nextTurn();
    const story = say && this.storyThrough(say);
    story?.opening();
    this.beginDay(story);

    // A count-controlled loop: the number of nights is known before it starts.
    for (let night = 1; night <= apocalypse.rules.nights; night++) {
      const morning = await terminal.nextTurn(this.choices());
      this.passDay(morning.choice, morning.dice, story);

      // Nobody knows how many attacks a horde will take, so this loop watches for the end.
      while (horde.size > 0 && apocalypse.alive > 0) {
        this.attack(await terminal.nextTurn(), story);
      }
      if (apocalypse.alive === 0) {
        story?.summary();
        return;
      }
      this.beginDay(story);
    }
  }

  /** One attack is one step. A day passes in the step of its night's first attack, unless it has a plan to choose. */
  step(turn: ZombieTurn): void {
    const { apocalypse, horde } = this;
    // With nobody listening there is no story, and `story?.` skips every line of it.
    const story = turn.say && this.storyThrough(turn.say);

    if (apocalypse.day === 0) {
      turn.tally("zombiesKilled", 0);
      story?.opening();
      this.beginDay(story);
      // The player must see the first morning before choosing a plan for it.
      if (apocalypse.rules.scavenging) return;
    }
    if (horde.size === 0) this.passDay(turn.choice, turn.dice, story);
    if (horde.size > 0 && turn.choice === undefined) this.attack(turn, story);

    if (apocalypse.alive === 0) story?.summary();
    else if (horde.size === 0) this.beginDay(story);
  }

  choices(): readonly Plan[] {
    const { rules, day } = this.apocalypse;
    return rules.scavenging && day > 0 && this.horde.size === 0 ? PLANS : NO_PLANS;
  }

  outcome(): "win" | "lose" | undefined {
    if (this.apocalypse.alive === 0) return "lose";
    if (this.apocalypse.nightsLeft === 0) return "win";
    return undefined;
  }

  measures(): { survivors: number; nightsSurvived: number } {
    return { survivors: this.apocalypse.alive, nightsSurvived: this.apocalypse.nightsSurvived };
  }

  /**
   * All that the future depends on, as the digits of one number. Names don't matter, and everyone behind the
   * fighter has the ammo they started with. Nor does food beyond what the living can still eat, so it counts
   * what they are short of.
   */
  key(): number | string {
    const { rules, alive, fighter, food, day, nightsLeft } = this.apocalypse;
    const { size, wounds } = this.horde;
    const mealsLeft = size > 0 ? nightsLeft - 1 : nightsLeft;
    const shortfall = Math.max(0, alive * mealsLeft - food);

    let key = shortfall * (rules.nights + 1) + day;
    key = key * (rules.people + 1) + alive;
    key = key * (Math.max(rules.ammo, rules.ammoRefill) + 1) + fighter.ammo;
    key = key * (rules.hordeMax + 1) + size;
    key = key * fullHealth(rules) + wounds;
    // Under huge rules the number would lose its last digits.
    return key <= Number.MAX_SAFE_INTEGER ? key : [shortfall, day, alive, fighter.ammo, size, wounds].join();
  }

  toString(): string {
    return `Day ${this.apocalypse.day}: ${this.apocalypse}, ${this.horde}`;
  }

  private storyThrough(say: Say): Story {
    this.#story ??= new Story(this.apocalypse, this.horde);
    return this.#story.through(say);
  }

  private beginDay(story: Story | undefined): void {
    this.apocalypse.day += 1;
    story?.dawn();
    if (this.apocalypse.nightsLeft === 0) story?.summary();
    else if (this.apocalypse.rules.scavenging) story?.plans();
  }

  private passDay(plan: Plan | undefined, dice: Dice, story: Story | undefined): void {
    const { apocalypse, horde } = this;
    const { rules } = apocalypse;
    if (plan === "stay") story?.barricade();
    if (plan === "food" || plan === "ammo") {
      const run = apocalypse.scavenge(plan, dice);
      story?.supplyRun(run);
      if (apocalypse.alive === 0) return;
    }

    const starved = apocalypse.eat();
    story?.meal(starved);
    if (apocalypse.alive === 0) return;

    const outside = dice.between(rules.hordeMin, rules.hordeMax);
    const keptOut = plan === "stay" ? Math.min(outside, rules.barricade) : 0;
    horde.size = outside - keptOut;
    story?.nightfall(keptOut);
  }

  private attack({ dice, tally }: ZombieTurn, story: Story | undefined): void {
    const { apocalypse } = this;
    const { fighter } = apocalypse;
    const { weapon } = fighter;
    const result = fighter.fight(this.horde, apocalypse.rules, dice);
    if (result === "kill" || result === "finish") tally("zombiesKilled");
    if (result === "death") apocalypse.loseFighter();
    story?.attack(fighter, weapon, result);
  }
}

/** What fairfight needs to play, solve and balance the game. */
export const zombie = defineGame({
  name: "zombie",
  about: "Zombie Attack: hold a building against the horde, night after night",
  rules,
  presets,
  strategies,
  outcomes: ["win", "lose"],
  start: (rules) => new ZombieAttack(rules),
  check: checkHordes,
  setup: askScenario,
  drawsScene: true,
  playAgain: "Play again? (yes, no)",
});
