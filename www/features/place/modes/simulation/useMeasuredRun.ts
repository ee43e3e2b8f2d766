// The run that gives the simulation's figures. It goes at full speed in a worker, and reports as it goes.

import { useEffect, useState } from "react";
import { advanceToEnd, type Progress } from "../../../../core/progress";
import { shareListener } from "../../../../core/shareListener";
import type { SimulationStart, SinkChoice } from "../../../../core/types";
import { useDocument } from "../../../../state/document";
import { useShown } from "../../../../state/results/hooks";
import { pause, play, useIsPlaying } from "../../../../ui/player/player";
import { useAsync } from "../../../../ui/useAsync";
import { simulationPlayer, useSimulation, useSimulationRequest } from "./state";

const REPORT_INTERVAL_MS = 150;

/**
 * The application to report on. Without one, the core reports on the worst sink of all. An application that was
 * chosen before the simulation began must not hide that sink, so it counts only if the view names a sink too.
 */
function useAppToReport(namesSink: boolean): string | undefined {
  const app = useDocument(({ view }) => view.app);
  const [appAtStart] = useState(app);
  const [hasChanged, setHasChanged] = useState(false);
  if (app !== appAtStart && !hasChanged) setHasChanged(true);
  return namesSink || hasChanged ? app : undefined;
}

/** Runs the simulation while its caller is on screen, and keeps `useSimulation` up to date. */
export function useMeasuredRun(): void {
  const setting = useDocument((state) => state.setting);
  const request = useSimulationRequest();
  const style = useShown()?.style ?? 0;
  const sink = useDocument(({ view }) => view.simulation?.sink);
  const app = useAppToReport(sink !== undefined);
  const isPaused = !useIsPlaying(simulationPlayer);
  const start = useAsync(
    ({ call, signal }) => {
      useSimulation.setState({ progress: 0, secondsLeft: undefined, report: undefined, wait: undefined });
      play(simulationPlayer);
      const pauseIfLong = ({ long_wait: wait }: SimulationStart): void => {
        if (!wait || signal.aborted) return;
        useSimulation.setState({ wait });
        pause(simulationPlayer);
      };
      // It places first. The bar is for simulated time, so only the time left is shown of that.
      const onShare = shareListener(({ secondsLeft }) => useSimulation.setState({ secondsLeft }));
      return request && call("simulation_start", request, { setting, onShare }).then(pauseIfLong);
    },
    [request, setting],
  );
  const isReady = !start.busy && !start.faults;
  const running = useAsync(
    async (job) => {
      if (!isReady) return;
      const choice: SinkChoice = { app: app ?? null, sink: sink ?? null, style };
      const show = async ({ share, secondsLeft }: Progress): Promise<void> => {
        const report = await job.call("simulation_report", choice);
        if (!job.signal.aborted) useSimulation.setState({ progress: share, secondsLeft, report });
      };
      // A paused run still reports once, because another sink may have been chosen.
      if (isPaused) await show({ share: await job.call("job_advance", 0) });
      else await advanceToEnd(job, show, { intervalMs: REPORT_INTERVAL_MS });
    },
    [isReady, isPaused, app, sink, style],
    { worker: start.worker },
  );
  const faults = (!start.busy && start.faults) || running.faults;
  useEffect(() => useSimulation.setState({ faults }), [faults]);
}
