// Shows how far Python is with loading, for as long as a run waits for it.
import type { JSX } from "react";
import { useConsent } from "../../core/consent";
import { usePythonStatus } from "../../core/sandbox/status";

/** Whether a run is waiting for Python to download or to start. */
export function useIsPythonLoading(): boolean {
  const isWanted = useConsent(({ running }) => running.length > 0);
  return usePythonStatus(({ stage }) => stage === "downloading" || stage === "starting") && isWanted;
}

export function PythonProgress(): JSX.Element {
  const { stage, share } = usePythonStatus();
  const isDownloading = stage === "downloading";
  return (
    <>
      {isDownloading ? "Loading Python…" : "Starting Python…"}
      <progress aria-label="Loading Python" value={isDownloading ? share : undefined} />
    </>
  );
}
