import type { Fight } from "../game/fight.js";
import { finalMeasures, outcomeIndex } from "../game/referee.js";
import type { Scale } from "./encoding.js";
import { type ExploringStart, InputRange } from "./input-range.js";
import type { Reader } from "./reader.js";
import type { Sandbox } from "./sandbox.js";

/** What random play has shown of a game. */
export interface Survey {
  readonly scales: Scale[];
  readonly restarts: readonly ExploringStart[];
  readonly endings: readonly Ending[];
  /** The tallies and measures that came up. */
  readonly measures: readonly string[];
  /** The moves in the longest game that ended. */
  readonly longestGame: number;
  readonly hasChoices: boolean;
}

export interface Ending {
  readonly outcome: number;
  readonly inputs: Float64Array;
  /** The game was played from its start. */
  readonly isFresh: boolean;
}

/**
 * Plays at random, and every other time goes on from a position that set a record for some input. Luck adds up that
 * way, and reaches the end of a fight that random play would never win. It stops when records have ceased to fall.
 */
export function surveyGame(sandbox: Sandbox, reader: Reader, effort: number): Survey {
  const surveyor = new Surveyor(sandbox, reader, effort);
  const survey = surveyor.run();
  const splits = surveyor.ranges.filter(({ bits }, input) => bits > 0 && reader.splitIntoBits(input, bits));
  return splits.length === 0 ? survey : new Surveyor(sandbox, reader, effort).run();
}

const FEWEST_GAMES = 1000;
const MOST_GAMES = 20_000;
/** Positions kept, to find the usual value of each input. */
const SAMPLES = 255;

class Surveyor {
  readonly ranges: InputRange[] = [];
  private readonly samples: Float64Array[] = [];
  private readonly endings: Ending[] = [];
  private readonly measures = new Map<string, number>();
  private games = 0;
  private gamesAtLastRecord = 0;
  private freshPositions = 0;
  private longestGame = 0;
  private hasChoices = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly reader: Reader,
    private readonly effort: number,
  ) {}

  run(): Survey {
    const { sandbox, ranges, samples, endings } = this;
    const { meter, dice } = sandbox;
    const end = meter.effort + this.effort;
    sandbox.tallies = this.measures;
    while (meter.effort < end && this.games < Math.min(FEWEST_GAMES + 2 * this.gamesAtLastRecord, MOST_GAMES)) {
      const goesOn = this.games++ % 2 === 1 && ranges.length > 0;
      this.play(goesOn ? dice.pick(dice.pick(ranges).restarts) : undefined);
    }
    sandbox.tallies = undefined;

    const scales = ranges.map((range, input) => range.scale(samples.map((sample) => sample[input] ?? 0)));
    return {
      scales,
      restarts: [...new Set(ranges.flatMap(({ restarts }) => restarts.filter((restart) => restart !== undefined)))],
      endings,
      measures: [...this.measures.keys()],
      longestGame: this.longestGame,
      hasChoices: this.hasChoices,
    };
  }

  private play(restart: ExploringStart | undefined): void {
    const { sandbox, reader } = this;
    const isFresh = restart === undefined;
    const fight = restart?.revisit() ?? sandbox.start();
    const end = sandbox.meter.effort + this.effort / 10;
    let made = 0;
    for (; !sandbox.isOver(fight); made++) {
      if (sandbox.meter.effort > end) return;
      this.note(fight, isFresh, made > 0);
      const moves = sandbox.movesAt(fight);
      this.hasChoices ||= moves.count > 1;
      sandbox.move(fight, moves, sandbox.anyMove(fight, moves));
    }
    this.longestGame = Math.max(this.longestGame, made);
    reader.read(fight);
    this.endings.push({ outcome: outcomeIndex(sandbox.game, fight), inputs: this.copyOfInputs(), isFresh });
    for (const name in finalMeasures(fight)) this.measures.set(name, 0);
  }

  private note(fight: Fight, isFresh: boolean, followsLast: boolean): void {
    const { sandbox, reader, ranges, samples } = this;
    sandbox.meter.visit(reader.read(fight) + reader.layout.inputs);
    let restart: ExploringStart | undefined;
    for (let input = 0; input < reader.layout.inputs; input++) {
      const value = reader.values[input];
      // An input that appears late was 0 until now.
      ranges[input] ??= new InputRange(this.freshPositions === 0 ? value : 0);
      const edge = ranges[input].note(value, isFresh, followsLast);
      if (edge === undefined) continue;
      restart ??= exploringStartAt(sandbox, fight);
      ranges[input].restarts[edge] = restart;
      this.gamesAtLastRecord = this.games;
    }
    if (!isFresh) return;
    const place = this.freshPositions++ < SAMPLES ? samples.length : sandbox.dice.between(0, this.freshPositions - 1);
    if (place < SAMPLES) samples[place] = this.copyOfInputs();
  }

  private copyOfInputs(): Float64Array {
    return this.reader.values.slice(0, this.reader.layout.inputs);
  }
}

function exploringStartAt(sandbox: Sandbox, fight: Fight): ExploringStart {
  const snapshot = sandbox.save(fight);
  return {
    revisit(): Fight {
      snapshot.restore();
      return fight;
    },
  };
}
