import type { JSX } from "react";
import type { Wait } from "../core/types";
import { Button } from "./Button";

/** The wait, unless the person has agreed to one like it. Small edits then go on without a question each. */
export const toAskAbout = (wait: Wait | null, agreed: Wait | undefined): Wait | undefined =>
  wait && wait.seconds > 2 * (agreed?.seconds ?? 0) ? wait : undefined;

interface Props {
  /** Such as "Playing this timeline". */
  work: string;
  wait: Wait;
  onAgree: () => void;
}

/** Stands in place of work that does not begin unasked. */
export function LongWait({ work, wait, onAgree }: Props): JSX.Element {
  return (
    <p className="notice warn row" role="status">
      <span className="grow">
        {work} will take {wait.words}.
      </span>
      <Button onClick={onAgree}>Compute anyway</Button>
    </p>
  );
}
