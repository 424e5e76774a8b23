// The editor's games, kept in this browser. Each has keys of its own, so that a tab writes over no draft but the one
// that it edits. The first has the id "", which puts its code where version 0.1 kept its only draft.
import { useEffect, useState } from "preact/hooks";
import starter from "../../../examples/starter/brawl.ts?raw";
import { readStored, store, storedKeys } from "./storage.js";

export interface Draft {
  id: string;
  name: string;
  code: string;
  /** The text of each sheet, by its file's name. */
  sheets: Readonly<Record<string, string>>;
  /** Of those that came as a file in another encoding than UTF-8, and haven't been typed in since. */
  encodings?: Readonly<Record<string, string | undefined>>;
}

export interface Drafts {
  /** Oldest first, and never none. */
  all: readonly Draft[];
  /** Whether the browser took the last change to it. */
  isKept(draft: Draft): boolean;
  /** Changes the draft with that id, or adds it. */
  save(draft: Draft): void;
  remove(draft: Draft): void;
}

const CODE_KEY = "fairfight.draft";
const DETAILS_KEY = "fairfight.details";

/** Tabs share the drafts, so that an old tab can't overwrite newer work. */
export function useDrafts(): Drafts {
  const [stored, setStored] = useState(readDrafts);
  const [refused, setRefused] = useState<Draft[]>([]);
  useEffect(() => {
    const follow = (): void => setStored(readDrafts());
    addEventListener("storage", follow);
    return () => removeEventListener("storage", follow);
  }, []);

  const byId = new Map([...stored, ...refused].map((draft) => [draft.id, draft]));
  const all = byId.size > 0 ? [...byId.values()] : [STARTER];
  const write = (id: string, draft: Draft | undefined): void => {
    const details = draft && JSON.stringify({ name: draft.name, sheets: draft.sheets, encodings: draft.encodings });
    const isKept = store(CODE_KEY + id, draft?.code) && store(DETAILS_KEY + id, details);
    setRefused((now) => [...now.filter((other) => other.id !== id), ...(isKept || !draft ? [] : [draft])]);
    setStored(readDrafts());
  };
  return {
    all,
    isKept: (draft) => !refused.includes(draft),
    save(draft) {
      if (byId.size === 0) write(STARTER.id, STARTER);
      write(draft.id, draft);
    },
    remove: ({ id }) => write(id, undefined),
  };
}

let lastIdTime = 0;

/** Later ids sort after earlier ones, even if several drafts are made at once. */
export function newDraftId(): string {
  lastIdTime = Math.max(Date.now(), lastIdTime + 1);
  return lastIdTime.toString(36);
}

/** The name that the code gives its game, as far as it can be told without running it. */
export function nameInCode(code: string): string {
  const [, , text] = /defineGame\(\s*\{.*?\bname"?:\s*(["'`])((?:\\.|(?!\1)[^\\\n])*)\1/s.exec(code) ?? [];
  return text?.replace(/\\(.)/g, "$1").trim() || "game";
}

/** What a draft's code is downloaded as: its game's name, less what a file's name or a command's argument can't hold. */
export function codeFileName(code: string): string {
  const words = nameInCode(code).replace(/[\s\p{C}\\/:*?"<>|~]+/gu, " ");
  return `${words.replace(/^[ .-]+|[ .]+$/g, "") || "game"}.ts`;
}

const STARTER: Draft = { id: "", name: nameInCode(starter), code: starter, sheets: {} };

function readDrafts(): Draft[] {
  const ids = storedKeys().flatMap((key) => (key.startsWith(CODE_KEY) ? [key.slice(CODE_KEY.length)] : []));
  return ids.sort().map((id) => {
    const code = readStored(CODE_KEY + id) ?? "";
    return { id, code, name: nameInCode(code), sheets: {}, ...JSON.parse(readStored(DETAILS_KEY + id) ?? "{}") };
  });
}
