import type { JSX } from "react";
import { format } from "../core/mainThread";
import type { Progress } from "../core/progress";

/** The time that a job still needs, in words, once that is known. */
export function TimeLeft({ secondsLeft }: Pick<Progress, "secondsLeft">): JSX.Element | undefined {
  if (!secondsLeft) return undefined;
  return <small>About {format(Math.ceil(secondsLeft), "duration", 2)} left</small>;
}

/** How far a job is, and how long it will still take. */
export function ProgressBar({ label, progress }: { label: string; progress: Progress }): JSX.Element {
  return (
    <>
      <progress aria-label={label} value={progress.share} /> <TimeLeft secondsLeft={progress.secondsLeft} />
    </>
  );
}
