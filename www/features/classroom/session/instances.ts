// Shows a student's program on one of the exercise's instances, in place of the exercise's own scenario.
import { classWorker } from "../../../core/CoreWorker";
import { programId } from "../../../core/contenders";
import type { ProgramInstance } from "../../../core/types";
import { currentDoc, useDocument } from "../../../state/document";
import { changeTo } from "../../../state/edit/change";
import { modeWithoutSteps } from "../../../state/modeActions";
import { programIn } from "./checking";
import { withoutView } from "./judging";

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
  dispatchEvent(new Event("edgewater-fit"));
}
