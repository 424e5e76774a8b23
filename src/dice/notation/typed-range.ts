import { quote } from "../../base/error.js";

/**
 * Why a range such as 1-3 is refused, if the text is one. Ask it only of what a person typed: in a template of damage
 * less armor, the subtraction is meant.
 */
export function objectToRange(text: string, label: string): string | undefined {
  const [, low, high] = /^\s*(\d+)\s*(?:[-–—−~]|to|\.\.)\s*(\d+)\s*$/i.exec(text)?.map(Number) ?? [];
  if (!(low < high)) return undefined;
  const dice = `1d${high - low + 1}${low === 1 ? "" : low === 0 ? "-1" : `+${low - 1}`}`;
  return `${label} is unclear: ${quote(text)} could be a range, or a subtraction.\nWrite ${dice}, or ${low - high}.`;
}
