import { grouped, quote } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { noteThrow } from "../../game/game-fault.js";
import { nearMissOf } from "../near-miss.js";
import { nanMessage, Slip } from "./slip.js";

/** The stack of the latest NaN that any game stored in something that may or may not be a field. */
export let lastStoredNan: string | undefined;

/** `$$checks`: what the guards in one copy of a game call. Those on hot paths are small enough always to inline. */
export class Guards {
  readonly thrown = noteThrow;
  /** The object that the next `read` is of. */
  holder: unknown = undefined;

  field(value: unknown, name: string): unknown {
    // biome-ignore lint/suspicious/noSelfCompare: only NaN differs from itself, and this is less code than a call.
    return value === value ? value : this.nanField(name);
  }

  stored(value: unknown): unknown {
    // biome-ignore lint/suspicious/noSelfCompare: as above.
    return value === value ? value : this.nanStored();
  }

  read(value: unknown, name: string): unknown {
    return value === undefined ? this.absent(name) : value;
  }

  misspelt(name: string, meant: string): never {
    throw new Slip(`Nothing has a field ${quote(name)}, so it reads as undefined. Did you mean ${quote(meant)}?`);
  }

  /** Gives the time of the loop's first report, which it keeps. */
  lap(laps: number, since: number): number {
    const now = Date.now();
    const isSlow = since > 0 && now - since > 1000 * LIMITS.loopSeconds;
    if (laps <= LIMITS.laps && !isSlow) return since || now;
    const extent = isSlow
      ? `has run for ${LIMITS.loopSeconds} seconds`
      : `has gone round ${grouped(LIMITS.laps)} times`;
    throw new Slip(`This loop ${extent} without ending. Check that something in it makes its condition false.`);
  }

  private nanField(name: string): never {
    throw new Slip(nanMessage(name));
  }

  private nanStored(): number {
    lastStoredNan = new Error().stack;
    return Number.NaN;
  }

  private absent(name: string): undefined {
    const names: string[] = [];
    for (let holder = Object(this.holder); holder !== null; holder = Object.getPrototypeOf(holder)) {
      if (holder !== Object.prototype) names.push(...Object.getOwnPropertyNames(holder));
    }
    const meant = names.includes(name) ? undefined : nearMissOf(name, names);
    return meant === undefined ? undefined : this.misspelt(name, meant);
  }
}
