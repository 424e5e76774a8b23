import { stripVTControlCharacters } from "node:util";
import {
  describeBalanceOfUnits,
  describeInformedPlay,
  describeMatchupMethod,
  describeRosterVerdict,
  formatScore,
  rankedNames,
  SCORE_MEANING,
} from "../format/matchups.js";
import { describeRestsOn, describeStrategies } from "../format/report.js";
import type { Game } from "../game/define-game.js";
import type { Report } from "../game/report.js";
import type { Matchups } from "../studies/matchups.js";
import { type Column, table } from "./table.js";
import { paint, paragraphs, printable, widthOf, wrap } from "./terminal.js";
import { titleLine } from "./title.js";

/** Each from the score beside it. */
const SHADES = { "·": 0, "░": 0.25, "▒": 0.45, "▓": 0.55, "█": 0.75 };
const PIPED_WIDTH = 120;

export function matchupsText(game: Game, matchups: Matchups): string[] {
  const say = (lines: (string | undefined)[]): string[] => lines.flatMap((line) => (line ? wrap(printable(line)) : []));
  const verdicts = (matchups.targets ?? []).map((target) => describeRosterVerdict(matchups, target));
  const key = Object.entries(SHADES).map(
    ([shade, from]) => `${shade} ${from ? `from ${formatScore(from, 0)}` : "under 25%"}`,
  );
  return paragraphs(
    [wrap(paint("bold", printable(describeBalanceOfUnits(matchups)))), ...say(verdicts)],
    [titleLine(game, matchups.rules), ...say(describeBasis(matchups))],
    ["Each row's score against each column:", ...heatMap(matchups), key.join("   ")],
    say(describeInformedPlay(matchups)),
    say([SCORE_MEANING]),
  );
}

export function describeBasis(matchups: Matchups): string[] {
  const { strategy, rival, standsIn, isSimultaneous, restsOn } = matchups;
  const basis = { strategy, rival, standsIn, isSimultaneous, restsOn } as Report;
  return [describeMatchupMethod(matchups), describeRestsOn(basis) ?? [], describeStrategies(basis) ?? []].flat();
}

/** The strongest unit first. Where names don't fit over the columns they are numbered, and then only shaded. */
function heatMap(matchups: Matchups): string[] {
  const { names, scores, averages, mix } = matchups;
  const ranked = rankedNames(matchups);
  const grid = ranked.map((name) =>
    ranked.map((other) => (name === other ? undefined : scores[names.indexOf(name)][names.indexOf(other)])),
  );
  const figure = (score?: number): string => (score === undefined ? "- " : formatScore(score, 0) + shadeOf(score));
  const numbers = ranked.map((_, place) => String(place + 1));
  const draw = (labels: string[], headings: string[], rows: string[][]): string[] =>
    table(
      [{}, ...["Average", "Picked", ...headings].map((heading): Column => ({ heading, align: "right" }))],
      ranked.map((name, at) => [
        labels[at],
        formatScore(averages[name]),
        mix[name] ? formatScore(mix[name]) : "-",
        ...rows[at],
      ]),
    );
  const numbered = ranked.map((name, at) => `${numbers[at].padStart(String(ranked.length).length)} ${name}`);
  const figures = grid.map((row) => row.map(figure));
  const strips = grid.map((row) => [row.map((score) => (score === undefined ? " " : shadeOf(score))).join("")]);
  const ruler = numbers.map((number) => number.at(-1)).join("");
  const fits = (lines: string[]): boolean =>
    widthOf(stripVTControlCharacters(lines[0])) <= (process.stdout.columns || PIPED_WIDTH);
  return (
    [draw(ranked, ranked, figures), draw(numbered, numbers, figures)].find(fits) ?? draw(numbered, [ruler], strips)
  );
}

function shadeOf(score: number): string {
  return Object.entries(SHADES).findLast(([, from]) => score >= from)?.[0] ?? "·";
}
