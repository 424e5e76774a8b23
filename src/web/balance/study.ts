import type { Rules } from "../../rules/rule.js";
import { type Asked, differences, without } from "../answers/asked.js";
import { LatestWork } from "../answers/latest-work.js";
import { useWatching } from "../answers/unseen-work.js";
import { redraw, useKept } from "../kept/kept.js";
import type { Problem } from "../source/problem.js";
import type { TaskInput, TaskName, TaskOutput } from "../worker/task-workers.js";
import type { PanelProps } from "./panel-props.js";

/** A study's result, with all that is needed to show it after the game or its rules have changed. */
export interface Found<Value> {
  asked: Asked;
  declared: Rules;
  value: Value;
  notices: Problem[];
}

export interface StudyRequest<Name extends TaskName> {
  task: Name;
  /** What the panel's form adds to the odds' question. */
  form: Partial<TaskInput<Name>> & object;
  /** Rules whose present values have no bearing on the result, as the study gives them values of its own. */
  ignores?: readonly string[];
  /** Rules for which a result has values to offer. It stays current when they are put in force. */
  sets?(value: TaskOutput<Name>): readonly string[];
  /** Fills the gaps of a result that was stopped early from a whole one. Without it, the whole one stays. */
  patch?(whole: TaskOutput<Name>, part: TaskOutput<Name>): TaskOutput<Name>;
}

/** How long a stopped study has to hand in what it has found, in milliseconds. */
const GRACE = 2000;

/** The game's study of this kind, which goes on working and keeps its result while other views are on show. */
export function useStudy<Name extends TaskName>(panel: PanelProps, request: StudyRequest<Name>): LiveStudy<Name> {
  const [study] = useKept(`study ${request.task}`, () => new LiveStudy(panel, request));
  useWatching(study, `${panel.tab} for ${panel.description.name}`);
  return Object.assign(study, { panel, request });
}

export class LiveStudy<Name extends TaskName> extends LatestWork<Asked & { isUnasked: boolean }> {
  found: Found<TaskOutput<Name>> | undefined;
  /** Why the last run gave no result, or not all of one. */
  setback: { asked: Asked; problem: Problem } | undefined;
  isWatched = false;

  constructor(
    public panel: PanelProps,
    public request: StudyRequest<Name>,
  ) {
    super({ size: 1, grace: GRACE });
  }

  /** What the page asks now. */
  get asked(): Asked {
    const { source, question } = this.panel;
    return { ...question, source, rules: without(question.rules, this.request.ignores ?? []), form: this.request.form };
  }

  /** How what was asked then differs from that. */
  changesSince(then: Asked): string[] {
    return differences(then, this.asked, this.panel.description.rules);
  }

  isCurrent(asked: Asked | undefined): boolean {
    return asked !== undefined && this.changesSince(asked).length === 0;
  }

  /** Resolves to the result, if the run came to its end. */
  async run(effort: object = {}, { isUnasked = false } = {}): Promise<Found<TaskOutput<Name>> | undefined> {
    const { asked, request } = this;
    const input = { ...this.panel.question, ...request.form, ...effort } as TaskInput<Name>;
    this.setback = undefined;
    const work = this.begin({ ...asked, isUnasked });
    const [workers] = this.workers;
    const [described, result] = await Promise.all([
      workers.ask("describe", undefined, work),
      workers.ask(request.task, input, work),
    ]);
    if (this.work !== work) return undefined;
    this.work = undefined;
    if (!this.isWatched) this.end();

    const isWhole = result !== undefined && "value" in result && !isStopped(result.value);
    if (!isWhole) this.setback = { asked, problem: result && "problem" in result ? result.problem : STOPPED };
    if (result && "value" in result && described && "value" in described) {
      const { value, notices } = result;
      const rules = without(asked.rules, request.sets?.(value) ?? []);
      const found = { asked: { ...asked, rules }, declared: described.value.rules, value, notices };
      this.found = isWhole ? found : this.withPart(found);
    }
    redraw();
    return isWhole ? this.found : undefined;
  }

  /** Idle workers are kept warm only for the panel on show, and only work that was asked for goes on without it. */
  setWatched(isWatched: boolean): void {
    this.isWatched = isWatched;
    const { work } = this;
    if (!isWatched && (work === undefined || (work.question.isUnasked && !work.signal.aborted))) this.end();
  }

  private withPart(part: Found<TaskOutput<Name>>): Found<TaskOutput<Name>> {
    const { found, request } = this;
    if (!found || isStopped(found.value) || differences(found.asked, part.asked, part.declared).length > 0) return part;
    return { ...found, value: request.patch?.(found.value, part.value) ?? found.value };
  }
}

const STOPPED: Problem = { message: "Stopped early. What had been found is kept." };

export function isStopped(value: unknown): boolean {
  return (value as { stopped?: true }).stopped === true;
}
