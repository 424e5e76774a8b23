import { REMAINDER, START } from "../../chain/chain.js";
import type { Fight } from "../../game/fight.js";
import { Expander } from "../expander.js";
import { WORDS_PER_WORK } from "../explorer.js";
import { Graph } from "../graph.js";
import type { Model } from "../model.js";
import { FaultySpeedUp } from "../out-of-reach.js";
import { differingFields, fieldValues } from "../states/contents.js";
import { RowTable } from "../states/row-table.js";
import { explainHiddenState } from "./hiding-places.js";
import type { Move } from "./walks.js";

/** The same chances, added up in another order, can differ by this fraction. */
const ROUNDING = 1e-11;
const MOST_SCRUTINIZED = 10_000;
const NOT_IN_GRAPH = 2 ** 31 - 1;

/** Compares where fights really lead with where the graph says that their states do. */
export class GraphCheck {
  /** Where each check's actions go. */
  private readonly fresh = new Graph();
  private readonly expander: Expander;
  /** The fights met, told apart by all their fields whatever their keys. */
  private readonly rows = new RowTable();
  private readonly states: number[] = [];
  private readonly isChecked: boolean[] = [];
  /** For each state, a fight that was found to agree with it. */
  private readonly witnesses = new Map<number, number>();
  private readonly scrutinized = new Set<number>();
  private keepsSuccessors = false;
  private words = 0;

  constructor(private readonly model: Model) {
    this.expander = new Expander(model.stepper, model.codec, model.endings, this.fresh, this.locate);
  }

  get work(): number {
    return this.expander.work + this.words / WORDS_PER_WORK;
  }

  /** The graph must have each move of the walk. It is a quick check, as it enumerates nothing. */
  checkMoves(walk: readonly Move[]): void {
    const { graph } = this.model;
    for (let step = 1; step < walk.length; step++) {
      const { target: state, row } = walk[step - 1];
      if (state === undefined || row === undefined || graph.firstAction[state] === 0) return;
      const action = graph.firstAction[state] + (walk[step].action % graph.actionCount(state));
      const targets = graph.targets.subarray(graph.firstEdge[action], graph.firstEdge[action + 1]);
      if (!targets.includes(walk[step].target ?? NOT_IN_GRAPH) && !targets.includes(~REMAINDER)) {
        throw this.explain(state, row);
      }
    }
  }

  /** Enumerates one fight's step, and compares all its chances and tallies. */
  checkFight(state: number, row: Int32Array): void {
    this.check(this.meet(state, row, row.length));
  }

  /** Enumerates the step that would follow a walk, while whatever hides is still as the walk left it. */
  checkEndOf(walk: readonly Move[]): void {
    const { target: state, row } = walk.at(-1) ?? {};
    if (state === undefined || row === undefined || this.model.graph.firstAction[state] === 0) return;
    if (!this.agrees(state, this.expand(row))) throw this.explain(state, row);
  }

  /** Checks fights outward from the start, merging none by key. A small game's key is thereby proved. */
  checkFromStart(work: number): void {
    this.keepsSuccessors = true;
    this.expand(undefined);
    for (let id = 0; id < this.rows.size && this.work < work; id++) this.check(id);
    this.keepsSuccessors = false;
  }

  /**
   * Explores one state in each `stride` a second time. A hidden switch that flips once, such as a spent charm,
   * has flipped by now, so this finds the state that flipped it however seldom a game comes there.
   */
  checkSavedStates(stride: number): void {
    const { graph, index } = this.model;
    for (let state = stride; state < graph.states; state += stride) this.checkFight(state, index.savedRow(state));
  }

  private check(id: number): void {
    const state = this.states[id];
    if (this.isChecked[id] || this.model.graph.firstAction[state] === 0) return;
    this.isChecked[id] = true;
    const row = this.rows.row(id);
    if (!this.agrees(state, this.expand(row))) throw this.explain(state, row);
    if (!this.witnesses.has(state)) this.witnesses.set(state, id);
  }

  /** Gives the state in `fresh` that holds the result. */
  private expand(row: Int32Array | undefined): number {
    this.fresh.addState();
    const before = this.expander.work;
    this.expander.expand(this.fresh.states - 1, row);
    this.words += (this.expander.work - before) * (row?.length ?? 0);
    return this.fresh.states - 1;
  }

  private readonly locate = (fight: Fight, remake: () => Fight): number => {
    const { index, codec } = this.model;
    const state = index.find(fight);
    if (state < 0) return NOT_IN_GRAPH;
    if (this.scrutinized.size < MOST_SCRUTINIZED && !this.scrutinized.has(state)) {
      this.scrutinized.add(state);
      codec.saveWithScrutiny(fight, remake);
    }
    if (this.keepsSuccessors) {
      codec.save(fight, remake);
      this.meet(state, codec.row, codec.length);
    }
    return state;
  };

  private meet(state: number, row: Int32Array, length: number): number {
    const id = this.rows.add(row, length);
    this.states[id] = state;
    this.isChecked[id] ??= false;
    return id;
  }

  private agrees(state: number, copy: number): boolean {
    const { fresh } = this;
    const { graph } = this.model;
    const count = graph.actionCount(state);
    if (JSON.stringify(graph.menus[graph.menuOf[state]]) !== JSON.stringify(fresh.menus[fresh.menuOf[copy]]))
      return false;
    for (let choice = 0; choice < count; choice++) {
      const [action, freshAction] = [graph.firstAction[state] + choice, fresh.firstAction[copy] + choice];
      const [expected, found] = [chancesOf(graph, action), chancesOf(fresh, freshAction)];
      // Two runs may cut a reroll loop at different depths.
      const slack = (expected.get(~REMAINDER) ?? 0) + (found.get(~REMAINDER) ?? 0);
      for (const target of [...expected.keys(), ...found.keys()]) {
        const [a, b] = [expected.get(target), found.get(target)];
        if (slack === 0 && (a === undefined || b === undefined)) return false;
        if (!isClose(a ?? 0, b ?? 0, slack)) return false;
      }
      for (let tally = 0; tally < this.model.stepper.tallies.names.length; tally++) {
        const [a, b] = [graph.tallies[tally]?.[action] ?? 0, fresh.tallies[tally]?.[freshAction] ?? 0];
        if (!isClose(a, b, 1e-15 + 1e6 * slack)) return false;
      }
    }
    return true;
  }

  private explain(state: number, row: Int32Array): Error {
    const { index, codec } = this.model;
    const fight = codec.load(row);
    if (!index.usedKey || state === START) return explainHiddenState(fight, codec.atoms);
    const witness = this.witnesses.get(state);
    const fields =
      witness === undefined ? [] : differingFields(fieldValues(fight), fieldValues(codec.load(this.rows.row(witness))));
    const clue = fields.length === 0 ? "" : ` They differ in ${fields.slice(0, 5).join(", ")}.`;
    return new FaultySpeedUp(
      "key",
      `key() is wrong: two fights with the same key have different futures.${clue}\n` +
        "Put all that matters into the key, or remove it.",
      { source: String(fight.key) },
    );
  }
}

function chancesOf({ targets, chances, firstEdge, firstChance }: Graph, action: number): Map<number, number> {
  const byTarget = new Map<number, number>();
  for (let edge = firstEdge[action], at = firstChance[action]; edge < firstEdge[action + 1]; edge++, at++) {
    byTarget.set(targets[edge], chances[at]);
  }
  return byTarget;
}

function isClose(a: number, b: number, slack: number): boolean {
  return Math.abs(a - b) <= slack + ROUNDING * Math.max(Math.abs(a), Math.abs(b));
}
