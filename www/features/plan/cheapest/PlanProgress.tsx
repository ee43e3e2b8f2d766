// Says what the planning job is doing and how long it will take, and stops its stage.
import { Square } from "lucide-react";
import type { JSX } from "react";
import { Button } from "../../../ui/Button";
import { TimeLeft } from "../../../ui/ProgressBar";
import { usePlanProgress } from "./planning";

export function PlanProgress({ onStop }: { onStop: () => void }): JSX.Element {
  const progress = usePlanProgress();
  return (
    <div className="plan-progress">
      <p>
        <span role="status">{progress?.stage ?? "Starting"}…</span>{" "}
        <TimeLeft secondsLeft={progress?.secondsLeft} />
      </p>
      <progress aria-label="Planning" value={progress?.share ?? 0} />
      <Button icon={Square} leaves disabled={!progress?.can_stop} onClick={onStop}>
        Stop
      </Button>
    </div>
  );
}
