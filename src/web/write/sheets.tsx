import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import { download } from "../download.js";
import type { Draft, Drafts } from "../kept/drafts.js";
import { Button } from "../shell/controls.js";
import { isSheet, readSheetFile, sheetsImported } from "./sheet-input.js";

export interface Sheets {
  /** For the element that takes dropped and pasted sheets, before the editor inside it does. */
  handlers: {
    onDropCapture(event: DragEvent): void;
    onDragOver(event: DragEvent): void;
    onPasteCapture(event: ClipboardEvent): void;
  };
  bar: VNode;
}

const USUAL_NAME = "units.csv";
const CODE_FILE = /\.[cm]?[jt]s$/i;

/** A draft's sheets: each can be dropped in, pasted, chosen or typed. */
export function useSheets(drafts: Drafts, draft: Draft): Sheets {
  const [opened, setOpened] = useState<string>();
  const [fault, setFault] = useState<string>();
  const { sheets, code } = draft;
  const imported = sheetsImported(code);
  const missing = imported.find((name) => !Object.hasOwn(sheets, name));
  const save = (changed: Draft["sheets"]): void => drafts.save({ ...draft, sheets: changed });

  function add(added: [name: string, text: string][]): void {
    const isWelcome = ([name, text]: [string, string]): boolean =>
      !sheets[name] || sheets[name] === text || confirm(`Replace the sheet ${name}?`);
    const welcome = added.filter(isWelcome);
    save({ ...sheets, ...Object.fromEntries(welcome) });
    setOpened(welcome.at(-1)?.[0]);
    setFault(undefined);
  }

  async function addFiles(files: readonly File[]): Promise<void> {
    try {
      add(await Promise.all(files.map(async (file) => [file.name, await readSheetFile(file)] as [string, string])));
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      setFault(error.message);
    }
  }

  function take(event: Event, data: DataTransfer | null): void {
    if (data === null || event.target instanceof HTMLTextAreaElement) return;
    const text = data.getData("text/plain");
    const files = [...data.files].filter(({ name }) => !CODE_FILE.test(name));
    // Cells copied from a spreadsheet come with a picture of themselves.
    if (isSheet(text)) add([[missing ?? imported[0] ?? USUAL_NAME, text]]);
    else if (files.length > 0) addFiles(files);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  function remove(name: string): void {
    if (sheets[name] && !confirm(`Remove the sheet ${name}? That can't be undone.`)) return;
    save(Object.fromEntries(Object.entries(sheets).filter(([other]) => other !== name)));
  }

  const shown = opened !== undefined && Object.hasOwn(sheets, opened) ? opened : undefined;
  const blank = missing ?? (Object.keys(sheets).length === 0 ? USUAL_NAME : undefined);
  const bar = (
    <div class="sheets">
      <div class="actions">
        <span class="eyebrow">Sheets</span>
        {Object.keys(sheets).map((name) => (
          <Button
            label={name}
            key={name}
            aria-expanded={name === shown}
            onClick={() => setOpened(name === shown ? undefined : name)}
          />
        ))}
        {blank && <Button label="Paste a sheet" onClick={() => add([[blank, ""]])} />}
        <label class="button small">
          Choose or drop a file
          <input
            type="file"
            class="unseen"
            multiple
            onChange={({ currentTarget }) => {
              addFiles([...(currentTarget.files ?? [])]);
              currentTarget.value = "";
            }}
          />
        </label>
      </div>
      {fault && (
        <p class="message bad" role="alert">
          {fault}
        </p>
      )}
      {shown !== undefined && (
        <>
          <textarea
            aria-label={`The sheet ${shown}`}
            placeholder="Copy the cells in your spreadsheet, with their headings, and paste them here."
            rows={5}
            wrap="off"
            spellcheck={false}
            value={sheets[shown]}
            onInput={({ currentTarget }) => save({ ...sheets, [shown]: currentTarget.value })}
          />
          <div class="actions">
            <Button label="Download the sheet" onClick={() => download(shown, sheets[shown])} />
            <Button label="Remove it" onClick={() => remove(shown)} />
            {!imported.includes(shown) && (
              <p class="note">
                To use it, write: <code>import units from {JSON.stringify(`./${shown}`)};</code>
              </p>
            )}
          </div>
        </>
      )}
    </div>
  );

  return {
    bar,
    handlers: {
      onDropCapture: (event) => take(event, event.dataTransfer),
      onPasteCapture: (event) => take(event, event.clipboardData),
      onDragOver: (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    },
  };
}
