import type { JSX } from "react";
import { Button } from "../../ui/Button";
import { TimeLeft } from "../../ui/ProgressBar";
import { useTrueFor } from "../../ui/useTrueFor";
import { cancelResults, useResultsStore } from "./results";

/** How far the placing is, once it is slow. */
export function Working(): JSX.Element | false | undefined {
  const progress = useResultsStore((state) => state.progress);
  return (
    useTrueFor(progress !== undefined, 400) &&
    progress && (
      <span className="row working">
        <progress value={progress.share} aria-label="Placing" />
        <span>
          {progress.name ? `Placing with ${progress.name}…` : "Checking…"}
          <br />
          <TimeLeft secondsLeft={progress.secondsLeft} />
        </span>
        <Button onClick={cancelResults}>Cancel</Button>
      </span>
    )
  );
}
