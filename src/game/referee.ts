// The turn protocol: `startFight`, then `playTurn` until `outcomeIndex` has an answer, then `finalMeasures`. `playOut`
// is that loop. An engine that must see a decision first takes a turn in its two halves, `decisionAt` and `takeStep`.
// They let the game's own errors through: callers wrap those with `gameFault`.

import { FairfightError, grouped, quote } from "../base/error.js";
import { LIMITS } from "../base/limits.js";
import { nearestName, unknownName } from "../base/names.js";
import type { Dice } from "../dice/dice.js";
import { fightRules } from "../rules/fight-rules.js";
import type { RuleValues } from "../rules/rule.js";
import { type Decision, FIRST_NAMED, RIVAL, type Rolls, type Seat, type Seats } from "./decision.js";
import type { Game } from "./define-game.js";
import { type Choice, type Cue, type Fight, type MeasureValue, OPTIONAL_METHODS, type Turn } from "./fight.js";
import { Memories } from "./memory.js";
import { nanWrites, rejectNan } from "./nan.js";
import type { GameRolls } from "./streams.js";

/** The built-in measure. */
export const STEPS = "steps";

/** A turn as an engine holds it, to fill in again for each step. */
export interface OpenTurn extends Omit<Turn<Choice | undefined, Cue>, "choice" | "rivalChoice"> {
  choice: Choice | undefined;
  rivalChoice: Choice | undefined;
}

const NAME_THEM = "\nFor objects, offer their names or their places in a list, and look the choice up in step.";
const NO_CHOICES: readonly Choice[] = [];
const NO_MEASURES: Readonly<Record<string, MeasureValue>> = {};

export function startFight(game: Game, rules: RuleValues, dice: Dice, gamesPlayed = 0): Fight {
  const fight = game.start(fightRules(rules, game.rules), dice, { gamesPlayed });
  if (typeof fight?.step !== "function" || typeof fight.outcome !== "function") {
    if (fight instanceof Promise) fight.catch(() => {});
    const found = typeof fight === "object" && !(fight instanceof Promise) ? "" : `, not ${quote(fight)}`;
    throw fault(game.start, `start must return a fight, with a step() and an outcome()${found}.`);
  }
  // Read by name, as a loop over the names would slow the simulation of a short game.
  const { choices, rivalChooses, rivalChoices, measures, key } = fight;
  if (isMethod(choices) && isMethod(rivalChooses) && isMethod(rivalChoices) && isMethod(measures) && isMethod(key))
    return fight;
  const name = OPTIONAL_METHODS.find((method) => !isMethod(fight[method]));
  throw fault(
    game.start,
    `The fight's ${name} must be a method, ${name}(), not a field. Make it one, or rename the field.`,
  );
}

export function openTurn(dice: Dice, tally: Turn["tally"], say?: OpenTurn["say"]): OpenTurn {
  return { dice, choice: undefined, rivalChoice: undefined, say, tally };
}

/** Plays on until the fight ends. The outcome is -1 if it hasn't after `mostSteps`. `named` is for `noteMover`. */
export function playOut(
  game: Game,
  fight: Fight,
  seats: Seats,
  rolls: GameRolls,
  mostSteps: number,
  tally: Turn["tally"] = () => {},
  named?: boolean[],
): { outcome: number; steps: number } {
  const { dice } = rolls;
  const turn = openTurn(dice, tally);
  const memories = Memories.of(game, fight);
  const isFollowed = named !== undefined || memories !== undefined;
  // A module's function would be looked up again at each step.
  const isIdle = isNothingToDecide;
  // A step with nothing to decide is spelt out, as going through the functions below makes a short one a fifth slower.
  for (let steps = 0; steps < mostSteps; steps++) {
    const outcome = fight.outcome();
    if (outcome !== undefined && outcome !== null) return { outcome: declaredIndex(game, fight, outcome), steps };
    dice.beginStep();
    const choices = fight.choices?.();
    const secret = fight.rivalChoices?.();
    const holdsPicks = turn.choice !== undefined || turn.rivalChoice !== undefined;
    if (isFollowed || holdsPicks || !isIdle(choices, secret)) {
      if (named !== undefined) noteMover(game, fight, named);
      const open = checkedDecision(game, fight, choices ?? NO_CHOICES, secret ?? NO_CHOICES);
      takeStep(fight, turn, memories === undefined ? open : memories.see(fight, open), seats, rolls);
    } else {
      const returned: unknown = fight.step(turn);
      if (returned !== undefined || nanWrites !== undefined) checkStep(fight, returned);
    }
  }
  return { outcome: outcomeIndex(game, fight), steps: mostSteps };
}

/** Has the seats make whatever decision is open, and takes the step. Gives that decision. */
export function playTurn(
  game: Game,
  fight: Fight,
  turn: OpenTurn,
  seats: Seats,
  rolls: Rolls,
  memories?: Memories,
): Decision | undefined {
  const open = decisionAt(game, fight);
  const decision = memories === undefined ? open : memories.see(fight, open);
  takeStep(fight, turn, decision, seats, rolls);
  return decision;
}

/** What must be decided before the next step, if anything. */
export function decisionAt(game: Game, fight: Fight): Decision | undefined {
  const choices = fight.choices?.();
  const secret = fight.rivalChoices?.();
  if (isNothingToDecide(choices, secret)) return undefined;
  return checkedDecision(game, fight, choices ?? NO_CHOICES, secret ?? NO_CHOICES);
}

/** Asks each seat that has options, from the first, and steps the fight with their picks. */
export function takeStep(
  fight: Fight,
  turn: OpenTurn,
  decision: Decision | undefined,
  seats: Seats,
  rolls: Rolls,
): void {
  turn.choice = turn.rivalChoice = undefined;
  if (decision !== undefined) collectPicks(fight, turn, decision, seats, rolls);
  const returned: unknown = fight.step(turn);
  if (returned !== undefined || nanWrites !== undefined) checkStep(fight, returned);
}

function collectPicks(fight: Fight, turn: OpenTurn, decision: Decision, seats: Seats, rolls: Rolls): void {
  const { options, isSecret } = decision;
  for (let seat = 0; seat < options.length; seat++) {
    if (options[seat].length === 0) continue;
    const pick = seats[seat](fight, decision, seat, rolls);
    decision.memories?.[seat].choose(pick);
    if (isSecret && seat === RIVAL) turn.rivalChoice = pick;
    else turn.choice = pick;
  }
}

/** The fight's outcome as an index into the game's outcomes, or -1 while it goes on. */
export function outcomeIndex(game: Game, fight: Fight): number {
  const outcome = fight.outcome();
  return outcome === undefined || outcome === null ? -1 : declaredIndex(game, fight, outcome);
}

export function declaredIndex(game: Game, fight: Fight, outcome: string): number {
  const index = game.outcomes.indexOf(outcome);
  if (index >= 0) return index;
  if (typeof outcome === "string") throw unknownName(outcome, game.outcomes, "outcome", traceOf(fight.outcome));
  throw fault(fight.outcome, `outcome() must return ${game.outcomes.join(", ")} or undefined, not ${quote(outcome)}.`);
}

export function isNothingToDecide(choices: readonly Choice[] | null | undefined, secret: unknown): boolean {
  if (secret !== undefined) return false;
  // biome-ignore lint/suspicious/useIsArray: once the length is read this test is free, and other lists are checked later
  return choices === undefined || choices === null || (choices.length === 0 && choices instanceof Array);
}

function checkedDecision(
  game: Game,
  fight: Fight,
  choices: readonly Choice[],
  secret: readonly Choice[],
): Decision | undefined {
  if (!areChoices(choices))
    throw fault(fight.choices, `choices() must return a list of strings or numbers.${NAME_THEM}`);
  if (!areChoices(secret))
    throw fault(fight.rivalChoices, `rivalChoices() must return a list of strings or numbers.${NAME_THEM}`);
  const isSecret = secret.length > 0;
  if (choices.length === 0 && !isSecret) return undefined;
  const hasView = typeof fight.view === "function";
  const seat = fight.toMove === undefined ? undefined : seatToMove(game, fight);
  if (seat !== undefined) {
    const options = [];
    while (options.length < seat) options.push(NO_CHOICES);
    options.push(choices);
    return { options, isSecret, hasView };
  }
  if (choices.length === 0 || !fight.rivalChooses?.()) return { options: [choices, secret], isSecret, hasView };
  if (!isSecret) return { options: [NO_CHOICES, choices], isSecret, hasView };
  throw fault(
    fight.rivalChoices,
    "The rival has two decisions at once: rivalChooses() is true, and rivalChoices() has options.\n" +
      "Use rivalChooses() where the sides take turns, and rivalChoices() where they choose at the same time.",
  );
}

/** Marks the seat whose turn it is. One that never has a choice is still in the game, and shares its draws. */
export function noteMover(game: Game, fight: Fight, named: boolean[]): void {
  if (typeof fight.toMove !== "function" || fight.choices === undefined) return;
  try {
    const seat = game.seatNames.indexOf(fight.toMove(), FIRST_NAMED);
    if (seat >= 0) named[seat] = true;
  } catch {
    // Between decisions, toMove() needn't have an answer.
  }
}

/** Nothing, where `toMove` is only the name of one of the game's own fields. */
function seatToMove(game: Game, fight: Fight): Seat | undefined {
  const { toMove } = fight;
  const hasRival = Boolean(fight.rivalChooses ?? fight.rivalChoices);
  if (typeof toMove !== "function") {
    if (hasRival || !game.seatNames.includes(String(toMove), FIRST_NAMED)) return undefined;
    throw fault(
      game.start,
      "The fight's toMove must be a method, toMove(), not a field. Make it one, or rename the field.",
    );
  }
  if (hasRival) {
    const message = "The fight has both toMove() and a rival. Keep toMove() for seats that take turns,";
    throw fault(toMove, `${message} or else rivalChooses() and rivalChoices() for two sides.`);
  }
  if (game.goal !== undefined) {
    const message = "With toMove(), each seat has its own aim, and goal doesn't say whose it is.";
    const mend = 'Remove it, or name the seat, as in goals: { red: { maximize: "redGold" } }.';
    throw new FairfightError(`${message}\n${mend}`, { trace: { source: "goal:", stack: game.definedAt } });
  }
  const name = toMove.call(fight);
  const seat = game.seatNames.indexOf(name, FIRST_NAMED);
  if (seat >= 0) return seat;
  const known = game.seatNames.slice(FIRST_NAMED);
  if (typeof name !== "string")
    throw fault(toMove, `toMove() must return a seat's name, such as ${quote(known[0])}, not ${quote(name)}.`);
  const nearest = nearestName(name, known);
  throw fault(
    toMove,
    `toMove() gave ${quote(name)}, a seat with nothing to play for.${nearest ? ` Did you mean ${quote(nearest)}?` : ""}\n` +
      `Add ${quote(name)} to the outcomes, or give it an aim, as in goals: { ${quote(name)}: { maximize: ${quote(game.outcomes[0])} } }.`,
  );
}

export function finalMeasures(fight: Fight): Readonly<Record<string, MeasureValue>> {
  const measures = fight.measures?.() ?? NO_MEASURES;
  if (typeof measures !== "object") {
    throw fault(
      fight.measures,
      `measures() must return names and numbers, as in { score: 3 }, not ${quote(measures)}.`,
    );
  }
  for (const name in measures) {
    if (name === STEPS) throw fault(fight.measures, `The measure "${STEPS}" is built in. Give yours another name.`);
    const value = measures[name];
    if (Number.isFinite(value) || typeof value === "boolean" || typeof value === "string") continue;
    throw fault(
      fight.measures,
      `The measure ${quote(name)} must be a finite number, a boolean or a text, not ${quote(value)}.\n` +
        "Where a fight has no value for it, leave its name out.",
    );
  }
  return measures;
}

/** The names of those of the fight's measures that can be a goal, which a text can't. */
export function numericMeasures(fight: Fight): string[] {
  const measures = finalMeasures(fight);
  return Object.keys(measures).filter((name) => typeof measures[name] !== "string");
}

export function checkTally(name: string, amount: number): void {
  if (typeof name !== "string") throw new FairfightError(`tally needs a name, not ${quote(name)}.`);
  if (name === STEPS) throw new FairfightError(`The measure "${STEPS}" is built in. Give your tally another name.`);
  if (!Number.isFinite(amount)) {
    throw new FairfightError(`The tally ${quote(name)} needs a finite number, not ${quote(amount)}.`);
  }
}

export function nameClash(game: Game, name: string): FairfightError {
  const message = `${quote(name)} is both a tally and one of measures(). Give them different names.`;
  return new FairfightError(message, { trace: { stack: game.definedAt } });
}

export function mixedMeasure(game: Game, name: string): FairfightError {
  const message = `The measure ${quote(name)} is a text in some fights and not in others. Make it one or the other.`;
  return new FairfightError(message, { trace: { stack: game.definedAt } });
}

export function tooManySteps(): FairfightError {
  const message = `A game passed ${grouped(LIMITS.steps)} steps without ending. Check that outcome() can always be reached.`;
  return new FairfightError(message, { kind: "no-answer" });
}

function checkStep(fight: Fight, returned: unknown): void {
  if (returned instanceof Promise) {
    // Whatever it goes on to throw follows from the fault that is reported here.
    returned.catch(() => {});
    throw fault(fight.step, "step can't be async. Remove async and await, and offer decisions through choices().");
  }
  if (nanWrites !== undefined) rejectNan(fight, fight.step);
}

function isMethod(member: unknown): boolean {
  return member === undefined || member === null || typeof member === "function";
}

function areChoices(value: unknown): boolean {
  return Array.isArray(value) && value.every(isChoice);
}

function isChoice(value: unknown): value is Choice {
  return typeof value === "string" || (typeof value === "number" && !Number.isNaN(value));
}

function fault(culprit: unknown, message: string): FairfightError {
  return new FairfightError(message, { trace: traceOf(culprit) });
}

function traceOf(culprit: unknown): { source: string } {
  return { source: String(culprit) };
}
