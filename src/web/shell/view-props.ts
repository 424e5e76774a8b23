import type { SavedPlayer } from "../../game/saved-player.js";
import type { GameDescription } from "../source/description.js";
import type { GameSource } from "../source/game-source.js";
import type { Settings, View } from "./address.js";

/** What the shell gives a view once the game has loaded. `source` and `rules` keep their identity until they change. */
export interface ViewProps extends Settings {
  source: GameSource;
  /** While a changed source loads, this is still of the one before. */
  description: GameDescription;
  /** Those that the settings name. */
  savedPlayers: Readonly<Record<string, SavedPlayer>>;
  title: string;
  /** The name of the game's file, if it is no built-in game. */
  fileName?: string;
  /** The link to a view of this game, with these settings. */
  linkTo(view: View): string;
  /** Puts settings in the address, from where they come back as props. A key that is left out keeps its value. */
  onChange(settings: Partial<Settings>): void;
}
