// Completion and tooltips for the calls that a script can make.
import {
  autocompletion,
  completeAnyWord,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippetCompletion,
} from "@codemirror/autocomplete";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { type EditorView, hoverTooltip, type Tooltip } from "@codemirror/view";
import { exampleOf, manualLink, type Term, TERMS } from "./calls";

function explanation(term: Term): HTMLElement {
  const element = <Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]>,
  ) => Object.assign(document.createElement(tag), properties);
  const box = element("div", { className: "cm-explanation" });
  box.append(
    element("code", { textContent: exampleOf(term) }),
    element("div", { textContent: term.meaning }),
    element("a", { textContent: "In the manual", href: manualLink(term), target: "_blank" }),
  );
  return box;
}

const isInProse = (state: EditorState, position: number): boolean =>
  /comment|string/i.test(syntaxTree(state).resolveInner(position, -1).name);

/** CodeMirror would take the 6 of `${6}` for the part's place in the order, so each gets its place written out. */
function completionOf(term: Term): Completion {
  let place = 0;
  const template = term.template.replaceAll("${", () => `\${${++place}:`);
  return snippetCompletion(template, { label: term.name, boost: 1, info: () => explanation(term) });
}

const CALLS = TERMS.filter(({ anchor }) => anchor === "calls").map(completionOf);
const DECLARATIONS = TERMS.filter(({ anchor }) => anchor !== "calls").map(completionOf);

/** Our own names, and the script's words. A declaration is offered only at the start of a line. */
async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(/\w*/);
  if (!word || isInProse(state, pos) || (word.text.length < 2 && !explicit)) return null;
  const isField = /[.:]/.test(state.sliceDoc(word.from - 1, word.from));
  const ours = isField ? [] : state.doc.lineAt(pos).from === word.from ? [...DECLARATIONS, ...CALLS] : CALLS;
  // Enter accepts a completion, so the script's own words are offered only on request: "end" must stay "end".
  const words = explicit ? ((await completeAnyWord(context))?.options ?? []) : [];
  const options = [...ours, ...words.filter(({ label }) => !ours.some((each) => each.label === label))];
  const matching = options.filter(({ label }) => label.startsWith(word.text));
  return { from: word.from, options: matching };
}

function explainAt({ state }: EditorView, position: number): Tooltip | null {
  const word = state.wordAt(position);
  if (!word || isInProse(state, word.to) || /[.:]/.test(state.sliceDoc(word.from - 1, word.from))) return null;
  const term = TERMS.find(({ name }) => name === state.sliceDoc(word.from, word.to));
  return term ? { pos: word.from, end: word.to, above: true, create: () => ({ dom: explanation(term) }) } : null;
}

export const ASSISTANCE: Extension = [autocompletion({ override: [complete], icons: false }), hoverTooltip(explainAt)];
