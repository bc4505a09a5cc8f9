// CodeMirror, for one cell. A page loads this when a cell is first edited.

import {
  acceptCompletion,
  autocompletion,
  closeCompletion,
  completionStatus,
  moveCompletionSelection,
  startCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentLess, indentMore, isolateHistory } from "@codemirror/commands";
import { localCompletionSource, pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting, syntaxTree } from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const KEYS = "Shift+Enter runs, Tab completes or indents, and Esc leaves the editor.";

// Pygments' classes, so that the book's own styles colour the editor as they do the listings.
const PYGMENTS = HighlightStyle.define([
  { tag: [tags.keyword, tags.bool, tags.null], class: "k" },
  { tag: tags.comment, class: "c1" },
  { tag: [tags.string, tags.escape], class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.operator, class: "o" },
  { tag: [tags.function(tags.definition(tags.variableName)), tags.definition(tags.className)], class: "nf" },
  { tag: tags.meta, class: "nd" },
]);

export class Editor {
  constructor(host, text, { changed, run, leave, complete }) {
    const handled = (action) => (view) => (closeCompletion(view), action(), true);
    this.view = new EditorView({
      doc: text,
      extensions: [
        pythonLanguage,
        syntaxHighlighting(PYGMENTS),
        indentUnit.of("    "),
        indentOnInput(),
        bracketMatching(),
        history(),
        lineNumbers(),
        EditorView.lineWrapping,
        autocompletion({
          override: [(context) => completions(context, complete)],
          selectOnOpen: false, // the list opens by itself, and must not take the Enter that ends a line
          aboveCursor: matchMedia("(pointer: coarse)").matches, // below are the Run button and the keyboard
          icons: false,
        }),
        keymap.of([
          { key: "Shift-Enter", run: handled(run) },
          { key: "Mod-Enter", run: handled(run) },
          { key: "Escape", run: handled(leave) },
          { key: "Tab", run: completeOrIndent, shift: indentLess },
          ...defaultKeymap,
          ...historyKeymap,
        ]),
        EditorView.editorAttributes.of({ class: "highlight" }),
        EditorView.contentAttributes.of({ "aria-label": "Python code", "aria-description": KEYS }),
        EditorView.updateListener.of(({ docChanged, state }) => docChanged && !this.showing && changed(state.doc.toString())),
      ],
    });
    host.replaceChildren(this.view.dom);
  }

  // As a step of its own, which Ctrl+Z takes back.
  show(text) {
    const { doc } = this.view.state;
    if (text === doc.toString()) return;
    this.showing = true;
    this.view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations: isolateHistory.of("full") });
    this.showing = false;
  }

  focus(click) {
    if (click) this.view.dispatch({ selection: { anchor: this.view.posAtCoords({ x: click.clientX, y: click.clientY }, false) } });
    this.view.focus();
  }
}

function completeOrIndent(view) {
  const { state } = view;
  const { empty, head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  if (!empty || !before.trim()) return indentMore(view);
  if (completionStatus(state) !== "active") startCompletion(view);
  else if (!acceptCompletion(view) && moveCompletionSelection(true)(view)) acceptCompletion(view);
  return true;
}

const NAME = /[\p{L}\p{N}_]*/u;

// What the kernel offers, and the names that this cell has yet to give it.
async function completions(context, complete) {
  const { state, pos, explicit } = context;
  const { from, text: typed } = context.matchBefore(NAME);
  const afterDot = state.sliceDoc(from - 1, from) === ".";
  const inProse = /String|Comment|Number/.test(syntaxTree(state).resolveInner(pos, -1).name);
  if (!explicit && (inProse || !(typed || afterDot))) return null;
  const source = state.doc.toString();
  const { matches, cursor_start: start } = await complete(source, pos);
  // A match may begin before the name, as at its dot.
  const lead = source.slice(start, from);
  const names = matches.filter((match) => match.startsWith(lead)).map((match) => source.slice(from, start) + match.slice(lead.length));
  const local = (localCompletionSource(context)?.options ?? []).map(({ label }) => label);
  const labels = [...new Set([...names, ...local])].filter((label) => label.startsWith(typed) && label !== typed);
  return { from, options: labels.map((label) => ({ label })), filter: false };
}
