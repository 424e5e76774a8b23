import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { encodeSheet } from "../../sheets/encoding.js";
import { download } from "../download.js";
import type { Draft, Drafts } from "../kept/drafts.js";
import { Button } from "../shell/controls.js";
import { ProblemMessage } from "../shell/problem-message.js";
import { withSheets } from "./draft-files.js";
import { sheetsImported } from "./sheet-input.js";
import type { Intake } from "./use-intake.js";

/** The id of the input that takes files. */
export const FILE_CHOOSER = "file-chooser";

/** A draft's sheets: each can be dropped in, pasted, chosen or typed. */
export function Sheets({ drafts, draft, intake }: { drafts: Drafts; draft: Draft; intake: Intake }): VNode {
  const { sheets, code } = draft;
  const { opened, open, lacking, fault, takeFiles } = intake;
  const text = (opened && sheets[opened]) ?? "";

  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (text === "") box.current?.focus();
  }, [opened]);

  function remove(name: string): void {
    if (text && !confirm(`Remove the sheet ${name}? That can't be undone.`)) return;
    drafts.save({ ...draft, sheets: Object.fromEntries(Object.entries(sheets).filter(([other]) => other !== name)) });
    open(undefined);
  }

  const toggle = (name: string, label = name): VNode => (
    <Button
      label={label}
      key={label}
      aria-expanded={name === opened}
      onClick={() => open(name === opened ? undefined : name)}
    />
  );
  return (
    <div class="sheets">
      <div class="actions">
        <span class="eyebrow">Sheets</span>
        {Object.keys(sheets).map((name) => toggle(name))}
        {lacking && toggle(lacking, "Paste a sheet")}
        <label class="button small">
          Choose or drop a file
          <input
            id={FILE_CHOOSER}
            type="file"
            class="unseen"
            multiple
            onChange={({ currentTarget }) => {
              takeFiles([...(currentTarget.files ?? [])]);
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      {fault && <ProblemMessage problem={{ kind: "input", message: fault }} />}
      {opened !== undefined && (
        <>
          <textarea
            ref={box}
            aria-label={`The sheet ${opened}`}
            placeholder="Copy the cells in your spreadsheet, with their headings, and paste them here."
            rows={5}
            wrap="off"
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) =>
              drafts.save({ ...draft, ...withSheets([[opened, currentTarget.value]], draft) })
            }
          />
          <div class="actions">
            <Button
              label="Download the sheet"
              onClick={async () => download(opened, await encodeSheet({ text, encoding: draft.encodings?.[opened] }))}
            />
            <Button label="Remove it" onClick={() => remove(opened)} />
            {!sheetsImported(code).includes(opened) && (
              <p class="note">
                To use it, write: <code>import units from {JSON.stringify(`./${opened}`)};</code>
              </p>
            )}
          </div>
        </>
      )}
    </div>
  );
}
