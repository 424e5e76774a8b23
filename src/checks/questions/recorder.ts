// Records trial games field by field, and plays them again with one roll or one choice changed.
import { isObject } from "../../base/collections.js";
import { Deck } from "../../dice/deck.js";
import type { Strategy } from "../../game/define-game.js";
import type { Choice, Fight } from "../../game/fight.js";
import { isWorkedOut, resolvePlayers, strategiesOf } from "../../game/players.js";
import { fieldsOf } from "../../state/fields.js";
import { kindOf } from "../../state/kinds.js";
import { playTrial, type Table } from "../trial.js";

export interface Recording {
  trial: number;
  /** The start, and then each step. */
  steps: Step[];
  /** The outcome and the measures, if the game was finished. */
  ending?: string;
}

export interface Step {
  branches: Branch[];
  /** What the fields held afterwards, by path. An empty field is left out, and so is each place in a list. */
  values: Map<string, Value>;
}

/** One roll, or one side's choice, and the way that it went. */
export interface Branch {
  ways: number;
  way: number;
  side?: string;
  options?: readonly Choice[];
}

export interface Value {
  /** Equal for equal values. */
  text: string;
  isInList: boolean;
  /** If it is a list, or a text, which is a list of letters. */
  items?: Item[];
  deckSize?: number;
}

export interface Item {
  item: unknown;
  text: string;
  /** The text without blanks and an object's flags. A card is still the same card when it is turned over. */
  face: string;
}

/** The branch that is to go another way. */
export interface Variation {
  base: Recording;
  step: number;
  branch: number;
  way: number;
}

const FIELDS_IN_FIGHT = 2000;
const FIELDS_IN_ITEM = 40;
/** A longer text, such as a log, is one value. */
const LETTERS_IN_PACK = 400;
/** A short game counts as this much work, which bounds how many are played. */
const LEAST_WORK_IN_GAME = 400;

export class Recorder {
  readonly games: Recording[] = [];
  /** The sides that have had more than one option. */
  readonly deciders = new Set<string>();
  /** The fields read and the branches taken so far. */
  work = 0;
  /** Which of these methods the fights have. */
  hasView = false;
  hasToMove = false;
  private offersChoices = true;

  constructor(private readonly table: Table) {}

  /** Whether this side's play is worked out from the fields. */
  solves(side: string | undefined): boolean {
    const { game, players } = this.table;
    return strategiesOf(game, players).some((name, seat) => game.seatNames[seat] === side && isWorkedOut(game, name));
  }

  recordGames(work: number): void {
    for (let left = work; left > 0 && this.offersChoices; ) {
      const start = this.work;
      this.games.push(this.record(this.games.length, () => this.work - start > Math.max(work / 8, LEAST_WORK_IN_GAME)));
      left -= Math.max(this.work - start, LEAST_WORK_IN_GAME);
    }
  }

  /** Every other branch goes as it went before. Fields are read from the step that is varied to the `last`. */
  replay(variation: Variation, last: number): Recording {
    return this.record(variation.base.trial, (steps) => steps > last, variation);
  }

  private record(trial: number, isOver: (steps: number) => boolean, variation?: Variation): Recording {
    const steps: Step[] = [];
    let branches: Branch[] = [];
    const take = (ways: number, usual: number, side?: string, options?: readonly Choice[]): number => {
      const isVaried = variation?.step === steps.length && variation.branch === branches.length;
      const before = variation?.base.steps[steps.length]?.branches[branches.length];
      // A choice is repeated by its name, since the options may come in another order.
      const wanted = isVaried
        ? variation.way
        : before && (options?.indexOf(before.options?.[before.way] ?? "") ?? before.way);
      const way = wanted !== undefined && wanted >= 0 && wanted < ways ? wanted : usual;
      branches.push({ ways, way, side, options });
      this.work++;
      return way;
    };
    const recorded: Strategy = (_fight, dice, { side, choices }) => {
      const options = [...new Set(choices)];
      if (options.length > 1) this.deciders.add(side);
      return options[take(options.length, dice.between(0, options.length - 1), side, options)];
    };
    const game = { ...this.table.game, strategies: { recorded } };
    const players = resolvePlayers(game, { strategy: "recorded", rival: "recorded", maximize: game.outcomes[0] });
    const transcript = playTrial({ ...this.table, game, players }, trial, {
      settle: take,
      watch: (fight) => {
        this.offersChoices = Boolean(fight.choices ?? fight.rivalChoices);
        this.hasView = typeof fight.view === "function";
        this.hasToMove = typeof fight.toMove === "function";
        const isRead = this.offersChoices && !this.hasView && steps.length >= (variation?.step ?? 0);
        steps.push({ branches, values: isRead ? this.read(fight) : new Map() });
        branches = [];
        this.work++;
      },
      isOver: () => !this.offersChoices || isOver(steps.length),
    });
    return { trial, steps, ending: transcript.slice(-1).find((event) => event.startsWith("end ")) };
  }

  private read(fight: Fight): Map<string, Value> {
    const values = new Map<string, Value>();
    const met = new Map<unknown, { path: string; isInList: boolean; isInDeck: boolean }>();
    for (const { path, value, holder, key } of fieldsOf(fight, FIELDS_IN_FIGHT)) {
      this.work++;
      const isPlace = isList(holder) && typeof key === "number";
      const isInList = isPlace || Boolean(met.get(holder)?.isInList);
      const isInDeck = holder instanceof Deck || Boolean(met.get(holder)?.isInDeck);
      const firstPath = met.get(value)?.path;
      if (isObject(value) && firstPath === undefined) met.set(value, { path, isInList, isInDeck });
      if (isInDeck || value === undefined || value === null) continue;
      if (value instanceof Deck) {
        values.set(path, { text: itemOf(value, FIELDS_IN_FIGHT).text, isInList, deckSize: value.size });
      } else if (isList(value) || (typeof value === "string" && !isPlace && value.length <= LETTERS_IN_PACK)) {
        const items = Array.from(value, (item) => itemOf(item));
        values.set(path, { text: `[${items.map(({ text }) => text).join("|")}]`, isInList, items });
      } else if (!isPlace) values.set(path, { text: firstPath ?? labelOf(value), isInList });
    }
    return values;
  }
}

export function differingPaths(a: Step | undefined, b: Step | undefined): string[] {
  const paths: string[] = [];
  for (const [path, { text }] of a?.values ?? []) if (text !== b?.values.get(path)?.text) paths.push(path);
  for (const path of b?.values.keys() ?? []) if (!a?.values.has(path)) paths.push(path);
  return paths;
}

/** A text that is the same for a list in any order. */
export function contentsOf(value: Value | undefined): string | undefined {
  return value?.items ? String(value.items.map(({ text }) => text).sort()) : value?.text;
}

function isList(value: unknown): value is Iterable<unknown> {
  return isObject(value) && ["list", "set"].includes(kindOf(value).name);
}

function itemOf(item: unknown, most = FIELDS_IN_ITEM): Item {
  if (!isObject(item)) return { item, text: String(item), face: String(item ?? "") };
  const parts = [item, ...fieldsOf(item, most).map(({ value }) => value)];
  const face = parts.filter((part) => typeof part === "number" || typeof part === "string").join();
  return { item, text: parts.map(labelOf).join(), face };
}

function labelOf(value: unknown): string {
  return isObject(value) ? String(value.constructor?.name) : String(value);
}
