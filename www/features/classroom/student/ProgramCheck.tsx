// Says how far the check of a student's program is, while some goal is still unchecked.
import type { JSX } from "react";
import { useMayRun } from "../../../core/consent";
import type { ExerciseFeedback } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { checkAgain, programIn, useCheck } from "../session/checking";

export function ProgramCheck({ feedback }: { feedback: ExerciseFeedback }): JSX.Element | null {
  const mayRun = useMayRun(useDocument(({ scenario }) => programIn(scenario)?.source ?? ""));
  const { faults } = useCheck();
  if (!feedback.unchecked) return null;
  if (feedback.awaits_check && !faults)
    return (
      <p className="muted" aria-live="polite">
        {mayRun ? "Checking the program…" : "Run the program to check it."}
      </p>
    );
  return (
    <>
      {faults && <Diagnostics diagnostics={faults} />}
      <div className="row">
        <Button onClick={checkAgain}>Check again</Button>
      </div>
    </>
  );
}
