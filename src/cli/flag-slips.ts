import type { EventEmitter } from "node:events";
import type { Command, Option } from "commander";
import { FairfightError } from "../base/error.js";

/**
 * Refuses two slips that commander lets by: it takes the next flag for a missing value, and keeps only the last
 * of a flag given twice. A flag whose parser gives a list may repeat. `words` is the whole command line.
 */
export function refuseFlagSlips(command: Command, words: readonly string[]): void {
  const given = new Map<string, Option>();
  for (const option of command.options) {
    // Ahead of commander's own listener, which would parse the value and store it.
    (command as Command & EventEmitter).prependListener(`option:${option.name()}`, (value?: string) => {
      if (value !== undefined && /^-(-|[a-z]$)/i.test(value) && !words.includes(`${option.long}=${value}`)) {
        throw new FairfightError(`${option.long} needs a value before ${value}, as in ${option.flags}.`);
      }
      const name = option.attributeName();
      const earlier = given.get(name);
      given.set(name, option);
      if (earlier === undefined) return;
      if (earlier !== option) throw new FairfightError(`Give ${earlier.long} or ${option.long}, not both.`);
      if (option.required && !Array.isArray(command.getOptionValue(name))) {
        throw new FairfightError(`${option.long} is given twice. Keep one.`);
      }
    });
  }
}
