import { HABITS, type Habit } from "./habits.js";
import { History, stepsDown, UNKNOWN } from "./history.js";

/**
 * Each habit is modelled twice: kept strictly, and kept loosely. `doubt` is the imaginary strikes that each of its
 * counts starts with, and `memory` is what is left of a real strike one round later.
 */
const TEMPERS = [
  { doubt: 0.25, memory: 1 },
  { doubt: 1.5, memory: 0.96 },
];

/** The chance, in any round, that the attacker drops its style and takes up a new one. */
const CHANGE_OF_STYLE = 0.005;

/** The plausibility that the attacker has no habit at all. */
const NO_HABIT = 5;

const LARGEST_UNIT = 1e100;

/** One habit in one temper. Its counts, three for each situation, lie from `start` to `end` in `counts`. */
interface Model {
  readonly habit: number;
  readonly prior: number;
  readonly doubtOn: number;
  readonly doubtOff: number;
  readonly memory: number;
  readonly onOrOff: boolean;
  readonly start: number;
  readonly end: number;
}

const ALL_PLAUSIBILITY = HABITS.reduce((sum, habit) => sum + habit.plausibility, NO_HABIT);
const NO_HABIT_PRIOR = NO_HABIT / ALL_PLAUSIBILITY;
const MODELS = layOutModels();

/** What the forecaster believes about one habit. */
export interface Belief {
  readonly habit: Habit;
  /** The chance that this is the attacker's habit now. */
  readonly weight: number;
  /** How many times better than pure chance it explains the latest strikes. */
  readonly support: number;
  /** For each situation, the remembered strikes at 0, 1 and 2 steps down from the landmark. */
  readonly counts: readonly (readonly number[])[];
}

/**
 * Predicts the next strike, as a Bayesian mixture of small count models. Each model's weight is multiplied by the
 * chance that it gave to each strike, so the ones that fit the attacker soon outvote the rest.
 *
 * The models' numbers lie in flat arrays, since a simulation makes a new forecaster for each of its bouts.
 */
export class Forecaster {
  readonly history = new History();
  /** The chance of each height in the next round. */
  readonly forecast = [1 / 3, 1 / 3, 1 / 3];
  /** For each habit, the situation before the next strike. */
  readonly situations = HABITS.map(() => UNKNOWN);
  private noHabitWeight = NO_HABIT_PRIOR;
  private readonly weights = MODELS.map((model) => model.prior);
  private readonly counts = new Float64Array(MODELS[MODELS.length - 1].end);
  /** What one strike adds to a model's counts. Raising it fades all of the model's older counts at once. */
  private readonly units = MODELS.map(() => 1);
  private readonly landmarks = HABITS.map(() => UNKNOWN);

  constructor() {
    this.readSituations();
  }

  learn(strike: number, guard: number): void {
    this.reweigh(strike);
    this.history.add(strike, guard);
    this.readSituations();
    this.predict();
  }

  beliefs(): Belief[] {
    return HABITS.map((habit, index) => {
      const models = TEMPERS.map((_, temper) => index * TEMPERS.length + temper);
      const weight = models.reduce((sum, model) => sum + this.weights[model], 0);
      const support = weight / habit.plausibility / (this.noHabitWeight / NO_HABIT);
      const model = models.reduce((best, next) => (this.weights[next] > this.weights[best] ? next : best));
      const counts = Array.from({ length: habit.given.count }, (_, situation) =>
        [0, 1, 2].map((steps) => this.counts[MODELS[model].start + 3 * situation + steps] / this.units[model]),
      );
      return { habit, weight, support, counts };
    });
  }

  /** Applies Bayes' rule to the weights, allows for a change of style, and counts the strike. */
  private reweigh(strike: number): void {
    const { weights, counts, units, situations, landmarks } = this;
    const scale = (1 - CHANGE_OF_STYLE) / this.forecast[strike];
    this.noHabitWeight = (this.noHabitWeight * scale) / 3 + CHANGE_OF_STYLE * NO_HABIT_PRIOR;
    for (let index = 0; index < MODELS.length; index++) {
      const model = MODELS[index];
      const situation = situations[model.habit];
      let unit = units[index];
      let chance = 1 / 3;
      if (situation !== UNKNOWN) {
        const row = model.start + 3 * situation;
        const steps = stepsDown(landmarks[model.habit], strike);
        const all = counts[row] + counts[row + 1] + counts[row + 2] + unit * (model.doubtOn + 2 * model.doubtOff);
        chance = (counts[row + steps] + unit * (steps === 0 ? model.doubtOn : model.doubtOff)) / all;
        if (model.onOrOff && steps !== 0) {
          counts[row + 1] += unit / 2;
          counts[row + 2] += unit / 2;
        } else counts[row + steps] += unit;
      }

      // Part of the new weight says "this habit all along", and part "this habit from now on". Only the first has
      // any use for the old counts, so they fade to its share. A model that has failed thus starts afresh.
      const allAlong = weights[index] * chance * scale;
      weights[index] = allAlong + CHANGE_OF_STYLE * model.prior;
      unit *= weights[index] / (allAlong * model.memory);
      if (unit > LARGEST_UNIT) {
        for (let cell = model.start; cell < model.end; cell++) counts[cell] /= unit;
        unit = 1;
      }
      units[index] = unit;
    }
  }

  private readSituations(): void {
    for (let index = 0; index < HABITS.length; index++) {
      const { from, given } = HABITS[index];
      const landmark = from.read(this.history);
      this.landmarks[index] = landmark;
      this.situations[index] = landmark === UNKNOWN ? UNKNOWN : given.read(this.history);
    }
  }

  private predict(): void {
    const { weights, counts, units, situations, landmarks, forecast } = this;
    let undecided = this.noHabitWeight;
    forecast[0] = forecast[1] = forecast[2] = 0;
    for (let index = 0; index < MODELS.length; index++) {
      const model = MODELS[index];
      const situation = situations[model.habit];
      if (situation === UNKNOWN) {
        undecided += weights[index];
        continue;
      }
      const row = model.start + 3 * situation;
      const on = counts[row] + units[index] * model.doubtOn;
      const below = counts[row + 1] + units[index] * model.doubtOff;
      const above = counts[row + 2] + units[index] * model.doubtOff;
      const vote = weights[index] / (on + below + above);
      const landmark = landmarks[model.habit];
      forecast[landmark] += vote * on;
      forecast[(landmark + 1) % 3] += vote * below;
      forecast[(landmark + 2) % 3] += vote * above;
    }
    for (let height = 0; height < 3; height++) forecast[height] += undecided / 3;
  }
}

function layOutModels(): Model[] {
  let end = 0;
  return HABITS.flatMap(({ given, plausibility, onOrOff, leans }, habit) =>
    TEMPERS.map(({ doubt, memory }) => {
      const start = end;
      end += 3 * given.count;
      const prior = plausibility / ALL_PLAUSIBILITY / TEMPERS.length;
      const [doubtOn, doubtOff] = leans ? [1.5 * doubt, 0.75 * doubt] : [doubt, doubt];
      return { habit, prior, doubtOn, doubtOff, memory, onOrOff, start, end };
    }),
  );
}
