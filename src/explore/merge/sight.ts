import type { Game } from "../../game/define-game.js";
import { loadedCopy } from "../../load/copies.js";
import { ENTERING, type Meeting, type Variables } from "../../load/meeting/runtime.js";
import { KeyWriter } from "./key-writer.js";
import { Cells, Surroundings } from "./surroundings.js";

/** There is none of a game that wasn't loaded by fairfight, as that wasn't rewritten. */
export function sightOf(game: Game): Sight | undefined {
  const meeting = loadedCopy(game)?.runtimes.$$meeting;
  return meeting && new Sight(meeting);
}

const numbers = new WeakMap<object, number>();

/** The number that a rewritten function enters with. A wrapper around it has another, or 0. */
export function numberOf(routine: object): number {
  let number = numbers.get(routine);
  if (number === undefined) {
    number = Number.parseInt(Function.prototype.toString.call(routine).split(ENTERING)[1] ?? "0", 10);
    numbers.set(routine, number);
  }
  return number;
}

/** What the engine can see of one rewritten game, from one path to the next. */
export class Sight {
  readonly surroundings = new Surroundings();
  keys = new KeyWriter(this.surroundings);
  /** For each closure in the game's text, the scopes whose copy of it is known. */
  private readonly closures = new Map<number, Set<number>>();
  private modulesKnown = 0;

  constructor(readonly meeting: Meeting) {}

  /** A file may be loaded late, by `require`. */
  adoptModules(): void {
    const { modules } = this.meeting;
    while (this.modulesKnown < modules.length) this.surroundings.adopt(new Cells(modules[this.modulesKnown++]));
  }

  adoptClosure(scope: number, closure: number, captured: Variables): void {
    const scopes = this.closures.get(closure) ?? new Set();
    if (scopes.has(scope)) return;
    this.closures.set(closure, scopes.add(scope));
    this.surroundings.adopt(new Cells(captured));
  }

  /** Frees the texts and shapes that keys have named. Keys from before and after can't be compared. */
  forgetKeys(): void {
    this.keys = new KeyWriter(this.surroundings);
  }
}
