// CodeMirror, loaded only when the editor is opened. It lives in a shadow root, because there it styles itself with
// constructed style sheets, where in the document it would add a <style> that the content security policy forbids.
import { defaultKeymap, history, historyKeymap, indentWithTab, redo, undo } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  StreamLanguage,
  syntaxHighlighting,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { type Diagnostic, lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { ASSISTANCE } from "./assistance";

export interface Fault {
  line: number;
  message: string;
}

export interface Editor {
  /** Shows other text, with a history of its own, so that undoing cannot bring one script into another. */
  show(text: string): void;
  mark(fault: Fault | undefined): void;
  goTo(line: number): void;
  undo(): void;
  redo(): void;
  destroy(): void;
}

const THEME = EditorView.theme({
  "&": { height: "100%", fontSize: "13px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { caretColor: "var(--ink)", padding: "8px 4px" },
  ".cm-gutters": { background: "var(--sunken)", color: "var(--muted)", border: "none" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "color-mix(in srgb, var(--accent) 7%, transparent)" },
  ".cm-lintRange-error": { backgroundColor: "var(--bad-wash)" },
  ".cm-tooltip": { background: "var(--surface)", border: "1px solid var(--line-strong)", maxWidth: "32rem" },
  ".cm-tooltip-autocomplete > ul > li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-explanation": { padding: "6px 10px", fontFamily: "var(--sans)", whiteSpace: "normal" },
  ".cm-explanation a": { color: "var(--accent)" },
});

const HIGHLIGHTS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)", fontWeight: "600" },
  { tag: tags.string, color: "var(--good)" },
  { tag: tags.number, color: "var(--code-number)" },
  { tag: tags.standard(tags.variableName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
]);

/** Typing over a selection, Chromium would keep its colour in a style attribute, which the policy forbids. */
const TYPE_OVER_SELECTION = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== "insertText" || data === null || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    return true;
  },
});

function newState(doc: string): EditorState {
  const extensions = [
    [lintGutter(), lineNumbers(), highlightActiveLine(), highlightActiveLineGutter(), THEME],
    [StreamLanguage.define(lua), syntaxHighlighting(HIGHLIGHTS), bracketMatching(), indentOnInput()],
    [history(), ASSISTANCE, TYPE_OVER_SELECTION, keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab])],
    EditorView.contentAttributes.of({ "aria-label": "Lua script", tabindex: "0" }),
  ];
  return EditorState.create({ doc, extensions });
}

const REMEMBERED_STATES = 8;

/** The scripts that were last left, the latest first, so that each comes back with its cursor and its undo history. */
let leftStates: EditorState[] = [];

const shows = (state: EditorState, text: string): boolean => state.doc.eq(state.toText(text));

function leave(state: EditorState): void {
  leftStates = [state, ...leftStates].slice(0, REMEMBERED_STATES);
}

const stateOf = (text: string): EditorState => leftStates.find((state) => shows(state, text)) ?? newState(text);

/** An error at the end of the file may name a line past the last. */
const lineOf = (doc: Text, line: number): { from: number; to: number } =>
  doc.line(Math.min(Math.max(line, 1), doc.lines));

function diagnosticsOf(doc: Text, fault: Fault | undefined): Diagnostic[] {
  if (!fault) return [];
  const { from, to } = lineOf(doc, fault.line);
  return [{ from, to, severity: "error", message: fault.message }];
}

export function createEditor(host: HTMLElement, text: string, onChange: (text: string) => void): Editor {
  const root = host.attachShadow({ mode: "open" });
  const view = new EditorView({
    state: stateOf(text),
    root,
    parent: root,
    dispatchTransactions(transactions) {
      view.update(transactions);
      if (transactions.some(({ docChanged }) => docChanged)) onChange(view.state.doc.toString());
    },
  });
  return {
    show(other) {
      if (shows(view.state, other)) return;
      leave(view.state);
      view.setState(stateOf(other));
    },
    mark: (fault) => view.dispatch(setDiagnostics(view.state, diagnosticsOf(view.state.doc, fault))),
    goTo(line) {
      view.dispatch({ selection: { anchor: lineOf(view.state.doc, line).from }, scrollIntoView: true });
      view.focus();
    },
    undo: () => undo(view),
    redo: () => redo(view),
    destroy() {
      leave(view.state);
      view.destroy();
    },
  };
}
