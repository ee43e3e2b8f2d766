// The editor for a student's program. It has a column of its own, beside the picture and the goals.
import { ArrowLeft } from "lucide-react";
import type { JSX } from "react";
import { useDocument } from "../../../state/document";
import ProgramEditor from "../../../state/programs/ProgramEditor";
import { Button } from "../../../ui/Button";
import { showError } from "../../../ui/toasts";
import { checkAgain, programIn, useCheck } from "../session/checking";
import { showInstance } from "../session/instances";
import { useClasswork } from "../session/state";
import "./program-dock.css";

/** A check that failed, as when Python did not load, gets another try. */
function retryCheck(): void {
  if (useCheck.getState().faults) checkAgain();
}

export default function ProgramDock(): JSX.Element {
  const id = useDocument(({ scenario }) => programIn(scenario)?.id);
  const isMarking = useClasswork(({ classwork }) => classwork?.visit?.marking);
  const showsInstance = useClasswork(({ feedback }) => feedback?.shows_instance);
  const whichInstance = useDocument(({ scenario }) => scenario.notes);
  return (
    <section className="program-dock" aria-label="Program">
      {showsInstance && (
        <div className="notice row">
          <span className="grow">{whichInstance}</span>
          <Button icon={ArrowLeft} onClick={() => showInstance(null).catch(showError)}>
            Leave the instance
          </Button>
        </div>
      )}
      {id !== undefined && <ProgramEditor id={id} readOnly={isMarking} onRun={retryCheck} />}
    </section>
  );
}
