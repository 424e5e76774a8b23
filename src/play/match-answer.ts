import { FairfightError } from "../base/error.js";
import { matchName } from "../base/names.js";
import { parseNumber } from "../base/values.js";
import type { Choice } from "../game/fight.js";

/** The option that an answer means: by its name, by a beginning that only it has, or by its place in the list. */
export function matchAnswer<Option extends Choice>(answer: Choice, options: readonly Option[]): Option | undefined {
  const text = String(answer).trim();
  const same = options.find((option) => option === answer) ?? options.find((option) => String(option).trim() === text);
  if (same !== undefined || text === "") return same;

  // A number is never read as a name, in which a minus sign would mean nothing.
  const number = asNumber(text);
  if (number !== undefined) {
    return hasNumbers(options) ? options.find((option) => asNumber(String(option)) === number) : options[number - 1];
  }
  const names = options.map(String);
  const begun = names.filter((name) => name.toLowerCase().startsWith(text.toLowerCase()));
  const name = matchName(text, names) ?? (begun.length === 1 ? begun[0] : undefined);
  return name === undefined ? undefined : options[names.indexOf(name)];
}

/** One key for each option, which `matchAnswer` reads as that option: its first character, or else its place. */
export function shortcutKeys(options: readonly Choice[]): string[] | undefined {
  const initials = options.map((option) => String(option).charAt(0).toLowerCase());
  const places = options.map((_, index) => String(index + 1));
  return [initials, places].find((keys) =>
    keys.every((key, index) => /^[a-z\d]$/.test(key) && matchAnswer(key, options) === options[index]),
  );
}

/** Where an option is itself a number, "2" can't also mean the second one. */
function hasNumbers(options: readonly Choice[]): boolean {
  return options.some((option) => asNumber(String(option)) !== undefined);
}

function asNumber(text: string): number | undefined {
  try {
    return parseNumber(text);
  } catch (error) {
    if (error instanceof FairfightError) return undefined;
    throw error;
  }
}
