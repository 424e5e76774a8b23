import type { FunctionComponent, VNode } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import type { ServedFile } from "../../format/served-file.js";
import type { Draft, Drafts } from "../kept/drafts.js";
import { redraw, Shelf } from "../kept/kept.js";
import { Distributions } from "../odds/distributions.js";
import { type LiveOdds, useOdds } from "../odds/use-odds.js";
import { Verdict } from "../odds/verdict.js";
import type { View } from "../shell/address.js";
import { withUsableAdvice } from "../shell/audience.js";
import { Icon } from "../shell/icon.js";
import type { GameSource } from "../source/game-source.js";
import { type Problem, placeText } from "../source/problem.js";
import { findFatalCode, useCrashGuard } from "./crash-guard.js";
import { DraftBar } from "./draft-bar.js";
import { Editor } from "./editor.js";
import { Sheets } from "./sheets.js";
import { useIntake } from "./use-intake.js";
import "./write.css";

const MILLISECONDS_AFTER_TYPING = 350;
const HELD: Problem = {
  message:
    "The page closed suddenly while this code ran, so it has not been run again. Does a loop in it fill the memory?",
};

interface Props {
  /** A served file that doesn't build is a problem. */
  source: GameSource | Problem;
  drafts: Drafts;
  draft: Draft;
  /** Shown in place of the draft. */
  file?: ServedFile;
  /** The rules that have been given other values in Balance. */
  tuned: readonly string[];
  linkTo(view: View): string;
}

let fatalCode: string | undefined;

/** No code may run until it is known whether some crashed the page. */
export async function loadWriteView(): Promise<FunctionComponent<Props>> {
  fatalCode = await findFatalCode();
  return WriteView;
}

function forgive(): void {
  fatalCode = undefined;
  redraw();
}

/** The bar outlasts a change of draft, and so keeps the focus and what has been typed into its list. */
function WriteView(props: Props): VNode {
  const { drafts, draft, file } = props;
  return (
    <div class="write">
      <div class="code-bar">{file ? <h2>{file.name}</h2> : <DraftBar drafts={drafts} draft={draft} />}</div>
      <CodeAndOdds key={useContext(Shelf)} {...props} />
    </div>
  );
}

function CodeAndOdds({ source, drafts, draft, file, tuned, linkTo }: Props): VNode {
  const settled = useSettled(source, file ? 0 : MILLISECONDS_AFTER_TYPING);
  const code = "message" in settled || settled.kind !== "draft" ? undefined : settled.code;
  const isHeld = fatalCode !== undefined && code === fatalCode;

  const live = useOdds("message" in settled || isHeld ? undefined : settled, { rules: {} });
  useCrashGuard(live.status === "working" ? code : undefined);
  const odds: LiveOdds =
    "message" in settled
      ? { ...live, problem: settled, isCurrent: true }
      : isHeld
        ? { ...live, status: "stopped", problem: HELD, isCurrent: true, resume: forgive }
        : { ...live, isCurrent: live.isCurrent && settled === source };

  const { problem, notices, isCurrent, report } = odds;
  const problems = useMemo(
    () => (isCurrent ? (problem ? [problem] : notices).filter(({ place }) => place?.file === file?.name) : []),
    [isCurrent, problem, notices, file?.name],
  );

  const intake = useIntake(drafts, draft, file === undefined);

  return (
    <>
      <section class="card code" aria-label="Code">
        {!file && !drafts.isKept(draft) && (
          <p class="message" role="alert">
            This browser won't keep the draft. Download it before you leave the page.
          </p>
        )}
        <Editor
          code={file?.text ?? draft.code}
          problems={problems}
          onChange={file ? undefined : (code) => drafts.save({ ...draft, code })}
        />
        {problem?.kind && isCurrent && (
          <p class="message bad code-fault" aria-hidden="true">
            {problem.place && `${placeText(problem.place)}: `}
            {withUsableAdvice(problem.message, true)}
          </p>
        )}
        {!file && <Sheets {...{ drafts, draft, intake }} />}
        <p id="editor-help" class="code-help">
          {file
            ? "Change this file in your own editor. The page follows each save."
            : "Ctrl+Space lists what you can write. Escape, then Tab, leaves the editor. Drafts stay in this browser only."}
        </p>
      </section>
      <div class="write-odds">
        <Verdict odds={odds}>
          <a class="button primary" href={linkTo("balance")}>
            <Icon name="balance" />
            Balance it
          </a>
          <a class="button" href={linkTo("play")}>
            <Icon name="play" />
            Play it
          </a>
          {tuned.length > 0 && (
            <p class="note">These odds are for the code as written. Balance keeps your values of {tuned.join(", ")}.</p>
          )}
        </Verdict>
        {report && (
          <section class="card" aria-label="Measures">
            <Distributions report={report} odds={odds} />
          </section>
        )}
      </div>
    </>
  );
}

/** The value as it was when it last rested this long. */
function useSettled<Value>(value: Value, milliseconds: number): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}
