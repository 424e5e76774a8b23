// What straight lines through some evaluations say of the points between them. A linear program finds the least change
// that they say meets the targets, and one pass over the parameters rounds it.

import { solve } from "yalps";
import { highest } from "../../base/collections.js";
import { type Archive, type Evaluate, type Evaluation, type Point, sum } from "./archive.js";

/** How much change is worth one level less of miss: any. */
const PRICE_OF_A_MISS = 1e4;
const MOST_CORRECTIONS = 3;

/** Turning one parameter to a setting raises each target's level by so much. */
interface Slope {
  index: number;
  to: number;
  rises: number[];
}

/** A point with its levels, and the slopes of the parameters that may still be turned from there. */
interface Model {
  point: Point;
  levels: number[];
  slopes: Slope[];
  /** A simulation's line that only just meets a target would likely waste a confirmation. */
  needsMargin: boolean;
}

/** The best that a model can do, by going a share of the way along some of its slopes. */
interface Prediction extends Pick<Evaluation, "levels" | "miss" | "change" | "isMet"> {
  model: Model;
  turns: { slope: Slope; share: number }[];
}

/**
 * Reads the best round point that lines from `base` to the `probes` promise, if they promise to beat `here`. One that
 * was to meet the targets and did not corrects the lines by what they got wrong, for another try.
 */
export async function stepByModel(
  archive: Archive,
  here: Evaluation,
  base: Evaluation,
  probes: Evaluation[],
  read: Evaluate,
): Promise<Evaluation[]> {
  const slopes = probes.flatMap(({ point, levels, isFlat }): Slope[] => {
    const [index, other] = [...point.keys()].filter((at) => point[at] !== base.point[at]);
    if (base.isFlat || isFlat || other !== undefined || !archive.parameters[index]?.isOrdered) return [];
    return [{ index, to: point[index], rises: levels.map((level, at) => level - base.levels[at]) }];
  });
  const needsMargin = [base, ...probes].some(({ estimates }) => estimates.some(({ low, high }) => low !== high));
  const tries: Evaluation[] = [];
  for (let { levels } = here; slopes.length > 0 && tries.length < MOST_CORRECTIONS; ) {
    const forecast = round(archive, { point: base.point, levels, slopes, needsMargin });
    const isNew = [here, ...tries].every(({ point }) => archive.distance(point, forecast.model.point) > 0);
    if (!isNew || (here.isMet && !(forecast.isMet && isWorthIt(forecast, here)))) break;
    const evaluation = await read(forecast.model.point);
    tries.push(evaluation);
    if (evaluation.isMet || evaluation.isFlat || !forecast.isMet) break;
    levels = levels.map((level, at) => level + evaluation.levels[at] - forecast.levels[at]);
  }
  return tries;
}

/** Whether one point is better than another by enough to count: in miss until the targets are met, and then in change. */
export function isWorthIt(to: Omit<Prediction, "model" | "turns">, from: Evaluation, share = 0.02): boolean {
  if (to.isMet !== from.isMet) return to.isMet;
  return to.isMet ? to.change < (1 - share) * from.change : to.miss < (1 - share) * from.miss;
}

/** What roundness may add to the size of a change. */
export function allowance({ wantsLeast }: Archive, change: number): number {
  return wantsLeast ? Math.min(change / 10, 0.01) : change / 8 + 0.02;
}

/**
 * Fixes one parameter at a time at its roundest setting for which those still free can make up. Whole numbers go first, as
 * they have the least choice, and then the parameters that matter most.
 */
function round(archive: Archive, start: Model): Prediction {
  let best = forecast(archive, start);
  const [ideal, spare] = [best.change, allowance(archive, best.change)];
  const urgency = ({ index, rises }: Slope): number =>
    Number(archive.parameters[index].isWhole) * 1e9 + Math.hypot(...rises);
  while (best.turns.length > 0) {
    const { model, turns } = best;
    const mostMiss = best.isMet ? -1 : best.miss + Math.abs(archive.miss(start.levels) - best.miss) / 10;
    const mostChange = Math.max(ideal + spare, best.change + spare / 4);
    const willDo = (trial: Prediction): boolean =>
      (trial.isMet || trial.miss <= mostMiss) && trial.change <= mostChange;
    const { slope, share } = highest(turns, (turn) => urgency(turn.slope));
    const parameter = archive.parameters[slope.index];
    const [from, to] = [model.point[slope.index], slope.to].map((setting) => parameter.position(setting));
    // A rounder value is no reason to change one more rule.
    const isInPlay = (at: number): boolean =>
      model.point[at] !== archive.home[at] || turns.some(({ slope }) => slope.index === at);
    const slopes = model.slopes.filter(({ index }) => index !== slope.index && (parameter.isWhole || isInPlay(index)));
    const trials: Prediction[] = [];
    for (const setting of parameter.roundest(from, to + (to - from) / 2, from + share * (to - from))) {
      const way = (parameter.position(setting) - from) / (to - from);
      const point = model.point.with(slope.index, setting);
      const levels = model.levels.map((level, at) => level + way * slope.rises[at]);
      trials.unshift(forecast(archive, { ...model, point, levels: archive.withOrderAt(point, levels), slopes }));
      if (willDo(trials[0])) break;
    }
    best = willDo(trials[0]) ? trials[0] : highest(trials, ({ miss, change }) => -PRICE_OF_A_MISS * miss - change);
  }
  return best;
}

function forecast(archive: Archive, model: Model): Prediction {
  const { parameters, bands } = archive;
  const priceOf = ({ index, to }: Slope): number =>
    parameters[index].change(to) - parameters[index].change(model.point[index]);
  const constraints = Object.fromEntries([
    ...bands.map(({ core }, at) => [at, { min: core[0] - model.levels[at], max: core[1] - model.levels[at] }]),
    ...bands.map(({ leeway }, at) => [`leeway ${at}`, { max: leeway }]),
    ...model.slopes.map(({ index }) => [`parameter ${index}`, { max: 1 }]),
  ]);
  const variables = [
    ...model.slopes.map((slope) => ({ ...slope.rises, [`parameter ${slope.index}`]: 1, price: priceOf(slope) })),
    ...bands.flatMap((_, at) => [1, -1].map((way) => ({ [at]: way, price: PRICE_OF_A_MISS }))),
    // Where the targets pull against each other, it is better to leave a core than a target.
    ...bands.flatMap((_, at) =>
      [1, -1].map((way) => ({ [at]: way, [`leeway ${at}`]: 1, price: PRICE_OF_A_MISS / 100 })),
    ),
  ] as Record<string, number>[];
  const program = { direction: "minimize" as const, objective: "price", constraints, variables: variables.entries() };
  const turns = solve(program, { precision: 1e-11 }).variables.flatMap(([at, share]) =>
    at < model.slopes.length ? [{ slope: model.slopes[at], share }] : [],
  );
  // Where the line bends, turning a parameter both ways at once seems to gain something. Only the longer turn is real.
  const unreal = turns.find(({ slope, share }) =>
    turns.some((one) => one.slope.index === slope.index && one.share > share),
  );
  if (unreal) return forecast(archive, { ...model, slopes: model.slopes.filter((slope) => slope !== unreal.slope) });

  const levels = model.levels.map((level, at) => level + sum(turns.map(({ slope, share }) => share * slope.rises[at])));
  const isMet = bands.every((band, at) => {
    const inside = Math.min(levels[at] - band.edges[0], band.edges[1] - levels[at]);
    return inside > (model.needsMargin ? band.miss(levels[at]) : -1e-12);
  });
  const change = archive.change(model.point) + sum(turns.map(({ slope, share }) => share * priceOf(slope)));
  return { model, turns, levels, miss: archive.miss(levels), change, isMet };
}
