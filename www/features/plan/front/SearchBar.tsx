// The bar under the front's chart. It says what the search is doing, and stops it or lets it go on.
import { Play, Square } from "lucide-react";
import type { JSX } from "react";
import { format } from "../../../core/mainThread";
import type { FrontSummary } from "../../../core/types";
import { Button } from "../../../ui/Button";
import { TimeLeft } from "../../../ui/ProgressBar";
import { useAsPressed } from "../../../ui/useAsPressed";
import { counted } from "../../../ui/words";
import { ProofBadge } from "../shared/ProofBadge";
import type { Setup } from "../shared/settings";
import { budgetSoFar, usePreparation } from "./search";
import "../../../ui/player/transport.css";

interface Props {
  setup: Setup;
  summary?: FrontSummary;
  searching: boolean;
  secondsLeft?: number;
}

function statusOf(summary: FrontSummary | undefined, searching: boolean): string {
  if (!summary) return searching ? "Running the four algorithms…" : "";
  if (searching) return summary.admitting ? "Admitting as many bolts as it can…" : "Searching…";
  const points = counted(summary.points.length, "point");
  return summary.proven
    ? `${points}. No placement of these applications does better.`
    : `${points}, the best found in ${format(summary.evaluations, "score")} evaluations.`;
}

export function SearchBar({ setup, summary, searching, secondsLeft }: Props): JSX.Element {
  const { settings, default_budget, most_budget, change } = setup;
  const latestPreparation = usePreparation();
  const preparation = searching && !summary ? latestPreparation : undefined;
  const further = (): void => change({ budget: Math.min(most_budget, settings.budget + default_budget) });
  const press = useAsPressed(searching, (stops) => (stops ? change({ budget: budgetSoFar() }) : further()));
  return (
    <fieldset className="player front-search" aria-label="Search">
      <Button
        icon={searching ? Square : Play}
        disabled={!searching && (!summary || summary.exhausted || settings.budget === most_budget)}
        leaves={searching}
        {...press}
      >
        {searching ? "Stop" : "Search further"}
      </Button>
      <p className="muted grow" role="status">
        {preparation ? `${preparation.stage}…` : statusOf(summary, searching)}
      </p>
      {searching && <TimeLeft secondsLeft={preparation?.secondsLeft ?? secondsLeft} />}
      {preparation && <progress aria-label={preparation.stage} value={preparation.share} />}
      {searching && !preparation && (
        <progress aria-label="Evaluations spent" max={settings.budget || 1} value={summary?.evaluations} />
      )}
      {!searching && summary && <ProofBadge proven={summary.proven} />}
    </fieldset>
  );
}
