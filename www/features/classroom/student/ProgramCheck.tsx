// Says how far the check of a student's program is, while some goal is still unchecked.

import type { JSX } from "react";
import { useMayRun } from "../../../core/consent";
import { isFileWithoutPython } from "../../../core/sandbox/status";
import type { ExerciseFeedback } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { ProgressBar } from "../../../ui/ProgressBar";
import { checkAgain, programIn, useCheck } from "../session/checking";

export function ProgramCheck({ feedback }: { feedback: ExerciseFeedback }): JSX.Element | null {
  const mayRun = useMayRun(useDocument(({ scenario }) => programIn(scenario)?.source ?? ""));
  const { faults, progress } = useCheck();
  if (!feedback.unchecked) return null;
  if (feedback.awaits_check && !faults)
    return (
      <div className="row">
        <p className="muted" aria-live="polite">
          {mayRun ? "Checking the program…" : "Run the program to check it."}
        </p>
        {mayRun && progress && <ProgressBar label="Instances checked" progress={progress} />}
      </div>
    );
  return (
    <>
      {faults && <Diagnostics diagnostics={faults} />}
      {!(faults && isFileWithoutPython()) && (
        <div className="row">
          <Button onClick={checkAgain}>Check again</Button>
        </div>
      )}
    </>
  );
}
