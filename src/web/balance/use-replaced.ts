import type { RuleValues } from "../../rules/rule.js";
import { type Kept, useSaved } from "../kept/kept.js";

/** What a search's solution did to the rules that it changed. */
export interface Replacement {
  before: RuleValues;
  after: RuleValues;
}

/** The steps that "Go back" can take, the latest last. */
export function useReplaced(): Kept<Replacement[]> {
  return useSaved<Replacement[]>("replacements", () => []);
}
