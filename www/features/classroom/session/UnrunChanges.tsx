// The warning that a student gets on handing in, if their editor has changes that were never run.
import type { JSX } from "react";
import { useDocument } from "../../../state/document";
import { runTyped, useTextOf } from "../../../state/programs/typed";
import { Button } from "../../../ui/Button";
import { programIn } from "./checking";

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
