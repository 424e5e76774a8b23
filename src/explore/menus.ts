import { type Menu, NOTHING_TO_DECIDE } from "../chain/chain.js";
import { FIRST_NAMED, jointActions, type Options, RIVAL } from "../game/decision.js";
import type { Choice } from "../game/fight.js";

/** Where a list of options ends, and the longer lists that begin with it. */
interface Branch {
  menu: Menu | undefined;
  readonly longer: Map<Choice | undefined, Branch>;
}

/** Gives one object for each different menu. */
export class Menus {
  private readonly root: Branch = { menu: undefined, longer: new Map() };

  of(options: Options): Menu {
    const seat = options.length > FIRST_NAMED ? options.length - 1 : undefined;
    const [player, rival] = seat === undefined ? options : [options[seat], options[RIVAL]];
    if (player.length + rival.length === 0) return NOTHING_TO_DECIDE;
    let branch = player.reduce(follow, follow(this.root, seat));
    if (rival.length > 0) branch = rival.reduce(follow, follow(branch, undefined));
    branch.menu ??= { player, rival, actions: jointActions(options), seat };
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
