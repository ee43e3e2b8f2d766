// The section in which a teacher adds hand-ins and gets their marks.
import { Download } from "lucide-react";
import { type JSX, useMemo, useState } from "react";
import { classWorker } from "../../../core/CoreWorker";
import type { SharedDocument } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { EvictionNotice } from "../../../state/saving/EvictionNotice";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { confirmAction } from "../../../ui/Dialog";
import { download, fileName } from "../../../ui/download";
import { TimeLeft } from "../../../ui/ProgressBar";
import { showError } from "../../../ui/toasts";
import { useAsync } from "../../../ui/useAsync";
import { counted } from "../../../ui/words";
import { exerciseOf, isLesson } from "../session/actions";
import { withoutView } from "../session/judging";
import { useClasswork } from "../session/state";
import { HandedInPrograms } from "./HandedInPrograms";
import { markAll, storeCopy, storeEditions } from "./handIns";
import { Inbox } from "./Inbox";
import { type Marks, MarkTable } from "./MarkTable";
import { loadMarking, removeFromTable, useMarking } from "./store";

function clear(count: number): void {
  const body = <p>This removes {counted(count, "hand-in")} from this browser. Download the CSV first.</p>;
  confirmAction("Clear the table?", body, "Clear", () => void removeFromTable());
}

function Sheet({ own }: { own: SharedDocument | null }): JSX.Element {
  const { handIns, exercises, unsaved } = useMarking();
  const [{ done, secondsLeft }, setProgress] = useState<{ done: number; secondsLeft?: number }>({ done: 0 });
  const {
    value: marks,
    faults: lastFaults,
    busy,
  } = useAsync<Marks>(
    (job) => {
      if (own && exercises.get(exerciseOf(own).id)?.copy !== own) {
        // Storing the copy changes `exercises`, and marking starts then.
        storeCopy(own).catch(showError);
        return undefined;
      }
      const show = (done: number, secondsLeft?: number): void => setProgress({ done, secondsLeft });
      return markAll(job, handIns, own, show).then((sheet) => ({ sheet, handIns }));
    },
    [own, exercises, handIns],
    { worker: classWorker },
  );
  const faults = busy ? undefined : lastFaults;
  const flagged = marks?.sheet.rows.filter(({ flags }) => flags.length > 0).length;
  const title = own && !marks?.sheet.mixed ? exerciseOf(own).title : "";
  // The byte-order mark at the start tells spreadsheets that names are in UTF-8.
  const save = (): void =>
    download(fileName(`${title} marks`, "csv"), `\ufeff${marks?.sheet.csv}`, "text/csv");
  let status = `${counted(handIns.length, "hand-in")}, ${flagged ?? 0} flagged.`;
  if (busy) status = `Marking ${done + 1} of ${handIns.length}…`;
  else if (faults) status = "These cannot be marked.";
  return (
    <section className="card stack" aria-label="Results">
      <div className="row">
        <p className="grow learn-lead" role="status">
          {status}
        </p>
        {busy && <TimeLeft secondsLeft={secondsLeft} />}
        <Button icon={Download} disabled={busy || faults !== undefined} onClick={save}>
          Download CSV
        </Button>
        <Button tone="quiet" onClick={() => clear(handIns.length)}>
          Clear the table
        </Button>
      </div>
      {unsaved && (
        <p className="notice warn">
          This browser cannot store the hand-ins. Download the CSV before you leave.
        </p>
      )}
      {!unsaved && <EvictionNotice advice="Download the CSV, and keep the hand-ins themselves." />}
      {marks && !faults && <HandedInPrograms marks={marks} />}
      {faults ? <Diagnostics diagnostics={faults} /> : marks && <MarkTable {...marks} />}
    </section>
  );
}

export function Marking(): JSX.Element {
  const classwork = useClasswork((state) => state.classwork);
  const scenario = useDocument((state) => state.scenario);
  const attachments = useDocument((state) => state.attachments);
  // Work that has been begun may be a student's, whose copy of the exercise is not to be trusted.
  const isOwn = Boolean(classwork?.exercise && !classwork.answers && !isLesson(classwork.exercise));
  const own = useMemo(
    () => (isOwn ? withoutView({ scenario, attachments }) : null),
    [isOwn, scenario, attachments],
  );
  const isEmpty = useMarking(({ handIns }) => handIns.length === 0);
  // Editions are stored even while the table is empty. The teacher's copy is not, since it has the answers.
  useAsync(() => loadMarking().then(() => (own ? storeEditions(own) : undefined)), [own], {
    onError: showError,
  });
  return (
    <>
      <div>
        <h2>Mark hand-ins</h2>
        <p className="muted">
          {own
            ? `For “${exerciseOf(own).title}” as you handed it out, and for any exercise of the course.`
            : "For any exercise of the course. For one of your own, also open your copy, or the link that you handed out."}{" "}
          Hand-ins are stored in this browser.
        </p>
      </div>
      <Inbox />
      {!isEmpty && <Sheet own={own} />}
    </>
  );
}
