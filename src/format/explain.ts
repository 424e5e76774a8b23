// The wording of `explain`, for the terminal and the browser alike.

import { estimateOf } from "../evaluate/quantity.js";
import type { Cell } from "../explain/choice-table.js";
import type { Value } from "../explain/fields.js";
import { SCORE } from "../game/goal.js";
import { BEST, LEARNED, RANDOM } from "../game/players.js";
import type { Report } from "../game/report.js";
import type { Explanation, SimpleRules } from "../studies/explain.js";
import { differ, pickRate, type Role, strategyOf } from "../studies/explain-roles.js";
import { chanceFigure, isCertain } from "./chance.js";
import { figureName, namedFigure } from "./figure.js";
import { describeBluff, habitSections } from "./habits.js";
import { formatCount, formatList, formatNumber, formatPercent } from "./number.js";
import { describeMethod } from "./report.js";
import { columnsFor, type Section, type Summary, said } from "./summary.js";

const MOST_NAMED = 4;

export function explanationSummary(explanation: Explanation): Summary {
  const { report, seat, choices, simple, table, against, habits, sampled } = explanation;
  const opening = { lead: describeExplanation(explanation), rules: report.rules };
  if (strategyOf(report, seat) === undefined) return { ...opening, basis: [describeMethod(report)], sections: [] };
  const sections = [
    skillSection(explanation),
    habits ? habitSections(habits, sampled?.games ?? 0) : [],
    Object.keys(choices).length > 0 ? choicesSection(explanation) : [],
    simple ? rulesSection(simple, explanation) : [],
    table ? tableSection(table, explanation) : [],
    against === undefined ? [] : mistakesSection(explanation),
  ];
  return { ...opening, basis: [report.assumes], sections: sections.flat() };
}

function describeExplanation(explanation: Explanation): string {
  const { report, seat, subject, choices, simple, habits } = explanation;
  if (strategyOf(report, seat) === undefined) {
    return `${report.strategies ? seat : `The ${seat}`} has nothing to decide: the ${subjectName(explanation)} is ${figure(report, subject)}, whoever plays.`;
  }
  const having = (role: Role, one: string, many: string): string | undefined => {
    const names = Object.keys(choices)
      .filter((name) => choices[name].role === role)
      .map((name) => `"${name}"`);
    return names.length === 0
      ? undefined
      : `${formatList(names, "and", MOST_NAMED)} ${names.length === 1 ? one : many}.`;
  };
  const share = simple?.share ?? null;
  const count = simple?.rules.length ?? 0;
  const sentences = [
    describeSkill(explanation),
    habits && describeBluff(habits, seat),
    share !== null && `${count === 1 ? "One plain rule gets" : `${count} plain rules get`} ${describeShare(share)}.`,
    having(
      "dominant",
      "dominates: always taking it loses next to nothing",
      "dominate: always taking them loses next to nothing",
    ),
    having("useless", "is useless", "are useless"),
  ];
  return sentences.filter(Boolean).join(" ");
}

function describeSkill(explanation: Explanation): string {
  const { report, seat, subject, strategies } = explanation;
  const random = strategies.find((one) => strategyOf(one, seat) === RANDOM);
  const [strategy, skill] = [strategyOf(report, seat), seat === "player" ? "Skill" : `In the seat of ${seat}, skill`];
  const [name, good] = [subjectName(explanation), figure(report, subject)];
  const play = strategy === BEST ? "the best play" : `the strongest play found (${strategy})`;
  if (random === undefined || random === report) return `The ${name} is ${good} with ${play}.`;
  if (differ(random, report, { maximize: subject })) {
    return `${skill} takes the ${name} from ${figure(random, subject)} with random play to ${good} with ${play}.`;
  }
  const isSure = [random, report].every(({ method }) => method !== "simulation");
  return `${skill} makes no ${isSure ? "" : "clear "}difference: the ${name} is ${good} with ${play}, and ${figure(random, subject)} with random play.`;
}

function skillSection(explanation: Explanation): Section {
  const { report, seat, strategies, simple, table, subject } = explanation;
  const names = new Map([
    [table?.report, "the table"],
    [simple?.report, "the plain rules"],
  ]);
  const reports = [...strategies.slice(0, -1), ...names.keys(), report].filter((one) => one !== undefined);
  const { words, figures } = columnsFor(reports);
  return {
    title: "How much skill matters",
    table: [
      words("Strategy", (one) => names.get(one) ?? String(strategyOf(one, seat))),
      figures(capital(subjectName(explanation)), (one) => figure(one, subject)),
      words("", (one) => basisOf(one, subject)),
    ],
    notes: [
      report.standsIn &&
        `The best play is out of reach, so ${strategyOf(report, seat)} stands in for it. The best play may do better.`,
      describeOthers(explanation),
      strategies.find(({ assumes }) => assumes !== report.assumes && assumes)?.assumes,
    ],
  };
}

function describeOthers({ report, seat }: Explanation): string | undefined {
  const { strategy: player, rival, strategies = { player, rival } } = report;
  const others = Object.entries(strategies).filter(([name, strategy]) => name !== seat && strategy !== undefined);
  const sentences = others.map(([name, strategy]) => {
    const who = report.strategies ? name : `The ${name}`;
    if (strategy === BEST) return `${who} knows each strategy, and makes the best reply to it.`;
    return `${who} plays ${strategy}${strategy === LEARNED ? ", which practises against each strategy" : ""}.`;
  });
  if (others.length < 2 || others.some(([, strategy]) => strategy !== BEST)) return sentences.join(" ");
  return `The other seats know each strategy of ${seat}, and each plays its best.`;
}

const ROLES: Record<Role, string> = {
  useless: "useless",
  spare: "others do as well",
  dominant: "dominates",
  vital: "vital",
};

const MOST_ROWS = 20;

function choicesSection(explanation: Explanation): Section {
  const { choices, subject, sampled, report } = explanation;
  const names = Object.keys(choices);
  const idle = names.length > MOST_ROWS ? names.filter((name) => choices[name].role === "useless") : [];
  const shown = names.filter((name) => !idle.includes(name)).map((name) => ({ name, ...choices[name] }));
  const { words, figures } = columnsFor(shown);
  const basis =
    sampled === undefined || sampled.hasExactUse ? "" : `, from ${formatCount(sampled.games, "sampled game")}`;
  return {
    title: "What each choice is worth",
    table: [
      words("Choice", ({ name }) => name),
      figures("Open", ({ offered }) => formatNumber(offered, 3)),
      figures("Taken", ({ taken }) => formatNumber(taken, 3)),
      figures("Picked", (use) => (use.offered > use.forced ? formatPercent(Number(pickRate(use).toFixed(12)), 0) : "")),
      figures("Without it", ({ without }) => (without ? figure(without, subject) : "")),
      words("", ({ role, without }) =>
        said([role && ROLES[role], without && without.method !== report.method && basisOf(without, subject)]).join(
          ", ",
        ),
      ),
    ],
    notes: [
      idle.length > 0 && `Useless, and not shown: ${idle.join(", ")}.`,
      `Open, taken: times in a game of good play${basis}. Picked: how often it is taken when there is another choice.`,
      `Without it: the ${subjectName(explanation)} if it is taken only when nothing else is open, against ${figure(report, subject)} with it.`,
    ],
  };
}

function rulesSection({ rules, code, report, share }: SimpleRules, explanation: Explanation): Section {
  return {
    title: "Good play in plain rules",
    lines: [
      ...rules.map((rule, place) => `${place + 1}. ${rule}`),
      `With these, ${describeResult(report, share, explanation)}.`,
    ],
    code,
    notes: [
      code.includes("dice.pick(") && "In a mix, the share of a choice that isn't open goes to the others.",
      "The first rule that applies, and whose choice is open, decides. To try them, paste the code into the game's strategies.",
      explanation.habits && "They read only the present view, where good play also remembers.",
      explanation.report.restsOn?.includes("key") &&
        "If the game's key() leaves out a field that they read, add it, or remove key().",
    ],
  };
}

function describeResult(report: Report, share: number | null, explanation: Explanation): string {
  const { subject } = explanation;
  const result = `the ${subjectName(explanation)} is ${figure(report, subject)} (${basisOf(report, subject)})`;
  return share === null ? result : `${result}: ${describeShare(share)}`;
}

/** A cell is marked where good play takes its choice less often than this. */
const CLEAR = 0.9;

function tableSection(found: NonNullable<Explanation["table"]>, explanation: Explanation): Section {
  const { fields, rows, columns, cells, report, share = null } = found;
  const mixed = [...new Set(cells.flat().flatMap((cell) => cell?.mix?.map(([choice]) => choice) ?? []))];
  const text = ({ choice, mix, otherwise = [], share }: Cell): string => {
    const first = mix ? `${mixed.map((one) => new Map(mix).get(one) ?? 0).join("/")}%` : choice;
    return `${[first, ...otherwise].join(" > ")}${share < CLEAR ? "*" : ""}`;
  };
  const { words, figures } = columnsFor(cells);
  const table = [
    figures(fields.join(" \\ "), (_, row) => label(rows[row])),
    ...(columns.length === 0 ? ["Choice"] : columns.map(label)).map((heading, at) =>
      words(heading, ({ [at]: cell }) => (cell === null ? "·" : text(cell))),
    ),
  ];
  const notes = [
    `What gives away least, by the judgment of ${explanation.sampled?.judge}, at the positions met in sampled games.`,
    mixed.length > 0 && `% How often to take ${mixed.join("/")}. Roll for it, as a habit would be seen through.`,
    cells.flat().some((cell) => cell?.otherwise) && "> Take the first of these that is open.",
    cells.flat().some((cell) => cell !== null && cell.share < CLEAR) &&
      "* Not always: other fields matter too, choices tie, or good play mixes.",
    cells.flat().includes(null) &&
      "· No game came to a decision there. The odds are for taking the game's first choice.",
  ];
  const lines = [report && `Following this table, ${describeResult(report, share, explanation)}.`];
  return { title: `Good play by ${fields.join(" and ")}`, lines, table, notes };
}

const MOST_FIELDS_SHOWN = 16;

function mistakesSection({ mistakes, against, report, subject, sampled, habits }: Explanation): Section {
  const isChance = Object.hasOwn(report.outcomes, subject) || report.measures[subject]?.isChance;
  const amount = (loss: number): string =>
    isChance
      ? `${formatNumber(100 * loss, 2)} points`
      : `${formatNumber(loss, 2)} ${subject === SCORE ? "of the score" : subject}`;
  const lines = mistakes.map(({ choice, better, times, cost, position, lost }, place) => {
    const fields = Object.entries(position).map(
      ([name, value]) => `${name} ${/^$|,/.test(String(value)) ? `[${value}]` : value}`,
    );
    const shown = [...fields.slice(0, MOST_FIELDS_SHOWN), ...(fields.length > MOST_FIELDS_SHOWN ? ["…"] : [])];
    const habit = `${choice} where ${better} is better costs ${amount(cost)} a game (${formatNumber(times, 2)} times a game).`;
    return `${place + 1}. ${habit} It loses ${amount(lost)} at ${shown.join(", ") || "its only position"}.`;
  });
  const losses =
    sampled?.judge === BEST
      ? "What is lost at a position is solved"
      : `What is lost is the estimate of ${sampled?.judge}`;
  return {
    title: `The costliest mistakes of ${against}`,
    lines: lines.length > 0 ? lines : ["None was seen."],
    notes: [
      `${losses}, with good play to follow. The figures for a game come from sampled games.`,
      (report.isSimultaneous || habits) &&
        "Being predictable is a mistake too, but not at any one decision, so it isn't listed.",
    ],
  };
}

const DIGITS = 3;

function figure(report: Report, name: string): string {
  const { outcomes, method } = report;
  if (Object.hasOwn(outcomes, name) && !isCertain(report, name))
    return chanceFigure(outcomes[name], method, DIGITS).text;
  const { value, low, high } = estimateOf(report, name);
  const isPlain = method !== "simulation" && !Object.hasOwn(outcomes, name) && !report.measures[name]?.isChance;
  const isKnown = Number.isFinite(value) && formatNumber(low, DIGITS + 1) === formatNumber(high, DIGITS + 1);
  return isPlain && isKnown ? formatNumber(value, DIGITS + 1) : namedFigure(report, name).text;
}

function basisOf(report: Report, name: string): string {
  if (report.method !== "simulation") return report.method;
  const { interval } = namedFigure(report, name);
  return `simulated, ${formatCount(report.games ?? 0, "game")}${interval ? `, ${interval}` : ""}`;
}

function subjectName({ report, subject }: Explanation): string {
  return subject === SCORE ? "mean score" : figureName(report, subject);
}

function describeShare(share: number): string {
  if (share <= 0) return "no further than random play";
  return `${share > 1 - 1e-9 ? "all" : `${Math.floor(100 * share)}% of`} the way from random play to good play`;
}

function label(value: Value): string {
  return typeof value === "number" ? formatNumber(value) : value === null || value === "" ? "empty" : String(value);
}

function capital(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}
