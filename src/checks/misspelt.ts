import { quote } from "../base/error.js";
import type { Game } from "../game/define-game.js";
import { type Fight, OPTIONAL_METHODS } from "../game/fight.js";
import { loadedCopy } from "../load/copies.js";
import { nearMissOf } from "../load/near-miss.js";
import { Slip } from "../load/slips/slip.js";
import { codeInSight, membersOf } from "./code-in-sight.js";

/**
 * Finds a misspelt method or field of the fight. A name is a suspect if it is a near miss of another, and the code in
 * sight doesn't explain it. The trials then show whether unseen code does.
 */
export class NameCheck {
  private readonly suspects = new Map<string, Slip>();
  private readonly cleared = new Set<string>();
  private code = "";

  constructor(private readonly game: Game) {}

  watch(fight: Fight): void {
    const members = membersOf(fight);
    const methods = [...members].filter(([, value]) => typeof value === "function");
    this.code ||= codeInSight(this.game, fight);
    const absent = OPTIONAL_METHODS.filter((name) => !(name in fight));
    for (const [name, method] of methods) {
      const meant = OPTIONAL_METHODS.includes(name as never) ? undefined : nearMissOf(name, absent);
      if (meant !== undefined && !this.isUsed(name)) this.watchMethod(fight, name, meant, method);
    }
    // A loaded game has guards for these, on every path.
    if (loadedCopy(this.game) !== undefined) return;
    for (const [, name] of this.code.matchAll(/\bthis\.([\w$]+)/g)) {
      const meant = name in fight ? undefined : nearMissOf(name, members.keys());
      if (meant !== undefined && !this.mayBeAbsent(name)) this.watchField(fight, name, meant);
    }
  }

  finish(): void {
    for (const [name, slip] of this.suspects) if (!this.cleared.has(name)) throw slip;
  }

  /** A bare `.choice` may well be the turn's, so only a call, `this.choice` or a text counts. */
  private isUsed(name: string): boolean {
    const word = literally(name);
    const uses = [`\\.${word}(\\?\\.)?\\(`, `this\\.${word}(?![\\w$]|\\s*=[^=])`, `["'\`]${word}["'\`](?!\\s*:)`];
    return new RegExp(uses.join("|")).test(this.code);
  }

  private mayBeAbsent(name: string): boolean {
    const read = `\\.${literally(name)}\\s*`;
    return new RegExp(
      `${read}(=[^=]|\\?[?.]|\\|\\|[= ]+[\\d"'[{=]|[!=]==? *(undefined|null|void))|typeof this${read}`,
    ).test(this.code);
  }

  private watchMethod(fight: Fight, name: string, meant: string, method: unknown): void {
    const message = `The fight has a method ${name}(), which nothing calls. Did you mean ${meant}()?`;
    this.suspects.set(name, new Slip(message, { trace: { source: String(method) } }));
    const get = (): unknown => this.cleared.add(name) && method;
    Reflect.defineProperty(fight, name, { get, configurable: true });
  }

  private watchField(fight: Fight, name: string, meant: string): void {
    const message = `Nothing has a field ${quote(name)}, so it reads as undefined. Did you mean ${quote(meant)}?`;
    const get = (): void => void this.suspects.set(name, this.suspects.get(name) ?? new Slip(message));
    const set = (value: unknown): void => {
      this.cleared.add(name);
      Object.defineProperty(fight, name, { value, writable: true, enumerable: true });
    };
    Reflect.defineProperty(fight, name, { get, set, configurable: true });
  }
}

function literally(name: string): string {
  return name.replace(/\W/g, (character) => `[${character.replace(/[\\\]^]/, "\\$&")}]`);
}
