import type { Seat } from "../game/decision.js";
import type { Fight } from "../game/fight.js";
import { finalMeasures, numericMeasures, outcomeIndex } from "../game/referee.js";
import { seatsIn } from "../game/seats.js";
import { Archive, type ExploringStart } from "./archive.js";
import type { Scale } from "./encoding.js";
import { InputRange } from "./input-range.js";
import type { Reader } from "./reader.js";
import { fitLinear, type Observation } from "./regression.js";
import type { Sandbox } from "./sandbox.js";

/** What random play has shown of a game. */
export interface Survey {
  readonly scales: Scale[];
  /** Positions from all over the game, to practise from. */
  readonly restarts: readonly ExploringStart[];
  /** Some that games came to from their start. */
  readonly endings: readonly Ending[];
  /** The tallies and measures that came up. */
  readonly measures: readonly string[];
  /** The moves in the longest game that ended. */
  readonly longestGame: number;
  /** The seats that had a decision. */
  readonly seated: readonly Seat[];
  readonly hasChoices: boolean;
}

export interface Ending {
  readonly inputs: Float64Array;
  readonly measures: ReturnType<typeof finalMeasures>;
}

/**
 * Plays at random: first whole games, and then on from the positions in an archive. Luck adds up that way, and reaches
 * the end of a fight that random play would never win. While some outcome has not been reached, it takes more effort.
 */
export function surveyGame(sandbox: Sandbox, reader: Reader, effort: number): Survey {
  const surveyor = new Surveyor(sandbox, reader, effort);
  const survey = surveyor.run();
  const splits = surveyor.ranges.filter(({ bits }, input) => bits > 0 && reader.splitIntoBits(input, bits));
  return splits.length === 0 ? survey : new Surveyor(sandbox, reader, effort).run();
}

const FRESH_GAMES = 500;
/** Positions and endings that are kept. */
const SAMPLES = 511;
/** A walk from the archive ends after so many moves that add nothing to it. */
const FRUITLESS_MOVES = 6;
/** How many times the effort goes into looking for an outcome. */
const PERSISTENCE = 4;

class Surveyor {
  readonly ranges: InputRange[] = [];
  /** Positions of whole games, each with the moves that its game had left. */
  private readonly samples: Observation[] = [];
  private readonly endings: Ending[] = [];
  private readonly outcomes = new Set<number>();
  private readonly measures = new Map<string, number>();
  private freshPositions = 0;
  private longestGame = 0;
  private hasChoices = false;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly reader: Reader,
    private readonly effort: number,
  ) {}

  run(): Survey {
    const { sandbox, effort, outcomes } = this;
    const { meter, game } = sandbox;
    const began = meter.effort;
    sandbox.tallies = this.measures;
    for (let games = 0; games < FRESH_GAMES && meter.effort < began + effort / 3; games++) this.playWholeGame();

    const archive = new Archive(sandbox, this.scales(), fitLinear(this.samples, meter));
    const patience = (): number => (outcomes.size < game.outcomes.length ? PERSISTENCE : 1);
    while (meter.effort < began + patience() * effort && !archive.isExhausted(patience())) this.walk(archive);
    sandbox.tallies = undefined;

    const { endings, longestGame, hasChoices } = this;
    const [scales, measures, seated] = [this.scales(), [...this.measures.keys()], seatsIn(sandbox.chose)];
    return { scales, restarts: archive.starts, endings, measures, longestGame, seated, hasChoices };
  }

  private playWholeGame(): void {
    const { sandbox, samples } = this;
    const fight = sandbox.start();
    const end = sandbox.meter.effort + this.effort / 10;
    const sampled: Observation[] = [];
    let made = 0;
    for (; !sandbox.isOver(fight) && sandbox.meter.effort < end; made++) {
      this.note(fight, true, made > 0);
      const place = this.freshPositions++ < SAMPLES ? samples.length : sandbox.dice.between(0, this.freshPositions - 1);
      if (place < SAMPLES) {
        samples[place] = { inputs: this.copyOfInputs(), result: -made };
        sampled.push(samples[place]);
      }
      this.moveOn(fight);
    }
    for (const sample of sampled) sample.result += made;
    if (!this.noteEnding(fight)) return;
    this.longestGame = Math.max(this.longestGame, made);
    this.reader.read(fight);
    this.endings.push({ inputs: this.copyOfInputs(), measures: { ...finalMeasures(fight) } });
  }

  private walk(archive: Archive): void {
    const { sandbox, reader } = this;
    const fight = archive.nextStart();
    const end = sandbox.meter.effort + this.effort / 10;
    for (let made = 0, fruitless = 0; !this.noteEnding(fight) && sandbox.meter.effort < end; made++) {
      this.note(fight, false, made > 0);
      fruitless = archive.offer(fight, made, reader.values, reader.layout.inputs) ? 0 : fruitless + 1;
      if (fruitless > FRUITLESS_MOVES) return;
      this.moveOn(fight);
    }
  }

  private moveOn(fight: Fight): void {
    const { sandbox } = this;
    const moves = sandbox.movesAt(fight);
    this.hasChoices ||= moves.count > 1;
    sandbox.move(fight, moves, sandbox.anyMove(fight, moves));
  }

  private note(fight: Fight, isFresh: boolean, followsLast: boolean): void {
    const { sandbox, reader, ranges } = this;
    sandbox.meter.visit(reader.read(fight) + reader.layout.inputs);
    for (let input = 0; input < reader.layout.inputs; input++) {
      const value = reader.values[input];
      // An input that appears late was 0 until now.
      ranges[input] ??= new InputRange(this.freshPositions === 0 ? value : 0);
      ranges[input].note(value, isFresh, followsLast);
    }
  }

  /** False if the fight goes on. */
  private noteEnding(fight: Fight): boolean {
    const outcome = outcomeIndex(this.sandbox.game, fight);
    if (outcome < 0) return false;
    this.outcomes.add(outcome);
    for (const name of numericMeasures(fight)) this.measures.set(name, 0);
    return true;
  }

  private scales(): Scale[] {
    return this.ranges.map((range, input) => range.scale(this.samples.map(({ inputs }) => inputs[input] ?? 0)));
  }

  private copyOfInputs(): Float64Array {
    return this.reader.values.slice(0, this.reader.layout.inputs);
  }
}
