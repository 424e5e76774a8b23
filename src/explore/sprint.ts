import type { Fight } from "../game/fight.js";
import { nanWrites } from "../game/nan.js";
import { isNothingToDecide } from "../game/referee.js";
import { compile } from "../state/rows/generated-layouts.js";
import type { RowTemplate } from "../state/rows/row-template.js";
import type { Graph } from "./graph.js";
import { workOfPaths } from "./quick-expander.js";
import { MOST_TALLIES } from "./replay/tallies.js";
import type { RowQueue } from "./states/row-queue.js";
import type { Workbench } from "./workbench.js";

/** Explores the queue's newest positions, up to `most`. It stops short at one that it doesn't serve. */
export type Sprint = (most: number) => { explored: number; paths: number };

/** Takes all paths from the row at `words[start]`. False if it has another arrangement, or a path is not a usual one. */
type PathLoop = (words: Int32Array, start: number) => boolean;

const MOST_PATHS = 200;

/**
 * Explores the usual positions of a large game: those that fit one template, have no seats and nothing to decide,
 * use no `defineRoll` and have few paths. It adds the very nodes and edges that the quick expander would, in a quarter
 * less time. Whatever else it meets, a fault in the game included, it leaves on the queue to be met again.
 */
export function sprintOver(queue: RowQueue, template: RowTemplate, graph: Graph, bench: Workbench): Sprint {
  const { stepper, states, meter } = bench;
  const { dice, tallies, turn, compounds } = stepper;
  const { codec, endings, pages, isPaged } = states;
  const { row } = template;
  const targets = new Int32Array(MOST_PATHS);
  const chances = new Float64Array(MOST_PATHS);
  const means = new Float64Array(MOST_TALLIES);
  /** The position that is off the queue, or 0, and what its paths came to. */
  const taken = { node: 0, paths: 0, draws: 0, edges: 0 };
  let isAdding = false;

  const remake = (): Fight => {
    const fight = codec.load(row);
    dice.rewind();
    stepper.step(fight, 0);
    return fight;
  };

  const add = (fight: Fight, outcome: string | undefined, key: number): number => {
    const fresh = graph.nodes;
    let target: number;
    isAdding = true;
    if (outcome !== undefined) target = ~endings.after(fight, outcome);
    else target = isPaged ? states.addKeyed(fight, remake, fresh, key) : states.add(fight, remake, fresh);
    if (target === fresh) {
      queue.put(graph.addNode(), codec.row, codec.length);
      meter.found++;
    }
    isAdding = false;
    return target;
  };

  const { amounts } = tallies;
  const scope = {
    ...template.scope,
    isNothingToDecide,
    queue,
    dice,
    turn,
    amounts,
    pages,
    add,
    targets,
    chances,
    means,
    taken,
  };
  const names = Object.keys(scope);
  // Within loops, the JavaScript engine treats the function's own names as constants, but not those around it.
  const source = `const [${names.map((name) => `$${name}`)}] = scope;
    return function takePaths(words, start) {
      const ${names.map((name) => `${name} = $${name}`)};
      ${pathLoopSource(template, amounts.length, isPaged)}
    }`;
  const takePaths = compile<PathLoop>(source, Object.values(scope));

  return (most) => {
    const uses = compounds?.uses;
    let explored = 0;
    let paths = 0;
    dice.reset();
    dice.deepest = MOST_PATHS;
    stepper.groupFaces(true);
    try {
      for (; explored < most && !queue.isEmpty && takePaths(queue.words, queue.newestRow); explored++) {
        if (nanWrites !== undefined || compounds?.uses !== uses || tallies.amounts !== amounts) break;
        isAdding = true;
        graph.assignOnlyAction(taken.node, taken.edges, targets, chances, means);
        isAdding = false;
        paths += workOfPaths(taken.paths, taken.draws);
        taken.node = 0;
      }
    } catch (thrown) {
      // What goes wrong while the chain is being added to might not go wrong again.
      if (isAdding) throw thrown;
    } finally {
      stepper.groupFaces(false);
    }
    if (taken.node !== 0) queue.put(taken.node, row, row.length);
    taken.node = 0;
    return { explored, paths };
  };
}

/**
 * The JavaScript engine compiles only so much called code into one function. So this one makes the fight and calls its
 * methods itself, not through the codec and the referee, and leaves that room to the game. It has no branch that is
 * seldom taken, as the first use of one would throw its optimized code away.
 */
function pathLoopSource({ reading, making }: RowTemplate, tallies: number, isPaged: boolean): string {
  const forEachTally = (code: string): string => `for (let tally = 0; tally < ${tallies}; tally++) ${code}`;
  const lookUp = `
    outcome = fight.outcome() ?? undefined;
    if (outcome === undefined) {
      key = fight.key();
      if ((key & 0x7fffffff) !== key) return false;
      target = pages.get(key) | 0;
    }`;
  return `
    ${reading}
    taken.node = queue.dropNewest();
    const { script } = dice;
    let paths = 0, draws = 0, edges = 0;
    script.length = 0;
    ${forEachTally("means[tally] = 0;")}
    do {
      dice.rewind();
      ${forEachTally("amounts[tally] = 0;")}
      const fight = ${making};
      if (typeof fight.toMove === "function") return false;
      if (!isNothingToDecide(fight.choices?.(), fight.rivalChoices?.())) return false;
      turn.choice = turn.rivalChoice = undefined;
      if (fight.step(turn) instanceof Promise) return false;
      const { weight, depth, isCut } = dice;
      if (isCut || depth !== script.length || paths++ === ${MOST_PATHS}) return false;
      draws += depth;

      let outcome, key = 0, target = 0;
      ${isPaged ? lookUp : ""}
      if (target === 0) target = add(fight, outcome, key) | 0;

      targets[edges] = target;
      chances[edges] = 0;
      let edge = 0;
      while (targets[edge] !== target) edge++;
      chances[edge] += weight;
      edges += edge === edges ? 1 : 0;
      ${forEachTally("means[tally] += amounts[tally] * weight;")}
    } while (script.advance());
    taken.paths = paths;
    taken.draws = draws;
    taken.edges = edges;
    return true;`;
}
