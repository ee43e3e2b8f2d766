// The notice that asks before programs run, and lets the person read them first. Every view uses this one.
import { Play } from "lucide-react";
import { type JSX, lazy, type ReactNode, Suspense, use } from "react";
import { allowPrograms, useConsent } from "../../core/consent";
import { usePythonStatus } from "../../core/sandbox/status";
import type { Program } from "../../core/types";
import { Button } from "../../ui/Button";
import { CancelButton, closeDialog, Dialog, showDialog } from "../../ui/Dialog";
import { useDocument } from "../document";
import { roleOf } from "../role";
import { PythonProgress, useIsPythonLoading } from "./PythonProgress";
import { rememberConsent } from "./rememberConsent";
import { textOf } from "./typed";
import "./programs.css";

const PythonEditor = lazy(() => import("../../ui/code/PythonEditor"));

function ReadDialog({ programs, onRun }: { programs: Program[]; onRun: () => void }): JSX.Element {
  const run = (): void => {
    closeDialog();
    onRun();
  };
  const actions = (
    <>
      <CancelButton />
      <Button icon={Play} tone="primary" onClick={run}>
        Run programs
      </Button>
    </>
  );
  return (
    <Dialog title="Read the programs" wide actions={actions}>
      <p>This is what will run. A program can reach neither the network nor this page and your drafts.</p>
      {programs.map(({ id, source }) => (
        <section key={`${id} ${source}`} className="program-to-read">
          <h3>{id}</h3>
          <Suspense>
            <PythonEditor label={`The program ${id}`} value={source} readOnly />
          </Suspense>
        </section>
      ))}
    </Dialog>
  );
}

interface Props {
  /** Without them, it asks about those of the open scenario. */
  programs?: Program[];
  /** Set it to false for programs that are run once, such as a class's, which would crowd out the person's own. */
  remember?: boolean;
  onAllowed?: () => void;
}

export default function RunPrograms({ programs, remember, onAllowed }: Props): ReactNode {
  use(rememberConsent());
  const ofScenario = useDocument(({ scenario }) => scenario.programs);
  const allowed = useConsent((consent) => consent.allowed);
  const isLoading = useIsPythonLoading();
  const failure = usePythonStatus((status) => status.failure);
  // Until an exercise is begun, nothing shows what its programs place.
  const isHandout = useDocument(({ attachments }) => roleOf(attachments) === "handout");
  if (isHandout && !programs) return null;
  const waiting = (programs ?? ofScenario ?? []).filter(({ source }) => !allowed.has(source));
  const [first] = waiting;
  if (!first && failure && !programs) {
    return (
      <section className="programs-notice failed" aria-label="Programs">
        <p role="alert">{failure}</p>
      </section>
    );
  }
  if (!first) {
    return (
      isLoading &&
      !programs && (
        <section className="programs-notice loading" aria-label="Programs">
          <PythonProgress />
        </section>
      )
    );
  }
  const run = (): void => {
    allowPrograms(
      waiting.map(({ source }) => source),
      { remember },
    );
    onAllowed?.();
  };
  const read = (): void => showDialog(<ReadDialog programs={waiting} onRun={run} />);
  // If the editor shows another text than the one that would run, the person must see the latter first.
  const runOrRead = (): void =>
    !programs && waiting.some((it) => textOf(it) !== it.source) ? read() : run();
  return (
    <section className="programs-notice" aria-label="Programs">
      <p role="status">
        {waiting.length === 1
          ? `The Python program “${first.id}” runs only if you ask.`
          : `${waiting.length} Python programs run only if you ask.`}
      </p>
      <Button onClick={read}>Read first</Button>
      <Button icon={Play} tone="primary" onClick={runOrRead}>
        Run programs
      </Button>
    </section>
  );
}
