import { type Menu, NOTHING_TO_DECIDE } from "../chain/chain.js";
import { inOrder } from "../game/decision.js";
import type { Choice } from "../game/fight.js";

/** Where a list of options ends, and the longer lists that begin with it. */
interface Branch {
  menu: Menu | undefined;
  readonly longer: Map<Choice | undefined, Branch>;
}

/** Gives one object for each different menu. */
export class Menus {
  private readonly root: Branch = { menu: undefined, longer: new Map() };

  /** The options are as the game lists them. */
  of(playersOptions: readonly Choice[], rivalsOptions: readonly Choice[]): Menu {
    if (playersOptions.length + rivalsOptions.length === 0) return NOTHING_TO_DECIDE;
    const player = inOrder(playersOptions);
    const rival = inOrder(rivalsOptions);
    let branch = player.reduce(follow, this.root);
    if (rival.length > 0) branch = rival.reduce(follow, follow(branch, undefined));
    branch.menu ??= { player, rival, actions: (player.length || 1) * (rival.length || 1) };
    return branch.menu;
  }
}

function follow({ longer }: Branch, option: Choice | undefined): Branch {
  let branch = longer.get(option);
  if (branch === undefined) {
    branch = { menu: undefined, longer: new Map() };
    longer.set(option, branch);
  }
  return branch;
}
