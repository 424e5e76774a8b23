import { FairfightError, grouped, quote } from "../../base/error.js";
import { LIMITS } from "../../base/limits.js";
import { findName } from "../../base/names.js";
import { parseFlag, parseNumber } from "../../base/values.js";
import type { Kind } from "./kind.js";

export const flag: Kind<boolean> = {
  parse: (typed, _, name) => parseFlag(typed, name),
  usualValues: () => [false, true],
  nudges: (start) => [!start],
};

export const oneOf: Kind<string | number> = {
  parse(typed, { options = [] }, name) {
    // Numbers are compared as numbers: a name's dash means nothing, but a minus sign does.
    if (options.every((option) => typeof option === "number")) {
      const value = parseNumber(String(typed), name);
      if (options.includes(value)) return value;
      throw new FairfightError(`${name} must be one of ${options.join(", ")}, not ${quote(String(typed))}.`);
    }
    const labels = options.map(String);
    return options[labels.indexOf(findName(String(typed), labels, name))];
  },
  usualValues: (_, { options = [] }) => [...options],
  nudges: (start, { options = [] }) => options.filter((option) => option !== start),
  amountOf: (value) => (typeof value === "number" ? value : undefined),
};

/** Its value is a row's name. Only a fight gets the row itself. */
export const unit: Kind<string> = {
  parse: (typed, { options = [] }) => findName(String(typed), options, "unit"),
  usualValues: (_, { options = [] }) => [...options],
  // Another unit is another fight, and no small change to this one.
  nudges: () => [],
};

export const text: Kind<string> = {
  parse(typed, _, name) {
    if (String(typed).length <= LIMITS.ruleText) return String(typed);
    throw new FairfightError(`${name} can be at most ${grouped(LIMITS.ruleText)} characters long.`);
  },
  usualValues: () => [],
  nudges: () => [],
};
