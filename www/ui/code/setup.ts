// What the Python editor can do, and how it looks. Its colours are variables of code.css, so they follow the theme.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  closeCompletion,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python, pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintGutter } from "@codemirror/lint";
import { EditorState, type Extension, Prec, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { toast } from "../toasts";
import { completeOurNames } from "./completion";

/** It is well above what a scenario takes, and keeps a stray paste from making the draft too large to open. */
const MAX_LENGTH = 200_000;

const FONT = "var(--monospace)";

const HIGHLIGHTING = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--code-keyword)" },
  { tag: tags.string, color: "var(--good)" },
  { tag: [tags.number, tags.bool, tags.null], color: "var(--warn)" },
  { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName)], color: "var(--accent)" },
  { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)", fontWeight: "600" },
]);

const THEME = EditorView.theme({
  "&": { height: "100%" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: FONT, lineHeight: "1.5" },
  ".cm-content": { caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--ground)", color: "var(--muted)" },
  ".cm-gutter-lint": { width: "1.1em" },
  ".cm-gutter-lint .cm-gutterElement": { padding: "0.35em 0 0 0.25em" },
  ".cm-lint-marker": { width: "0.8em", height: "0.8em" },
  ".cm-lintRange-error": { backgroundColor: "var(--danger-wash)" },
  ".cm-specialChar": { color: "var(--danger)" },
  ".cm-tooltip": {
    border: "1px solid var(--overlay-line)",
    borderRadius: "0.4rem",
    background: "var(--paper)",
    boxShadow: "var(--shadow)",
  },
  ".cm-tooltip.cm-tooltip-autocomplete > ul": { fontFamily: FONT, maxWidth: "min(28rem, 90vw)" },
  ".cm-tooltip.cm-tooltip-autocomplete > ul > li": { padding: "0.15em 0.5em" },
  ".cm-tooltip-autocomplete ul li[aria-selected]": { background: "var(--accent)", color: "var(--on-accent)" },
  ".cm-completionDetail": { marginLeft: "0", fontStyle: "normal" },
  ".cm-diagnostic": { maxWidth: "30rem" },
});

const limitLength = EditorState.changeFilter.of(({ newDoc, startState }) => {
  const fits = newDoc.length <= Math.max(MAX_LENGTH, startState.doc.length);
  if (!fits) toast("That text is too long for a program, and has not been added.", { error: true });
  return fits;
});

/**
 * Makes those edits itself that span lines. Chromium would make them with inline styles, which the page's content
 * security policy refuses.
 */
const typeAcrossLines = EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    const { state } = view;
    const { from, to } = state.selection.main;
    if (inputType !== "insertText" || !data || isComposing) return false;
    if (!(data + state.sliceDoc(from, to)).includes("\n")) return false;
    const insert = (): Transaction =>
      state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    // One of these handlers puts brackets around the selection.
    const isHandled = state.facet(EditorView.inputHandler).some((it) => it(view, from, to, data, insert));
    if (!isHandled) view.dispatch(insert());
    return true;
  },
});

/** For this long after Escape, unless another key comes first, Tab moves the focus and does not indent. */
const TAB_LEAVES_MS = 60_000;

/** CodeMirror's own way out is skipped whenever Escape also ends a completion, even one that is not yet shown. */
function letTabLeave(view: EditorView): boolean {
  closeCompletion(view);
  view.setTabFocusMode(TAB_LEAVES_MS);
  return true;
}

interface Options {
  label: string;
  /** The keys that a screen reader tells of. */
  keys: string;
  readOnly: boolean;
  onRun: () => void;
}

export function pythonSetup({ label, keys, readOnly, onRun }: Options): Extension {
  const run = (): boolean => {
    onRun();
    return true;
  };
  const runKeys = ["Mod-Enter", "Ctrl-Enter"].map((key) => ({ key, run }));
  const showing = [
    python(),
    lineNumbers(),
    // Among these are the characters that reorder text, with which a program could read as another.
    highlightSpecialChars(),
    syntaxHighlighting(HIGHLIGHTING),
    THEME,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
  // Lines wrap for a reader, so that nothing can hide beyond the right edge.
  if (readOnly)
    return [showing, EditorState.readOnly.of(true), EditorView.editable.of(false), EditorView.lineWrapping];
  return [
    lintGutter(),
    showing,
    EditorView.contentAttributes.of({ "aria-description": keys }),
    history(),
    limitLength,
    typeAcrossLines,
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    Prec.highest(keymap.of([{ key: "Escape", run: letTabLeave }])),
    autocompletion({ icons: false }),
    pythonLanguage.data.of({ autocomplete: completeOurNames }),
    keymap.of([
      ...runKeys,
      { key: "Tab", run: acceptCompletion },
      indentWithTab,
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ];
}
