// An editor for Python, made of CodeMirror. It is large, so import it only on demand.
import { setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { type JSX, useEffect, useLayoutEffect, useRef } from "react";
import { pythonSetup } from "./setup";
import "./code.css";

/** Marks a change that came through `value`, and so need not be reported. */
const fromOutside = Annotation.define<true>();

interface Props {
  /** What a screen reader calls it. */
  label: string;
  value: string;
  readOnly?: boolean;
  /** An error to mark at its line, counted from 1. */
  fault?: { line?: number | null; message: string };
  onChange?: (text: string) => void;
  /** It is called for Ctrl+Enter. */
  onRun?: () => void;
}

export default function PythonEditor(props: Props): JSX.Element {
  const { label, value, readOnly = false, fault } = props;
  const keys = `${props.onRun ? "Ctrl+Enter runs. " : ""}Esc, then Tab, leaves the editor.`;
  const host = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView>(undefined);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useLayoutEffect(() => {
    // The page's content security policy refuses the style element that CodeMirror would add to the document. In a
    // shadow root it adopts a style sheet instead.
    const root = host.current?.shadowRoot ?? host.current?.attachShadow({ mode: "open" });
    const view = new EditorView({
      parent: root,
      root,
      doc: latest.current.value,
      extensions: [
        pythonSetup({ label, keys, readOnly, onRun: () => latest.current.onRun?.() }),
        EditorView.updateListener.of(({ transactions, state }) => {
          if (transactions.some((it) => it.docChanged && !it.annotation(fromOutside)))
            latest.current.onChange?.(state.doc.toString());
        }),
      ],
    });
    editor.current = view;
    return () => view.destroy();
  }, [label, keys, readOnly]);

  useLayoutEffect(() => {
    const view = editor.current;
    if (!view || view.state.toText(value).eq(view.state.doc)) return;
    view.dispatch({
      changes: { from: 0, to: view.state.doc.length, insert: value },
      annotations: fromOutside.of(true),
    });
  }, [value]);

  const { line, message = "" } = fault ?? {};
  useEffect(() => {
    const view = editor.current;
    if (!view || !line || line < 1) return;
    const { from, to, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
    const start = to - text.trimStart().length;
    view.dispatch(setDiagnostics(view.state, [{ from: start, to, severity: "error", message }]), {
      effects: EditorView.scrollIntoView(from),
    });
    return () => view.dispatch(setDiagnostics(view.state, []));
  }, [line, message]);

  return (
    <div className={readOnly ? "code-editor read-only" : "code-editor"}>
      <div ref={host} />
      {!readOnly && <small aria-hidden="true">{keys}</small>}
    </div>
  );
}
