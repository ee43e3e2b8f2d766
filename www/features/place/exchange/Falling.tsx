import type { JSX } from "react";
import type { ExchangeSight } from "../../../core/types";
import { useRemarks } from "../../../state/results/Remarks";
import { ChartView } from "../../../ui/ChartView";
import "./exchange.css";

const WAITING = "An application that waits counts as if its bolts were at its sink.";

/** Stands in place of the comparison. */
export default function Falling({ sight }: { sight: ExchangeSight }): JSX.Element {
  const remarks = [WAITING, ...useRemarks()];
  return (
    <section className="falling" aria-label="Traffic">
      {sight.charts.map((chart) => (
        <div key={chart.title}>
          <ChartView chart={chart} remarks={remarks} />
        </div>
      ))}
    </section>
  );
}
