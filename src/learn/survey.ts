import type { Fight } from "../game/fight.js";
import { finalMeasures, outcomeIndex } from "../game/referee.js";
import { type Scale, scaleFor } from "./encoding.js";
import { SECOND } from "./meter.js";
import type { Reader } from "./reader.js";
import type { Sandbox } from "./sandbox.js";
import type { Snapshot } from "./snapshot.js";

/** What random play has shown of a game. */
export interface Survey {
  readonly scales: Scale[];
  /** How many inputs are off their usual value at a time. */
  readonly activeInputs: number;
  /** Where an input was at its highest or its lowest. */
  readonly outposts: readonly Outpost[];
  /** The tallies and measures that came up. */
  readonly measures: readonly string[];
  /** The moves in the longest game that ended, or 0 if none did. */
  readonly longestGame: number;
  readonly hasChoices: boolean;
  readonly endings: readonly Ending[];
}

export interface Ending {
  readonly outcome: number;
  readonly inputs: Float64Array;
  /** The game was played from its start. */
  readonly isFresh: boolean;
}

export interface Outpost {
  readonly fight: Fight;
  readonly snapshot: Snapshot;
}

/**
 * Plays at random, and every other time goes on from a position that set a record for some input. Luck adds up that
 * way, and reaches the end of a fight that random play would never win. It stops when records have ceased to fall.
 */
export function surveyGame(sandbox: Sandbox, reader: Reader): Survey {
  const { meter, dice } = sandbox;
  const end = meter.effort + MOST_EFFORT;
  const extents: Extent[] = [];
  const samples: Float64Array[] = [];
  const endings: Ending[] = [];
  const measures = new Map<string, number>();
  let [games, lastRecord, longestGame, positions, hasChoices] = [0, 0, 0, 0, false];

  const note = (fight: Fight, isFresh: boolean): void => {
    meter.visit(reader.read(fight) + reader.layout.inputs / 4);
    let outpost: Outpost | undefined;
    for (let input = 0; input < reader.layout.inputs; input++) {
      const value = reader.values[input];
      extents[input] ??= extentAt(games === 0 && positions === 0 ? value : 0);
      const extent = extents[input];
      extent.isWhole &&= Number.isInteger(value);
      if (isFresh) extent.fresh = [Math.min(extent.fresh[0], value), Math.max(extent.fresh[1], value)];
      if (value >= extent.reached[0] && value <= extent.reached[1]) continue;
      const edge = value < extent.reached[0] ? 0 : 1;
      extent.reached[edge] = value;
      outpost ??= { fight, snapshot: sandbox.save(fight) };
      extent.outposts[edge] = outpost;
      lastRecord = games;
    }
    const place = isFresh ? Math.floor(dice.uniform() * ++positions) : SAMPLES;
    if (place < SAMPLES)
      samples[samples.length < SAMPLES ? samples.length : place] = reader.values.slice(0, extents.length);
  };

  sandbox.tallies = measures;
  for (; meter.effort < end && games < Math.min(FEWEST_GAMES + 2 * lastRecord, MOST_GAMES); games++) {
    const outpost =
      games % 2 === 1 ? extents[Math.floor(dice.uniform() * extents.length)]?.outposts[dice.between(0, 1)] : undefined;
    outpost?.snapshot.restore();
    const fight = outpost?.fight ?? sandbox.start();
    const gameEnd = meter.effort + MOST_EFFORT / 10;
    let length = 0;
    for (; !sandbox.isOver(fight) && meter.effort < gameEnd; length++) {
      note(fight, outpost === undefined);
      const moves = sandbox.movesAt(fight);
      hasChoices ||= moves.count > 1;
      sandbox.move(fight, moves, dice.between(0, moves.count - 1));
    }
    if (!sandbox.isOver(fight)) continue;
    longestGame = Math.max(longestGame, length);
    reader.read(fight);
    endings.push({
      outcome: outcomeIndex(sandbox.game, fight),
      inputs: reader.values.slice(0, extents.length),
      isFresh: outpost === undefined,
    });
    for (const name in finalMeasures(fight)) measures.set(name, 0);
  }
  sandbox.tallies = undefined;

  const scales = extents.map((extent, input) =>
    scaleOf(
      extent,
      samples.map((sample) => sample[input] ?? 0),
    ),
  );
  const active = samples.flatMap((sample) => scales.filter(({ usual }, input) => (sample[input] ?? 0) !== usual));
  return {
    scales,
    activeInputs: active.length / Math.max(1, samples.length),
    outposts: [...new Set(extents.flatMap(({ outposts }) => outposts.filter((outpost) => outpost !== undefined)))],
    measures: [...measures.keys()],
    longestGame,
    hasChoices,
    endings,
  };
}

const MOST_EFFORT = SECOND / 3;
const FEWEST_GAMES = 1000;
const MOST_GAMES = 20_000;
const SAMPLES = 255;

/** Each pair is the low end and the high end. */
interface Extent {
  /** In games from the start. */
  fresh: [number, number];
  readonly reached: [number, number];
  readonly outposts: [Outpost | undefined, Outpost | undefined];
  isWhole: boolean;
}

function extentAt(value: number): Extent {
  return { fresh: [value, value], reached: [value, value], outposts: [undefined, undefined], isWhole: true };
}

/** Going on from records drives a count of rounds far beyond what any one game sees. */
function scaleOf({ fresh, reached, isWhole }: Extent, sample: number[]): Scale {
  const median = sample.sort((a, b) => a - b)[sample.length >> 1];
  const range = Math.min(reached[1] - reached[0], 2 * (fresh[1] - fresh[0]) || Number.POSITIVE_INFINITY);
  return scaleFor(median, range, isWhole);
}
