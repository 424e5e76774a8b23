// Only its author knows whether a list is a pack of cards or a turn order, or whether a rival is one opponent or two.
// Where the best play depends on that, the engine asks, and refuses to work it out until the game says.
import { FairfightError, quote } from "../../base/error.js";
import type { Game } from "../../game/define-game.js";
import { goalScores, isDraw } from "../../game/goal.js";
import { resolvePlayers } from "../../game/players.js";
import type { Table } from "../trial.js";
import { differingPaths, Recorder } from "./recorder.js";
import { findSecrets, type Secret } from "./secrets.js";

/** In fields read. */
const WORK = { look: 16_000, glance: 3000 };
const MOST_IN_VIEW = 6;

/**
 * Throws the questions that the game must answer before `best` or `learned` may play at this table. One that
 * `hasPassed` under other rule values gets only a glance.
 */
export function rejectOpenQuestions(table: Table, hasPassed = false): void {
  const { game, players } = table;
  const recorder = new Recorder(table);
  if (!game.seatNames.some((side) => recorder.solves(side)) || (game.faceUp === true && !players.isGoalInDoubt)) return;
  const work = hasPassed ? WORK.glance : WORK.look;
  recorder.recordGames(work);
  if (![...recorder.deciders].some((side) => recorder.solves(side))) return;

  const hasRival = recorder.deciders.has("rival") && !recorder.hasToMove;
  const lines = [...(players.isGoalInDoubt && hasRival ? askForGoal(table) : []), ...askWhoSees(game, recorder, work)];
  if (lines.length === 0) return;
  lines.push(
    `Until then, --strategy${hasRival ? " and --rival" : ""} can name random or one of the game's own strategies.`,
  );
  throw new FairfightError(lines.join("\n"), { trace: { source: String(game.start), stack: game.definedAt } });
}

/** Tells whether a path leads into a field that would be asked about, were every seat to play `best`. */
export function fieldsInQuestion({ game, rules }: Omit<Table, "players">): (path: string) => boolean {
  const { faceUp = [] } = game;
  if (faceUp === true) return () => false;
  const recorder = new Recorder({ game, rules, players: resolvePlayers(game) });
  recorder.recordGames(WORK.look);
  const secrets = findSecrets(recorder, WORK.look, (path) => faceUp.some((field) => covers(field, path)));
  return (path) => secrets.some((secret) => `${nameOf(path)}.`.startsWith(`${nameOf(secret.path)}.`));
}

const ROLL_IT_LATER = "If nobody may see it, roll it in the step that reveals it.";

const WORDING: Record<Secret["cause"], { stake: string; mend: string }> = {
  order: {
    stake: "The dice set the order of FIELDS, as of a shuffled pack or of turns, so they would know what comes next.",
    mend: "If it is a pack of cards, use a Deck, which has no order: new Deck(cards), and deck.draw(dice) for each card.",
  },
  deal: {
    stake: "The dice deal FIELDS at the start, so each side would know what the other holds.",
    mend: ROLL_IT_LATER,
  },
  roll: {
    stake: "The dice set FIELDS once, like the door with the prize, so they would choose knowing the result.",
    mend: ROLL_IT_LATER,
  },
  pick: {
    stake: "One side's choice sets FIELDS once, so the other would choose knowing that pick.",
    mend: "If the sides pick in secret, have both pick in one step, with choices() and rivalChoices().",
  },
};

function askWhoSees({ faceUp = [] }: Game, recorder: Recorder, work: number): string[] {
  if (faceUp === true || recorder.hasView) return [];
  const secrets = findSecrets(recorder, work, (path) => faceUp.some((field) => covers(field, path)));
  if (secrets.length === 0) return [];
  // A pack is spoken of as a pack, and what it holds goes without saying.
  const causes = new Map<string, Secret["cause"]>();
  for (const { path, cause } of secrets) {
    const isInside = secrets.some((other) => nameOf(path).startsWith(`${nameOf(other.path)}.`));
    if (!isInside && causes.get(nameOf(path)) !== "order") causes.set(nameOf(path), cause);
  }
  const names = [...causes.keys()].sort();
  const found = Object.entries(WORDING).flatMap(([cause, { stake, mend }]) => {
    const fields = names.filter((name) => causes.get(name) === cause);
    return fields.length === 0 ? [] : { stake: stake.replace("FIELDS", () => listed(fields)), mend };
  });
  const line = `faceUp: [${[...faceUp, ...names].map((name) => JSON.stringify(name)).join(", ")}]`;
  return [
    `Who can see ${listed(names)}? The strategies best and learned, and hints, read every field.`,
    ...found.map(({ stake }) => stake),
    `If everyone may see that, add ${line} to defineGame, or faceUp: true if nothing is hidden.`,
    offerView(recorder, names),
    ...new Set(found.map(({ mend }) => mend)),
  ];
}

/** The line has the plain fields that change and that nobody was asked about. */
function offerView({ games, deciders }: Recorder, secrets: readonly string[]): string {
  const steps = games.flatMap((game) => game.steps);
  const changing = new Set(steps.flatMap((step) => differingPaths(steps[0], step)));
  const isPlain = (path: string): boolean =>
    /^[A-Za-z_$][\w$]*$/.test(path) &&
    ![...secrets, ...changing].some((other) => nameOf(other).startsWith(`${path}.`)) &&
    steps.every(({ values }) => values.get(path)?.deckSize === undefined);
  const fields = [...changing].filter((path) => isPlain(path) && !secrets.includes(path)).slice(0, MOST_IN_VIEW);
  const data = fields.length === 0 ? "{}" : `{ ${fields.map((field) => `${field}: this.${field}`).join(", ")} }`;
  if (deciders.size === 1) return `If it is hidden, say what the player sees, in the fight: view() { return ${data}; }`;
  const seats = listed([...deciders].sort().map(quote));
  return `If it is hidden, say what each seat sees, in the fight: view(seat) { return ${data}; } and add that seat's own secrets. The seats are ${seats}.`;
}

/** A name in `faceUp` stands for every field of that name, however deep, and for all that it holds. */
function covers(field: string, path: string): boolean {
  return `.${nameOf(path)}.`.includes(`.${nameOf(field)}.`);
}

function nameOf(path: string): string {
  return path.replace(/\[.*?\]/g, "");
}

function listed(names: readonly string[]): string {
  return [names.slice(0, -1).join(", "), names.at(-1)].filter(Boolean).join(" and ");
}

function askForGoal({ game: { outcomes }, players: { goal } }: Table): string[] {
  const scores = Object.entries(goalScores(goal) ?? {}).map(([outcome, score]) => `${quote(outcome)}: ${score}`);
  const seats = outcomes.filter((outcome) => !isDraw(outcome)).map(quote);
  const subject = scores.length > 0 ? `{ ${scores.join(", ")} }` : quote(outcomes[0]);
  return [
    `What does the rival play for? The game has the outcomes ${listed(outcomes)}, and no goal.`,
    `The rival would play only to prevent ${outcomes[0]}, so several opponents would gang up as one team.`,
    `If it is one opponent, add goal: { maximize: ${subject} } to defineGame, or another goal.`,
    `If they take turns and each plays for itself, replace the rival with toMove(), which names the seat that decides, as in toMove() { return [${seats.join(", ")}][this.turn]; }`,
  ];
}
