import { type JSX, memo } from "react";
import { format } from "../../../core/mainThread";
import type { Standings } from "../../../state/results/results";

interface Props {
  results: Standings;
  /** Those of `results.contenders` that may be shown. */
  contenders: Standings["contenders"];
}

/** The values at the marker as a table for screen readers, which cannot read the charts. */
export const MarkerValues = memo(({ results, contenders }: Props): JSX.Element => {
  const { columns } = results.comparison;
  return (
    <div className="sr-only">
      <table className="marker-values">
        <caption>Each algorithm's metrics</caption>
        <thead>
          <tr>
            <th scope="col">Placement</th>
            {columns.map(({ metric, label }) => (
              <th key={metric} scope="col">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {contenders.map((contender) => (
            <tr key={contender.id} data-contender={contender.id}>
              <th scope="row">{contender.name}</th>
              {columns.map(({ metric, values, unit }) => (
                <td key={metric} data-metric={metric}>
                  {contender.metrics ? format(values[results.contenders.indexOf(contender)], unit) : "…"}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
});
