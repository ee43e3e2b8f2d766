// The table of results, with a row for each contender and a column for each metric.
import type { JSX } from "react";
import { format } from "../../../core/mainThread";
import { showContender } from "../../../state/modeActions";
import { useAllows } from "../../../state/policy";
import { useShown, useUnplacedPrograms } from "../../../state/results/hooks";
import type { ProgramState, Standings } from "../../../state/results/results";
import { useBoundNotes } from "../../../state/results/useBoundNotes";
import { Term } from "../../../ui/glossary/Term";
import { Marker } from "../../../ui/Marker";
import { counted } from "../../../ui/words";

type Column = Standings["comparison"]["columns"][number];
type Row = Standings["contenders"][number];

const BEST_EXPLAINED = "The least, and without rejecting more than any other, or being late more often";

/** A few words under a value that would mislead without them. */
function caveatOn(
  { metric }: Column,
  { misfit, run, metrics }: Row,
  { opened }: Standings,
): string | undefined {
  if (metric === "total_delay") return misfit ?? undefined;
  if (metric === "network_bps" && run?.approximate) return "not proven least";
  if (metric === "missed_deadlines" && opened.delay_unit !== "seconds") return "not judged";
  if (metric !== "rejected_apps") return undefined;
  if (opened.unfinished.length > 0) return `${counted(opened.unfinished.length, "app")} unfinished`;
  return !run && metrics?.rejected_apps ? "not placed" : undefined;
}

interface CellProps {
  results: Standings;
  column: Column;
  contender: Row;
  /** How far the value is from its lower bound. It is blank until that is known. */
  bound?: string;
}

export function MetricCell({ results, column, contender, bound }: CellProps): JSX.Element {
  const index = results.contenders.indexOf(contender);
  const value = column.values[index];
  const isBest = useAllows("results") && column.best[index];
  const caveat = caveatOn(column, contender, results);
  return (
    <td
      data-metric={column.metric}
      className={isBest ? "number best" : "number"}
      title={isBest ? BEST_EXPLAINED : undefined}
    >
      <span className="value">{contender.metrics ? format(value, column.unit) : "…"}</span>
      {isBest && <span className="sr-only"> (best)</span>}
      {caveat && <small className={contender.misfit ? "danger" : undefined}>{caveat}</small>}
      {!caveat && bound && (
        <small className="bound">{bound.trim() ? <Term name="bound">{bound}</Term> : bound}</small>
      )}
    </td>
  );
}

/** The row of a program that has no placement. */
function UnplacedRow({ program, columns }: { program: ProgramState; columns: number }): JSX.Element {
  const { name, style, status, failure } = program;
  const unanswered = status === "waiting" ? "It has not been run." : "It is running…";
  return (
    <tr>
      <th scope="row">
        <span className="name">
          <Marker style={style} />
          <span>{name}</span>
        </span>
      </th>
      <td colSpan={columns}>
        <div className={failure ? "danger program-failure" : "muted"}>{failure?.message ?? unanswered}</div>
      </td>
    </tr>
  );
}

interface Props {
  results: Standings;
  /** Those of `results.contenders` that may be shown. */
  contenders: Row[];
  /** Whether some contenders have no result yet. */
  isEarly: boolean;
}

export function MetricsTable({ results, contenders, isEarly }: Props): JSX.Element {
  const shown = useShown();
  const unplaced = useUnplacedPrograms();
  const boundNotes = useBoundNotes();
  const { columns } = results.comparison;
  return (
    <table className="table metrics">
      <caption className="sr-only">Each algorithm's metrics</caption>
      <thead>
        <tr>
          <th scope="col">
            <span className="sr-only">Placement</span>
          </th>
          {columns.map(({ metric, label }) => (
            <th key={metric} scope="col" className="number" data-metric={metric}>
              <Term name={metric}>{label}</Term>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {contenders.map((contender) => (
          <tr key={contender.id} className={contender.id === shown?.id ? "current" : undefined}>
            <th scope="row">
              <button
                type="button"
                className="name"
                title={contender.run?.about.summary}
                aria-pressed={contender.id === shown?.id}
                onClick={() => showContender(contender.id)}
              >
                <Marker style={contender.style} />
                <span>{contender.name}</span>
              </button>
              {contender.run?.about.phrase && <small className="phrase">{contender.run.about.phrase}</small>}
            </th>
            {columns.map((column) => (
              <MetricCell
                key={column.metric}
                results={results}
                column={column}
                contender={contender}
                bound={isEarly ? undefined : boundNotes?.get(contender.id)?.[column.metric]}
              />
            ))}
          </tr>
        ))}
        {!isEarly && unplaced.map((it) => <UnplacedRow key={it.id} program={it} columns={columns.length} />)}
      </tbody>
    </table>
  );
}
