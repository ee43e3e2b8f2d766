// The Lab view. It runs a sweep, which is an experiment that varies some parameters and compares the
// algorithms over many runs. The sweep is either the paper's or the person's own.
import { SlidersHorizontal } from "lucide-react";
import { type JSX, useEffect, useMemo } from "react";
import { isProgram, isRule } from "../../core/contenders";
import { catalogue } from "../../core/mainThread";
import type { Scenario, Sweep } from "../../core/types";
import { backToOrigin, useIsCopyFrom } from "../../state/copy";
import { setAttachment, useDocument } from "../../state/document";
import { usePolicy } from "../../state/policy";
import { Button } from "../../ui/Button";
import { Diagnostics } from "../../ui/Diagnostics";
import { showError } from "../../ui/toasts";
import { ViewFrame } from "../../ui/ViewFrame";
import { ShownFigure } from "./Figures";
import { OtherFigures, PaperFindings } from "./Findings";
import { FilesMenu, ViewMenu } from "./Menus";
import { useWaitingPrograms, WaitingPrograms } from "./programs";
import { askToRun, RunBar } from "./RunBar";
import { planSweep, useLab } from "./running";
import { Settings } from "./Settings";
import { showSettings, useOutcome, useShown } from "./shown";
import { storeSweep, switchKind, useSweep } from "./stored";
import "./lab.css";

const SWEEP_KINDS = [
  [true, "The paper's figures"],
  [false, "Your own sweep"],
] as const;

export default function LabView(): JSX.Element {
  const { sweep, faults } = useSweep();
  const isStored = useDocument(({ attachments }) => attachments.sweep !== undefined);
  if (sweep) return <Lab sweep={sweep} isStored={isStored} />;
  if (!faults) return <p className="page muted">Loading…</p>;
  return (
    <div className="page stack" role="alert">
      <h2>This sweep cannot be opened</h2>
      <Diagnostics diagnostics={faults} />
      {isStored && (
        <div className="row">
          <Button onClick={() => setAttachment("sweep", undefined, "Drop the sweep")}>Start afresh</Button>
        </div>
      )}
    </div>
  );
}

/** As little of the open scenario as the sweep depends on, so that other edits do not restart it. */
function useNeededScenario({ source, scenario, algorithms }: Sweep): Scenario | null {
  const open = useDocument(({ setting }) => setting.scenario);
  const { rules, programs } = open;
  const onlyAlgorithms = useMemo(() => ({ ...catalogue.empty, rules, programs }), [rules, programs]);
  if (source !== "generated" && !scenario) return open;
  return algorithms.some((id) => isRule(id) || isProgram(id)) ? onlyAlgorithms : null;
}

function Lab({ sweep, isStored }: { sweep: Sweep; isStored: boolean }): JSX.Element {
  const scenario = useNeededScenario(sweep);
  const waiting = useWaitingPrograms(sweep);
  // A sweep that has nothing else to run is not at fault.
  const onlyWaits = waiting.length > 0 && waiting.length === sweep.algorithms.length;
  const faults = useLab((lab) => (onlyWaits ? undefined : lab.faults));
  const failures = useLab(({ report }) => report?.failures);
  const isUnstored = useLab(
    ({ plan, unstoredSweep }) => unstoredSweep !== undefined && unstoredSweep === plan?.cache_keys.sweep,
  );
  const isCopyOfRun = useIsCopyFrom("lab");
  const isTalk = usePolicy(({ talk }) => talk);
  const hasSettings = useShown((shown) => shown.hasSettings);
  const outcome = useOutcome(sweep);
  // A sweep that someone set up or sent runs as it changes, until it is cancelled.
  useEffect(() => {
    void planSweep({ sweep, scenario, left_out: waiting.map(({ id }) => id) }, isStored);
  }, [sweep, scenario, waiting, isStored]);

  const run = (): void => {
    if (!isStored) storeSweep(sweep);
    void askToRun();
  };
  const choices = (
    <div className="stage-bar">
      <fieldset className="contenders" aria-label="Kind of sweep">
        {SWEEP_KINDS.map(([paper, name]) => (
          <button
            key={name}
            type="button"
            className="pill"
            aria-pressed={paper === sweep.paper}
            onClick={() => paper !== sweep.paper && switchKind(sweep).catch(showError)}
          >
            {name}
          </button>
        ))}
      </fieldset>
      {!isTalk && (
        <div className="stage-actions">
          <Button
            icon={SlidersHorizontal}
            aria-pressed={hasSettings}
            onClick={() => showSettings(!hasSettings)}
          >
            Settings
          </Button>
          <ViewMenu sweep={sweep} />
          <FilesMenu sweep={sweep} />
        </div>
      )}
      {!isTalk && (
        <p className="stage-caption">
          {sweep.paper
            ? "The experiment of “Data Stream Processing at Network Edges” (Loukopoulos et al.), run again."
            : "Vary one thing or several, and see how the algorithms fare over many runs."}
        </p>
      )}
    </div>
  );
  const Findings = sweep.paper ? PaperFindings : OtherFigures;
  // A sweep with one chart has nothing else for the column, and one with a fault needs its settings.
  const hasFindings = outcome ? outcome.figures.length > 1 : !faults;
  return (
    <ViewFrame
      label="Lab"
      className="lab"
      choices={choices}
      player={<RunBar onRun={run} />}
      findings={
        (hasSettings || !hasFindings) && !isTalk ? (
          <Settings sweep={sweep} onClose={hasFindings ? () => showSettings(false) : undefined} />
        ) : (
          outcome && <Findings outcome={outcome} />
        )
      }
    >
      <div className="lab-results">
        {isCopyOfRun && (
          <p className="notice">
            The open scenario is a copy of one run of another sweep.{" "}
            <button type="button" className="link" onClick={backToOrigin}>
              Back to that sweep
            </button>
          </p>
        )}
        {isUnstored && (
          <p className="notice warn">
            This browser cannot store all of these runs, so a reload would lose some. Save them under Files.
          </p>
        )}
        <WaitingPrograms programs={waiting} />
        {failures?.map((sentence) => (
          <p key={sentence} className="notice warn">
            {sentence}
          </p>
        ))}
        {faults && (
          <div className="card" role="alert">
            <Diagnostics diagnostics={faults} />
          </div>
        )}
        {outcome && <ShownFigure outcome={outcome} />}
      </div>
    </ViewFrame>
  );
}
