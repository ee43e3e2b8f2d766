// The controls under the charts that vary the scenario without changing it: the slider, and the choice of its factor.
import { type JSX, useRef } from "react";
import { format } from "../../../core/mainThread";
import type { Setting } from "../../../core/types";
import { setView, setWhatIf, useDocument } from "../../../state/document";
import { keepWhatIf } from "../../../state/edit/whatIf";
import { useAllows, usePolicy } from "../../../state/policy";
import { caveatsOf } from "../../../state/results/caveats";
import { AXES } from "../../../state/view";
import { Button } from "../../../ui/Button";
import { DELAY_MODELS } from "../../../ui/fieldNames";
import { DIVIDER, Menu, type MenuItem } from "../../../ui/Menu";
import { useSize } from "../../../ui/useSize";
import {
  AXIS_LABELS,
  type AxisName,
  factorOf,
  isLogarithmic,
  isMoved,
  isVaried,
  positionOf,
  ticksOf,
  valueAt,
} from "./axes";
import type { LoadAxis } from "./useLoadAxis";

const factorText = (factor: number): string => `× ${format(factor, "plain")}`;

function tickText(axis: AxisName, position: number): string {
  const value = valueAt(axis, position);
  if (axis === "apps") return String(value);
  return isLogarithmic(axis) && value < 0.5 ? `× 1/${format(1 / value, "plain")}` : factorText(value);
}

function valueText(axis: AxisName, { scenario, what_if }: Setting): string {
  const value = factorOf(axis, what_if, scenario.apps.length);
  return axis === "apps" ? `${value} of ${scenario.apps.length}` : factorText(value);
}

/** Moves the marker. A factor that changes nothing is stored as no factor at all. */
export function moveMarker(axis: AxisName, position: number): void {
  const { scenario, what_if } = useDocument.getState().setting;
  const value = valueAt(axis, position);
  if (value === factorOf(axis, what_if, scenario.apps.length)) return;
  const changes = isMoved(axis, { [axis]: value }, scenario.apps.length);
  // The axis is stored too, or the usual one would take its place as the slider passes × 1.
  setView({ axis, whatIf: { ...what_if, [axis]: changes ? value : undefined } });
}

/** The slider, which is also the x axis of the charts above it. */
export function LoadSlider({ axis: { name, span } }: { axis: LoadAxis }): JSX.Element {
  const setting = useDocument((state) => state.setting);
  const mayKeep = useAllows("drawing");
  const isTalk = usePolicy((policy) => policy.talk);
  const scale = useRef<HTMLDivElement>(null);
  const slider = useRef<HTMLInputElement>(null);
  const { width, height } = useSize(scale);
  const [first, last] = span;
  // A character is about half as wide as its line is high.
  const tickWidth = height * (0.4 + 0.52 * Math.max(5, ...span.map((end) => tickText(name, end).length)));
  const ticks = ticksOf(name, span, 1 + width / (tickWidth || Infinity));
  // The button that was pressed goes away, so the focus must go somewhere.
  const thenFocus = (action: () => void) => (): void => {
    slider.current?.focus({ preventScroll: true });
    action();
  };
  return (
    <div className="load-slider">
      <input
        ref={slider}
        type="range"
        aria-label={AXIS_LABELS[name]}
        aria-valuetext={valueText(name, setting)}
        min={first}
        max={last}
        value={positionOf(name, factorOf(name, setting.what_if, setting.scenario.apps.length))}
        onChange={(event) => moveMarker(name, event.target.valueAsNumber)}
      />
      <div ref={scale} className="load-ticks" aria-hidden="true">
        {ticks.map((tick) => (
          <span key={tick} style={{ left: `${(100 * (tick - first)) / (last - first)}%` }}>
            {tickText(name, tick)}
          </span>
        ))}
      </div>
      {isVaried(setting) && !isTalk && (
        <div className="load-actions">
          <Button tone="quiet" onClick={thenFocus(() => setView({ whatIf: {} }))}>
            Reset
          </Button>
          {mayKeep && (
            <Button
              tone="quiet"
              title="Write these changes into the scenario"
              onClick={thenFocus(keepWhatIf)}
            >
              Keep
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

/** Names the factor on the axis with its value, and offers the other factors and the other delay model. */
export function AxisMenu({ axis }: { axis: LoadAxis }): JSX.Element {
  const setting = useDocument((state) => state.setting);
  const isTalk = usePolicy((policy) => policy.talk);
  const text = `${AXIS_LABELS[axis.name]} ${valueText(axis.name, setting)}`;
  if (isTalk) return <strong className="load-name">{text}</strong>;
  const own = setting.scenario.model.delay;
  const items = [
    { group: "Vary with the slider" },
    ...AXES.map((name): MenuItem => [AXIS_LABELS[name], () => setView({ axis: name })]),
    DIVIDER,
    isLogarithmic(axis.name) &&
      ([axis.isWide ? "Usual range" : "Wider range", () => axis.setWide(!axis.isWide)] as const),
    ...DELAY_MODELS.filter(([model]) => model !== (setting.what_if.delay ?? own)).map(
      ([model, words]): MenuItem => [
        `Delay ${words}`,
        () => setWhatIf({ delay: model === own ? undefined : model }),
      ],
    ),
  ];
  return (
    <Menu label={`What if: ${text}`} className="load-name" hasArrow items={items}>
      {text}
    </Menu>
  );
}

/** Says what is varied besides the factor on the axis, since that changes the results too. */
export function OtherFactors({ axis }: { axis?: AxisName }): JSX.Element | null {
  const { scenario, what_if } = useDocument((state) => state.setting);
  const others = axis ? { ...what_if, [axis]: undefined } : what_if;
  const sentence = caveatsOf({ scenario, what_if: others }, scenario.apps.length).what_if;
  return sentence ? <p className="other-factors">{sentence}</p> : null;
}
