import { sideOf } from "../game/targets.js";
import type { Matchups } from "../studies/matchups.js";
import { formatCount, formatList, formatPercent } from "./number.js";
import { describeBasis } from "./report.js";
import { columnsFor, type HeatMap, type Summary } from "./summary.js";
import { describeTarget } from "./targets.js";

/** Where the game has no target of its own, averages within this are even. */
const EVEN = { low: 0.45, high: 0.55 };

export function matchupsSummary(matchups: Matchups): Summary {
  const verdicts = matchups.targets?.map((target) => {
    const { verdict, name } = target;
    const unclear = matchups.standsIn ? "not settled" : "too close to call";
    const opening = { met: "met", unclear }[verdict as string] ?? "missed";
    return {
      verdict,
      text: `Target ${opening}: ${describeTarget(target)}. They run from ${describeSpan(matchups, name)}.`,
    };
  });
  const sections = [
    { lines: ["Each row's score against each column:"], heatMap: matchupsHeatMap(matchups) },
    { lines: describeInformedPlay(matchups) },
    { notes: [SCORE_MEANING] },
  ];
  const { rules } = matchups;
  return { lead: describeBalanceOfUnits(matchups), verdicts, rules, basis: describeMatchupBasis(matchups), sections };
}

/** The strongest unit comes first. */
export function matchupsHeatMap(matchups: Matchups): HeatMap {
  const { names, scores, averages, mix } = matchups;
  const labels = rankedNames(matchups);
  const { words, figures } = columnsFor(labels);
  const margin = [
    words("", (name) => name),
    figures("Average", (name) => formatPercent(averages[name])),
    figures("Picked", (name) => (mix[name] ? formatPercent(mix[name]) : "-")),
  ];
  const labelAt = (score: number): string => formatPercent(score, 0);
  const cells = labels.map((name) =>
    labels.map((other) => {
      const share = scores[names.indexOf(name)][names.indexOf(other)];
      return name === other ? undefined : { text: labelAt(share), share };
    }),
  );
  return { margin, labels, cells, edges: [0.25, EVEN.low, EVEN.high, 0.75], labelAt };
}

/** For a spreadsheet. A BOM has Excel read accents in the names. */
export function matchupsRows({ names, scores, averages, mix, method, margins }: Matchups): unknown[][] {
  const corner = /\P{ASCII}/u.test(names.join("")) ? "\ufeffunit" : "unit";
  const headings = [corner, ...names, "average", ...(margins ? ["average_margin"] : []), "picked", "method"];
  const rows = names.map((name, unit) => {
    return [name, ...scores[unit], averages[name], ...(margins ? [margins.averages[name]] : []), mix[name], method];
  });
  return [headings, ...rows];
}

/** The sentence to tell the team: "Golem is too strong: it scores 75.6% against the other units." */
export function describeBalanceOfUnits(matchups: Matchups): string {
  const { averages, margins, targets } = matchups;
  const range = targets?.find(({ name }) => name === "averages") ?? EVEN;
  const ranked = rankedNames(matchups);
  const [best, worst] = [ranked[0], ranked[ranked.length - 1]];
  const [top, bottom] = [best, worst].map((name) => formatPercent(averages[name]));
  // Of each unit, the sides of the range on which the two ends of its average lie.
  const sides = ranked.map((name) =>
    [-1, 1].map((way) => sideOf(range, averages[name] + way * (margins?.averages[name] ?? 0))),
  );
  const [isStrong, isWeak] = [sides[0][0] > 0, sides[sides.length - 1][1] < 0];
  const weakest = isWeak ? ` ${worst} is the weakest, at ${bottom}.` : "";
  if (isStrong) return `${best} is too strong: it scores ${top} against the other units.${weakest}`;
  if (isWeak) return `${worst} is too weak: it scores ${bottom} against the other units.`;
  const isSure = sides.flat().every((side) => side === 0);
  const verdict = isSure ? "No unit is too strong or too weak" : "No unit is clearly too strong or too weak";
  return `${verdict}: the averages run from ${bottom} to ${top}.`;
}

/** The strongest first. */
export function rankedNames({ names, averages }: Matchups): string[] {
  return names.toSorted((a, b) => averages[b] - averages[a]);
}

/** What players would pick, what they wouldn't, and what counters what. */
function describeInformedPlay({ names, mix, unpicked, cycles }: Matchups): string[] {
  const picked = names.filter((name) => mix[name] > 0).sort((a, b) => mix[b] - mix[a]);
  const shares = picked.map((name) => `${name} ${formatPercent(mix[name])}`);
  const idle = names.filter((name) => Object.hasOwn(unpicked, name));
  const rings = cycles.map(([first, ...rest]) => `${first} beats ${[...rest, first].join(", which beats ")}.`);
  return [
    picked.length === 1
      ? `Players who know this table would always pick ${picked[0]}.`
      : `Players who know this table would mix their picks: ${formatList(shares)}.`,
    ...(idle.length > 0 ? [`None of them would pick ${formatList(idle, "or")}.`] : []),
    ["There is no cycle of counters.", "A cycle of counters:"][rings.length] ?? "The strongest cycles of counters:",
    ...rings.map((ring) => `  ${ring}`),
  ];
}

/** How the figures were found, what they rest on, and who played. */
export function describeMatchupBasis(matchups: Matchups): (string | undefined)[] {
  // A table has no one report's measures, by which a goal is named.
  return [describeMatchupMethod(matchups), ...describeBasis([{ ...matchups, goal: undefined } as never])];
}

function describeMatchupMethod({ names, method, margins, simulated }: Matchups): string {
  const fights = names.length * (names.length - 1);
  if (margins === undefined)
    return `Exact: all ${formatCount(fights, "fight")} were worked out, each pair in both seats.`;
  if (method === "equilibrium")
    return `Equilibrium: all ${formatCount(fights, "fight")} were worked out, each for the most stable way of playing that was found.`;
  const [score, average] = [margins.scores.flat(), Object.values(margins.averages)].map((all) =>
    formatPoints(all.reduce((a, b) => Math.max(a, b))),
  );
  const within = `Each score is within ${score} points of the truth, and each average within ${average}`;
  if (method === "bounded" || simulated === undefined)
    return `Bounded: each pair was worked out in both seats. ${within}.`;
  const which = simulated.fights === fights ? `all ${fights} fights` : `${simulated.fights} of the ${fights} fights`;
  const games = formatCount(simulated.games, "game");
  return `Simulated: ${which}, with at least ${games} each, seed ${simulated.seed}. ${within}, 19 times in 20.`;
}

export const SCORE_MEANING = "A score is the chance of winning, with a draw as half a win, averaged over both seats.";

/** From the lowest to the highest of the "averages" or the "matchups". */
export function describeSpan({ scores, averages }: Matchups, name: string): string {
  const all = name === "averages" ? Object.values(averages) : scores.flatMap((row, unit) => row.toSpliced(unit, 1));
  all.sort((a, b) => a - b);
  return `${formatPercent(all[0])} to ${formatPercent(all[all.length - 1])}`;
}

function formatPoints(margin: number): string {
  const step = 10 ** Math.min(-1, Math.max(-6, Math.floor(Math.log10(100 * margin))));
  return String(Number((Math.max(1, Math.ceil((100 * margin) / step)) * step).toPrecision(3)));
}
