// Says why the picture has no placement of the chosen program.
import type { JSX } from "react";
import { isFileWithoutPython } from "../../../core/sandbox/status";
import { runProgramsAgain } from "../../../state/results/programResults";
import type { ProgramState } from "../../../state/results/results";
import { Button } from "../../../ui/Button";

/** Another try can end otherwise after these. */
const WORTH_REPEATING = ["time", "crash", "unavailable"];

export default function ProgramCaption({ program }: { program: ProgramState }): JSX.Element {
  const { name, status, failure } = program;
  if (!failure) return <>{status === "waiting" ? `${name} has not been run.` : `${name} is running…`}</>;
  const isUnavailable = failure.kind === "unavailable";
  const place = failure.line ? ` at line ${failure.line}` : "";
  const sentence = isUnavailable ? `${name} could not be run.` : `${name} failed${place}.`;
  return (
    <>
      <span className="danger program-failure" title={`${sentence} ${failure.message}`}>
        {sentence} <span className="told-by-editor">{failure.message}</span>
      </span>
      {WORTH_REPEATING.includes(failure.kind) && !(isUnavailable && isFileWithoutPython()) && (
        <Button tone="quiet" onClick={runProgramsAgain}>
          Run again
        </Button>
      )}
    </>
  );
}
