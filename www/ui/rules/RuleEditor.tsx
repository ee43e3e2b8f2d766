// The editor for a rule, which is a formula that scores each server for a bolt. The core checks the formula as it
// is typed.
import { Play } from "lucide-react";
import { type JSX, lazy, Suspense, useEffect, useId, useRef, useState } from "react";
import { toolWorker } from "../../core/CoreWorker";
import { checkFormula, loadFormulaCheck } from "../../core/formulaCheck";
import type { FormulaFault, Rule } from "../../core/types";
import { Button, Segmented } from "../Button";
import { showError } from "../toasts";
import { useTyping } from "../typing";
import { useAsync } from "../useAsync";
import "./rules.css";

const SCOPES = [
  ["bolt", "Bolt by bolt"],
  ["application", "Whole application"],
] as const;

const CHECK_DELAY_MS = 350;
/** How many characters of the formula are shown on either side of an error. */
const CONTEXT = 60;

function Fault({ formula, fault }: { formula: string; fault: FormulaFault }): JSX.Element {
  const characters = [...formula];
  const part = (start: number, end?: number): string => characters.slice(Math.max(0, start), end).join("");
  return (
    <div className="notice danger">
      <code className="rule-fault">
        {part(fault.start - CONTEXT, fault.start)}
        <mark>{part(fault.start, fault.end) || " "}</mark>
        {part(fault.end, fault.end + CONTEXT)}
      </code>
      At character {fault.start + 1}: {fault.cause} {fault.remedy}
    </div>
  );
}

interface Props {
  rule: Rule;
  /** Whether the list of quantities starts open. */
  explained?: boolean;
  /** It is called by Run or Enter, or before another action, and only with a formula that the core accepts. */
  onRun: (rule: Rule) => void;
}

function Editor({ rule, explained, onRun }: Props): JSX.Element {
  const id = useId();
  const editor = useRef<HTMLDivElement>(null);
  const field = useRef<HTMLInputElement>(null);
  const [formula, setFormula] = useState(rule.formula);
  const [scope, setScope] = useState(rule.scope);
  // The fields follow the rule when something else changes it, such as undo.
  const [shown, setShown] = useState(rule);
  if (shown.formula !== rule.formula || shown.scope !== rule.scope) {
    setShown(rule);
    setFormula(rule.formula);
    setScope(rule.scope);
  }

  const [checked, setChecked] = useState<{ formula: string; fault?: FormulaFault | null }>();
  const words = useAsync(() => toolWorker.call("rule_words", null), [], { onError: showError }).value;
  useEffect(() => {
    // The check waits for a pause in typing, since an error in half a word would only be noise.
    const timer = setTimeout(() => setChecked({ formula, fault: checkFormula(formula) }), CHECK_DELAY_MS);
    return () => clearTimeout(timer);
  }, [formula]);

  const commit = (isExplicit: boolean): boolean => {
    const fault = checkFormula(formula);
    setChecked({ formula, fault });
    if (fault) {
      // The core counts characters, and a text field counts UTF-16 code units.
      const units = (characters: number): number => [...formula].slice(0, characters).join("").length;
      if (isExplicit) field.current?.focus();
      field.current?.setSelectionRange(units(fault.start), units(fault.end));
      return false;
    }
    onRun({ name: rule.name, formula: formula.trim(), scope });
    return true;
  };
  const changed = formula.trim() !== rule.formula.trim() || scope !== rule.scope;
  useTyping(changed ? { field, helpers: editor, commit: () => commit(false) } : undefined);
  const insert = (name: string): void => {
    const input = field.current;
    if (!input) return;
    input.setRangeText(name, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.focus();
    setFormula(input.value);
  };
  const fault = checked?.formula === formula ? checked.fault : undefined;
  return (
    <div ref={editor} className="stack">
      <div className="field">
        <label htmlFor={id}>Score (the least wins)</label>
        <input
          ref={field}
          id={id}
          className="rule-formula"
          value={formula}
          spellCheck={false}
          autoCapitalize="off"
          autoComplete="off"
          data-typing={changed ? "" : undefined}
          aria-invalid={fault ? true : undefined}
          aria-describedby={`${id}-fault`}
          onChange={({ target }) => setFormula(target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter") return;
            event.preventDefault();
            commit(true);
          }}
        />
        <div id={`${id}-fault`} aria-live="polite">
          {fault && <Fault formula={formula} fault={fault} />}
        </div>
      </div>
      <div className="row">
        <Segmented label="Choose a server" value={scope} options={SCOPES} onChange={setScope} />
        <Button icon={Play} tone="primary" onClick={() => commit(true)}>
          Run
        </Button>
      </div>
      <details open={explained}>
        <summary>What a score can use</summary>
        <dl className="rule-words">
          {words?.quantities.map(([name, meaning]) => (
            <div key={name}>
              <dt>
                <button type="button" className="link" title="Insert it" onClick={() => insert(name)}>
                  <code>{name}</code>
                </button>
              </dt>
              <dd>{meaning}</dd>
            </div>
          ))}
        </dl>
        <small>
          Numbers, + - * / ^, comparisons (which give 1 or 0), brackets, and {words?.functions.join(", ")}.
        </small>
      </details>
    </div>
  );
}

const LoadedEditor = lazy(async () => {
  await loadFormulaCheck();
  return { default: Editor };
});

export const RuleEditor = (props: Props): JSX.Element => (
  <Suspense fallback={<p className="muted">Loading…</p>}>
    <LoadedEditor {...props} />
  </Suspense>
);
