// The fields that are treated, in every game recorded, as a secret would be.
import { contentsOf, differingPaths, type Recorder, type Recording, type Value } from "./recorder.js";

export interface Suspect {
  path: string;
  /** `laid out`: a list that is never written over. `set`: a field that is set just once, or dealt to rivals. */
  pattern: "laid out" | "set";
  /** The changes that fit the pattern. */
  changes: Change[];
  isDealt?: boolean;
}

/** A step that left a field with another value. The start is one, for a field that doesn't always start the same. */
export interface Change {
  base: Recording;
  step: number;
  before?: Value;
  after?: Value;
}

/** Each under its pattern and its path, as in `set door`. */
export function suspectsIn({ games, deciders }: Recorder): Map<string, Suspect> {
  const suspects = [...historiesOf(games)].flatMap(([path, changes]): Suspect[] => [
    {
      path,
      pattern: "laid out",
      changes: isWrittenOver(changes) || isBag(changes) ? [] : changes.filter(laysOut),
      isDealt: isDealt(changes),
    },
    { path, pattern: "set", changes: settingsOf(path, changes, deciders.size > 1) },
  ]);
  return new Map(
    suspects.filter(({ changes }) => changes.length > 0).map((one) => [`${one.pattern} ${one.path}`, one]),
  );
}

function historiesOf(games: readonly Recording[]): Map<string, Change[]> {
  const histories = new Map<string, Change[]>();
  const dealt = new Set(games.flatMap(({ steps }) => differingPaths(games[0].steps[0], steps[0])));
  for (const base of games) {
    for (const [step, now] of base.steps.entries()) {
      const earlier = base.steps[step - 1];
      for (const path of earlier ? differingPaths(earlier, now) : dealt) {
        if (!histories.has(path)) histories.set(path, []);
        histories.get(path)?.push({ base, step, before: earlier?.values.get(path), after: now.values.get(path) });
      }
    }
  }
  return histories;
}

function settingsOf(path: string, changes: Change[], hasRivals: boolean): Change[] {
  // Alone, a player sees a Deck and the members of a party. Among rivals, a hand stays secret while it is played.
  if (!hasRivals && changes.some(({ after }) => after?.isInList || after?.deckSize !== undefined)) return [];
  const settings = changes.filter((change) => {
    const { base, step, before, after } = change;
    const isCleared = after === undefined || (step > 0 && after.text === base.steps[0].values.get(path)?.text);
    return !isCleared && faceOf(before) !== faceOf(after) && !(hasRivals && takesFrom(change));
  });
  const isSetAgain = settings.some(
    ({ base, after }, at) => base === settings[at - 1]?.base && faceOf(after) !== faceOf(settings[at - 1].after),
  );
  return isSetAgain ? settings.filter(({ step }) => hasRivals && step === 0) : settings;
}

/** As a party's health is, or dice on the table. A pack may now and then be laid out again at just the same length. */
function isWrittenOver(changes: Change[]): boolean {
  let writes = 0;
  for (const { before: { items: before } = {}, after: { items: after } = {} } of changes) {
    if (before === undefined || after === undefined) continue;
    const [faces, known] = [new Map(before.map(({ item, face }) => [item, face])), before.map(({ face }) => face)];
    if (after.some(({ item, face }) => face !== (faces.get(item) ?? face))) return true;
    if (before.length === after.length && after.some(({ face }) => face !== "" && !known.includes(face))) writes++;
  }
  return writes > (isDealt(changes) ? changes.filter(takesSome).length : 0);
}

/** Whatever is taken from it comes off one end, so its order matters. */
function isDealt(changes: Change[]): boolean {
  const takings = changes.filter(takesSome);
  const keeps = ({ before, after }: Change, isFront: boolean): boolean =>
    Boolean(
      after?.items?.every(({ text }, at, { length }) => text === before?.items?.at(isFront ? at : at - length)?.text),
    );
  return takings.length > 0 && [true, false].some((isFront) => takings.every((taking) => keeps(taking, isFront)));
}

/** Whatever is taken from it is picked by a roll among all of its items, so its order tells nothing. */
function isBag(changes: Change[]): boolean {
  const takings = changes.filter(takesSome);
  const isPicked = ({ base, step, before }: Change): boolean =>
    base.steps[step].branches.some(({ ways, side }) => side === undefined && ways === before?.items?.length);
  return takings.length > 0 && takings.every(isPicked);
}

/** It makes or rearranges a list, where other changes take from one or edit it in place. */
function laysOut(change: Change): boolean {
  const { before, after } = change;
  if (after?.items === undefined || after.items.length < 2 || takesFrom(change)) return false;
  return before?.items?.length !== after.items.length || contentsOf(before) === contentsOf(after);
}

function takesSome(change: Change): boolean {
  return Boolean(change.after?.items?.length) && takesFrom(change);
}

function takesFrom({ before, after }: Change): boolean {
  const [whole, part] = [before?.items, after?.items];
  if (whole === undefined || part === undefined) return (after?.deckSize ?? 0) < (before?.deckSize ?? 0);
  return whole.reduce((met, { text }) => met + Number(text === part[met]?.text), 0) === part.length;
}

function faceOf(value: Value | undefined): string | undefined {
  return value?.items?.map(({ face }) => face).join("|") ?? value?.text;
}
