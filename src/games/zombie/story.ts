import type { Tone } from "fairfight";
import { type Apocalypse, MOST_CRATES, type SupplyRun } from "./apocalypse.js";
import type { ZombieCue, ZombieEvent } from "./cue.js";
import { fullHealth, type Horde } from "./horde.js";
import * as LINES from "./lines.js";
import type { AttackResult, Person, Weapon } from "./person.js";
import type { ZombieRules } from "./rules.js";
import { count, countBetween, listNames, percent } from "./wording.js";

export type Say = (line: string, cue?: ZombieCue) => void;

const ATTACK_TONES: Record<AttackResult, Tone> = {
  kill: "good",
  finish: "good",
  wound: "plain",
  miss: "quiet",
  death: "bad",
};

const DETAIL = { event: "detail" } as const;

/** Tells one game. It only watches: it draws no dice, so a game takes the same course with or without it. */
export class Story {
  private readonly apocalypse: Apocalypse;
  private readonly horde: Horde;
  private readonly kills = new Map<Person, number>();
  private readonly deaths = { fighting: 0, starving: 0, scavenging: 0 };
  private readonly stalestFirst = new Map<readonly string[], string[]>();
  private killed = 0;
  private say: Say = () => {};

  constructor(apocalypse: Apocalypse, horde: Horde) {
    this.apocalypse = apocalypse;
    this.horde = horde;
  }

  /** Goes on with the story, in this step's voice. */
  through(say: Say): this {
    this.say = say;
    return this;
  }

  opening(): void {
    const { line, rules } = this.apocalypse;
    this.say("");
    this.tell("ZOMBIE ATTACK", "title", { event: "opening" });
    this.tell("The dead are walking, and CBT is the last safe building in town.");
    this.tell(`Inside: ${listNames(line)}.`);
    const arms = rules.ammo > 0 ? `a gun and ${count(rules.ammo, "round")}` : "an empty gun, and something heavy";
    this.tell(`${line.length > 1 ? "Each" : line[0].name} has ${arms}.`);
    this.tell(`The radio says that help is ${count(rules.nights, "night")} away.`);
  }

  dawn(): void {
    const { apocalypse } = this;
    const { day, nightsLeft, rules } = apocalypse;
    if (day > 1) this.tell(this.vary(LINES.DAWNS), "quiet");
    this.say("");
    const heading = nightsLeft > 0 ? `Dawn of day ${day} of ${rules.nights}` : "The last dawn";
    this.tell(`${heading}: ${apocalypse}.`, "title", { event: "dawn" });
  }

  /** All that the player needs for the morning's decision. */
  plans(): void {
    const { line, fighter, food, nightsLeft, rules } = this.apocalypse;
    const days = Math.floor(food / line.length);
    const hunger = days === 0 ? "There isn't food for everyone today." : `The food lasts ${count(days, "day")}.`;
    const larder = days >= nightsLeft ? "The food will last." : hunger;
    this.tell(larder, days < Math.min(2, nightsLeft) ? "warning" : "plain");
    const cost = rules.gunHit > 0 ? `, at about ${count(Math.round(shotsPerZombie(rules)), "round")} each` : "";
    this.tell(`Expect ${countBetween(rules.hordeMin, rules.hordeMax, "zombie")} tonight${cost}.`);

    const { name } = line[line.length - 1];
    const rations = countBetween(rules.foodCrate, MOST_CRATES * rules.foodCrate, "ration");
    const rounds = count(Math.max(0, rules.ammoRefill - fighter.ammo), "more round");
    const plans = [
      { plan: "stay", risk: 0, offer: `Build barricades that keep out ${count(rules.barricade, "zombie")}.` },
      { plan: "food", risk: rules.foodRunDeath, offer: `Send ${name} for ${rations}.` },
      { plan: "ammo", risk: rules.ammoRunDeath, offer: `Send ${name} for ${rounds}.` },
    ] as const;
    for (const { plan, risk, offer } of plans) {
      const danger = risk > 0 ? ` Risk of death: ${percent(risk)}.` : "";
      this.tell(`  ${plan}  ${offer}${danger}`, "plain", { event: "plan", plan, risk, offer });
    }
  }

  barricade(): void {
    const { alive, fighter } = this.apocalypse;
    const builders = alive > 1 ? "Everyone" : fighter.name;
    this.tell(`${builders} stays in, and ${this.vary(LINES.BARRICADES)}.`, "plain", { event: "barricade" });
  }

  supplyRun({ supply, scavenger, survived, haul }: SupplyRun): void {
    const event = { event: "supplyRun", supply, who: scavenger.name, survived, haul } as const;
    if (survived) {
      const loot = count(haul, supply === "food" ? "ration" : "round");
      this.tell(`${this.vary(LINES.RETURNS[supply], scavenger)}, and brings back ${loot}.`, "good", event);
    } else {
      this.deaths.scavenging += 1;
      this.tell(this.vary(LINES.LOST_OUTSIDE, scavenger).replace("SUPPLY", supply), "bad", event);
    }
  }

  meal(starved: readonly Person[]): void {
    const { line, food } = this.apocalypse;
    const eaten = line.length;
    const meal = `${this.vary(LINES.MEALS)}: ${count(eaten, "ration")} eaten, ${food} left.`;
    this.tell(eaten > 0 ? meal : "The food has run out.", eaten > 0 ? "plain" : "warning", { event: "meal", eaten });
    this.deaths.starving += starved.length;
    for (const person of starved.toReversed()) {
      this.tell(this.vary(LINES.STARVED, person), "bad", { event: "starved", who: person.name });
    }
  }

  nightfall(keptOut: number): void {
    const { size } = this.horde;
    const barricades = keptOut > 0 ? ` The barricades keep out ${keptOut}.` : "";
    const omen = size > 0 ? ` ${this.vary(LINES.NIGHTFALLS)}` : "";
    const horde = size > 0 ? `${count(size, "zombie gets", "zombies get")} in.` : "Not one zombie gets in.";
    this.say("");
    this.tell(`Night ${this.apocalypse.day}.${omen}${barricades} ${horde}`, "warning", { event: "nightfall", keptOut });
  }

  attack(fighter: Person, weapon: Weapon, result: AttackResult): void {
    const destroys = result === "kill" || result === "finish";
    if (destroys) {
      this.killed += 1;
      this.kills.set(fighter, (this.kills.get(fighter) ?? 0) + 1);
    }
    const phrase = this.vary(LINES.ATTACKS[weapon][result], fighter);
    const event = { event: "attack", who: fighter.name, weapon, result } as const;
    this.tell(destroys ? `${phrase} (${this.horde})` : phrase, ATTACK_TONES[result], event);

    if (result === "death") {
      this.deaths.fighting += 1;
      const [next] = this.apocalypse.line;
      if (next) this.tell(this.vary(LINES.STEP_UP, next), "plain", { event: "stepUp", who: next.name });
    } else if (weapon === "gun" && fighter.ammo === 0) {
      this.tell(this.vary(LINES.OUT_OF_AMMO, fighter), "warning", { event: "outOfAmmo", who: fighter.name });
    }
  }

  summary(): void {
    const { line, nightsSurvived, rules } = this.apocalypse;
    this.say("");
    if (line.length > 0) {
      this.tell("Helicopters come over the rooftops. You win.", "good", { event: "end", outcome: "win" });
      this.tell(`Rescued: ${listNames(line)}.`);
    } else {
      this.tell("When help comes, CBT is silent. You lose.", "bad", { event: "end", outcome: "lose" });
    }

    const deaths = Object.entries(this.deaths).filter(([, dead]) => dead > 0);
    const causes = deaths.map(([cause, dead]) => `${dead} died ${cause}`).join(", ");
    const [best] = [...this.kills].sort(([, a], [, b]) => b - a);
    this.tell(`Survivors: ${line.length} of ${rules.people}${causes && ` (${causes})`}`);
    this.tell(`Nights survived: ${nightsSurvived} of ${rules.nights}`);
    this.tell(`Zombies killed: ${this.killed}${best ? ` (${best[1]} by ${best[0].name})` : ""}`);
    this.say("");
  }

  /** One of the phrases that haven't been heard lately. How the fight stands picks among them, in place of dice. */
  private vary(phrases: readonly string[], person?: Person): string {
    const queue = this.stalestFirst.get(phrases) ?? [...phrases];
    const stir = this.killed + this.apocalypse.food + (person?.ammo ?? this.horde.size);
    const [phrase] = queue.splice(stir % Math.ceil(queue.length / 2), 1);
    this.stalestFirst.set(phrases, [...queue, phrase]);
    if (person === undefined) return phrase;
    return phrase.replaceAll("NAME", person.name).replace("TOOL", LINES.TOOLS[person.id % LINES.TOOLS.length]);
  }

  private tell(text: string, tone: Tone = "plain", event: ZombieEvent = DETAIL): void {
    const { day, food, line, rules } = this.apocalypse;
    this.say(text, {
      tone,
      ...event,
      day,
      nights: rules.nights,
      food,
      line: line.map(({ id, name, ammo }) => ({ id, name, ammo })),
      horde: this.horde.size,
      wounds: this.horde.wounds / fullHealth(rules),
      killed: this.killed,
    });
  }
}

/** The shots that it takes to destroy a zombie, on average. */
function shotsPerZombie({ gunHit, gunInstantKill, gunHitsToKill }: ZombieRules): number {
  let hits = 0;
  // Each further hit is needed only if none before it killed instantly.
  for (let wounds = 0; wounds < gunHitsToKill; wounds++) hits += (1 - gunInstantKill) ** wounds;
  return hits / gunHit;
}
