// The details of one change that a program made: which bolts went where, and what that did to the metrics.
import type { JSX } from "react";
import { format, metricLabel } from "../../../../core/mainThread";
import type { ChangeDetail, Unit } from "../../../../core/types";
import { useAllows } from "../../../../state/policy";
import { useNames } from "../../../../state/useNames";
import { usePaged } from "../../../../ui/Paged";
import { Panel } from "../../details/Panel";

interface Props {
  /** The program's name. */
  name: string;
  change: ChangeDetail;
  delayUnit: Unit;
}

export default function ChangePanel({ name, change, delayUnit }: Props): JSX.Element {
  const names = useNames();
  const showsNumbers = useAllows("numbers");
  const { rows, pager } = usePaged(change.bolts, 50, "bolts");
  const server = (id: string | null): string => (id === null ? "–" : names.server(id));
  const metrics = [
    ["total_delay", delayUnit],
    ["energy_j", "joules"],
  ] as const;
  return (
    <Panel title={`What ${name} changes`}>
      {change.note && <p className="notice">{change.note}</p>}
      <table className="table" aria-label="The change">
        <thead>
          <tr>
            <td />
            <th scope="col">Before</th>
            <th scope="col">After</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([bolt, index]) => (
            <tr key={index}>
              <th scope="row">{bolt.name}</th>
              <td>{server(bolt.from)}</td>
              <td>{server(bolt.to)}</td>
            </tr>
          ))}
          {showsNumbers &&
            metrics.map(([metric, unit]) => (
              <tr key={metric}>
                <th scope="row">{metricLabel(metric)}</th>
                <td>{format(change.before[metric], unit, 4)}</td>
                <td>{format(change.after[metric], unit, 4)}</td>
              </tr>
            ))}
        </tbody>
      </table>
      {pager}
    </Panel>
  );
}
