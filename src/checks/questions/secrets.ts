// A suspect may be a secret if changing one roll or one choice changes it, and a side that can't tell then decides.
import { highest } from "../../base/collections.js";
import { fixedRandom, type Random } from "../../dice/steering.js";
import { contentsOf, differingPaths, type Recorder, type Recording, type Step, type Variation } from "./recorder.js";
import { type Change, type Suspect, suspectsIn } from "./suspects.js";

export interface Secret {
  path: string;
  /** What gave the field its value: a roll that only reorders it, `start` among rivals, another roll, or a choice. */
  cause: "order" | "deal" | "roll" | "pick";
}

const VARIATIONS_OF_SUSPECT = 150;
/** "Never" and "just once" are held to so many times more games before anyone is asked. */
const LONGER_LOOKS = [1, 2, 6];

/** Does about `work` more, unless it finds some. */
export function findSecrets(recorder: Recorder, work: number, isFaceUp: (path: string) => boolean): Secret[] {
  let suspects = suspectsIn(recorder);
  const found = new Map<string, Secret & { variation: Variation }>();
  const [random, tried, limit] = [fixedRandom(0), new Set<string>(), recorder.work + work];
  const tryOn = (id: string, variation: Variation): void => {
    const suspect = suspects.get(id);
    const cause = suspect && causeShown(recorder, suspect, variation, suspects);
    if (cause) found.set(id, { path: suspect.path, cause, variation });
    else found.delete(id);
  };
  const open = [...suspects].filter(([, { path }]) => !isFaceUp(path));
  for (let round = 0; round < VARIATIONS_OF_SUSPECT && recorder.work < limit; round++) {
    for (const [id, suspect] of open) {
      const variation = !found.has(id) && recorder.work < limit && vary(suspect, random);
      const key = variation && [id, variation.base.trial, variation.step, variation.branch, variation.way].join();
      if (key && !tried.has(key) && tried.add(key)) tryOn(id, variation);
    }
  }
  for (const times of LONGER_LOOKS) {
    if (found.size === 0) break;
    recorder.recordGames(times * work);
    suspects = suspectsIn(recorder);
    for (const [id, { variation }] of found) tryOn(id, variation);
  }
  return [...found.values()];
}

function vary({ changes }: Suspect, random: Random): Variation | undefined {
  const any = <One>(list: readonly One[]): One => list[Math.floor(random() * list.length)];
  const branchesOf = ({ base, step }: Change): number => base.steps[step].branches.length;
  // A shuffle takes many rolls, and those at its ends most often move the cards that will be dealt.
  const { base, step } = highest([any(changes), any(changes), any(changes)], branchesOf);
  const open = [...base.steps[step].branches.entries()].filter(([, { ways }]) => ways > 1);
  if (open.length === 0) return undefined;
  const [branch, { ways, way }] = any([any(open.slice(0, 2)), any(open.slice(-2)), any(open)]);
  // A few cards that are picked from many trade places only when the picks are next to each other.
  const shift = any([1, ways - 1, 1 + Math.floor(random() * (ways - 1))]);
  return { base, step, branch, way: (way + shift) % ways };
}

function causeShown(
  recorder: Recorder,
  { path, pattern, changes, isDealt }: Suspect,
  variation: Variation,
  suspects: ReadonlyMap<string, Suspect>,
): Secret["cause"] | undefined {
  const { base, step, branch } = variation;
  const { way, side: picker } = base.steps[step].branches[branch];
  const decision = base.steps.findIndex(
    ({ branches }, at) =>
      at > step && branches.some(({ ways, side }) => ways > 1 && side !== picker && recorder.solves(side)),
  );
  if (decision < 0 || (picker && pattern === "laid out")) return undefined;

  const [ours, theirs] = [base.steps[step], recorder.replay(variation, step).steps[step]];
  const textsAt = (field: string): unknown[] => [ours, theirs].map((one) => one?.values.get(field)?.text);
  const [text, other] = textsAt(path);
  if (theirs === undefined || other === text) return undefined;
  if (pattern === "set") {
    // Full health is no secret, where it is a copy of what health began as.
    const isCopyOf = (field: string): boolean =>
      String(textsAt(field)) === String([text, other]) && !suspects.has(`set ${field}`);
    // What may be set at any step, as a flag or a square may, has only been put off. A coin has fallen the other way.
    const isPutOff = other === base.steps[step - 1]?.values.get(path)?.text && changes.some((one) => one.step !== step);
    if (isPutOff || differingPaths(ours, theirs).some(isCopyOf)) return undefined;
  } else {
    // With more or fewer rolls, rolled values may have slid along the list.
    const [contents, others] = [ours, theirs].map(({ values }) => contentsOf(values.get(path)));
    if (contents !== others || ours.branches.length !== theirs.branches.length) return undefined;
  }
  // A serial number differs from game to game, whatever is rolled.
  if (recorder.replay({ ...variation, way }, step).steps[step]?.values.get(path)?.text !== text) return undefined;

  const laidAgain = changes.find((change) => change.base === base && change.step > step)?.step ?? base.steps.length;
  const twin = recorder.replay(variation, pattern === "set" ? decision : Math.max(decision, laidAgain));
  const isAlone = recorder.deciders.size === 1;
  const isTold = base.steps.some(
    (one, at) => at <= decision && seenIn(one, isAlone) !== seenIn(twin.steps[at], isAlone),
  );
  if (isTold || !differingPaths(base.steps[decision - 1], twin.steps[decision - 1]).includes(path)) return undefined;
  if (pattern === "laid out") return isDealt || goApart(base, twin, step, laidAgain) ? "order" : undefined;
  return picker ? "pick" : step === 0 && !isAlone ? "deal" : "roll";
}

/** Whether two games come to differ in more than the order of their lists. A hand that is played by name doesn't. */
function goApart(base: Recording, twin: Recording, first: number, last: number): boolean {
  const already = differingPaths(base.steps[first], twin.steps[first]);
  const differ = (ours: Step, theirs: Step, isLast: boolean): boolean =>
    differingPaths(ours, theirs).some((path) => {
      const [value, other] = [ours.values.get(path), theirs.values.get(path)];
      // Lists that are laid out anew may have been picked by place from others.
      const isIgnored = already.includes(path) || (value ?? other)?.isInList || (isLast && value?.items);
      return !isIgnored && contentsOf(value) !== contentsOf(other);
    });
  if (last === base.steps.length && base.ending !== undefined && base.ending !== twin.ending) return true;
  return base.steps.some((ours, at) => {
    const theirs = twin.steps[at];
    return (
      at > first && at <= last && (seenIn(ours, true) !== seenIn(theirs, true) || differ(ours, theirs, at === last))
    );
  });
}

/** Everyone sees whose turn it is, and a side sees its own options. */
function seenIn(step: Step | undefined, withOptions: boolean): string | undefined {
  return step?.branches.flatMap(({ side, options }) => (side ? [side, withOptions && options?.toSorted()] : [])).join();
}
