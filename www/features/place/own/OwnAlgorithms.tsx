// The panel in which a person writes their own algorithms. It stands beside the picture and the results, so that
// they see what each run changes.
import { Braces, Pencil, Plus, Sigma, Trash2, X } from "lucide-react";
import { type JSX, lazy, Suspense, useEffect, useRef, useState } from "react";
import { setView, useDocument } from "../../../state/document";
import { showContender } from "../../../state/modeActions";
import { Button } from "../../../ui/Button";
import { ErrorBoundary } from "../../../ui/ErrorBoundary";
import { TextField } from "../../../ui/fields";
import { Menu } from "../../../ui/Menu";
import { RuleEditor } from "../../../ui/rules/RuleEditor";
import {
  addProgram,
  addRule,
  type OwnAlgorithm,
  ownAlgorithms,
  removeOwn,
  renameOwn,
  writeRule,
} from "./edits";
import "./own.css";

const ProgramEditor = lazy(() => import("../../../state/programs/ProgramEditor"));

function FirstChoice(): JSX.Element {
  return (
    <div className="own-kinds">
      <p>It runs beside the other algorithms in every view, and travels in the link.</p>
      <Button icon={Sigma} onClick={addRule}>
        <strong>A formula</strong>
        <span>One line that scores each server. The least score wins.</span>
      </Button>
      <Button icon={Braces} onClick={addProgram}>
        <strong>Python</strong>
        <span>A program that places the bolts as you like. It starts from one that works.</span>
      </Button>
    </div>
  );
}

function NameField({ own, onDone }: { own: OwnAlgorithm; onDone: () => void }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const input = box.current?.querySelector("input");
    input?.focus();
    input?.select();
  }, []);
  const rename = (text: string): void => {
    renameOwn(own, text);
    onDone();
  };
  return (
    <div ref={box}>
      <TextField label="Name" value={own.name} onCommit={rename} />
    </div>
  );
}

function Editor({ own: { rule, program } }: { own: OwnAlgorithm }): JSX.Element {
  return (
    <ErrorBoundary>
      <Suspense fallback={<p className="muted">Loading the editor…</p>}>
        {program && <ProgramEditor id={program.id} />}
        {rule && <RuleEditor rule={rule} explained onRun={writeRule} />}
      </Suspense>
    </ErrorBoundary>
  );
}

/** The one that is being edited. It is the one in the picture, and stays while another algorithm is looked at. */
function useOpen(all: OwnAlgorithm[]): OwnAlgorithm | undefined {
  const shown = useDocument(({ view }) => all.find(({ id }) => id === view.contender)?.id);
  const [openId, setOpenId] = useState(shown);
  if (shown !== undefined && shown !== openId) setOpenId(shown);
  return all.find(({ id }) => id === openId) ?? all[0];
}

function close(): void {
  setView({ writing: undefined });
  document.querySelector<HTMLElement>(".contenders > .pill.icon-only")?.focus({ preventScroll: true });
}

export default function OwnAlgorithms(): JSX.Element {
  const all = ownAlgorithms(useDocument((state) => state.scenario));
  const open = useOpen(all);
  const [renamedId, setRenamedId] = useState<string>();
  const isRenaming = open !== undefined && renamedId === open.id;
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that added, renamed or removed one may be gone, and have taken the focus with it.
  // biome-ignore lint/correctness/useExhaustiveDependencies: it must run for each newly opened algorithm
  useEffect(() => {
    if (document.hasFocus() && document.activeElement === document.body)
      heading.current?.focus({ preventScroll: true });
  }, [open?.id]);
  useEffect(() => {
    // The menu that opened the panel comes after it, and on a phone may be far below.
    if (document.activeElement?.closest(".contenders")) heading.current?.focus();
  }, []);
  return (
    <section className="dock own" aria-label="Your own algorithm">
      <div className="own-head">
        <h2 ref={heading} tabIndex={-1}>
          Your own algorithm
        </h2>
        <Button icon={X} label="Close the editor" tone="quiet" leaves onClick={close} />
      </div>
      {open ? (
        <>
          <div className="row">
            <fieldset className="segmented" aria-label="Your algorithms">
              {all.map(({ id, name }) => (
                <button
                  key={id}
                  type="button"
                  aria-pressed={id === open.id}
                  onClick={() => showContender(id)}
                >
                  {name}
                </button>
              ))}
            </fieldset>
            <Menu
              icon={Plus}
              label="Add another"
              tone="quiet"
              items={[
                ["A formula", addRule],
                ["Python", addProgram],
              ]}
            />
            <span className="grow" />
            <Button
              icon={Pencil}
              label={`Rename ${open.name}`}
              tone="quiet"
              leaves
              aria-pressed={isRenaming}
              onClick={() => setRenamedId(isRenaming ? undefined : open.id)}
            />
            <Button
              icon={Trash2}
              label={`Remove ${open.name}`}
              tone="quiet"
              leaves
              onClick={() => removeOwn(open)}
            />
          </div>
          {isRenaming && <NameField own={open} onDone={() => setRenamedId(undefined)} />}
          <Editor key={open.id} own={open} />
        </>
      ) : (
        <FirstChoice />
      )}
    </section>
  );
}
