import type { SavedPlayer } from "../../game/saved-player.js";
import { redraw, useSaved } from "./kept.js";

/** The players that have been trained or opened for the game on show. A name never comes to mean another player. */
export interface KeptPlayers {
  all: Readonly<Record<string, SavedPlayer>>;
  /** Gives the name that it is kept under: the one wanted, or one like it. */
  keep(wanted: string, player: SavedPlayer): string;
}

export function usePlayers(): KeptPlayers {
  // Training ends long after it was begun, so `keep` must see the players as they are then.
  const [shelf] = useSaved<Pick<KeptPlayers, "all">>("players", () => ({ all: {} }));
  return {
    all: shelf.all,
    keep(wanted, player) {
      const stem = wanted.replace(/\.json$/i, "").replace(/[^\p{L}\p{N}._]+/gu, "-");
      let name = `${stem}.json`;
      for (let copy = 2; (shelf.all[name] ?? player).checksum !== player.checksum; copy++)
        name = `${stem}-${copy}.json`;
      shelf.all = { ...shelf.all, [name]: player };
      redraw();
      return name;
    },
  };
}
