// Between what was learned and its file.
import { FairfightError, quote } from "../../base/error.js";
import type { Chooser, FixedSeats } from "../../game/decision.js";
import type { Game } from "../../game/define-game.js";
import { runGameCode } from "../../game/game-fault.js";
import { chooserFor, isWorkedOut, type Players, strategiesOf, strategyNames } from "../../game/players.js";
import { type SavedPlayer, sealPlayer } from "../../game/saved-player.js";
import { baseOf } from "../../game/skill.js";
import { keepingCells } from "../../rules/fight-rules.js";
import type { RuleValues } from "../../rules/rule.js";
import type { Learned } from "../learned.js";
import { LearnedPlayer } from "../player.js";
import { textsThatVary } from "../reader.js";
import { type LearnedViews, ViewPlayer } from "../views/view-player.js";
import { openingFields, type Sighting, sightingsIn } from "./anatomy.js";
import { pack, unpack } from "./packing.js";

export function savePlayer(
  game: Game,
  rules: RuleValues,
  players: Players,
  learned: Learned | LearnedViews,
): SavedPlayer {
  const names = "pasts" in learned ? new Set() : textsThatVary(learned.layout, learned.encoding);
  const opponents = strategiesOf(game, players).map((name, seat) => [game.seatNames[seat], name]);
  return runGameCode(() =>
    sealPlayer({
      game: game.name,
      rules,
      goal: learned.goal,
      seats: game.seatNames,
      opponents: Object.fromEntries(opponents.filter(([, name]) => !isWorkedOut(game, name))),
      fields: openingFields(game, rules),
      sightings: sightingsIn(game, rules).flatMap(({ code, place }) =>
        names.has(code.name) ? [[code.name, place]] : [],
      ),
      learned: pack(learned),
    }),
  );
}

export function learnedIn(saved: SavedPlayer): Learned | LearnedViews {
  return unpack(saved.learned) as Learned | LearnedViews;
}

/** The chooser of a saved player, which `label` names in messages. It is an error if the game isn't one that it knows. */
export function openPlayer(game: Game, rules: RuleValues, saved: SavedPlayer, label: string): Chooser {
  const oldNames = recognize(game, saved, label);
  const seats: FixedSeats = game.seatNames.map((name) =>
    Object.hasOwn(saved.opponents, name) ? chooserFor(game, saved.opponents[name]) : undefined,
  );
  const learned = learnedIn(saved);
  const player =
    "pasts" in learned
      ? new ViewPlayer(learned)
      : new LearnedPlayer(game, rules, learned, seats, { oldNames, isSteadfast: true });
  return (fight, decision, seat, rolls) => {
    if (seats[seat] === undefined) return player.choose(fight, decision, seat, rolls);
    const name = game.seatNames[seat];
    throw new FairfightError(
      `${label} never learned the seat ${quote(name)}, where ${quote(saved.opponents[name])} played in its training.\n` +
        "Train a player with no strategy named for that seat.",
    );
  };
}

/** The rules that it was trained on, as far as the game still allows them. */
export function trainedRules(game: Game, saved: SavedPlayer): RuleValues {
  const values = Object.entries(game.rules).map(([name, { value, options, cell }]) => {
    const old = saved.rules[name];
    const isAllowed = typeof old === typeof value && !cell?.isFixed && (options?.includes(old) ?? true);
    return [name, isAllowed ? old : value];
  });
  return Object.fromEntries(values);
}

/** What some classes and functions were called in training. */
type OldNames = ReadonlyMap<unknown, string>;

/** By checksum. Every block of a simulation opens its players anew. */
const recognized = new WeakMap<Game, Map<string, OldNames>>();

/** Refuses a game that the player doesn't know. */
export function recognize(game: Game, saved: SavedPlayer, label: string): OldNames {
  const known = recognized.get(game) ?? new Map<string, OldNames>();
  recognized.set(game, known);
  if (!known.has(saved.checksum)) {
    const found = keepingCells(game.rules, () => compareGames(game, saved));
    if (typeof found === "string") {
      const trained = saved.game === game.name ? "another version of this game" : `the game ${quote(saved.game)}`;
      throw new FairfightError(`${label} was trained on ${trained}. ${found}\nTrain a player for the game as it is.`);
    }
    known.set(saved.checksum, found);
  }
  return known.get(saved.checksum) as OldNames;
}

/** A text says what is wrong. */
function compareGames(game: Game, saved: SavedPlayer): OldNames | string {
  const rules = trainedRules(game, saved);
  const fields = openingFields(game, rules);
  const [gone, added] = [without(saved.fields, fields), without(fields, saved.fields)];
  const changes = [gone.length > 0 && `no longer has ${list(gone)}`, added.length > 0 && `now has ${list(added)}`];
  if (changes.some(Boolean)) return `The fields differ: this fight ${changes.filter(Boolean).join(", and ")}.`;
  if (saved.seats.some((name, seat) => game.seatNames[seat] !== name)) return "The outcomes or the seats differ.";
  const strategies = without(Object.values(saved.opponents).map(baseOf), strategyNames(game));
  if (strategies.length > 0) return `It practised against the strategy ${quote(strategies[0])}, which is gone.`;
  return saved.sightings.length === 0 ? new Map() : oldNamesIn(game, rules, saved);
}

/** A minifier renames classes and functions. Then each is known by the place where the same dice first bring it. */
function oldNamesIn(game: Game, rules: RuleValues, { sightings }: SavedPlayer): OldNames | string {
  const names = sightings.map(([name]) => name);
  const namesByPlace = new Map(sightings.map(([name, place]) => [place, name]));
  const byName = (seen: Sighting[]): string[] => seen.map(({ code }) => code.name);
  const byPlace = (seen: Sighting[]): string[] => seen.map(({ place }) => namesByPlace.get(place) ?? "");
  const seen = sightingsIn(game, rules, (some) => without(names, [...byName(some), ...byPlace(some)]).length === 0);
  if (without(names, byName(seen)).length === 0) return new Map();
  const lost = without(names, [...byName(seen), ...byPlace(seen)]);
  // A game that has kept any of the names wasn't minified, and may well have dropped a class.
  if (lost.length > 0 && without(names, byName(seen)).length < names.length) return new Map();
  if (lost.length > 0) return `It knew ${list(lost)} by name. If a minifier renamed that, have it keep names.`;
  return new Map(seen.flatMap(({ code }, at) => (byPlace(seen)[at] ? [[code, byPlace(seen)[at]]] : [])));
}

function without(names: readonly string[], others: readonly string[]): string[] {
  return names.filter((name) => !others.includes(name));
}

const MOST_LISTED = 4;

function list(names: readonly string[]): string {
  const more = names.length - MOST_LISTED;
  return `${names.slice(0, MOST_LISTED).join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
