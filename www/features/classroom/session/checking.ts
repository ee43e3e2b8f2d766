// Runs a student's program on the exercise's instances, and keeps the verdict in their document. The runs wait
// for consent to the program's text, so in effect Run starts a check, and Stop pauses it.

import { create } from "zustand";
import { classWorker } from "../../../core/CoreWorker";
import { useMayRun } from "../../../core/consent";
import { diagnosticsOf } from "../../../core/errors";
import type { Progress } from "../../../core/progress";
import { Runner } from "../../../core/Runner";
import { shareListener } from "../../../core/shareListener";
import type { Diagnostic, Program, Scenario, SharedDocument } from "../../../core/types";
import { setDerivedAttachment, useDocument } from "../../../state/document";
import { useClasswork } from "./state";

/** The program that counts, in a student's work or a teacher's copy. */
export const programIn = (scenario: Scenario): Program | undefined => scenario.programs?.[0];

/** `faults` says why the latest check could not be made, as when Python does not load. */
export const useCheck = create<{ faults?: Diagnostic[]; progress?: Progress }>(() => ({}));

/** Whether the open program's points are on their way. */
export function useIsChecking(): boolean {
  const program = useDocument(({ scenario }) => programIn(scenario));
  const mayRun = useMayRun(program?.source ?? "");
  const isAwaited = useClasswork(({ feedback, stale }) => Boolean(stale || feedback?.awaits_check));
  const hasFailed = useCheck(({ faults }) => faults !== undefined);
  return program !== undefined && mayRun && isAwaited && !hasFailed;
}

const runner = new Runner(classWorker);
let isStarted = false;

function forgetCheck(): void {
  runner.cancel();
  isStarted = false;
  useCheck.setState({ faults: undefined, progress: undefined });
}

useDocument.subscribe((now, before) => {
  const isSame =
    now.id === before.id &&
    now.attachments.exercise === before.attachments.exercise &&
    programIn(now.scenario)?.source === programIn(before.scenario)?.source;
  if (!isSame) forgetCheck();
});

/** Starts to check the open document's program, unless that is under way or has failed. */
export async function checkProgram(work: SharedDocument): Promise<void> {
  if (isStarted) return;
  isStarted = true;
  const { call, signal } = runner.start();
  try {
    const onShare = shareListener((progress) => useCheck.setState({ progress }));
    const verdict = await call("check_program", work, { onShare });
    if (signal.aborted) return;
    isStarted = false;
    setDerivedAttachment("verdict", verdict);
  } catch (error) {
    if (!signal.aborted) useCheck.setState({ faults: diagnosticsOf(error) });
  }
}

/** Dropping the verdict has the document judged again, which starts a new check. */
export function checkAgain(): void {
  forgetCheck();
  setDerivedAttachment("verdict", undefined);
}
