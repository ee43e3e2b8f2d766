import { ChevronLeft, ChevronRight, Pause, Play, X } from "lucide-react";
import { type JSX, useEffect, useState } from "react";
import { setView } from "../../../state/document";
import { Button } from "../../../ui/Button";
import { SelectField } from "../../../ui/fields";
import { isForField } from "../../../ui/keys";
import { goToStep, setPlaying, stepBy, usePlaying } from "./clicker";

const SPEEDS = [
  ["1500", "slow"],
  ["600", "medium"],
  ["120", "fast"],
] as const;

interface Props {
  step: number;
  total: number;
  /** Whether this step is on screen yet; playing waits for it. */
  shown: boolean;
  /** How many steps playing takes at a time. */
  stride?: number;
}

/** Play, pause, step and scrub. */
export function Player({ step, total, shown, stride = 1 }: Props): JSX.Element {
  const playing = usePlaying();
  const [pause, setPause] = useState<(typeof SPEEDS)[number][0]>("1500");
  const atEnd = step === total - 1;
  const toggle = (): void => {
    if (atEnd) goToStep(0);
    setPlaying(!playing && total > 1);
  };

  useEffect(() => () => setPlaying(false), []);
  useEffect(() => {
    if (playing && atEnd) return setPlaying(false);
    const timer =
      playing && shown
        ? setTimeout(() => setView({ step: Math.min(step + stride, total - 1) }), Number(pause))
        : undefined;
    return () => clearTimeout(timer);
  }, [playing, atEnd, shown, step, pause, stride, total]);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      const control =
        event.target instanceof Element && event.target.closest("button, summary, input, .react-flow__node");
      if (event.key !== " " || control || isForField(event)) return;
      event.preventDefault();
      toggle();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  return (
    <fieldset className="player" aria-label="Steps">
      <Button icon={ChevronLeft} repeats label="Step back" onClick={() => stepBy(-1)} />
      <Button
        icon={playing ? Pause : Play}
        label={playing ? "Pause" : "Play"}
        tone="primary"
        onClick={toggle}
      />
      <Button icon={ChevronRight} repeats label="Step on" onClick={() => stepBy(1)} />
      <input
        type="range"
        aria-label="Step"
        min={1}
        max={total}
        value={step + 1}
        onChange={(event) => goToStep(event.target.valueAsNumber - 1)}
      />
      <span className="player-count">
        {step + 1} of {total}
      </span>
      <SelectField label="Speed" bare value={pause} options={SPEEDS} onChange={setPause} />
      <Button icon={X} label="Stop watching" tone="quiet" onClick={() => setView({ step: undefined })} />
    </fieldset>
  );
}
