// The findings of the Place view, which say which algorithm does better: delay, energy and rejections against
// load, with one slider under them.
import {
  type ComponentProps,
  type CSSProperties,
  type JSX,
  lazy,
  useContext,
  useMemo,
  useRef,
  useState,
} from "react";
import { setView, useDocument } from "../../../state/document";
import { stageOf } from "../../../state/mode";
import { showContender } from "../../../state/modeActions";
import { useAllows, usePolicy } from "../../../state/policy";
import { remarksOn } from "../../../state/results/caveats";
import {
  useEarly,
  useIsStale,
  useResults,
  useUnplacedPrograms,
  useVisible,
} from "../../../state/results/hooks";
import { shownAmong } from "../../../state/results/results";
import { Button } from "../../../ui/Button";
import { ChartView } from "../../../ui/ChartView";
import { showDialog } from "../../../ui/Dialog";
import { TextScale } from "../../../ui/textScale";
import { useIsOnScreen } from "../../../ui/useIsOnScreen";
import { useSize } from "../../../ui/useSize";
import { useTrueFor } from "../../../ui/useTrueFor";
import { isVaried } from "./axes";
import { chartedColumns, FigureMenu, FigureSwitch } from "./figures";
import { loadChart } from "./loadCharts";
import { MarkerValues } from "./MarkerValues";
import { useLoadAxis } from "./useLoadAxis";
import { Verdict } from "./Verdict";
import { AxisMenu, LoadSlider, moveMarker, OtherFactors } from "./WhatIf";

const TableDialog = lazy(() => import("./TableDialog"));

/** From this width on, which only an embedded comparison has, the charts stand side by side. */
const ROW_WIDTH = 960;

/** It alone follows whether the results are current, since that changes twice with each step of the slider. */
function Frame({ className, ...rest }: ComponentProps<"section">): JSX.Element {
  const early = useEarly();
  const stale = useIsStale();
  const isOutdated = useTrueFor(stale && !early, 120);
  return (
    <section
      {...rest}
      className={`${className} ${isOutdated ? "outdated" : ""}`}
      aria-label="Comparison"
      aria-busy={stale}
      data-early={early && ""}
    />
  );
}

/** With `compact` it is a strip with one chart, which leaves the rest of the column to the details. */
export function Comparison({ compact = false }: { compact?: boolean }): JSX.Element {
  const box = useRef<HTMLElement>(null);
  const early = useEarly();
  const complete = useResults();
  const results = early ?? complete;
  const unplaced = useUnplacedPrograms();
  const visible = useVisible(results?.contenders);
  // A program that runs again keeps its curve and its place in the legend meanwhile.
  const contenders = useMemo(
    () => [...visible, ...(early ? [] : unplaced.filter(({ status }) => status === "running"))],
    [visible, early, unplaced],
  );
  const mayVary = useAllows("whatIf");
  const showsAlgorithms = useAllows("results");
  const showsResults = useAllows("numbers") && (showsAlgorithms || contenders.length > 0);
  const isTalk = usePolicy((policy) => policy.talk);
  const figure = useDocument(({ view }) => view.figure);
  const shownId = useDocument(({ view }) =>
    stageOf(view.mode) === "all" ? undefined : shownAmong([...contenders, ...unplaced], view.contender)?.id,
  );
  // If it is the what-if that leaves nothing to place, the slider must stay to take that back.
  const hasApps = useDocument(({ setting }) =>
    results?.opened.apps.length === 0 && !isVaried(results.setting)
      ? false
      : setting.scenario.apps.length > 0,
  );

  // Curves would tell what the slider does, so an exercise that locks the slider gets bars.
  const wantsBars = useDocument(({ view }) => view.bars) || !mayVary;
  const axis = useLoadAxis(useIsOnScreen(box) && showsResults && hasApps && !wantsBars);
  const isHeld = axis.curves.state === "held";
  const showsBars = wantsBars || isHeld;
  const toggleBars = (): void => {
    setView({ bars: showsBars ? undefined : true });
    if (isHeld) axis.curves.ask();
  };

  const columns = results?.comparison.columns ?? [];
  const remarks = results && remarksOn(results.setting, results.opened.apps.length);
  const isRow = useSize(box).width >= ROW_WIDTH * useContext(TextScale);
  const showing = {
    contenders,
    shownId,
    isRow,
    hasFindings: showsAlgorithms,
    axis: showsBars ? undefined : axis,
  };
  const room = compact ? 1 : isTalk ? 3 : 4;
  const charts =
    results && hasApps
      ? chartedColumns(columns, figure, room).map((it) => loadChart(it, { ...showing, results }))
      : [];

  const [plot, setPlot] = useState<{ left: number; right: number }>();
  const track = plot &&
    !isRow && { "--track-left": `${plot.left}px`, "--track-width": `${plot.right - plot.left}px` };
  const [first, last] = axis.span;
  const pickLoad = (fraction: number): void =>
    moveMarker(axis.name, Math.round(first + fraction * (last - first)));
  return (
    <Frame
      ref={box}
      className={`comparison ${compact ? "compact" : "full"}`}
      style={(track || undefined) as CSSProperties | undefined}
      data-curves={showsBars || !showsResults || !hasApps ? undefined : axis.curves.state}
    >
      {showsResults ? (
        <>
          <Verdict curvesFailed={!showsBars && axis.curves.state === "failed"} />
          {results && <MarkerValues results={results} contenders={contenders} />}
          <div className={isRow ? "comparison-charts in-a-row" : "comparison-charts"}>
            {charts.map((chart) => (
              <ChartView
                key={chart.title}
                chart={chart}
                remarks={remarks}
                onPick={(series) => showContender(contenders[series]?.id ?? "da")}
                onPickX={showsBars ? undefined : pickLoad}
                onPlotArea={showsBars ? undefined : setPlot}
              />
            ))}
          </div>
        </>
      ) : (
        <p className="muted comparison-hidden">The algorithms' results are hidden here.</p>
      )}
      {hasApps && (
        <fieldset className="what-if" aria-label="What if">
          {mayVary && <LoadSlider axis={axis} />}
          <OtherFactors axis={mayVary ? axis.name : undefined} />
          <div className="comparison-tools">
            {mayVary && <AxisMenu axis={axis} />}
            {showsResults && !isTalk && (
              <div className="comparison-forms">
                {compact ? <FigureSwitch columns={columns} /> : <FigureMenu columns={columns} />}
                {mayVary && (!compact || showsBars) && (
                  <Button
                    tone="quiet"
                    aria-pressed={showsBars}
                    title={
                      isHeld
                        ? "This scenario's curves take a while. Switch the bars off to compute them."
                        : undefined
                    }
                    onClick={toggleBars}
                  >
                    Bars
                  </Button>
                )}
                <Button tone="quiet" onClick={() => showDialog(<TableDialog />)}>
                  Table
                </Button>
              </div>
            )}
          </div>
        </fieldset>
      )}
    </Frame>
  );
}
