import { trust } from "../checks/trust.js";
import { type Game, isGame } from "../game/define-game.js";
import type { Program } from "../load/program.js";

/** What any thread can load a game from. Plain data. */
export type GameModule = { builtIn: string } | { program: Program };

export async function importGame(module: GameModule): Promise<Game> {
  if ("program" in module) return (await import("./game-host.js")).runInNode(module.program);
  return (await builtInGames()).find((game) => game.name === module.builtIn) as Game;
}

/** The games that come with fairfight. */
export async function builtInGames(): Promise<Game[]> {
  return Object.values<unknown>(await import("../games/index.js"))
    .filter(isGame)
    .map(trust);
}
