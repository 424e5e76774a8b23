import type { VNode } from "preact";
import { matchName } from "../../base/names.js";
import { rulesChanged } from "../../format/balance.js";
import { EVEN, SEATS } from "../../game/evenness.js";
import { STEPS } from "../../game/referee.js";
import { isSame } from "../answers/asked.js";
import { useSaved } from "../kept/kept.js";
import { Working } from "../odds/working.js";
import { Button } from "../shell/controls.js";
import { Chips, TextBox } from "./choice.js";
import { FigureChoice, pickedFigure } from "./figure-choice.js";
import type { PanelProps } from "./panel-props.js";
import { useScenarioChoice } from "./scenario-choice.js";
import { GoBack, Solutions, useSolutions } from "./solutions.js";
import { useStudy } from "./study.js";
import { Findings } from "./study-view.js";

interface Row {
  name: string;
  typed: string;
}

const KEEP_ORDER = "Keep the order of size";

/** Searches for rule values that meet some targets, and puts the best of them in force. */
export function TargetPanel(panel: PanelProps): VNode {
  const { description, question } = panel;
  const figures = [
    ...panel.figures,
    ...(description.hasMatchups ? ["averages", "matchups"] : []),
    ...(hasSeats(panel) ? [SEATS] : []),
  ];
  const scenarios = useScenarioChoice(panel);
  const variables = searchable(panel).filter((name) => name !== scenarios.rule);
  const [edited, setRows] = useSaved<Row[] | undefined>("targets", () => undefined);
  const rows =
    edited?.map((row) => ({ ...row, name: pickedFigure(row.name, figures) })) ?? usualRows({ ...panel, figures });
  const [ticked, setTicked] = useSaved("searched", () => variables.slice(0, 1));
  const chosen = variables.filter((name) => ticked.includes(name));
  const [sheetRows, setSheetRows] = useSaved("searched rows", () => "");
  const isColumn = (name: string): boolean => name.startsWith("*.");
  const vary = chosen.map((name) => (isColumn(name) ? (sheetRows.trim() || "*") + name.slice(1) : name));
  const [order, setOrder] = useSaved<string[]>("order", () => []);
  const inPlay = description.scenarios.filter(({ name }) => scenarios.options.scenarios.includes(name));
  const areTheirOwn = !edited && inPlay.some(({ hasOwnTargets }) => hasOwnTargets);
  const targets = Object.fromEntries(rows.map(({ name, typed }) => [name, typed]));
  const isRepeated = (row: number): boolean => rows.findIndex(({ name }) => name === rows[row].name) < row;

  const keepOrder = chosen.some(isColumn) && order.length > 0;
  const form = { ...scenarios.options, targets: areTheirOwn ? undefined : targets, vary, keepOrder };
  const study = useStudy(panel, { task: "balance", form, ignores: [scenarios.rule], sets: rulesChanged });
  const solutions = useSolutions(panel);

  const search = async (event: Event): Promise<void> => {
    event.preventDefault();
    const found = await study.run();
    // Rules that have been changed meanwhile, or that are out of sight, are left alone.
    const isWanted =
      study.isWatched && study.isCurrent(study.found?.asked) && isSame(study.panel.question.rules, question.rules);
    if (found && found.value.solutions.length > 0 && isWanted) solutions.use(found.value, found.value.closest);
  };

  return (
    <form class="target" onSubmit={search}>
      {areTheirOwn && <p class="note">Each scenario is to meet its own targets, which the Check tab lists.</p>}
      {(areTheirOwn ? [] : rows).map(({ name, typed }, row) => (
        <div class="study-form" key={row}>
          <FigureChoice
            figures={figures}
            amounts={panel.amounts}
            label={row === 0 ? "Make" : "And make"}
            value={name}
            onPick={(name) => setRows(rows.with(row, { name, typed: name === SEATS ? EVEN : typed }))}
          />
          <TextBox
            label="Come to"
            required
            fault={isRepeated(row) ? `There are two targets for ${name}. Drop one.` : ""}
            value={typed}
            placeholder={Object.hasOwn(panel.amounts, name) ? "10, 8-12 or <12" : "50%, 45-55% or >90%"}
            onInput={(event) => setRows(rows.with(row, { name, typed: event.currentTarget.value }))}
          />
          {row > 0 ? (
            <Button label="Drop this target" onClick={() => setRows(rows.toSpliced(row, 1))} />
          ) : (
            <Button
              label="Add a target"
              onClick={() =>
                setRows([
                  ...rows,
                  { name: figures.findLast((name) => !Object.hasOwn(targets, name)) ?? STEPS, typed: "" },
                ])
              }
            />
          )}
        </div>
      ))}
      {scenarios.controls}
      <Chips label="By changing" options={variables} ticked={chosen} onTick={setTicked} />
      {chosen.some(isColumn) && (
        <div class="study-form">
          <TextBox
            label="Only in the rows"
            value={sheetRows}
            placeholder="all, or such as Boss *"
            onInput={(event) => setSheetRows(event.currentTarget.value)}
          />
          <Chips label="In each column" options={[KEEP_ORDER]} ticked={order} onTick={setOrder} />
        </div>
      )}
      <div class="actions">
        <Button label="Balance to the target" icon="balance" look="primary" type="submit" />
        {areTheirOwn && <Button label="Set other targets" look="plain" onClick={() => setRows(rows)} />}
        {edited && description.hasTargets && (
          <Button label="Use the game's own targets" look="plain" onClick={() => setRows(undefined)} />
        )}
        {study.work && <Working label="Searching" progress={study.work.progress} onStop={() => study.stop()} />}
      </div>
      <div class="target-result" aria-live="polite">
        <Findings study={study}>{(found) => <Solutions found={found} {...solutions} />}</Findings>
        <GoBack declared={description.rules} {...solutions} />
      </div>
    </form>
  );
}

/** The rules that a search may change, a likely one first. A roster's cells go by the column. */
function searchable({ variables, description: { rules, hasMatchups } }: PanelProps): string[] {
  const columns = variables.flatMap((name) => (rules[name].cell ? `*.${rules[name].cell.column}` : []));
  const own = variables.filter((name) => !rules[name].cell && rules[name].kind !== "unit");
  const first = variables.find((name) => rules[name].cell && rules[name].kind === "integer");
  return [...new Set([...(hasMatchups && first ? [`*.${rules[first].cell?.column}`] : []), ...own, ...columns])];
}

/** Whether several seats each have an outcome of their own. */
function hasSeats({ description: { seats, outcomes } }: PanelProps): boolean {
  return seats.filter((seat) => outcomes.includes(seat)).length > 1;
}

/** The game's own targets, or else an even fight. */
function usualRows({ description: { targets, outcomes, hasMatchups }, figures }: PanelProps): Row[] {
  const rows = targets.map(([name, typed]) => ({ name: matchName(name, figures) ?? name, typed }));
  if (rows.length > 0) return rows;
  if (hasMatchups) return [{ name: "averages", typed: "45%..55%" }];
  if (figures.includes(SEATS)) return [{ name: SEATS, typed: EVEN }];
  return [outcomes.length > 1 ? { name: outcomes[0], typed: "50%" } : { name: figures[0], typed: "" }];
}
