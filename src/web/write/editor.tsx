import vocabulary from "virtual:vocabulary";
import { acceptCompletion, autocompletion, type Completion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { javascript } from "@codemirror/lang-javascript";
import { bracketMatching, indentOnInput, syntaxHighlighting } from "@codemirror/language";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, type StateEffect, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { useKept } from "../kept/kept.js";
import { withUsableAdvice } from "../shell/audience.js";
import type { Problem } from "../source/problem.js";
import { complete, type Offer } from "./completions.js";

interface Props {
  code: string;
  /** Each is marked at its line. */
  problems: readonly Problem[];
  /** Without it, the code can be read but not changed. */
  onChange?(code: string): void;
}

export function Editor({ code, problems, onChange }: Props): VNode {
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef({ code, onChange });
  latest.current = { code, onChange };

  // The state holds the cursor and the history of changes.
  const [left] = useKept<{ state?: EditorState; scroll?: StateEffect<unknown> }>("editor", () => ({}));

  useLayoutEffect(() => {
    const extensions = [basics(), EditorState.readOnly.of(onChange === undefined)];
    const editor = new EditorView({
      parent: host.current as HTMLElement,
      state: left.state ?? EditorState.create({ doc: code, extensions }),
      scrollTo: left.scroll,
      dispatchTransactions(transactions, editor) {
        editor.update(transactions);
        const text = transactions.some(({ docChanged }) => docChanged) ? editor.state.doc : undefined;
        if (text && !text.eq(editor.state.toText(latest.current.code))) latest.current.onChange?.(text.toString());
      },
    });
    view.current = editor;
    // Keys that were meant for the list of drafts must not land in the code. A phone would raise its keyboard.
    const isFocusFree = !document.activeElement?.closest("main");
    if (left.state && onChange && isFocusFree && matchMedia("(pointer: fine)").matches) editor.focus();
    return () => {
      Object.assign(left, { state: editor.state, scroll: editor.scrollSnapshot() });
      editor.destroy();
    };
  }, []);

  useLayoutEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    if (!state.doc.eq(state.toText(code))) dispatch({ changes: { from: 0, to: state.doc.length, insert: code } });
  }, [code]);

  useEffect(() => {
    const { state, dispatch } = view.current as EditorView;
    dispatch(
      setDiagnostics(
        state,
        problems.flatMap((problem) => mark(state.doc, problem)),
      ),
    );
  }, [problems]);

  return <div class="editor" ref={host} />;
}

function basics(): Extension {
  return [
    lineNumbers(),
    EditorView.lineWrapping,
    lintGutter(),
    highlightActiveLine(),
    history(),
    indentOnInput(),
    bracketMatching(),
    javascript({ typescript: true }),
    syntaxHighlighting(classHighlighter),
    autocompletion({
      override: [(context) => (context.state.readOnly ? null : complete(vocabulary, context))],
      icons: false,
      addToOptions: [{ render: helpLine, position: 90 }],
    }),
    keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.contentAttributes.of({
      "aria-label": "The game's code",
      "aria-describedby": "editor-help",
      tabindex: "0",
    }),
  ];
}

function helpLine(completion: Completion): HTMLElement {
  const line = document.createElement("small");
  for (const [index, textContent] of (completion as Offer).help.split("`").entries())
    line.append(index % 2 === 0 ? textContent : Object.assign(document.createElement("code"), { textContent }));
  return line;
}

function mark(doc: Text, { place, kind, message }: Problem): Diagnostic[] {
  if (place === undefined || place.line > doc.lines) return [];
  const { from, to, text } = doc.line(place.line);
  const indent = text.length - text.trimStart().length;
  const severity = kind === undefined ? "warning" : "error";
  return [{ from: from + indent, to, message: withUsableAdvice(message, true), severity }];
}
