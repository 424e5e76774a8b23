import { actionCount, type Chain, MID_STEP, REMAINDER, START } from "../../chain/chain.js";
import type { Fight } from "../../game/fight.js";
import { differences, valuesByPattern } from "../../state/fields.js";
import type { Frontier } from "../frontier.js";
import { Graph, type Links } from "../graph.js";
import { ObservationLog } from "../observations.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import { type QuickExpander, quickExpander } from "../quick-expander.js";
import { RowTable } from "../states/row-table.js";
import type { Workbench } from "../workbench.js";
import { explainHiddenState } from "./hiding-places.js";
import { type Landings, landingsOf } from "./landings.js";
import type { Move } from "./walks.js";

/** The same chances, added up in another order, can differ by this fraction. */
const ROUNDING = 1e-11;
const WORK_PER_LANDING = 3;
const MOST_SCRUTINIZED = 10_000;
/** No chain has this node. */
const UNKNOWN = 2 ** 30 - 1;

/** Compares where fights really lead with where the chain says that their positions do. */
export class ChainCheck implements Frontier {
  work = 0;
  /** Where each check's actions go. */
  private readonly fresh: Graph;
  private readonly expander: QuickExpander;
  /** The node of each fight met from the start, told apart by all its fields whatever its key. */
  private met: RowTable | undefined = undefined;
  private readonly views: ObservationLog;
  private readonly checked = new RowTable();
  /** For each node, a fight that was found to agree with it. */
  private readonly witnesses = new Map<number, Int32Array>();
  private readonly scrutinized = new Set<number>();

  constructor(
    private readonly bench: Workbench,
    private readonly chain: Chain,
  ) {
    this.fresh = new Graph(bench.stepper.tallies);
    this.views = new ObservationLog(bench);
    this.expander = quickExpander(bench.stepper, bench.states.codec, this.fresh, this);
  }

  /** The chain must have each move of the walk. It is a quick check, as it enumerates nothing. */
  checkMoves(walk: readonly Move[]): void {
    const { firstAction, firstEdge, targets, menuOf } = this.chain;
    const leadsOn = (target: number): boolean => target === ~REMAINDER || (target >= 0 && menuOf[target] === MID_STEP);
    for (let step = 1; step < walk.length; step++) {
      const { target: node, row } = walk[step - 1];
      if (node === undefined || row === undefined || firstAction[node] === 0) return;
      const action = firstAction[node] + (walk[step].action % actionCount(this.chain, node));
      const edges = targets.subarray(firstEdge[action], firstEdge[action + 1]);
      if (!edges.includes(walk[step].target ?? UNKNOWN) && !edges.some(leadsOn)) throw this.explain(node, row);
    }
  }

  /** Enumerates the step from where a move led, and compares all its chances and tallies. */
  checkAfter({ target: node, row }: Pick<Move, "target" | "row">): void {
    if (node === undefined || row === undefined || this.chain.firstAction[node] === 0) return;
    const copy = this.fresh.addNode();
    this.expander.expand(copy, row);
    if (!this.agrees(node, copy)) throw this.explain(node, row);
    const { observations } = this.chain;
    if (observations && !this.views.matches(observations, node, row)) throw this.explain(node, row, "views");
    if (!this.witnesses.has(node)) this.witnesses.set(node, row);
  }

  /** The same, unless that very fight was checked before. */
  checkOnce({ target, row }: Pick<Move, "target" | "row">): void {
    const { checked } = this;
    if (row !== undefined && checked.size === checked.add(row, row.length)) this.checkAfter({ target, row });
  }

  /** Checks fights outward from the start, merging none by key. A small game's key is thereby proved. */
  checkFromStart(work: number): void {
    this.met = new RowTable();
    this.expander.expand(this.fresh.addNode());
    for (const [target, row] of this.met.entries()) {
      if (this.work >= work) break;
      this.checkOnce({ target, row });
    }
    this.met = undefined;
  }

  /**
   * Explores one position in each `stride` a second time. A hidden switch that flips once, such as a spent charm,
   * has flipped by now, so this finds the position that flipped it however seldom a game comes there.
   */
  checkSavedStates(stride: number, work: number): void {
    for (const [target, row] of this.bench.states.table.entries(stride)) {
      if (this.work >= work) break;
      this.checkOnce({ target, row });
    }
  }

  targetOf(fight: Fight, remake: () => Fight): number {
    const { states } = this.bench;
    const { codec } = states;
    const node = states.find(fight) ?? UNKNOWN;
    // What this path left outside the fight is met by its own repeat.
    if (this.bench.watcher.changes.length > 0 && states.find(remake()) !== node) return asLanding(UNKNOWN);
    if (node < 0 || node === UNKNOWN) return asLanding(node);
    if (this.scrutinized.size < MOST_SCRUTINIZED && !this.scrutinized.has(node)) {
      this.scrutinized.add(node);
      codec.saveWithScrutiny(fight, remake);
    }
    if (this.met !== undefined) {
      codec.save(fight, remake);
      this.met.add(codec.row, codec.length, node);
    }
    return asLanding(node);
  }

  spend(paths: number): void {
    const work = paths * this.bench.states.workPerPath;
    this.work += work;
    this.bench.meter.spend(work);
  }

  private agrees(node: number, copy: number): boolean {
    const { chain } = this;
    const fresh = this.fresh.links();
    const menu = chain.menus[chain.menuOf[node]];
    if (menu !== fresh.menus[fresh.menuOf[copy]]) return false;
    for (let choice = 0; choice < menu.actions; choice++) {
      const [action, again] = [chain.firstAction[node] + choice, fresh.firstAction[copy] + choice];
      if (isRepeated(chain, action, fresh, again)) continue;
      const landings = landingsOf(chain, action, asLanding);
      // One shared point in mid-step can lead to far more positions than there were paths.
      this.work += WORK_PER_LANDING * landings.chances.size;
      if (!areAlike(landings, landingsOf(fresh, again))) return false;
    }
    return true;
  }

  private explain(node: number, row: Int32Array, what = "futures"): Error {
    const { codec, usesKey } = this.bench.states;
    const fight = codec.load(row);
    if (!usesKey || node === START) return explainHiddenState(fight, this.bench.watcher);
    const witness = this.witnesses.get(node);
    const fields =
      witness === undefined ? [] : differences(valuesByPattern(fight), valuesByPattern(codec.load(witness)));
    const clue = fields.length === 0 ? "" : ` They differ in ${fields.slice(0, 5).join(", ")}.`;
    return new FaultySpeedUp(
      "key",
      `key() is wrong: two fights with the same key have different ${what}.${clue}\n` +
        "Put all that matters into the key, or remove it.",
      { source: String(fight.key) },
    );
  }
}

/** In `fresh`, whose nodes are its own, the chain's nodes pass for endings. */
function asLanding(target: number): number {
  return target < 0 ? target : ~(2 ** 30 + target);
}

/** The usual case, and quick to tell: the very same edges came in the same order. */
function isRepeated(chain: Links, action: number, fresh: Links, again: number): boolean {
  const count = chain.firstEdge[action + 1] - chain.firstEdge[action];
  if (count !== fresh.firstEdge[again + 1] - fresh.firstEdge[again]) return false;
  for (let edge = 0; edge < count; edge++) {
    if (asLanding(chain.targets[chain.firstEdge[action] + edge]) !== fresh.targets[fresh.firstEdge[again] + edge])
      return false;
    if (chain.chances[chain.firstChance[action] + edge] !== fresh.chances[fresh.firstChance[again] + edge])
      return false;
  }
  return fresh.tallies.every(({ means }, tally) => means[again] === chain.tallies[tally]?.means[action]);
}

function areAlike(expected: Landings, found: Landings): boolean {
  // Two runs may cut a reroll loop at different depths.
  const slack = (expected.chances.get(~REMAINDER) ?? 0) + (found.chances.get(~REMAINDER) ?? 0);
  if (slack === 0 && expected.chances.size !== found.chances.size) return false;
  for (const [target, chance] of found.chances) {
    const other = expected.chances.get(target);
    if (other === undefined ? slack === 0 || chance > slack : !isClose(chance, other, slack)) return false;
  }
  return found.means.every((mean, tally) => isClose(mean, expected.means[tally] ?? 0, 1e-15 + 1e6 * slack));
}

function isClose(a: number, b: number, slack: number): boolean {
  return Math.abs(a - b) <= slack + ROUNDING * Math.max(Math.abs(a), Math.abs(b));
}
