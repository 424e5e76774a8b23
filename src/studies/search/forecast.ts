// What straight lines through some readings say of the points between them. A linear program finds the least change
// that they say meets the targets, and one pass over the dials rounds it.

import { solve } from "yalps";
import { highest } from "../../base/collections.js";
import { type Point, type Read, type Reading, type Survey, sum } from "./survey.js";

/** How much change is worth one level less of miss: any. */
const PRICE_OF_A_MISS = 1e4;
const MOST_CORRECTIONS = 3;

/** Turning one dial to a setting raises each target's level by so much. */
interface Slope {
  index: number;
  to: number;
  rises: number[];
}

/** A point with its levels, and the slopes of the dials that may still be turned from there. */
interface Model {
  point: Point;
  levels: number[];
  slopes: Slope[];
  /** A simulation's line that only just meets a target would likely waste a confirmation. */
  needsMargin: boolean;
}

/** The best that a model can do, by going a share of the way along some of its slopes. */
interface Forecast extends Pick<Reading, "levels" | "miss" | "change" | "isMet"> {
  model: Model;
  turns: { slope: Slope; share: number }[];
}

/**
 * Reads the best round point that lines from `base` to the `probes` promise, if they promise to beat `here`. One that
 * was to meet the targets and did not corrects the lines by what they got wrong, for another try.
 */
export async function steer(
  survey: Survey,
  here: Reading,
  base: Reading,
  probes: Reading[],
  read: Read,
): Promise<Reading[]> {
  const slopes = probes.flatMap(({ point, levels, isFlat }): Slope[] => {
    const [index, other] = [...point.keys()].filter((at) => point[at] !== base.point[at]);
    if (base.isFlat || isFlat || other !== undefined || !survey.dials[index]?.isOrdered) return [];
    return [{ index, to: point[index], rises: levels.map((level, at) => level - base.levels[at]) }];
  });
  const needsMargin = [base, ...probes].some(({ estimates }) => estimates.some(({ low, high }) => low !== high));
  const tries: Reading[] = [];
  for (let { levels } = here; slopes.length > 0 && tries.length < MOST_CORRECTIONS; ) {
    const forecast = round(survey, { point: base.point, levels, slopes, needsMargin });
    const isNew = [here, ...tries].every(({ point }) => survey.distance(point, forecast.model.point) > 0);
    if (!isNew || (here.isMet && !(forecast.isMet && isWorthIt(forecast, here)))) break;
    const reading = await read(forecast.model.point);
    tries.push(reading);
    if (reading.isMet || reading.isFlat || !forecast.isMet) break;
    levels = levels.map((level, at) => level + reading.levels[at] - forecast.levels[at]);
  }
  return tries;
}

/** Whether one point is better than another by enough to count: in miss until the targets are met, and then in change. */
export function isWorthIt(to: Omit<Forecast, "model" | "turns">, from: Reading, share = 0.02): boolean {
  if (to.isMet !== from.isMet) return to.isMet;
  return to.isMet ? to.change < (1 - share) * from.change : to.miss < (1 - share) * from.miss;
}

/** What roundness may add to the size of a change. */
export function allowance({ wantsLeast }: Survey, change: number): number {
  return wantsLeast ? Math.min(change / 10, 0.01) : change / 8 + 0.02;
}

/**
 * Fixes one dial at a time at its roundest setting for which those still free can make up. Whole numbers go first, as
 * they have the least choice, and then the dials that matter most.
 */
function round(survey: Survey, start: Model): Forecast {
  let best = forecast(survey, start);
  const [ideal, spare] = [best.change, allowance(survey, best.change)];
  const urgency = ({ index, rises }: Slope): number => Number(survey.dials[index].isWhole) * 1e9 + Math.hypot(...rises);
  while (best.turns.length > 0) {
    const { model, turns } = best;
    const mostMiss = best.isMet ? -1 : best.miss + Math.abs(survey.miss(start.levels) - best.miss) / 10;
    const mostChange = Math.max(ideal + spare, best.change + spare / 4);
    const willDo = (trial: Forecast): boolean => (trial.isMet || trial.miss <= mostMiss) && trial.change <= mostChange;
    const { slope, share } = highest(turns, (turn) => urgency(turn.slope));
    const dial = survey.dials[slope.index];
    const [from, to] = [model.point[slope.index], slope.to].map((setting) => dial.position(setting));
    // A rounder value is no reason to change one more rule.
    const isInPlay = (at: number): boolean =>
      model.point[at] !== survey.home[at] || turns.some(({ slope }) => slope.index === at);
    const slopes = model.slopes.filter(({ index }) => index !== slope.index && (dial.isWhole || isInPlay(index)));
    const trials: Forecast[] = [];
    for (const setting of dial.roundest(from, to + (to - from) / 2, from + share * (to - from))) {
      const way = (dial.position(setting) - from) / (to - from);
      const levels = model.levels.map((level, at) => level + way * slope.rises[at]);
      trials.unshift(forecast(survey, { ...model, point: model.point.with(slope.index, setting), levels, slopes }));
      if (willDo(trials[0])) break;
    }
    best = willDo(trials[0]) ? trials[0] : highest(trials, ({ miss, change }) => -PRICE_OF_A_MISS * miss - change);
  }
  return best;
}

function forecast(survey: Survey, model: Model): Forecast {
  const { dials, bands } = survey;
  const priceOf = ({ index, to }: Slope): number => dials[index].change(to) - dials[index].change(model.point[index]);
  const constraints = Object.fromEntries([
    ...bands.map(({ core }, at) => [at, { min: core[0] - model.levels[at], max: core[1] - model.levels[at] }]),
    ...bands.map(({ leeway }, at) => [`leeway ${at}`, { max: leeway }]),
    ...model.slopes.map(({ index }) => [`dial ${index}`, { max: 1 }]),
  ]);
  const variables = [
    ...model.slopes.map((slope) => ({ ...slope.rises, [`dial ${slope.index}`]: 1, price: priceOf(slope) })),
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
  // Where the line bends, turning a dial both ways at once seems to gain something. Only the longer turn is real.
  const unreal = turns.find(({ slope, share }) =>
    turns.some((one) => one.slope.index === slope.index && one.share > share),
  );
  if (unreal) return forecast(survey, { ...model, slopes: model.slopes.filter((slope) => slope !== unreal.slope) });

  const levels = model.levels.map((level, at) => level + sum(turns.map(({ slope, share }) => share * slope.rises[at])));
  const isMet = bands.every((band, at) => {
    const inside = Math.min(levels[at] - band.edges[0], band.edges[1] - levels[at]);
    return inside > (model.needsMargin ? band.miss(levels[at]) : -1e-12);
  });
  const change = survey.change(model.point) + sum(turns.map(({ slope, share }) => share * priceOf(slope)));
  return { model, turns, levels, miss: survey.miss(levels), change, isMet };
}
