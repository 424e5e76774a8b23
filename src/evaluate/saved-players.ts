import { type Notice, quote } from "../base/error.js";
import { runGameCode } from "../game/game-fault.js";
import { goalName } from "../game/goal.js";
import { BEST, seatsThatChoose, strategiesOf } from "../game/players.js";
import type { Report } from "../game/report.js";
import type { SavedPlayer } from "../game/saved-player.js";
import { baseOf } from "../game/skill.js";
import type { Learned } from "../learn/learned.js";
import { SECOND } from "../learn/meter.js";
import { recognize } from "../learn/saved/saving.js";
import { DEFAULT_GAMES, type Question } from "./question.js";

/** With nothing to learn, an answer can be quick. */
const EFFORT_TO_MEASURE = 1.5 * SECOND;
const FEWEST_GAMES = 1000;

/** By name, the saved players that sit where there may be decisions to make. Any that doesn't know the game is an error. */
export function savedIn({ game, players }: Question): [name: string, saved: SavedPlayer][] {
  const names = strategiesOf(game, players).map(baseOf);
  const named = Object.entries(players.saved ?? {}).filter(([name]) => names.includes(name));
  for (const [name, saved] of named) runGameCode(() => recognize(game, saved, name));
  return named.filter(([name]) => seatsThatChoose(game).some((seat) => names[seat] === name));
}

/** They look ahead at every decision, so they are given fewer games than other strategies. */
export function gamesForSaved(question: Question): number {
  const perGame = savedIn(question).reduce((sum, [, { learned }]) => sum + (learned as Learned).effortPerGame, 0);
  const affordable = Number(((EFFORT_TO_MEASURE * (question.budget.share ?? 1)) / perGame).toPrecision(1));
  return question.games ?? Math.min(DEFAULT_GAMES, Math.max(FEWEST_GAMES, affordable));
}

const MOST_RULES_NAMED = 6;

/** Says what each was trained on, where that isn't what is asked, and how a `best` in the report played against it. */
export function noticesOfSaved(question: Question, report?: Report): Notice[] {
  const { game, rules, players } = question;
  const hasMetBest = [report?.strategy, report?.rival, ...Object.values(report?.strategies ?? {})].includes(BEST);
  return savedIn(question).flatMap(([name, saved]) => {
    const changed = Object.keys(saved.rules).filter((rule) => rule in rules && rules[rule] !== saved.rules[rule]);
    const values = changed.slice(0, MOST_RULES_NAMED).map((rule) => `${rule}=${saved.rules[rule]}`);
    const more = changed.length - values.length;
    const isSameGoal = JSON.stringify(saved.goal).toLowerCase() === JSON.stringify(players.goal).toLowerCase();
    const differences = [
      saved.game !== game.name && `on the game ${quote(saved.game)}`,
      values.length > 0 && `with ${values.join(" ")}${more > 0 ? ` and ${more} more changes` : ""}`,
      !isSameGoal && `to ${Object.keys(saved.goal)[0]} ${goalName(saved.goal)}`,
    ].filter(Boolean);
    const message = `${name} was trained ${differences.join(", ")}. A player that is trained for this case may do better.`;
    const unexploited = `Here "${BEST}" plays as it would against the best opponent, and doesn't look for the faults of ${name}.`;
    return [...(differences.length > 0 ? [{ message }] : []), ...(hasMetBest ? [{ message: unexploited }] : [])];
  });
}
