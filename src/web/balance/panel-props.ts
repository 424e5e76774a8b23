import type { RuleValues } from "../../rules/rule.js";
import type { LiveOdds } from "../odds/use-odds.js";
import type { ViewProps } from "../shell/view-props.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";

/** What the panels under the odds are given. */
export interface PanelProps {
  /** The name of the panel's tab. */
  tab: string;
  source: GameSource;
  description: GameDescription;
  /** The odds' question, with every rule's value spelt out. */
  question: Pick<ViewProps, "rules" | "strategy" | "rival" | "strategies" | "savedPlayers"> & { seed: number };
  /** What the preset, or else the game, gives each rule. */
  usual: RuleValues;
  odds: LiveOdds;
  /** The player, or a seat, has decisions to make. */
  hasChoices: boolean;
  /** The outcomes and measures that can be charted or aimed at, the game's goal first. */
  figures: string[];
  /** The means of those that have percentiles and tails. */
  amounts: Readonly<Record<string, number | null>>;
  /** The rules that a study can change, a likely one to try first. */
  variables: string[];
  onRules(changes: RuleValues): void;
  onStrategy(name: string): void;
}
