import { FairfightError } from "../base/error.js";
import { rostersOf } from "../rules/cells.js";
import { kindOf, type RuleValue, type RuleValues } from "../rules/rule.js";
import { objectToSums } from "../rules/sums.js";
import type { Evaluation, Point } from "./search/archive.js";
import { type End, Parameter, scatter } from "./search/parameter.js";
import type { Study } from "./study.js";
import type { Variation } from "./vary.js";

export interface Searched {
  rule: string;
  /** Unless only listed `values` were open. */
  range?: { low: number; high: number };
  values?: RuleValue[];
  /** With one rule: every crossing that these values reveal was followed up. */
  grid?: RuleValue[];
}

/** The rules that `balance` may change, as the parameters of a search. */
export class RuleSpace {
  readonly parameters: Parameter[];
  /** Where all the chances of a sum are varied, one is no parameter, but takes what the others leave. */
  private readonly followers: Parameter[];
  private readonly all: Parameter[];

  constructor(
    private readonly study: Study,
    private readonly variations: Variation[],
    wider: Record<string, End[]> = {},
  ) {
    this.all = variations.map((one) => new Parameter(one, study.question.rules[one.name], wider[one.name]));
    this.followers = (study.game.sums ?? []).flatMap((group) => {
      const members = this.all.filter(({ name }) => group.includes(name));
      return members.length < group.length ? [] : (members.findLast(({ list }) => !list) ?? members.slice(-1));
    });
    this.parameters = this.all.filter((parameter) => !this.followers.includes(parameter));
  }

  /** `undefined` if a sum leaves one of its chances no value that it may have. */
  rulesAt(point: Point): RuleValues | undefined {
    const changes = this.parameters.map((parameter, index) => [parameter.name, parameter.valueAt(point[index])]);
    const rules = this.study.rulesWith(Object.fromEntries(changes));
    const isOpen = ({ name, list, low, high }: Parameter): boolean =>
      list?.includes(rules[name]) ?? (Number(rules[name]) >= low && Number(rules[name]) <= high);
    const addsUp = objectToSums(this.study.game, rules) === undefined;
    return addsUp && this.followers.every(isOpen) ? rules : undefined;
  }

  /** The pairs of parameters that are cells of one column, and next to each other in size, the lesser first. */
  columnOrder(): [lesser: number, greater: number][] {
    const { game, question } = this.study;
    const slots = rostersOf(game.rules).flatMap((roster) => roster.slots);
    const cells = this.parameters.flatMap(({ name }, place) => {
      const column = slots.find((slot) => slot.name === name)?.column;
      const amount = kindOf(game.rules[name]).amountOf?.(question.rules[name]);
      return column === undefined || amount === undefined ? [] : { place, column, amount };
    });
    if (new Set(cells.map(({ column }) => column)).size === cells.length)
      throw new FairfightError('There is no order to keep: vary several cells of one column of a sheet, as in "*.hp".');
    return cells.flatMap((cell) => {
      const greater = cells.filter(({ column, amount }) => column === cell.column && amount > cell.amount);
      const next = Math.min(...greater.map(({ amount }) => amount));
      return greater.filter(({ amount }) => amount === next).map(({ place }): [number, number] => [cell.place, place]);
    });
  }

  /** A few points to try the game out at, the starting rules first if the game allows them. */
  samples(): RuleValues[] {
    const home = this.parameters.map((parameter) => parameter.home);
    const points = [home, ...scatter(this.parameters, 1000)];
    const allowed: RuleValues[] = [];
    for (const point of points) {
      const rules = allowed.length < 3 ? this.rulesAt(point) : undefined;
      if (rules !== undefined && this.study.objection(rules) === undefined) allowed.push(rules);
    }
    if (allowed.length > 0) return allowed;
    const objection = this.study.objection(this.rulesAt(home) ?? this.study.question.rules);
    throw new FairfightError(`The game rejects every value tried: ${objection ?? "the chances can't sum to 100%."}`);
  }

  /** The same over longer ranges, if the nearest miss lies against an end that we chose. */
  widenedPast(closest: Evaluation | undefined): RuleSpace | undefined {
    const ends = this.parameters.map((parameter, index): [string, End[]] => {
      const position = closest === undefined ? 0.5 : closest.isFlat ? 1 : parameter.position(closest.point[index]);
      return [parameter.name, parameter.openEnds.filter((end) => (end === "low" ? position < 0.01 : position > 0.9))];
    });
    if (ends.every(([, open]) => open.length === 0)) return undefined;
    return new RuleSpace(this.study, this.variations, Object.fromEntries(ends));
  }

  describe(gridSize: number): Searched[] {
    return this.all.map((parameter) => {
      const { name, list, low, high } = parameter;
      const isAlone = this.parameters.length === 1 && parameter === this.parameters[0];
      return {
        rule: name,
        ...(list === undefined ? { range: { low, high } } : { values: [...list] }),
        ...(isAlone && { grid: parameter.grid(gridSize).map((setting) => parameter.valueAt(setting)) }),
      };
    });
  }
}
