// Runs the programs in the table of marks, one hand-in after another, once the teacher has agreed to them.

import { Square } from "lucide-react";
import { type JSX, useMemo, useState } from "react";
import { classWorker } from "../../../core/CoreWorker";
import { stopPrograms, useConsent } from "../../../core/consent";
import { startTiming } from "../../../core/progress";
import type { MarkFlagKind } from "../../../core/types";
import RunPrograms from "../../../state/programs/RunPrograms";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { ProgressBar } from "../../../ui/ProgressBar";
import { useAsync } from "../../../ui/useAsync";
import { counted } from "../../../ui/words";
import { checkHandIn } from "./handIns";
import type { Marks } from "./MarkTable";
import { type HandIn, storeVerdict } from "./store";

/** A hand-in's program, under the name of its student. */
interface HandedIn {
  handIn: HandIn;
  id: string;
  source: string;
}

function flagged({ sheet, handIns }: Marks, kind: MarkFlagKind): HandedIn[] {
  return handIns.flatMap((handIn, at) => {
    const row = sheet.rows[at];
    if (!row || row.program === null || !row.flags.some((flag) => flag.kind === kind)) return [];
    return { handIn, id: `${row.student || "No name"} (${row.source})`, source: row.program };
  });
}

/** How far the queue is. It is timed from when it was last empty. */
function QueueProgress({ left }: { left: number }): JSX.Element {
  const [progressAt] = useState(() => startTiming());
  const [count, setCount] = useState({ left, done: 0 });
  if (left !== count.left) setCount({ left, done: count.done + Math.max(0, count.left - left) });
  const progress = useMemo(() => progressAt(count.done / (count.done + count.left)), [progressAt, count]);
  return <ProgressBar label="Programs run" progress={progress} />;
}

export function HandedInPrograms({ marks }: { marks: Marks }): JSX.Element {
  const waiting = useMemo(() => flagged(marks, "program_not_run"), [marks]);
  const cutShort = flagged(marks, "program_cut_short");
  const allowed = useConsent((consent) => consent.allowed);
  const queue = waiting.filter(({ source }) => allowed.has(source));
  const [next] = queue;
  // biome-ignore lint/correctness/useExhaustiveDependencies: other changes to the table must not restart a run
  const { faults, busy } = useAsync((job) => next && checkHandIn(job, next.handIn), [next?.handIn.key], {
    worker: classWorker,
  });
  const runAgain = (): void => {
    for (const { handIn } of cutShort) void storeVerdict(handIn.key, undefined);
  };
  return (
    <>
      <RunPrograms programs={waiting} remember={false} />
      {next && (
        <div className="notice row">
          <span className="grow" role="status">
            Running the program of {next.id}, with {queue.length - 1} more to go…
          </span>
          <QueueProgress left={queue.length} />
          <Button icon={Square} onClick={() => stopPrograms(queue.map(({ source }) => source))}>
            Stop
          </Button>
        </div>
      )}
      {next && faults && !busy && <Diagnostics diagnostics={faults} />}
      {!next && cutShort.length > 0 && (
        <div className="notice warn row">
          <span className="grow">
            {counted(cutShort.length, "program")} did not finish on this computer. Choose the student's name
            to read the code.
          </span>
          <Button onClick={runAgain}>Try again</Button>
        </div>
      )}
    </>
  );
}
