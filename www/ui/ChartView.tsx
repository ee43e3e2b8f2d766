// Shows a chart. The core draws it on a canvas, and says where each point is, for hovering and clicking.
import { Table2 } from "lucide-react";
import {
  type JSX,
  lazy,
  type MouseEvent,
  type PointerEvent,
  useContext,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { drawChart } from "../core/mainThread";
import type { Chart, Drawing, Hit } from "../core/types";
import { Button } from "./Button";
import { showDialog } from "./Dialog";
import { TextScale } from "./textScale";
import { useTheme } from "./theme";
import { fitCanvas, useSize } from "./useSize";

const ChartData = lazy(() => import("./ChartData"));
/** The pointer hits a point or a bar from at most this many pixels away. */
const HIT_DISTANCE = 24;
/** A press this many pixels outside the plot still counts as one on its edge. */
const EDGE = 8;
/** A press that moves by more than this many pixels is a drag. */
const DRAG_DISTANCE = 4;
/** This is beyond any canvas, at whatever scale the core has left it. */
const FAR = 1e6;

interface Props {
  chart: Chart;
  /** Notes that the page shows around the chart. An exported figure has them in its caption. */
  remarks?: string[];
  /** In CSS pixels; without it, the chart fills its parent. Either way it grows until its text fits. */
  height?: number;
  /** Called when a point or bar is clicked, or chosen in the data table. */
  onPick?: (series: number, point: number) => void;
  /** Called while the plot is pressed, with the pointer's place along the x axis from 0 to 1. */
  onPickX?: (fraction: number) => void;
  /** Called when the ends of the x axis move, with their distances in CSS pixels from the left edge. */
  onPlotArea?: (area: { left: number; right: number }) => void;
}

function nearest(hits: Hit[], x: number, y: number): Hit | undefined {
  const distance = ({ bounds: [left, top, right, bottom] }: Hit): number =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  return hits.filter((hit) => distance(hit) <= HIT_DISTANCE).sort((a, b) => distance(a) - distance(b))[0];
}

export function ChartView({ chart, remarks, height, onPick, onPickX, onPlotArea }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawing = useRef<Drawing>(undefined);
  /** Gives the hits of the chart on the canvas. */
  const hitsOf = useRef<() => Hit[]>(undefined);
  /** The latest press that has picked a place on the x axis. */
  const pressed = useRef<{ x: number; isDrag: boolean }>(undefined);
  const [leastHeight, setLeastHeight] = useState(0);
  const [tooltip, setTooltip] = useState<{ text: string; x: number; y: number }>();
  const size = useSize(box);
  const theme = useTheme();
  const zoom = useContext(TextScale);
  // As text, an equal chart from a later render is not drawn again.
  const chartJson = JSON.stringify(chart);

  const reportPlotArea = useEffectEvent((left: number, right: number) => onPlotArea?.({ left, right }));
  const [left, setLeft] = useState(0);
  const [right, setRight] = useState(0);
  useEffect(() => {
    if (right > left) reportPlotArea(left, right);
  }, [left, right]);

  useEffect(() => {
    if (canvas.current && size.width > 0 && size.height > 0) fitCanvas(canvas.current, size);
  }, [size]);
  useEffect(() => {
    const element = canvas.current;
    if (!element || size.width === 0 || size.height === 0) return;
    const draw = (wantsHits: boolean): Drawing => {
      // Sizing the canvas again would clear it too, but have the browser lay the page out for each chart.
      element.getContext("2d")?.clearRect(0, 0, FAR, FAR);
      const frame = {
        width: size.width / zoom,
        height: size.height / zoom,
        density: size.density * zoom,
        theme,
        wants_hits: wantsHits,
      };
      return drawChart(element, chartJson, frame);
    };
    drawing.current = draw(false);
    // Most charts are replaced before anyone points at them, so only then is one drawn again for its hits.
    let hits: Hit[] | undefined;
    hitsOf.current = () => {
      hits ??= draw(true).hits;
      return hits;
    };
    const { plot_area, least_height } = drawing.current;
    setLeft(plot_area[0] * zoom);
    setRight(plot_area[2] * zoom);
    setLeastHeight(Math.ceil(least_height * zoom));
    setTooltip(undefined);
  }, [chartJson, size, theme, zoom]);

  const hitAt = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Hit | undefined =>
    nearest(hitsOf.current?.() ?? [], offsetX / zoom, offsetY / zoom);
  const hover = (event: MouseEvent): void => {
    const hit = hitAt(event);
    setTooltip(hit && { text: hit.text, x: event.nativeEvent.offsetX, y: event.nativeEvent.offsetY });
  };
  const pick = (event: MouseEvent): void => {
    const hit = hitAt(event);
    hover(event);
    if (hit) onPick?.(hit.series, hit.point);
  };
  const pickX = ({ nativeEvent: { offsetX } }: MouseEvent): void =>
    onPickX?.(Math.min(1, Math.max(0, (offsetX - left) / (right - left))));
  const isInPlot = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): boolean =>
    offsetX > left - EDGE &&
    offsetX < right + EDGE &&
    offsetY / zoom > (drawing.current?.plot_area[1] ?? 0) - EDGE;
  const capture = (event: PointerEvent): void => {
    pressed.current = undefined;
    // A finger may be starting to scroll, so it picks only by a tap.
    if (!onPickX || event.button !== 0 || event.pointerType === "touch" || !isInPlot(event)) return;
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  // This waits for the mouse event, which the page holds back if it is the second of a double click on a button.
  const press = (event: MouseEvent): void => {
    if (!onPickX || event.button !== 0 || !isInPlot(event)) return;
    pressed.current = { x: event.clientX, isDrag: false };
    pickX(event);
  };
  const move = (event: PointerEvent): void => {
    if (pressed.current && event.currentTarget.hasPointerCapture(event.pointerId)) {
      pressed.current.isDrag ||= Math.abs(event.clientX - pressed.current.x) > DRAG_DISTANCE;
      pickX(event);
    } else hover(event);
  };
  // The end of a drag is a click too, but must not choose whichever curve it ends near.
  const click = (event: MouseEvent): void => {
    if (!pressed.current?.isDrag) pick(event);
  };
  return (
    <div ref={box} className="chart" style={{ height, minHeight: leastHeight || undefined }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Chart: ${chart.title}`}
        aria-description={chart.finding}
        style={{ cursor: onPickX ? "ew-resize" : tooltip && onPick ? "pointer" : undefined }}
        onPointerDown={capture}
        onMouseDown={press}
        onPointerMove={move}
        onPointerLeave={(event) => event.pointerType === "mouse" && setTooltip(undefined)}
        onClick={click}
      />
      <Button
        icon={Table2}
        tone="quiet"
        label={`Data and export: ${chart.title}`}
        onClick={() => showDialog(<ChartData chart={chart} remarks={remarks} onPick={onPick} />)}
      />
      {tooltip && (
        <div
          className="chart-tip"
          style={{
            left: tooltip.x,
            top: tooltip.y,
            translate: `${(-100 * tooltip.x) / size.width}% calc(-100% - 10px)`,
          }}
        >
          {tooltip.text}
        </div>
      )}
    </div>
  );
}
