// What the rest of the page uses of the classroom. Everything else in this folder loads on demand.
import { lazy, type ReactNode, Suspense } from "react";
import { type Doc, useDocument } from "../../state/document";
import { RESTRICTIONS, restrict } from "../../state/policy";
import { roleOf } from "../../state/role";
import { copyLink, prepare } from "../../state/sharing/outgoing";
import { showDialog } from "../../ui/Dialog";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { showError } from "../../ui/toasts";
import { hasClasswork, isForStudent, useClasswork } from "./session/state";

const Panel = lazy(() => import("./Panel"));
const ProgramDock = lazy(() => import("./student/ProgramDock"));
const HandOutDialog = lazy(() => import("./author/HandOutDialog"));
const HandInDialog = lazy(() => import("./student/HandInDialog"));
export const SavingStatus = lazy(() => import("./scorm/SavingStatus"));

/** Opens the exercise of a SCORM package, if this page is one and runs in a course platform. It says whether it did. */
export async function openInPlatform(): Promise<boolean> {
  const element = document.getElementById("edgewater-document");
  return element?.textContent.startsWith('{"scorm"')
    ? (await import("./scorm/launch")).launch(element)
    : false;
}

/** Follows the open document, and loads the code that judges it once it has an exercise or a hand-in. */
export function startClassroom(): void {
  useDocument.subscribe(({ id, scenario, attachments }, before) => {
    if (id === before.id && scenario === before.scenario && attachments === before.attachments) return;
    const forStudent = isForStudent(attachments);
    if (id !== before.id || forStudent !== isForStudent(before.attachments)) {
      // Until the core has said what may be seen, nothing is: an answer must not flash up.
      restrict("exercise", forStudent ? RESTRICTIONS : []);
      useClasswork.setState({ documentId: id }, true);
    }
    if (hasClasswork(attachments))
      import("./session/judging").then(
        ({ judgeOpenDocument }) => judgeOpenDocument(id !== before.id),
        showError,
      );
    else if (hasClasswork(before.attachments ?? {})) useClasswork.setState({ documentId: id }, true);
  });
}

/** Gives the open exercise as students get it. */
export const handOut = async (): Promise<Doc> => (await import("./session/visits")).openHandout();

/** Shares an exercise as students get it, or an attempt as a hand-in. It says whether either is open. */
export function shareExercise(): boolean {
  const role = roleOf(useDocument.getState().attachments);
  if (role === undefined || role === "hand-in") return false;
  if (role === "attempt") {
    showDialog(<HandInDialog copy />);
  } else {
    const outgoing = prepare(handOut());
    showDialog(<HandOutDialog title="Share" outgoing={outgoing} copied={copyLink(outgoing)} />);
  }
  return true;
}

interface Props {
  /** Where a teacher goes whose own copy can no longer be found. */
  onShowDrafts: () => void;
}

export const useHasExercise = (): boolean => useDocument(({ attachments }) => hasClasswork(attachments));

/** The editor, if the open attempt is one at a program and its predictions are made. */
export function useExerciseEditor(): ReactNode {
  const isWriting = useClasswork(
    ({ classwork, feedback }) =>
      classwork?.exercise?.placed_by === "program" && feedback?.predicting === false,
  );
  return isWriting && <ProgramDock />;
}

export function ExercisePanel({ onShowDrafts }: Props): ReactNode {
  return (
    <ErrorBoundary>
      <Suspense fallback={<p className="panel muted">Opening the exercise…</p>}>
        <Panel onShowDrafts={onShowDrafts} />
      </Suspense>
    </ErrorBoundary>
  );
}
