import { highest } from "../base/collections.js";
import { type Goal, goalName, goalScores, isDraw } from "../game/goal.js";
import { BEST, strategiesIn } from "../game/players.js";
import type { Report } from "../game/report.js";
import { chanceFigure, formatChance, formatGiven } from "./chance.js";
import { figureName } from "./figure.js";
import { decimalsFor, formatCount, formatList, formatNumber, roundBound } from "./number.js";

/** How a report's figures were found, and so how far to trust them. */
export function describeMethod({ method, states = 0, games = 0, seed }: Report): string {
  switch (method) {
    case "exact":
      return `Exact: worked out over all ${formatCount(states, "position")} of the fight.`;
    case "bounded":
      return `Bounded: worked out over ${formatCount(states, "position")}. Every digit and range shown is certain.`;
    case "equilibrium":
      return `Equilibrium: worked out over ${formatCount(states, "position")}, for the most stable way of playing that was found.`;
    case "simulation":
      return `Simulated: ${formatCount(games, "game")}, seed ${seed}. The truth is in each range 19 times in 20.`;
  }
}

/** Which fights a report is about, if not all. */
export function describeGiven(report: Report): string | undefined {
  const { given, method } = report;
  if (given === undefined) return undefined;
  const { interval } = chanceFigure(given, method);
  const count = given.games === undefined ? "" : ` (${interval}; ${formatCount(given.games, "game")})`;
  return `Only the fights ${fightsWith(report)}, which are ${formatGiven(report)} of all${count}.`;
}

/** "that end in win", "with pattern=3-2". */
export function fightsWith({ given, outcomes }: Pick<Report, "given" | "outcomes">): string | undefined {
  return given && `${Object.hasOwn(outcomes, given.name) ? "that end in" : "with"} ${given.name}`;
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
  const labels = [
    ({ method }: Report) => method,
    (report: Report) => report.strategy ?? (report.strategies && strategiesIn(report).join(" and ")),
  ].filter((label) => new Set(reports.flatMap((report) => label(report) ?? [])).size > 1);
  return (report) => labels.flatMap((label) => label(report) ?? []).join(", ");
}

/** What some reports rest on, and who played in them. Each thing is said once. */
export function describeBasis(reports: readonly Report[]): (string | undefined)[] {
  const sentences = [describeRestsOn, describeStrategies, ({ assumes }: Report) => assumes];
  return [...sentences.flatMap((describe) => [...new Set(reports.map(describe))]), describeProof(reports)];
}

/** "best for every seat", "best for red and blue, random for green". */
export function describeSeating({ strategies }: Pick<Report, "strategies">): string | undefined {
  if (strategies === undefined) return undefined;
  const names = strategiesIn({ strategies });
  const seatsOf = (name: string): string[] => Object.keys(strategies).filter((seat) => strategies[seat] === name);
  return names.map((name) => `${name} for ${names.length > 1 ? formatList(seatsOf(name)) : "every seat"}`).join("; ");
}

/** What the solved best replies show, and what they don't. */
export function describeProof(reports: readonly Report[]): string | undefined {
  const proved = reports.filter(({ gain }) => gain !== undefined);
  if (proved.length === 0) return undefined;
  const worst = highest(proved, ({ gain = 0 }) => gain);
  const { gain = 0, goal, goals = {}, outcomes = {} } = worst;
  const aims = goal ? [goal] : Object.values(goals);
  const isChance =
    aims.length > 0 && aims.every((aim) => goalScores(aim) === undefined && Object.hasOwn(outcomes, goalName(aim)));
  const amount = gain * (isChance ? 100 : 1);
  const most = formatNumber(roundBound(amount, decimalsFor(amount, 2), "high"), 2);
  const who = strategiesIn(worst).length > 1 ? "No seat that plays best" : "No seat";
  const more = isChance
    ? `add more than ${most} percentage points to its chance`
    : `improve its goal by more than ${most}`;
  const others = reports.some(({ repliesCycle }) => repliesCycle)
    ? "Each change by one seat calls for another's, so other ways of playing may be as stable. Whom a losing seat helps can move the chances by a point or two."
    : proved.some(
        ({ method, strategies = {} }) =>
          method === "equilibrium" || (method === "simulation" && Object.keys(strategies).length > 2),
      ) && "Other ways of playing may be as stable, and give other odds.";
  return [`${who} could ${gain === 0 ? "do better" : more} by playing otherwise.`, others].filter(Boolean).join(" ");
}

/** Who made the decisions and what for, where there were any. */
function describeStrategies(report: Report): string | undefined {
  const { strategy, rival, strategies, goal, standsIn, isSimultaneous, hasView } = report;
  const sentences = [
    strategy && `Strategy: ${strategy}.`,
    strategies && `Strategy: ${describeSeating(report)}.`,
    rival && `Rival: ${rival}.`,
    goal && `Goal: ${describeGoal(report, goal)}${rival === BEST ? ", which the rival opposes" : ""}.`,
    describeAims(report),
    standsIn && "That stands in for the best play, which may do better.",
    standsIn && strategies && "The game is too large for a proof of how much.",
    hasView && "A seat knows only what its view has shown it.",
    strategy &&
      rival &&
      !hasView &&
      (isSimultaneous ? "The sides choose in secret." : "Each side sees the other's moves."),
  ];
  return sentences.filter(Boolean).join(" ") || undefined;
}

/** "The player opens with attack 31.3%, block 53.5%, throw 15.2%.", for each side whose first decision is mixed. */
export function describeOpening({ opening = {}, strategies }: Report): string[] {
  return Object.entries(opening).map(([side, mix]) => {
    const taken = Object.entries(mix).filter(([, share]) => share > 0);
    const shares = taken.map(([choice, share]) => (share === 1 ? choice : `${choice} ${formatChance(share, 3)}`));
    return `${strategies ? `The seat ${side}` : `The ${side}`} opens with ${shares.join(", ")}.`;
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

/** Nothing, if each seat plays to win, as anyone would suppose. */
function describeAims(report: Report): string | undefined {
  const goals = Object.entries(report.goals ?? {});
  const isToWin = ([seat, goal]: [string, Goal]): boolean =>
    "maximize" in goal &&
    Object.entries(goalScores(goal) ?? { [goalName(goal)]: 1 }).every(([name]) => name === seat || isDraw(name));
  if (goals.every(isToWin)) return undefined;
  const seatsByAim = new Map<string, string[]>();
  for (const [seat, goal] of goals) {
    const aim = describeGoal(report, goal);
    seatsByAim.set(aim, [...(seatsByAim.get(aim) ?? []), seat]);
  }
  const aims = [...seatsByAim].map(([aim, seats]) => `for ${formatList(seats)}, ${aim}`);
  return `Goals: ${aims.join("; ")}.`;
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
