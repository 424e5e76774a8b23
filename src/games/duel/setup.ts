// The opening questions of `play`. A slip here costs a line of explanation, and never another question.
import { FairfightError, parseInteger, parseNumber, type Setup, type SetupAnswers } from "fairfight";
import { type ByHeight, HEIGHTS, type Height, noCounts, percent, total } from "./heights.js";
import { checkPattern, type DuelRules, MOST_ROUNDS, rules } from "./rules.js";
import { TACTIC_NAMES, type TacticName } from "./tactics/create-tactic.js";

type DuelSetup = Setup<typeof rules>;

/** Three chances such as 0.7, 0.2 and 0.1 don't sum to exactly 1 in floating point. */
const ROUNDING_ERROR = 1e-9;

/** A sum this near to 100% is scaled to it, so that 33.3 three times means thirds. */
const NEAR_ENOUGH = 0.001 + ROUNDING_ERROR;

const WARNING = { tone: "warning" } as const;

export async function askQuestions(setup: DuelSetup): Promise<SetupAnswers<typeof rules>> {
  const given = setup.given.rules;
  // The player hears of a mistake in a flag at once, and not after five questions.
  if (isPastMending(given)) return { rules: sharedEvenly(given) };
  const rounds = given.rounds ?? (await askRounds(setup));
  const strikes = (given.attacker ?? "mix") === "mix" ? await askStrikes(setup) : {};
  const defender = given.defender ?? (await askDefender(setup));
  if ((given.attacker ?? strikes.attacker) === "human") {
    setup.say("Strike where the defender is not guarding. It never sees a strike coming, only those you have made.");
  }
  return { rules: { rounds, ...strikes, defender } };
}

async function askRounds({ ask, say }: DuelSetup): Promise<number> {
  const usual = rules.rounds.value;
  const answer = await ask(`How many rounds, from 1 to ${MOST_ROUNDS}?`, { default: String(usual) });
  const rounds = readOrNaN(parseInteger, answer);
  if (rounds >= 1 && rounds <= MOST_ROUNDS) return rounds;
  say(`"${answer}" is not a whole number from 1 to ${MOST_ROUNDS}, so there will be ${usual} rounds.`, WARNING);
  return usual;
}

/** Asks for each percentage that isn't given yet. In place of the first, the player may ask to strike in person. */
async function askStrikes({ ask, say, given }: DuelSetup): Promise<Partial<DuelRules>> {
  const { open, toShare } = leftOpen(given.rules);
  if (open.length === 0) return {};
  const mayStrike = given.rules.attacker === undefined && open.length === HEIGHTS.length;
  const typed = noCounts();
  let left = toShare;
  for (const [index, height] of open.entries()) {
    const offersToStrike = mayStrike && index === 0;
    const offer = offersToStrike ? ' (or "me", to strike yourself)' : "";
    const evenShare = left / (open.length - index);
    const answer = await ask(`What percentage of attacks are ${height}${offer}?`, { default: percent(evenShare) });
    if (offersToStrike && /^"?(me|human)"?$/i.test(answer)) return { attacker: "human" };
    // The default is shown rounded, but stands for the whole share.
    typed[height] = answer === percent(evenShare) ? evenShare : readPercentage(answer);
    if (!Number.isNaN(typed[height])) left = Math.max(0, left - typed[height]);
  }

  const sum = total(typed);
  if (Math.abs(sum - toShare) <= NEAR_ENOUGH) {
    return Object.fromEntries(
      open.map((height) => [height, sum > 0 ? toShare * (typed[height] / sum) : toShare / open.length]),
    );
  }
  const fault = Number.isNaN(sum) ? "are not all numbers from 0 to 100" : "don't sum to 100";
  say(`Those percentages ${fault}, so they are made equal: ${percent(toShare / open.length)} each.`, WARNING);
  return sharedEvenly(given.rules);
}

async function askDefender({ ask }: DuelSetup): Promise<TacticName> {
  return (await ask("Which defender?", { default: rules.defender.value, options: TACTIC_NAMES })) as TacticName;
}

/** Whether the given rules will be refused whatever the answers are. */
function isPastMending(given: Partial<DuelRules>): boolean {
  const sum = total({ ...noCounts(), ...given, ...sharedEvenly(given) });
  return Math.abs(sum - 1) > ROUNDING_ERROR || checkPattern({ pattern: rules.pattern.value, ...given }) !== undefined;
}

/** The heights whose chances aren't given, and what is left for them to share. */
function leftOpen(given: Partial<DuelRules>): { open: Height[]; toShare: number } {
  const open = HEIGHTS.filter((height) => given[height] === undefined);
  return { open, toShare: Math.max(0, 1 - total({ ...noCounts(), ...given })) };
}

function sharedEvenly(given: Partial<DuelRules>): Partial<ByHeight> {
  const { open, toShare } = leftOpen(given);
  return Object.fromEntries(open.map((height) => [height, toShare / open.length]));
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
