import type { Dice } from "../dice/dice.js";
import type { Chooser, Decision, Seat } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import type { Hints } from "./screen.js";

/** Who decides, under one set of rule values. It is consulted only when a decision comes up. */
export interface Seating {
  /** Where the person sits. Unless they have said, the first decision settles that. */
  person(decision: Decision): Seat;
  /** Whether a field may be a secret, in a game that has no `view`. */
  isSecret(path: string): boolean;
  /** The computer that makes this decision for a seat, or `undefined` where the person does. */
  computer(seat: Seat, point: DecisionPoint): Promise<Computer | undefined>;
  /** Decides for the person once the input has ended. */
  substitute(): Chooser;
  hints(point: DecisionPoint): Promise<Hints | undefined>;
}

/** A fight at a decision. */
export interface DecisionPoint {
  fight: Fight;
  decision: Decision;
  gamesPlayed: number;
  /** The same fight as it would be had nobody listened: without what it keeps only for its story. */
  unheard(): { fight: Fight; dice: Dice };
  /** What `best` and `learned` roll. */
  ownDice: Dice;
}

export interface Computer {
  strategy: string;
  choose: Chooser;
}
