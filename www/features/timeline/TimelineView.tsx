// The Timeline tab. It plays the scenario's events, such as failures and changes of load, under several
// policies for moving bolts, and shows the network at any moment. A moment is the time between two events.
import { type JSX, useEffect, useMemo, useState } from "react";
import { type CoreWorker, toolWorker } from "../../core/CoreWorker";
import { keptId } from "../../core/contenders";
import { catalogue } from "../../core/mainThread";
import type { MomentOfRun } from "../../core/types";
import { backToOrigin, openCopy, useIsCopyFrom } from "../../state/copy";
import { useDocument } from "../../state/document";
import { holdPositions } from "../../state/edit/network";
import { useAllows, usePolicy } from "../../state/policy";
import { Remarks, useRemarks } from "../../state/results/Remarks";
import { sendsMessages } from "../../state/results/results";
import { POLICIES } from "../../state/view";
import { Diagnostics } from "../../ui/Diagnostics";
import { LongWait } from "../../ui/LongWait";
import { ProgressBar } from "../../ui/ProgressBar";
import { showError } from "../../ui/toasts";
import { useAsync } from "../../ui/useAsync";
import { useTrueFor } from "../../ui/useTrueFor";
import { ViewFrame } from "../../ui/ViewFrame";
import { AddEventBar, useChosenPart } from "./AddEventBar";
import { Charts } from "./Charts";
import { Choices } from "./Choices";
import { CurrentEvent } from "./CurrentEvent";
import { momentAt, seek, usePlayback, useShownTime } from "./clock";
import { useChosenContender } from "./contender";
import { DayNotice, SuggestedEventsNotice } from "./DayNotice";
import { Events } from "./Events";
import { Log } from "./Log";
import { isQuestion, PanelFrame, usePanel } from "./Panel";
import { PlacerField } from "./PlacerField";
import { PlaybackBar } from "./PlaybackBar";
import { Policies } from "./Policies";
import { useFrame, usePlaying } from "./playing";
import { useSuggestedDay, useTimeline } from "./suggestion";
import { MomentNetwork, WhatIfNetwork } from "./TimelineNetwork";
import { Totals } from "./Totals";
import { marksOf, useWhatIf, WhatIf } from "./WhatIf";
import "./timeline.css";

const TIMES_BEFORE_PLAYING = [0];
const NO_IDS: string[] = [];
/** The picture is dimmed once it has been out of date for this long. */
const DIM_AFTER_MS = 300;
/** The report's first charts are of delay, energy and rejections. The one of migrations follows. */
const MAIN_CHARTS = 3;

/** Opens a copy of the scenario as it is at one moment, with that moment's placement kept. */
async function openInPlace(worker: CoreWorker, moment: MomentOfRun, remarks: string[]): Promise<void> {
  seek(useShownTime.getState());
  const scenario = await worker.call("timeline_moment", moment);
  scenario.notes = [...remarks, scenario.notes ?? ""].join(" ").trim() || undefined;
  holdPositions(scenario);
  const contender = keptId(scenario.contenders?.[0]?.name ?? "");
  openCopy(scenario, { contender }, "Open a moment", "Back to the timeline");
}

/** The id by which an event names each link. A link that has none yet gets the one that the core would give it. */
function useLinkIds(): string[] {
  const links = useDocument(({ scenario }) => scenario.links);
  const { value, busy } = useAsync(() => toolWorker.call("link_ids", { ...catalogue.empty, links }), [links]);
  return (!busy && value) || NO_IDS;
}

function CopyNotice(): JSX.Element | false {
  return (
    useIsCopyFrom("timeline") && (
      <p className="notice">
        This is a copy of one moment.{" "}
        <button type="button" className="link" onClick={backToOrigin}>
          Back to its timeline
        </button>
      </p>
    )
  );
}

export default function TimelineView(): JSX.Element {
  const policy = useDocument(({ view }) => view.policy);
  const unplayed = useDocument(({ view }) => view.unplayed);
  const played = useChosenContender();
  const { chosen, result, waiting } = played;
  // Every policy shows an algorithm's results, which an embedding may hide.
  const mayPlay = useAllows("results");
  // A link could switch every policy off, and then all are played.
  const wanted = POLICIES.filter((it) => !unplayed?.includes(it));
  const policies = wanted.length > 0 ? wanted : [...POLICIES];
  const suggestion = useSuggestedDay();
  const day = suggestion.value;
  const request = chosen && !suggestion.busy ? { policies, chosen } : undefined;
  const playing = usePlaying(mayPlay && !waiting ? request : null, day?.timeline);
  const { value: report, wait, busy, progress } = playing;
  const faults = playing.faults ?? suggestion.faults;
  const duration = useTimeline().duration_s;
  usePlayback(report?.times, duration);
  const run = Math.max(0, report?.runs.findIndex((it) => it.policy === policy) ?? 0);
  const moment = {
    run,
    number: useShownTime((time) => momentAt(report?.times ?? TIMES_BEFORE_PLAYING, time)),
  };
  const latestFrame = useFrame(playing, moment);
  const frame = report && latestFrame;
  const isOutdated = useTrueFor(busy, DIM_AFTER_MS);

  const caveats = useRemarks();
  const start = report?.start;
  const remarks = useMemo(
    () => [...(day ? [`A synthetic day. ${day.description}`] : []), ...(start ? [start] : []), ...caveats],
    [day, start, caveats],
  );
  // The click itself may commit an edit, which must be played first.
  const [isOpening, setOpening] = useState(false);
  useEffect(() => {
    if (!isOpening || busy) return;
    setOpening(false);
    if (report) void openInPlace(playing.worker, moment, remarks).catch(showError);
  });

  const isTalk = usePolicy(({ talk }) => talk);
  const [panel, setPanel] = usePanel();
  const question = isQuestion(panel) ? panel : undefined;
  const whatIf = useWhatIf(question, chosen);
  const linkIds = useLinkIds();
  const chosenPart = useChosenPart(linkIds);
  const chartsFrom = (first: number, end?: number): JSX.Element | undefined =>
    report && <Charts report={report} charts={report.charts.slice(first, end)} run={run} remarks={remarks} />;

  const findings = (
    <aside className="timeline-findings" aria-label="Findings">
      <div className="timeline-remarks">
        <CopyNotice />
        {waiting && (
          <p className="notice">The program “{waiting.name}” places nothing until you press Run programs.</p>
        )}
        {wait && <LongWait work="Playing this timeline" wait={wait} onAgree={playing.agree} />}
        {faults && (
          <div className="notice danger" role="alert">
            <Diagnostics diagnostics={faults} />
          </div>
        )}
        <Remarks />
        {start && !question && (
          <p className="notice">
            {sendsMessages(result) && "A protocol cannot be played through time. "}
            {start}
          </p>
        )}
      </div>
      {panel ? (
        <PanelFrame key={panel} panel={panel} onClose={() => setPanel(undefined)}>
          {panel === "events" && <SuggestedEventsNotice />}
          {panel === "events" && <Events linkIds={linkIds} />}
          {panel === "log" && frame && <Log frame={frame} />}
          {panel === "policies" && (
            <>
              <Policies played={policies} />
              {mayPlay && <PlacerField played={played} />}
              {chartsFrom(MAIN_CHARTS)}
            </>
          )}
          {question && <WhatIf whatIf={whatIf} played={played} />}
        </PanelFrame>
      ) : (
        chartsFrom(0, MAIN_CHARTS)
      )}
      {report && !question && <Totals report={report} />}
    </aside>
  );
  const notice = chosenPart ? (
    <AddEventBar part={chosenPart} down={frame?.down ?? []} linkIds={linkIds} />
  ) : (
    <DayNotice day={day} />
  );
  const player = !question && (
    <>
      <PlaybackBar report={report} duration={duration} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <section className="timeline-now" aria-label="This moment" tabIndex={0}>
        {isOutdated ? (
          <ProgressBar label="Played" progress={progress} />
        ) : (
          frame && (
            <CurrentEvent
              frame={frame}
              opening={day?.description}
              onMore={isTalk ? undefined : () => setPanel("log")}
            />
          )
        )}
      </section>
    </>
  );
  return (
    <ViewFrame
      label="Timeline"
      className={isOutdated ? "stage stale" : "stage"}
      busy={busy || (report !== undefined && frame?.number !== moment.number)}
      choices={
        <Choices
          runs={report?.runs}
          policy={report?.runs[run]?.policy}
          played={played}
          panel={panel}
          onPanel={setPanel}
          notice={!question && notice}
          onOpenInPlace={!question && (busy || report) ? () => setOpening(true) : undefined}
        />
      }
      player={player}
      findings={findings}
    >
      <div className="stage-body">
        {question ? (
          <WhatIfNetwork result={result} marks={marksOf(whatIf.value)} />
        ) : (
          <MomentNetwork frame={frame} style={report?.runs[run]?.style ?? catalogue.plain_style} />
        )}
      </div>
    </ViewFrame>
  );
}
