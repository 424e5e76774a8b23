import type { Dice } from "fairfight";
import type { Attacker } from "./attacker.js";
import type { DuelOutcome, Say } from "./cue.js";
import { type ByHeight, drawHeight, type Height, listByHeight, noCounts, percent } from "./heights.js";
import type { Tactic } from "./tactics/tactic.js";

const ENDINGS = {
  attacker: { line: "The attacker wins.", tone: "good" },
  defender: { line: "The defender wins.", tone: "bad" },
  draw: { line: "It is a draw.", tone: "warning" },
} as const;

/** One round, once it has been judged. */
export interface Round {
  readonly attack: Height;
  readonly guard: Height;
  /** The chances that the guard was drawn from. */
  readonly chances: Readonly<ByHeight>;
}

/** Picks the guards, judges each round, keeps the score and writes both reports. Its tactic does the thinking. */
export class Defender {
  readonly tactic: Tactic;
  hits = 0;
  blocks = 0;
  readonly guards = noCounts();

  constructor(tactic: Tactic) {
    this.tactic = tactic;
  }

  get roundsFought(): number {
    return this.hits + this.blocks;
  }

  /** Meets an attack. The guard is drawn before the tactic is told of the strike, so it can't peek. */
  defend(attack: Height, dice: Dice): Round {
    const chances = this.tactic.probabilities();
    const guard = drawHeight(dice, chances);
    this.guards[guard]++;
    if (guard === attack) this.blocks++;
    else this.hits++;
    this.tactic.learn(attack, guard);
    return { attack, guard, chances };
  }

  leader(): DuelOutcome {
    if (this.hits === this.blocks) return "draw";
    return this.hits > this.blocks ? "attacker" : "defender";
  }

  reportHeading(rounds: number, say: Say): void {
    const heading = row("Round", "Attack", "Defense", "Result", "Guard high", "medium", "low");
    say(heading, { kind: "start", tone: "title", rounds });
  }

  reportRound({ attack, guard, chances }: Round, say: Say): void {
    const { roundsFought: round, hits, blocks } = this;
    const result = guard === attack ? "block" : "hit";
    const { high, medium, low } = chances;
    say(row(String(round), attack, guard, result, percent(high), percent(medium), percent(low)), {
      kind: "round",
      tone: result === "hit" ? "good" : "bad",
      round,
      attack,
      guard,
      result,
      chances,
      nextChances: this.tactic.probabilities(),
      hits,
      blocks,
    });
  }

  reportRemark(say: Say): void {
    const remark = this.tactic.remark?.();
    if (remark !== undefined) say(remark, { kind: "remark", tone: "warning" });
  }

  reportBout(attacker: Attacker, say: Say): void {
    const { hits, blocks, guards } = this;
    const { attacks } = attacker;
    say("");
    say(`Hits: ${hits}`);
    say(`Blocks: ${blocks}`);
    say(String(attacker));
    say(String(this));
    say(`Attacks: ${listByHeight(attacks)}`);
    say(`Guards: ${listByHeight(guards)}`);
    if (attacker.isHuman()) {
      say(`You were blocked ${percent(blocks / this.roundsFought)} of the time. Pure luck averages ${percent(1 / 3)}.`);
    }
    const verdict = this.tactic.verdict?.();
    if (verdict !== undefined) say(verdict, { kind: "verdict", tone: "warning" });
    const outcome = this.leader();
    const { line, tone } = ENDINGS[outcome];
    say(line, { kind: "end", tone, outcome, hits, blocks, attacks: { ...attacks }, guards: { ...guards } });
  }

  toString(): string {
    return `Defender probabilities: ${listByHeight(this.tactic.probabilities(), percent)}`;
  }
}

function row(...[round, attack, guard, result, high, medium, low]: string[]): string {
  const left = [round.padStart(5), attack.padEnd(6), guard.padEnd(7), result.padEnd(6)].join("  ");
  return left + high.padStart(13) + medium.padStart(9) + low.padStart(9);
}
