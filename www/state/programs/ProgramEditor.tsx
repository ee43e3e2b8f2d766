// The editor for one of the open scenario's programs, with Run and Stop, and what its last run printed or raised.
import { Play, Square } from "lucide-react";
import { type JSX, type ReactNode, use } from "react";
import { stopPrograms, useMayRun } from "../../core/consent";
import { programId } from "../../core/contenders";
import { format } from "../../core/mainThread";
import type { ContenderId, Metric, Program } from "../../core/types";
import { Button } from "../../ui/Button";
import PythonEditor from "../../ui/code/PythonEditor";
import { toast } from "../../ui/toasts";
import { useTrueFor } from "../../ui/useTrueFor";
import { useDocument } from "../document";
import { showContender } from "../modeActions";
import { useAllows } from "../policy";
import { useIsStale, useResults } from "../results/hooks";
import { type Results, useResultsStore } from "../results/results";
import { PythonProgress, useIsPythonLoading } from "./PythonProgress";
import { rememberConsent } from "./rememberConsent";
import { runTyped, setTyped, useTextOf } from "./typed";
import "./programs.css";

/** A shorter run shows no Stop, so that the buttons do not flicker while a slider is dragged. */
const SHOW_RUNNING_AFTER_MS = 200;

/** A run's main figures in one line, since on a phone the comparison is far below the editor. */
function figuresOf({ contenders, comparison }: Results, id: ContenderId): string {
  const index = contenders.findIndex((it) => it.id === id);
  const figure = (metric: Metric): string => {
    const column = comparison.columns.find((it) => it.metric === metric);
    return format(column?.values[index], column?.unit ?? "plain");
  };
  return `Delay ${figure("total_delay")}, energy ${figure("energy_j")}, ${figure("rejected_apps")} rejected.`;
}

interface Props {
  id: string;
  readOnly?: boolean;
  /** It is called after Run has put the text in the scenario. */
  onRun?: () => void;
}

function Editor({ program, readOnly, onRun }: Omit<Props, "id"> & { program: Program }): JSX.Element {
  const { id, source } = program;
  const text = useTextOf(program);
  const isChanged = text !== source;
  const mayRun = useMayRun(source);
  const results = useResults();
  const isOfSource = results?.setting.scenario.programs?.some((it) => it.id === id && it.source === source);
  const state = isOfSource ? results?.programs.find((it) => it.id === programId(id)) : undefined;
  const hasEnded = state?.status === "placed" || state?.status === "failed";
  const isStale = useIsStale();
  const isStopped = useResultsStore(({ stopped }) => stopped !== undefined);
  const isBusy = mayRun && !isStopped && (isStale || !hasEnded);
  const showsRunning = useTrueFor(isBusy, SHOW_RUNNING_AFTER_MS);
  const isLoading = useIsPythonLoading();
  const showsNumbers = useAllows("numbers");
  const failure = state?.failure ?? undefined;

  const run = (): void => {
    if (!runTyped(program)) return;
    showContender(programId(id));
    onRun?.();
  };
  const revert = (): void => {
    const { id: documentId } = useDocument.getState();
    const bringBack = (): unknown => useDocument.getState().id === documentId && setTyped(id, text);
    setTyped(id, source);
    toast("Your changes since the last run have been discarded.", { action: ["Bring back", bringBack] });
  };
  const status = (): ReactNode => {
    if (showsRunning) return isLoading ? <PythonProgress /> : "Running…";
    if (isChanged) return "Changed since the last run.";
    if (!mayRun && !hasEnded) return "Not run.";
    return results && showsNumbers && state?.status === "placed" && figuresOf(results, state.id);
  };
  return (
    <div className="program-editor" data-status={isBusy ? "running" : state?.status}>
      <PythonEditor
        label={`The program ${id}`}
        value={text}
        readOnly={readOnly}
        fault={isChanged ? undefined : failure}
        onChange={(typed) => setTyped(id, typed)}
        onRun={run}
      />
      <div className="row program-bar">
        <Button icon={Play} tone="primary" title="Ctrl+Enter" onClick={run}>
          Run
        </Button>
        {showsRunning && (
          <Button icon={Square} onClick={() => stopPrograms([source])}>
            Stop
          </Button>
        )}
        <span className="row muted" role="status">
          {status()}
        </span>
        {isChanged && !showsRunning && (
          <button type="button" className="link" onClick={revert}>
            Discard changes
          </button>
        )}
      </div>
      {(failure || state?.output) && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <section className="program-output" aria-label="Output" tabIndex={0}>
          {failure && (
            <p className="notice danger" role="alert">
              {failure.line ? `Line ${failure.line}: ` : ""}
              {failure.message}
            </p>
          )}
          {state?.output && <pre>{state.output}</pre>}
        </section>
      )}
    </div>
  );
}

/** It fills its parent, which must be a flex column. */
export default function ProgramEditor({ id, ...rest }: Props): ReactNode {
  use(rememberConsent());
  const program = useDocument(({ scenario }) => scenario.programs?.find((it) => it.id === id));
  return program && <Editor key={id} program={program} {...rest} />;
}
