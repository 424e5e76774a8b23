import { FairfightError, quote } from "../base/error.js";
import { kindOf, parseRuleValue, type Rule } from "../rules/rule.js";

/**
 * Splits a typed list of a rule's values. Semicolons always separate, and so does a comma with a space after it.
 * A bare comma separates unless it might be part of a number, which is an error.
 */
export function splitList(text: string, name: string, declared: Rule): string[] {
  const separator = text.includes(";") ? ";" : /,\s/.test(text) && !text.includes(".") ? /,\s/ : ",";
  const items = text
    .split(separator)
    .map((item) => item.trim())
    .filter((item) => item !== "");
  const isNumber = typeof declared.value === "number";
  if (separator === ";") return items;
  if (!isNumber) return items.flatMap((item) => item.split(",").map((part) => part.trim()));
  if (separator !== "," || !isUnclear(items, declared)) return items;
  throw new FairfightError(
    `The commas in ${quote(text)} could separate values of ${name} or be part of a number.\n` +
      `Put semicolons between values, as in "${name}=${items.slice(0, 3).join(";")}", or write the numbers without commas.`,
  );
}

function isUnclear(items: string[], declared: Rule): boolean {
  const isWhole = kindOf(declared).scale?.isWhole;
  const hasPoints = items.some((item) => item.includes("."));
  const mayJoin = (left: string, right: string): boolean => {
    if (!/^[+-]?\d+$/.test(left)) return false;
    const isThousands = /^\d{3}(\.\d+)?$/.test(right) && read(left + right, declared) !== undefined;
    const isDecimal = !isWhole && !hasPoints && read(`${left}.${right}`, declared) !== undefined;
    return (isThousands && Number(left) !== 0) || isDecimal;
  };
  // Nobody lists a value as 05 or 000.
  if (items.slice(1).some((item) => /^0\d/.test(item))) return true;
  if (!items.slice(1).some((item, index) => mayJoin(items[index], item))) return false;
  // 1,5 and 1,500 look like one number; 50,100 of a whole-number rule does not.
  if (items.length === 2 && (!isWhole || items[0].length === 1)) return true;
  // The halves of numbers such as 1,5,2,5 go up and down, as a real list seldom does.
  const values = items.map((item) => read(item, declared) ?? Number.NaN);
  const rises = values.slice(1).map((value, index) => value - values[index]);
  return !(rises.every((rise) => rise > 0) || rises.every((rise) => rise < 0));
}

function read(text: string, declared: Rule): number | undefined {
  try {
    return parseRuleValue(declared, text, "") as number;
  } catch (error) {
    if (error instanceof FairfightError) return undefined;
    throw error;
  }
}
