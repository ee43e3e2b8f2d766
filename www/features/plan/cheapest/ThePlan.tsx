// The plan is the cheapest placement that admits every application and meets every deadline, with room to spare.
// Its answer and its trial stand on the right. The network, or the finding that is chosen, stands on the left.
import type { JSX } from "react";
import { format } from "../../../core/mainThread";
import type { DeploymentPlan } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { useAllows } from "../../../state/policy";
import { useIsUsed, useResults } from "../../../state/results/hooks";
import { MissingPrograms } from "../../../state/results/MissingPrograms";
import { Diagnostics } from "../../../ui/Diagnostics";
import { LongWait } from "../../../ui/LongWait";
import { showError } from "../../../ui/toasts";
import { Caveats } from "../shared/Caveats";
import { Obstacle } from "../shared/Obstacle";
import { OutlayChoice } from "../shared/OutlayChoice";
import { PartFrame } from "../shared/PartFrame";
import type { Setup } from "../shared/settings";
import { Answer, Verdict } from "./Answer";
import { FindingPicture } from "./FindingPicture";
import { Options } from "./Options";
import { PlanActions } from "./PlanActions";
import { PlanNetwork } from "./PlanNetwork";
import { PlanProgress } from "./PlanProgress";
import { restart, stopStage, usePlan } from "./planning";
import { type Request, useRequest } from "./request";
import { TrialList } from "./TrialList";
import "./cheapest.css";

/** Says what the plan seeks, and what its picture shows that the Place tab's does not. */
function captionOf({ asked }: Request, hasDeadlines: boolean, plan?: DeploymentPlan): string {
  const { rates_factor = 1, survival } = plan ?? {};
  return [
    `The plan seeks the least ${asked.least} that runs everything${hasDeadlines ? " on time" : ""}.`,
    rates_factor !== 1 && `It is shown at rates × ${format(rates_factor, "plain")}.`,
    survival?.spares.length && "Spare servers have a dashed outline.",
  ]
    .filter(Boolean)
    .join(" ");
}

function Planned({ setup }: { setup: Setup }): JSX.Element {
  const request = useRequest(setup);
  const { asked, defaults, query, change } = request;
  const { report, faults, busy, wait, agree } = usePlan(query);
  const plan = report?.plan;
  const hasDeadlines = useIsUsed("missed_deadlines");
  const topic = useDocument(({ view }) => view.finding);
  const chosen = useAllows("results") ? plan?.trial?.findings.find((it) => it.topic === topic) : undefined;
  const stop = (): void =>
    void stopStage((budget) => change("Stop the plan's search", { budget })).catch(showError);
  const hasLessBudget = plan?.proven === false && asked.budget < defaults.budget;
  const wasCutShort = !busy && (hasLessBudget || plan?.stopped_early);
  const searchInFull = (): void =>
    hasLessBudget ? change("Search in full", { budget: defaults.budget }) : restart();
  return (
    <PartFrame
      busy={busy}
      caption={!chosen && captionOf(request, hasDeadlines, plan)}
      actions={
        !chosen && (
          <OutlayChoice
            label="Plan for least"
            value={asked.least}
            onChange={(least) => least !== asked.least && change(`Plan for least ${least}`, { least })}
          />
        )
      }
      findings={
        <>
          <Caveats />
          <MissingPrograms />
          {wait && <LongWait work="Planning" wait={wait} onAgree={agree} />}
          {faults && <Diagnostics diagnostics={faults} />}
          {plan && <Answer plan={plan} />}
          {plan?.trial && <TrialList trial={plan.trial} chosen={chosen} />}
          {busy && <PlanProgress onStop={stop} />}
          {wasCutShort && (
            <p className="muted">
              The work was cut short.{" "}
              <button type="button" className="link" onClick={searchInFull}>
                Search in full
              </button>
            </p>
          )}
          <div className="plan-foot">
            {report && <PlanActions report={report} query={query} isTried={!busy} />}
            {plan?.is_final && <Verdict plan={plan} />}
            <Options setup={setup} request={request} />
          </div>
        </>
      }
    >
      {chosen ? (
        <FindingPicture key={chosen.topic} finding={chosen} />
      ) : (
        <div className="stage-body">
          <PlanNetwork report={report} />
        </div>
      )}
    </PartFrame>
  );
}

export function ThePlan({ setup }: { setup: Setup }): JSX.Element {
  if (useResults()?.opened.apps.length !== 0) return <Planned setup={setup} />;
  return (
    <PartFrame busy={false} findings={<Caveats />}>
      <Obstacle title="There is no finished application to place yet" />
    </PartFrame>
  );
}
