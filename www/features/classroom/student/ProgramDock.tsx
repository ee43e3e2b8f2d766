// The editor for a student's program. It has a column of its own, beside the picture and the goals.
import type { JSX } from "react";
import { useDocument } from "../../../state/document";
import ProgramEditor from "../../../state/programs/ProgramEditor";
import { checkAgain, programIn, useCheck } from "../session/checking";
import { useClasswork } from "../session/state";
import "../classroom.css";

/** A check that failed, as when Python did not load, gets another try. */
function retryCheck(): void {
  if (useCheck.getState().faults) checkAgain();
}

export default function ProgramDock(): JSX.Element {
  const id = useDocument(({ scenario }) => programIn(scenario)?.id);
  const isMarking = useClasswork(({ classwork }) => classwork?.visit?.marking);
  return (
    <section className="program-dock" aria-label="Program">
      {id !== undefined && <ProgramEditor id={id} readOnly={isMarking} onRun={retryCheck} />}
    </section>
  );
}
