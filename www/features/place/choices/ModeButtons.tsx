// The buttons Watch and Simulate. Each enters its mode, and leaves it when it is pressed again.
import { Play } from "lucide-react";
import type { JSX } from "react";
import { setView, useDocument } from "../../../state/document";
import { DEFAULT_MODE, type Mode } from "../../../state/mode";
import { type Result, sendsMessages, stepCount } from "../../../state/results/results";
import { Button } from "../../../ui/Button";

export function ModeButtons({ shown }: { shown?: Result }): JSX.Element {
  const mode = useDocument(({ view }) => view.mode);
  const toggle = (wanted: Mode): void =>
    setView({ mode: mode.kind === wanted.kind ? DEFAULT_MODE : wanted, selection: [] });
  return (
    <>
      <Button
        icon={Play}
        title="Watch this algorithm decide, step by step"
        disabled={stepCount(shown) === 0 && !sendsMessages(shown)}
        aria-pressed={mode.kind === "watch"}
        onClick={() => toggle({ kind: "watch", step: 0 })}
      >
        Watch
      </Button>
      <Button
        title="Send tuples through this placement, one by one"
        disabled={!shown}
        aria-pressed={mode.kind === "simulate"}
        onClick={() => toggle({ kind: "simulate", stage: "network" })}
      >
        Simulate
      </Button>
    </>
  );
}
