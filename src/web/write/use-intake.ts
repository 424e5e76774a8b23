import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { FairfightError } from "../../base/error.js";
import type { Draft, Drafts } from "../kept/drafts.js";
import { type Entry, readFiles, withSheets } from "./draft-files.js";
import { openDraft } from "./open-draft.js";
import { isSheet, sheetsImported } from "./sheet-input.js";

export interface Intake {
  /** The sheet whose box is open. It is no part of the draft until something is put in it. */
  opened?: string;
  open(name: string | undefined): void;
  /** The name for a sheet that the draft still needs. */
  lacking?: string;
  /** Why the last files were refused. */
  fault?: string;
  takeFiles(files: readonly File[]): void;
}

const USUAL_NAME = "units.csv";

/** Takes the games and sheets that are chosen, or are dropped or pasted anywhere on the page, before the editor can. */
export function useIntake(drafts: Drafts, draft: Draft, isOn: boolean): Intake {
  const [opened, open] = useState<string>();
  const [fault, setFault] = useState<string>();
  const { sheets, code } = draft;
  const imported = sheetsImported(code);
  const missing = imported.find((name) => !Object.hasOwn(sheets, name));
  // The draft may be edited while a file is being read.
  const latest = useRef(drafts);
  latest.current = drafts;

  function addSheets(added: Entry[]): void {
    const now = latest.current.all.find(({ id }) => id === draft.id) ?? draft;
    const welcome = added.filter(
      ([name, text]) => !now.sheets[name] || now.sheets[name] === text || confirm(`Replace the sheet ${name}?`),
    );
    setFault(undefined);
    if (welcome.length === 0) return;
    latest.current.save({ ...now, ...withSheets(welcome, now) });
    open(welcome[welcome.length - 1][0]);
  }

  /** `box` is the sheet that they were put on. A file takes its place, unless the code has another use for it. */
  async function takeFiles(files: readonly File[], box?: string): Promise<void> {
    try {
      const { games, sheets: added } = await readFiles(files);
      for (const game of games) openDraft(latest.current, game);
      const fillsBox = box && imported.includes(box) && added.length === 1 && !imported.includes(added[0][0]);
      addSheets(games.length > 0 ? [] : fillsBox ? [[box, added[0][1], added[0][2]]] : added);
    } catch (error) {
      if (!(error instanceof FairfightError)) throw error;
      setFault(error.message);
    }
  }

  function take(event: DragEvent | ClipboardEvent): void {
    const isPaste = "clipboardData" in event;
    const data = isPaste ? event.clipboardData : event.dataTransfer;
    // A paste goes to the last selection, which stays in the editor while a button has the focus.
    const place = (isPaste ? document.activeElement : event.target) as HTMLElement;
    const box = place.isContentEditable ? undefined : opened;
    const text = data?.getData("text/plain") ?? "";
    // Cells copied from a spreadsheet come with a picture of themselves.
    const files = [...(data?.files ?? [])].filter(({ type }) => !(text && type.startsWith("image/")));
    const isEdit = place instanceof HTMLTextAreaElement && place.value !== "";
    if (files.length > 0) takeFiles(files, box);
    else if (box !== undefined && text !== "" && !isEdit) addSheets([[box, text]]);
    else if (box === undefined && isSheet(text)) addSheets([[missing ?? imported[0] ?? USUAL_NAME, text]]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  useLayoutEffect(() => {
    if (!isOn) return;
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    addEventListener("drop", take, options);
    addEventListener("paste", take, options);
    addEventListener(
      "dragover",
      (drag) => drag.dataTransfer?.types.includes("Files") && drag.preventDefault(),
      options,
    );
    return () => listening.abort();
  });

  const lacking = missing ?? (Object.keys(sheets).length === 0 ? USUAL_NAME : undefined);
  return { opened, open, lacking, fault, takeFiles };
}
