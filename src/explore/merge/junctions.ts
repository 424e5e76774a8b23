// One action's own small graph, and how it is boiled down to the few junctions that are worth keeping.
import type { Trail } from "../../dice/replay-dice.js";
import type { CallName } from "./calls.js";

/** A junction, or a number that lies beyond this graph. */
export type Target = Junction | number;

/** What it takes to come back to a draw. */
export interface Fork {
  readonly trail: Trail | undefined;
  readonly calls: readonly CallName[];
  /** What the tallies gain between the junction and its draw. */
  readonly amounts: Float64Array | undefined;
}

/** A point that paths pass through. It is followed by a draw, or else by one edge. */
export class Junction {
  /** The chance of coming here. It errs low, unless it has just been worked out. */
  reach = 0;
  fork: Fork | undefined = undefined;
  /** The number of its key, if paths from other positions could come here too. */
  sharedKey = -1;
  /** The junctions with such a key on the first path to come here, itself included. */
  stage = 0;
  /** By edge. With none, it has not been followed. */
  targets: Target[] = [];
  chances: number[] = [];
  amounts: (Float64Array | undefined)[] = [];
  /** For `collapse`: where it stands in an order that only a loop's last edge goes against, counting down. */
  rank = 0;
  isStop = false;
  mass = -1;
}

/** Where a junction leads in the end, and what the tallies gain on the way, on average. */
export interface Row {
  readonly chances: Map<Target, number>;
  readonly gains: number[];
}

/**
 * Gives a row for the root and for each junction that `isKept`, which leads only to those, to junctions not yet
 * followed, and beyond. Loops are summed exactly. If there are over `mostLoops`, their heads are kept as well.
 */
export function collapse(
  root: Junction,
  isKept: (junction: Junction) => boolean,
  spend: (edges: number) => void,
  mostLoops = Number.POSITIVE_INFINITY,
): Map<Junction, Row> {
  const junctions = inOrder(root);
  for (const junction of junctions)
    junction.isStop = junction === root || junction.targets.length === 0 || isKept(junction);
  const heads: Junction[] = [];
  for (const { targets, rank } of junctions) {
    for (const target of targets) {
      if (typeof target === "number" || target.isStop || target.rank < rank) continue;
      target.isStop = true;
      heads.push(target);
    }
  }
  const rows = new Map<Junction, Row>();
  for (const junction of junctions) {
    if (junction.isStop && junction.targets.length > 0) rows.set(junction, spread(junction, spend));
  }
  if (heads.length > 0 && heads.length <= mostLoops) eliminate(rows, heads.sort(earlierFirst), spend);
  return rows;
}

/** All that the root leads to, depth first and then reversed. */
export function inOrder(root: Junction): Junction[] {
  const finished: Junction[] = [];
  const path = [root];
  const edgesTaken = [0];
  root.mass = 0;
  while (path.length > 0) {
    const junction = path[path.length - 1];
    const target = junction.targets[edgesTaken[path.length - 1]++];
    if (target === undefined) {
      junction.rank = finished.push(junction);
      path.pop();
      edgesTaken.pop();
    } else if (typeof target !== "number" && target.mass < 0) {
      target.mass = 0;
      path.push(target);
      edgesTaken.push(0);
    }
  }
  for (const junction of finished) junction.mass = -1;
  return finished.reverse();
}

/** Lets chance flow from one stop to the next ones. There is no loop between them. */
function spread(source: Junction, spend: (edges: number) => void): Row {
  const between: Junction[] = [];
  for (let next = -1; next < between.length; next++) {
    for (const target of (next < 0 ? source : between[next]).targets) {
      if (typeof target === "number" || target.isStop || target.mass >= 0) continue;
      target.mass = 0;
      between.push(target);
    }
  }
  const row: Row = { chances: new Map(), gains: [] };
  source.mass = 1;
  for (const junction of [source, ...between.sort(earlierFirst)]) {
    const { targets, chances, amounts, mass } = junction;
    for (let edge = 0; edge < targets.length; edge++) {
      const [target, chance] = [targets[edge], mass * chances[edge]];
      if (typeof target === "number" || target.isStop) addChance(row, target, chance);
      else target.mass += chance;
      addGains(row, amounts[edge], chance);
    }
    junction.mass = -1;
    spend(targets.length);
  }
  return row;
}

/** Gaussian elimination, with no subtraction: what leaves a loop is the sum of its ways out. */
function eliminate(rows: Map<Junction, Row>, heads: readonly Junction[], spend: (edges: number) => void): void {
  const rowsInto = new Map<Target, Set<Row>>(heads.map((head) => [head, new Set()]));
  for (const row of rows.values()) for (const target of row.chances.keys()) rowsInto.get(target)?.add(row);
  for (const head of heads) {
    const onward = rows.get(head) as Row;
    rows.delete(head);
    onward.chances.delete(head);
    let leaving = 0;
    for (const [target, chance] of onward.chances) {
      leaving += chance;
      rowsInto.get(target)?.delete(onward);
    }
    for (const row of rowsInto.get(head) ?? []) {
      if (row === onward) continue;
      const visits = (row.chances.get(head) as number) / leaving;
      row.chances.delete(head);
      for (const [target, chance] of onward.chances) {
        addChance(row, target, visits * chance);
        rowsInto.get(target)?.add(row);
      }
      addGains(row, onward.gains, visits);
      spend(onward.chances.size);
    }
    rowsInto.delete(head);
  }
}

function addChance({ chances }: Row, target: Target, chance: number): void {
  chances.set(target, (chances.get(target) ?? 0) + chance);
}

function addGains({ gains }: Row, amounts: ArrayLike<number> | undefined, times: number): void {
  if (amounts === undefined) return;
  for (let tally = 0; tally < amounts.length; tally++) gains[tally] = (gains[tally] ?? 0) + times * amounts[tally];
}

function earlierFirst(a: Junction, b: Junction): number {
  return b.rank - a.rank;
}
