// The main view. It lays out the choices, the picture and the findings, and the mode fills them.
import { type ComponentProps, type JSX, lazy, type ReactNode, Suspense, useMemo } from "react";
import { useShallow } from "zustand/react/shallow";
import { MINE } from "../../core/contenders";
import { catalogue } from "../../core/mainThread";
import type { AppDetail } from "../../core/types";
import { decorate } from "../../diagram/network/decorations";
import { NetworkEditor } from "../../diagram/network/NetworkEditor";
import { useDocument } from "../../state/document";
import { stageOf } from "../../state/mode";
import { useAllows, usePolicy } from "../../state/policy";
import { useIsStale, useShown } from "../../state/results/hooks";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { useTrueFor } from "../../ui/useTrueFor";
import { ViewFrame } from "../../ui/ViewFrame";
import { AddApp } from "./apps/AddApp";
import { Choices } from "./choices/Choices";
import { Findings } from "./Findings";
import { useInspectParts } from "./modes/inspect/parts";
import { usePictured } from "./modes/inspect/usePictured";
import { useActiveMode, useModeParts } from "./useModeParts";

const AppGraph = lazy(() => import("../../diagram/application/AppGraph"));
const OwnAlgorithms = lazy(() => import("./own/OwnAlgorithms"));
const SideBySide = lazy(() => import("./SideBySide"));
const TalkChoices = lazy(() => import("./present/TalkChoices"));
const TableView = lazy(() => import("./table/TableView"));

/** As one element, they are not rendered again with each new result. */
const TOOLS = <AddApp />;

/** The picture is dimmed once it has been out of date for this long. */
const DIM_AFTER_MS = 300;

/** An application without what an exercise that hides the numbers must not give away. */
const withoutNumbers = (detail: AppDetail): AppDetail => ({
  ...detail,
  delay: null,
  late: false,
  waterfalls: [],
  streams: detail.streams.map((it) => ({ ...it, bps: 0, critical: false })),
});

const OnDemand = ({ children }: { children: ReactNode }): JSX.Element => (
  <ErrorBoundary>
    <Suspense>{children}</Suspense>
  </ErrorBoundary>
);

interface StageProps extends ComponentProps<typeof ViewFrame> {
  /** Whether the picture is current although the results are not complete. */
  isEarly?: boolean;
  isOfLastRun: boolean;
}

/** The frame, which dims an outdated picture. It alone follows that, so an edit does not render the whole view twice. */
function Stage({ isEarly, isOfLastRun, ...parts }: StageProps): JSX.Element {
  const isDimmed = useTrueFor((useIsStale() && !isEarly) || isOfLastRun, DIM_AFTER_MS);
  return <ViewFrame {...parts} className={isDimmed ? "stage stale" : "stage"} />;
}

interface Props {
  /** The panel of the open exercise, if there is one. */
  exercise: ReactNode;
  /** The editor for that exercise's program, if it asks for one. */
  exerciseEditor: ReactNode;
}

export function PlaceView({ exercise, exerciseEditor }: Props): JSX.Element {
  // The sliders are left out, since the view has nothing new to show until their results come.
  const view = useDocument(
    useShallow(({ view: { app, graph, selection, writing } }) => ({ app, graph, selection, writing })),
  );
  const appIndex = useDocument(({ scenario }) => scenario.apps.findIndex(({ id }) => id === view.app));
  const app = useDocument(({ scenario }) => scenario.apps[appIndex]);
  const { talk: isTalk = false } = usePolicy();
  const showsNumbers = useAllows("numbers");
  const isWriting = useAllows("drawing") && view.writing === true;

  const shown = useShown();
  const { pictured, detail: fullDetail, style, isEarly, isOfLastRun } = usePictured();
  const detail = useMemo(
    () => (showsNumbers ? fullDetail : fullDetail && withoutNumbers(fullDetail)),
    [fullDetail, showsNumbers],
  );

  const mode = useActiveMode();
  const parts = useModeParts(mode, useInspectParts(pictured));
  const decorations = useMemo(() => decorate(view.selection, parts.marks), [view.selection, parts.marks]);

  const stage = stageOf(mode);
  const showsGraph = view.graph && stage === "network" && mode.kind !== "watch";
  const graphApp = showsGraph ? app : undefined;
  // Under a graph, the network has room for just that application, and needs its servers' names for pinning.
  const apps = parts.apps?.filter(({ id }) => !graphApp || id === graphApp.id);
  const waiting = parts.waiting?.filter(({ id }) => !graphApp || apps?.some((it) => it.id === id));
  // In a talk, the clicker and the caption take the place of the steps' player.
  const isClicked = isTalk && mode.kind === "watch";
  return (
    <Stage
      label="Network"
      isEarly={isEarly && stage === "network" && parts.needsOnlyUsage}
      isOfLastRun={isOfLastRun}
      choices={
        isTalk ? (
          <OnDemand>
            <TalkChoices />
          </OnDemand>
        ) : (
          <Choices shown={shown} />
        )
      }
      player={parts.bar && !isClicked && <OnDemand>{parts.bar}</OnDemand>}
      findings={<Findings parts={parts} detail={detail} exercise={exercise} isWriting={isWriting} />}
      dock={(isWriting || exerciseEditor) && <OnDemand>{exerciseEditor || <OwnAlgorithms />}</OnDemand>}
    >
      <div className={graphApp ? "stage-body editing" : "stage-body"}>
        <ErrorBoundary>
          <Suspense fallback={<div className="app-graph" />}>
            {graphApp && <AppGraph key={appIndex} app={graphApp} detail={detail} />}
          </Suspense>
          <Suspense>
            {stage === "all" && <SideBySide />}
            {stage === "table" && <TableView />}
            {stage === "network" && (
              <NetworkEditor
                usage={showsNumbers ? parts.usage : undefined}
                contender={shown?.id ?? MINE}
                style={style ?? catalogue.plain_style}
                apps={showsNumbers ? apps : apps?.map(withoutNumbers)}
                isOneOfMany={parts.isOneOfMany && !graphApp}
                chosen={parts.chosen}
                waiting={waiting}
                serverNotes={showsNumbers ? parts.serverNotes : undefined}
                decorations={decorations}
                overlay={(scene) => <Suspense>{parts.overlay?.(scene)}</Suspense>}
                hasQueues={parts.hasQueues}
                tools={isTalk ? undefined : TOOLS}
              />
            )}
          </Suspense>
        </ErrorBoundary>
      </div>
    </Stage>
  );
}
