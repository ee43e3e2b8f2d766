// The comparison while the editor is open: each contender's figures, and the slider. Charts have no room under the
// picture, and their curves would run a program many times over for each press of Run.
import type { JSX } from "react";
import { isProgram, isRule } from "../../../core/contenders";
import type { ContenderId, Metric } from "../../../core/types";
import {
  useChosenUnplaced,
  useContenders,
  useIsStale,
  useResults,
  useShown,
  useUnplacedPrograms,
} from "../../../state/results/hooks";
import { Button } from "../../../ui/Button";
import { showDialog } from "../../../ui/Dialog";
import { Marker } from "../../../ui/Marker";
import { MetricCell } from "../compare/MetricsTable";
import TableDialog from "../compare/TableDialog";
import { useLoadAxis } from "../compare/useLoadAxis";
import { Verdict } from "../compare/Verdict";
import { AxisMenu, LoadSlider, OtherFactors } from "../compare/WhatIf";

const ESSENTIAL: Metric[] = ["total_delay", "energy_j", "rejected_apps"];
const FURTHER: Metric[] = ["cost", "missed_deadlines"];

const rank = (id: ContenderId): number => (isProgram(id) || isRule(id) ? 0 : 1);

/** With `compact` it leaves half of the width to the details, and has only the table. */
export default function Scores({ compact }: { compact: boolean }): JSX.Element {
  const results = useResults();
  const shown = useShown();
  const unplaced = useUnplacedPrograms();
  const chosen = useChosenUnplaced() ?? shown;
  const isStale = useIsStale();
  const axis = useLoadAxis(false);
  const metrics = compact ? ESSENTIAL : [...ESSENTIAL, ...FURTHER];
  const columns = results?.comparison.columns.filter(({ metric }) => metrics.includes(metric)) ?? [];
  // The person's own come first, so that they never scroll out of sight.
  const rows = [...useContenders(), ...unplaced];
  // A program keeps its row while it has no figures, so that the table does not jump with each run.
  const programIds = results?.programs.map(({ id }) => id) ?? [];
  rows.sort((a, b) => rank(a.id) - rank(b.id) || programIds.indexOf(a.id) - programIds.indexOf(b.id));
  return (
    <section className="comparison scores" aria-label="Comparison" aria-busy={isStale}>
      <Verdict curvesFailed={false} />
      <table className="table">
        <thead>
          <tr>
            <th scope="col">
              <span className="sr-only">Placement</span>
            </th>
            {columns.map(({ metric, label }) => (
              <th key={metric} scope="col" className="number">
                {compact && metric === "rejected_apps" ? "Rejected" : label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id} className={row.id === chosen?.id ? "current" : undefined}>
              <th scope="row">
                <Marker style={row.style} /> {row.name}
              </th>
              {"status" in row ? (
                <td colSpan={columns.length} className="muted">
                  {row.status}
                </td>
              ) : (
                results &&
                columns.map((column) => (
                  <MetricCell key={column.metric} results={results} column={column} contender={row} />
                ))
              )}
            </tr>
          ))}
        </tbody>
      </table>
      {compact ? (
        <OtherFactors />
      ) : (
        <fieldset className="what-if" aria-label="What if">
          <OtherFactors axis={axis.name} />
          <AxisMenu axis={axis} />
          <LoadSlider axis={axis} />
          <Button tone="quiet" onClick={() => showDialog(<TableDialog />)}>
            Table
          </Button>
        </fieldset>
      )}
    </section>
  );
}
