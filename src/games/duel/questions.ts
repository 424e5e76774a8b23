// The wording of the Manager's opening questions, and the reading of their answers.
// A slip here costs a line of explanation, and never another question.
import { FairfightError, parseInteger, parseNumber, type Setup } from "fairfight";
import { type ByHeight, EQUAL_CHANCES, HEIGHTS, type Height, noCounts, percent, total } from "./heights.js";
import { checkPattern, type DuelRules, MOST_ROUNDS, rules } from "./rules.js";
import { TACTIC_NAMES, type TacticName } from "./tactics/create-tactic.js";

export type DuelSetup = Setup<typeof rules>;

/** Three chances such as 0.7, 0.2 and 0.1 don't sum to exactly 1 in floating point. */
const ROUNDING_ERROR = 1e-9;

/** A sum this near to 100% is scaled to it, so that 33.3 three times means thirds. */
const NEAR_ENOUGH = 0.001 + ROUNDING_ERROR;

const WARNING = { tone: "warning" } as const;

const ME = /^"?(me|human)"?$/i;
const IN_PERSON = { attacker: "human", ...EQUAL_CHANCES } as const;
const HOW_TO_FIGHT = [
  "You can fight or watch. Answer with:",
  "  me        Strike at the expert, which learns your habits.",
  "  a number  Watch the computer strike for that many rounds.",
].join("\n");

/** The expert needs about this long to read a person. */
const ROUNDS_FOR_A_PERSON = 30;

export const DEFENDERS: Record<TacticName, string> = {
  unskilled: "Guards at random.",
  adaptive: "Guards where you strike most.",
  expert: "Reads your habits, and says so.",
};

/** In place of a number, the player may first ask to strike in person. */
export async function askRounds({ ask, say, given }: DuelSetup): Promise<Partial<DuelRules>> {
  const question = `How many rounds, from 1 to ${MOST_ROUNDS}?`;
  const mayFight = mayStrike(given.rules);
  const answer = await ask(question, {
    default: String(rules.rounds.value),
    help: mayFight ? HOW_TO_FIGHT : undefined,
  });
  if (!mayFight || !ME.test(answer)) return { rounds: readRounds(answer, say) };
  return { ...IN_PERSON, rounds: readRounds(await ask(question, { default: String(ROUNDS_FOR_A_PERSON) }), say) };
}

/** Asks for each percentage that isn't given yet. In place of the first, the player may still ask to strike. */
export async function askStrikes({ ask, say, given }: DuelSetup): Promise<Partial<DuelRules>> {
  const { open, toShare } = leftOpen(given.rules);
  if (open.length === 0) return {};
  const typed = noCounts();
  let left = toShare;
  for (const [index, height] of open.entries()) {
    const offersToStrike = mayStrike(given.rules) && index === 0;
    const offer = offersToStrike ? ' (or "me", to strike yourself)' : "";
    const evenShare = left / (open.length - index);
    const answer = await ask(`What percentage of attacks are ${height}${offer}?`, { default: percent(evenShare) });
    if (offersToStrike && ME.test(answer)) return IN_PERSON;
    // The default is shown rounded, but stands for the whole share.
    typed[height] = answer === percent(evenShare) ? evenShare : readPercentage(answer);
    if (!Number.isNaN(typed[height])) left = Math.max(0, left - typed[height]);
  }

  const sum = total(typed);
  if (Math.abs(sum - toShare) <= NEAR_ENOUGH) {
    const scaled = open.map((height) => [height, sum > 0 ? toShare * (typed[height] / sum) : toShare / open.length]);
    return { attacker: "mix", ...Object.fromEntries(scaled) };
  }
  const fault = Number.isNaN(sum) ? "are not all numbers from 0 to 100" : "don't sum to 100";
  say(`Those percentages ${fault}, so they are made equal: ${percent(toShare / open.length)} each.`, WARNING);
  return { attacker: "mix", ...sharedEvenly(given.rules) };
}

export async function askDefender({ ask }: DuelSetup, usual: TacticName): Promise<TacticName> {
  const help = TACTIC_NAMES.map((name) => `  ${name.padEnd(9)}  ${DEFENDERS[name]}`).join("\n");
  return (await ask("Which defender?", { default: usual, options: TACTIC_NAMES, help })) as TacticName;
}

/** Whether the given rules will be refused whatever the answers are. */
export function isPastMending(given: Partial<DuelRules>): boolean {
  const sum = total({ ...noCounts(), ...given, ...sharedEvenly(given) });
  return Math.abs(sum - 1) > ROUNDING_ERROR || checkPattern({ pattern: rules.pattern.value, ...given }) !== undefined;
}

/** Whether the given rules leave it open who strikes. */
function mayStrike(given: Partial<DuelRules>): boolean {
  return given.attacker === undefined && leftOpen(given).open.length === HEIGHTS.length;
}

/** The heights whose chances aren't given, and what is left for them to share. */
function leftOpen(given: Partial<DuelRules>): { open: Height[]; toShare: number } {
  const open = HEIGHTS.filter((height) => given[height] === undefined);
  return { open, toShare: Math.max(0, 1 - total({ ...noCounts(), ...given })) };
}

export function sharedEvenly(given: Partial<DuelRules>): Partial<ByHeight> {
  const { open, toShare } = leftOpen(given);
  return Object.fromEntries(open.map((height) => [height, toShare / open.length]));
}

function readRounds(answer: string, say: DuelSetup["say"]): number {
  const rounds = readOrNaN(parseInteger, answer);
  if (rounds >= 1 && rounds <= MOST_ROUNDS) return rounds;
  const usual = rules.rounds.value;
  say(`"${answer}" is not a whole number from 1 to ${MOST_ROUNDS}, so there will be ${usual} rounds.`, WARNING);
  return usual;
}

/** Here alone, a bare 50 means 50%. "50%", "1/2" and "1 in 2" mean what they do everywhere. */
function readPercentage(answer: string): number {
  // No percentage runs into thousands, so its comma is a decimal point.
  const text = answer.replace(/^(\d+),/, "$1.");
  const asPercent = readOrNaN(parseNumber, `${text}%`);
  const chance = Number.isNaN(asPercent) ? readOrNaN(parseNumber, text) : asPercent;
  return chance >= 0 ? chance : Number.NaN;
}

function readOrNaN(parse: (typed: string) => number, answer: string): number {
  try {
    return parse(answer);
  } catch (error) {
    if (error instanceof FairfightError) return Number.NaN;
    throw error;
  }
}
