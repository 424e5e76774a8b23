import { type Goal, goalName, goalScores } from "../game/goal.js";
import { BEST } from "../game/players.js";
import type { Report } from "../game/report.js";
import { formatChance } from "./chance.js";
import { figureName } from "./figure.js";
import { formatCount } from "./number.js";

/** How a report's figures were found, and so how far to trust them. */
export function describeMethod({ method, states = 0, games = 0, seed }: Report): string {
  switch (method) {
    case "exact":
      return `Exact: worked out over all ${formatCount(states, "position")} of the fight.`;
    case "bounded":
      return `Bounded: worked out over ${formatCount(states, "position")}. Every digit and range shown is certain.`;
    case "equilibrium":
      return `Equilibrium: worked out over all ${formatCount(states, "position")} of the fight.`;
    case "simulation":
      return `Simulated: ${formatCount(games, "game")}, seed ${seed}. The truth is in each range 19 times in 20.`;
  }
}

/** How some reports were found, in one line. */
export function describeMethods(reports: readonly Report[]): string {
  const count = (method: Report["method"]): number => reports.filter((report) => report.method === method).length;
  const simulated = reports.filter(({ method }) => method === "simulation");
  const { games = 0, seed } = simulated.toSorted((a, b) => Number(a.games) - Number(b.games))[0] ?? {};
  const each = `${simulated.some((report) => report.games !== games) ? "at least " : ""}${formatCount(games, "game")} each`;
  const parts = [
    [count("exact"), "exact"],
    [count("bounded"), "bounded"],
    [count("equilibrium"), "in equilibrium"],
    [count("simulation"), `simulated (${each}, seed ${seed}, 95% intervals)`],
  ].filter(([points]) => points !== 0);
  const methods = parts.length === 1 ? `all ${parts[0][1]}` : parts.map((part) => part.join(" ")).join(", ");
  const isMixed = reports.some(({ measures }) => Object.values(measures).some((measure) => measure.games));
  return `${formatCount(reports.length, "point")}, ${methods}${isMixed ? ", but for simulated distributions" : ""}.`;
}

/** Gives each report's label, for a column that is needed only where they were not all found the same way. */
export function methodLabels(reports: readonly Report[]): (report: Report) => string {
  const varies = (field: "method" | "strategy"): boolean =>
    new Set(reports.flatMap((report) => report[field] ?? [])).size > 1;
  const [methodVaries, strategyVaries] = [varies("method"), varies("strategy")];
  return ({ method, strategy }) => [methodVaries && method, strategyVaries && strategy].filter(Boolean).join(", ");
}

/** What some reports rest on, and who played in them. Each thing is said once. */
export function describeBasis(reports: readonly Report[]): (string | undefined)[] {
  const sentences = [describeRestsOn, describeStrategies, ({ assumes }: Report) => assumes];
  return sentences.flatMap((describe) => [...new Set(reports.map(describe))]);
}

/** Who made the decisions and what for, where there were any. */
function describeStrategies(report: Report): string | undefined {
  const { strategy, rival, strategies, goal, standsIn, isSimultaneous } = report;
  const sentences = [
    strategy && `Strategy: ${strategy}.`,
    strategies &&
      `Strategies: ${Object.entries(strategies)
        .map((entry) => entry.join(" "))
        .join(", ")}.`,
    rival && `Rival: ${rival}.`,
    goal && `Goal: ${describeGoal(report, goal)}${rival === BEST ? ", which the rival opposes" : ""}.`,
    standsIn && "That stands in for the best play, which may do better.",
    strategy && rival && (isSimultaneous ? "The sides choose in secret." : "Each side sees the other's moves."),
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** "The player opens with attack 31.3%, block 53.5%, throw 15.2%.", for each side whose first decision is mixed. */
export function describeOpening({ opening = {} }: Report): string[] {
  return Object.entries(opening).map(([side, mix]) => {
    const taken = Object.entries(mix).filter(([, share]) => share > 0);
    const shares = taken.map(([choice, share]) => (share === 1 ? choice : `${choice} ${formatChance(share, 3)}`));
    return `The ${side} opens with ${shares.join(", ")}.`;
  });
}

/** Which of the game's own speed-ups the figures trust, if any. */
function describeRestsOn({ restsOn = [] }: Report): string | undefined {
  const names = restsOn.filter((name) => name !== "outsideState").map((name) => (name === "key" ? "key()" : name));
  const sentences = [
    names.length > 0 &&
      `It rests on the game's ${names.join(" and ")}, which fairfight spot-checks but can't prove right.`,
    restsOn.includes("outsideState") &&
      "It trusts that nothing outside the fight's fields, such as a cache or a package, changes how the game plays. fairfight spot-checks that.",
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

function describeGoal(report: Report, goal: Goal): string {
  const extreme = "maximize" in goal ? "highest" : "lowest";
  const scores = goalScores(goal);
  if (scores === undefined) return `the ${extreme} ${figureName(report, goalName(goal))}`;
  const points = Object.entries(scores).map(
    ([outcome, score]) => `${outcome} scores ${score === 0.5 ? "a half" : score}`,
  );
  return `the ${extreme} mean score (${points.join(", ")})`;
}
