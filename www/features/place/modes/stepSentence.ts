// The sentence that says what happens in a step. The player shows it, and so does a talk.
import { format } from "../../../core/mainThread";
import type { ProtocolSnapshot, StepDetail } from "../../../core/types";
import { useShown } from "../../../state/results/hooks";
import type { Result } from "../../../state/results/results";
import type { Names } from "../../../state/scenario/names";
import { useNames } from "../../../state/useNames";

function describeDecision(step: StepDetail, { name, run }: Result, names: Names): string {
  if (step.change) return step.change.sentence;
  const app = names.app(step.app.id);
  if (step.rejected) return `${name} rejects ${app}.`;
  if (step.winner === null) return `${app} has no bolts, and its streams fit.`;
  const score = format(step.candidates.find(({ server }) => server === step.winner)?.score, step.score_unit);
  const bolts = step.bolt === null ? "all" : `“${names.component(step.app.id, step.bolt)}”`;
  const company = step.with_group ? ", with the bolts beside it," : "";
  const decision = `${name} puts ${bolts} of ${app}${company} on “${names.server(step.winner)}”.`;
  return `${decision} The score is ${run?.about.score}: ${score.replace(" ", "\u00a0")}.`;
}

/** It is empty until the step has arrived. */
export function useStepSentence(step: StepDetail | ProtocolSnapshot | undefined): string {
  const shown = useShown();
  const names = useNames();
  if (!step || !shown) return "";
  return "sentence" in step ? (step.outcome ?? step.sentence) : describeDecision(step, shown, names);
}
