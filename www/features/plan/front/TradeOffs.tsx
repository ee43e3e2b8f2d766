// The trade-offs: the Pareto front of delay against energy or cost, that is, the placements in which neither
// can be lowered without raising the other.
import { type JSX, useMemo, useState } from "react";
import type { FrontProgress, FrontRival, FrontZoom } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { remarksOn } from "../../../state/results/caveats";
import { useContenders, useResults } from "../../../state/results/hooks";
import { MissingPrograms } from "../../../state/results/MissingPrograms";
import type { Result } from "../../../state/results/results";
import { ChartView } from "../../../ui/ChartView";
import { QuantityField, SelectField } from "../../../ui/fields";
import { Caveats } from "../shared/Caveats";
import { Fold } from "../shared/Fold";
import { Obstacle } from "../shared/Obstacle";
import { OutlayChoice } from "../shared/OutlayChoice";
import { PartFrame } from "../shared/PartFrame";
import { SeedSetting } from "../shared/SeedSetting";
import type { Setup } from "../shared/settings";
import { BoundsTable } from "./BoundsTable";
import { ChosenPoint } from "./ChosenPoint";
import { Questions } from "./Questions";
import { SearchBar } from "./SearchBar";
import { isSameProblem, useSearch } from "./search";

const ZOOMS = [
  ["all", "Everything"],
  ["front", "Whole front"],
  ["fast", "Fast end"],
] as const;

/** It is a constant so that the search is not asked again at every render. */
const NO_CONTENDERS: Result[] = [];

const asRival = ({ id, name, style, metrics, statuses }: Result): FrontRival => ({
  contender: { id, name, style },
  metrics,
  admitted: statuses.map((status) => status === "admitted"),
});

/** Chooses the point that is nearest to an energy or a cost. Without one, the search chooses. */
function chooseNear({ settings, change }: Setup, outlay?: number): void {
  change({
    [settings.against === "cost" ? "chosen_cost" : "chosen_energy_j"]: outlay,
    chosen_answer: undefined,
  });
}

export function TradeOffs({ setup }: { setup: Setup }): JSX.Element {
  const { settings, most_budget, change } = setup;
  const [zoom, setZoom] = useState<FrontZoom>("all");
  const all = useContenders();
  const results = useResults();
  const setting = useDocument((state) => state.setting);
  // Results that are an edit behind must not be drawn against the new problem's front.
  const contenders = results && isSameProblem(results.setting, setting) ? all : NO_CONTENDERS;
  const view = useMemo(() => ({ zoom, rivals: contenders.map(asRival) }), [zoom, contenders]);
  const { progress, secondsLeft, faults, running } = useSearch(settings, view);
  const summary = progress?.summary;
  const isEmpty = summary?.admitted.length === 0;
  const found = isEmpty ? undefined : progress;
  // Choosing a point also keeps the worker busy for a moment, but is no search.
  const searching = running && (!summary || (!summary.exhausted && summary.evaluations < settings.budget));
  const against = settings.against ?? "energy";
  return (
    <PartFrame
      busy={running}
      caption={`Each point is a placement that no other beats on both delay and ${against}.`}
      actions={
        <>
          <OutlayChoice label="Delay against" value={against} onChange={(it) => change({ against: it })} />
          <SelectField label="Range of the chart" bare value={zoom} options={ZOOMS} onChange={setZoom} />
        </>
      }
      player={
        !isEmpty && (
          <SearchBar setup={setup} summary={summary} searching={searching} secondsLeft={secondsLeft} />
        )
      }
      findings={
        <>
          <Caveats />
          <MissingPrograms />
          {found && <PointFindings setup={setup} progress={found} contenders={contenders} />}
          <Fold title="The search">
            <div className="fields">
              <SeedSetting setup={setup} />
              <QuantityField
                label="Evaluations"
                unit="score"
                whole
                max={most_budget}
                value={settings.budget}
                onCommit={(budget) => change({ budget })}
              />
            </div>
          </Fold>
        </>
      }
    >
      {faults && <Obstacle title="There is no front yet" faults={faults} />}
      {isEmpty && <Obstacle title="There is no finished application to place yet" />}
      {found && (
        <div className="plan-chart">
          <ChartView
            chart={found.chart}
            remarks={remarksOn(setting, found.summary.admitted.length)}
            // A contender's marker leads to what the front does on about the same outlay.
            onPick={(series, point) => chooseNear(setup, found.chart.series[series]?.points[point]?.x)}
          />
        </div>
      )}
    </PartFrame>
  );
}

interface PointFindingsProps {
  setup: Setup;
  progress: FrontProgress;
  contenders: Result[];
}

function PointFindings({ setup, progress, contenders }: PointFindingsProps): JSX.Element {
  const { summary } = progress;
  const { delay_limit, slowest_limit, power_limit_w, cost_limit } = setup.settings;
  const unit = summary.delay_unit;
  // The first choice is left to the search, so that it follows that point as the front improves.
  const choose = (index: number): void =>
    chooseNear(
      setup,
      index === summary.first_choice ? undefined : (summary.points[index]?.outlay ?? undefined),
    );
  return (
    <>
      <ChosenPoint progress={progress} unit={unit} onChoose={choose} />
      <Fold
        title={`Limits on delay or ${summary.against === "cost" ? "cost" : "power"}`}
        startsOpen={(delay_limit ?? slowest_limit ?? power_limit_w ?? cost_limit) !== undefined}
      >
        <Questions setup={setup} progress={progress} unit={unit} />
      </Fold>
      <Fold title="Distance from the bounds">
        <BoundsTable summary={summary} contenders={contenders} unit={unit} />
      </Fold>
    </>
  );
}
