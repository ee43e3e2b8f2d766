// Says how far the check of a student's program is, and shows the program on an instance that fails.
import { ArrowLeft } from "lucide-react";
import type { JSX } from "react";
import { classWorker } from "../../../core/CoreWorker";
import { useMayRun } from "../../../core/consent";
import { programId } from "../../../core/contenders";
import type { ExerciseFeedback, ProgramInstance } from "../../../core/types";
import { currentDoc, useDocument } from "../../../state/document";
import { changeTo } from "../../../state/edit/change";
import { modeWithoutSteps } from "../../../state/modeActions";
import { runTyped, useTextOf } from "../../../state/programs/typed";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { showError } from "../../../ui/toasts";
import { checkAgain, programIn, useCheck } from "../session/checking";
import { withoutView } from "../session/judging";

/** Without an instance, it goes back to the exercise's own scenario. The program stays as it is. */
export async function showInstance(instance: ProgramInstance | null): Promise<void> {
  const { id } = useDocument.getState();
  const shown = await classWorker.call("program_on_instance", { draft: withoutView(currentDoc()), instance });
  const now = useDocument.getState();
  if (now.id !== id) return;
  const scenario = { ...shown, programs: now.scenario.programs };
  const view = {
    contender: programId(programIn(scenario)?.id ?? ""),
    app: undefined,
    selection: [],
    mode: modeWithoutSteps(),
  };
  changeTo(instance ? "Show the instance" : "Leave the instance", scenario, view, { lossesIntended: true });
}

/** Only the text that was last run is handed in, so a student must know if the editor shows another. */
export function UnrunChanges(): JSX.Element | null {
  const program = useDocument(({ scenario }) => programIn(scenario));
  const text = useTextOf(program ?? { id: "", source: "" });
  if (!program || text === program.source) return null;
  return (
    <div className="notice warn row">
      <span className="grow">This has your program as you last ran it, without your changes since.</span>
      <Button onClick={() => runTyped(program)}>Run with the changes</Button>
    </div>
  );
}

function Status({ feedback }: { feedback: ExerciseFeedback }): JSX.Element | null {
  const mayRun = useMayRun(useDocument(({ scenario }) => programIn(scenario)?.source ?? ""));
  const { faults } = useCheck();
  if (!feedback.unchecked) return null;
  if (feedback.awaits_check && !faults)
    return <p className="muted">{mayRun ? "Checking the program…" : "Run the program to check it."}</p>;
  return (
    <>
      {faults && <Diagnostics diagnostics={faults} />}
      <div className="row">
        <Button onClick={checkAgain}>Check again</Button>
      </div>
    </>
  );
}

export function ProgramCheck({ feedback }: { feedback: ExerciseFeedback }): JSX.Element {
  const whichInstance = useDocument(({ scenario }) => scenario.notes);
  return (
    <div className="stack program-check" aria-live="polite">
      <Status feedback={feedback} />
      {feedback.shows_instance && (
        <div className="notice stack">
          <p>{whichInstance}</p>
          <div className="row">
            <Button icon={ArrowLeft} onClick={() => showInstance(null).catch(showError)}>
              Back to the exercise's scenario
            </Button>
          </div>
        </div>
      )}
    </div>
  );
}
