import { Table2 } from "lucide-react";
import { type JSX, lazy, type MouseEvent, useContext, useEffect, useRef, useState } from "react";
import { drawChart } from "../core/here";
import type { Chart, Hit } from "../core/types";

import { Button } from "./Button";
import { showDialog } from "./Dialog";
import { TextScale } from "./textScale";
import { useTheme } from "./theme";
import { fitCanvas, useSize } from "./useSize";

const ChartData = lazy(() => import("./ChartData"));
const REACH = 24;

interface Props {
  chart: Chart;
  /** What the page says around the chart, and its files must therefore say themselves. */
  remarks?: string[];
  /** In CSS pixels; without it, the chart fills its parent. */
  height?: number;
  /** Called when a point or bar is clicked, or chosen in the data table. */
  onPick?: (series: number, point: number) => void;
  onDrawn?: (hits: Hit[]) => void;
}

function nearest(hits: Hit[], x: number, y: number): Hit | undefined {
  const distance = ({ bounds: [left, top, right, bottom] }: Hit): number =>
    Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
  return hits.filter((hit) => distance(hit) <= REACH).sort((a, b) => distance(a) - distance(b))[0];
}

/** A chart drawn by the core, with values on hover and a button for its data and export. */
export function ChartView({ chart, remarks, height, onPick, onDrawn }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const hits = useRef<Hit[]>([]);
  const [tip, setTip] = useState<{ text: string; x: number; y: number }>();
  const size = useSize(box);
  const theme = useTheme();
  const zoom = useContext(TextScale);
  const text = JSON.stringify(chart);

  useEffect(() => {
    if (!canvas.current || size.width === 0 || size.height === 0) return;
    fitCanvas(canvas.current, size);
    const frame = {
      width: size.width / zoom,
      height: size.height / zoom,
      density: size.density * zoom,
      theme,
    };
    hits.current = drawChart(canvas.current, text, frame);
    setTip(undefined);
    onDrawn?.(hits.current);
  }, [text, size, theme, zoom, onDrawn]);

  const hitAt = ({ nativeEvent: { offsetX, offsetY } }: MouseEvent): Hit | undefined =>
    nearest(hits.current, offsetX / zoom, offsetY / zoom);
  const hover = (event: MouseEvent): void => {
    const hit = hitAt(event);
    setTip(hit && { text: hit.text, x: event.nativeEvent.offsetX, y: event.nativeEvent.offsetY });
  };
  const pick = (event: MouseEvent): void => {
    const hit = hitAt(event);
    hover(event);
    if (hit) onPick?.(hit.series, hit.point);
  };
  return (
    <div ref={box} className="chart" style={{ height }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Chart: ${chart.title}`}
        style={{ cursor: tip && onPick ? "pointer" : undefined }}
        onPointerMove={hover}
        onPointerLeave={(event) => event.pointerType === "mouse" && setTip(undefined)}
        onClick={pick}
      />
      <Button
        icon={Table2}
        tone="quiet"
        label={`Data and export: ${chart.title}`}
        onClick={() => showDialog(<ChartData chart={chart} remarks={remarks} onPick={onPick} />)}
      />
      {tip && (
        <div
          className="chart-tip"
          style={{ left: tip.x, top: tip.y, translate: `${(-100 * tip.x) / size.width}% calc(-100% - 10px)` }}
        >
          {tip.text}
        </div>
      )}
    </div>
  );
}
