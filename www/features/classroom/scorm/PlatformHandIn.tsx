// The dialog in which a student hands in from a course platform. The platform has the work already, so handing in
// only ends the attempt. A file is the way out when the platform fails.
import { Download } from "lucide-react";
import type { JSX } from "react";
import { classWorker } from "../../../core/CoreWorker";
import { useDocument } from "../../../state/document";
import { downloadDocument } from "../../../state/saving/file";
import { Button } from "../../../ui/Button";
import { closeDialog, Dialog } from "../../../ui/Dialog";
import { showError } from "../../../ui/toasts";
import { openWork } from "../session/actions";
import { useIsChecking } from "../session/checking";
import { withDefaultView, withoutView } from "../session/judging";
import { useClasswork } from "../session/state";
import { UnrunChanges } from "../session/UnrunChanges";
import { session } from "./launch";
import { usePlatform } from "./state";

/** The file has the work that counts: the best, or what is open if that is no worse or nothing is recorded. */
async function downloadHandIn(isBestOpen: boolean): Promise<void> {
  const draft = isBestOpen ? withoutView(useDocument.getState()) : await session.bestAttempt();
  const { document } = await classWorker.call("hand_in", { draft, now: Math.floor(Date.now() / 1000) });
  downloadDocument(withDefaultView(document));
}

async function openBest(): Promise<void> {
  openWork(await session.bestAttempt(), "Open my best work", true);
  closeDialog();
}

export default function PlatformHandIn(): JSX.Element {
  const { student, counts, problem, score, hasEnded } = usePlatform();
  const feedback = useClasswork((state) => state.feedback);
  const isBestOpen = !score || (feedback?.points ?? 0) >= score.points;
  const best = isBestOpen ? feedback : score;
  const isChecking = useIsChecking();
  const mayEnd = counts && !hasEnded && !problem;
  const actions = (
    <>
      {!isBestOpen && <Button onClick={() => openBest().catch(showError)}>Open my best work</Button>}
      <Button
        icon={Download}
        tone={problem ? "primary" : undefined}
        onClick={() => downloadHandIn(isBestOpen).catch(showError)}
      >
        Download as a file
      </Button>
      {mayEnd && (
        <Button tone="primary" disabled={isChecking} onClick={() => session.handIn()}>
          End the attempt
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Hand in" actions={actions}>
      <p role="status">
        This is the work of {student}. {isBestOpen ? "You have" : "Your best work counts, with"}{" "}
        {best?.points} of {best?.out_of} points. {hasEnded && !problem && "It is handed in."}
      </p>
      <UnrunChanges />
      {isChecking && <p className="notice">Checking the program…</p>}
      {mayEnd && feedback?.unchecked && !isChecking && (
        <p className="notice warn">The program that is open has not been checked, so it earns nothing yet.</p>
      )}
      {problem && <p className="notice warn">{problem} Send the file to your teacher yourself.</p>}
      {!counts && <p>Nothing that you do in this session is recorded.</p>}
      {mayEnd && (
        <p>
          Your answers and your best score go to the course platform as you work. End the attempt when you
          will do no more: the platform then counts it as completed, and may not let you go on.
        </p>
      )}
    </Dialog>
  );
}
