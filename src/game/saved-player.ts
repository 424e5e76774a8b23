// The file that `train` writes. Users keep these, so what a version means never changes: anything that would make a
// file read otherwise needs a new version, and a way to read the old. It holds data alone, and nothing in it is run.
import { isObject } from "../base/collections.js";
import { FairfightError, quote } from "../base/error.js";
import type { RuleValues } from "../rules/rule.js";
import type { Goal } from "./goal.js";

/** Plain JSON. */
export interface SavedPlayer extends PlayerContents {
  readonly format: typeof FORMAT;
  readonly version: number;
  /** Of all the rest, however it is laid out. */
  readonly checksum: string;
}

export interface PlayerContents {
  /** The name of the game that it was trained on. */
  readonly game: string;
  readonly rules: RuleValues;
  readonly goal: Goal;
  /** The game's `seatNames`. */
  readonly seats: readonly string[];
  /** By name, the seats that didn't learn, and their strategies. It expects these whoever sits there. */
  readonly opponents: Readonly<Record<string, string>>;
  /** Those of a new fight. */
  readonly fields: readonly string[];
  /** The classes and functions that it tells apart: each one's name, and where seeded games first meet it. */
  readonly sightings: readonly (readonly [name: string, place: string])[];
  readonly learned: unknown;
}

const FORMAT = "fairfight player";
const VERSION = 1;

export function sealPlayer(contents: PlayerContents): SavedPlayer {
  const player = { format: FORMAT, version: VERSION, ...contents } as const;
  return { ...player, checksum: checksumOf(player) };
}

/** A line for each part, so that a person can see what it was trained on. */
export function playerText(player: SavedPlayer): string {
  const lines = Object.entries(player).map(([part, value]) => `  "${part}": ${JSON.stringify(value)}`);
  return `{\n${lines.join(",\n")}\n}\n`;
}

/** Takes a player's file, as text or parsed, and refuses anything else. `label` names it in messages. */
export function checkPlayer(given: unknown, label: string): SavedPlayer {
  const data = typeof given === "string" ? parse(given, label) : given;
  const { checksum, ...player } = (isObject(data) ? data : {}) as Partial<SavedPlayer>;
  if (player.format !== FORMAT) throw foreign(label);
  if (Number.isInteger(player.version) && Number(player.version) > VERSION) {
    throw new FairfightError(
      `${label} was saved by a newer fairfight: its format is version ${quote(player.version)}, and this one reads up to ${VERSION}.\n` +
        "Update fairfight, or train the player again.",
    );
  }
  if (player.version !== VERSION || checksum !== checksumOf(player)) throw damaged(label);
  return data as SavedPlayer;
}

function parse(text: string, label: string): unknown {
  try {
    // `trim` takes off a byte order mark too.
    return JSON.parse(text.trim());
  } catch {
    throw text.includes(FORMAT) ? damaged(label) : foreign(label);
  }
}

function foreign(label: string): FairfightError {
  return new FairfightError(`${label} is not a saved player.\nMake one with: fairfight train GAME --out FILE.json`);
}

function damaged(label: string): FairfightError {
  return new FairfightError(
    `${label} is damaged: it has been cut short or changed since it was saved.\nRestore a copy, or train the player again.`,
  );
}

/** FNV-1a, over the JSON with its keys sorted. */
function checksumOf(data: object): string {
  const text = JSON.stringify(data, (_, value) =>
    isObject(value) && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash >>> 0).toString(16).padStart(8, "0");
}
