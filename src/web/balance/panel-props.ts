import type { OddsOptions } from "../../evaluate/odds.js";
import type { RuleValues } from "../../rules/rule.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";

/** What the panels under the odds are given. */
export interface PanelProps {
  source: GameSource;
  description: GameDescription;
  /** The odds' question, with every rule's value spelt out. */
  question: OddsOptions & { rules: RuleValues };
  /** The outcomes and measures that can be charted or aimed at, the game's goal first. */
  figures: string[];
  /** The rules that can change alone, a likely one to try first. */
  variables: string[];
  /** The panel is on show, and the game is quick enough to chart without being asked. */
  isLive: boolean;
  onRules(changes: RuleValues): void;
}
