import { type Menu, MID_STEP, REMAINDER } from "../../chain/chain.js";
import type { Graph } from "../graph.js";
import { RowTable } from "../states/row-table.js";
import type { Workbench } from "../workbench.js";
import type { Fragment } from "./batch.js";

/** Adds fragments to a graph. Nodes are numbered as they come here, so it doesn't matter who expanded which. */
export class Splicer {
  /** The stepper's own object for each menu, by its text. */
  private readonly menus = new Map<string, Menu>();

  /** `nodeOf` gives the node of a saved position, new or not. */
  constructor(
    private readonly bench: Workbench,
    private readonly graph: Graph,
    private readonly nodeOf: (row: Int32Array, length: number) => number,
  ) {}

  /** Adds all but the positions' own actions, and gives the function that adds those of one. */
  open({
    links,
    found,
    endings,
    choosing,
    keepsAmounts,
  }: Fragment): (local: number, node: number, row: Int32Array) => void {
    const { graph } = this;
    const { stepper, states } = this.bench;
    if (!keepsAmounts) graph.economize();
    stepper.hear(choosing);
    const tallies = links.tallies.map((tally) => stepper.tallies.include(tally));
    const amounts = new Float64Array(stepper.tallies.count);
    const endingOf = endings.map(({ outcome, measures }) => states.endings.add(outcome, measures));
    endingOf[REMAINDER] = REMAINDER;
    const nodes = new Int32Array(links.nodes);
    for (const [local, row] of RowTable.entriesIn(found)) nodes[local] = this.nodeOf(row, row.length);
    const midSteps: number[] = [];
    for (let local = 0; local < links.nodes; local++) {
      if (links.menuOf[local] === MID_STEP) nodes[midSteps[midSteps.push(local) - 1]] = graph.addNode();
    }

    const addAction = (action: number): void => {
      const { firstEdge, targets, chances } = links;
      for (let edge = firstEdge[action], at = links.firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
        for (let tally = 0; tally < tallies.length; tally++) {
          amounts[tallies[tally]] = links.tallies[tally].amounts?.[edge] ?? links.tallies[tally].means[action];
        }
        graph.addEdge(targets[edge] < 0 ? ~endingOf[~targets[edge]] : nodes[targets[edge]], chances[at], amounts);
      }
      graph.closeAction();
    };
    for (const local of midSteps) {
      addAction(links.firstAction[local]);
      graph.assignMidStep(nodes[local]);
    }
    const menus: Menu[] = [];
    return (local, node, row) => {
      const number = links.menuOf[local];
      menus[number] ??= this.menuLike(links.menus[number], row);
      for (let action = 0; action < menus[number].actions; action++) addAction(links.firstAction[local] + action);
      graph.assignActions(node, menus[number]);
    };
  }

  private menuLike(menu: Menu, row: Int32Array): Menu {
    const { stepper, states } = this.bench;
    const text = JSON.stringify(menu);
    if (!this.menus.has(text)) {
      stepper.walk(states.codec.load(row), 0, () => 0);
      this.menus.set(text, stepper.menu);
    }
    return this.menus.get(text) as Menu;
  }
}
