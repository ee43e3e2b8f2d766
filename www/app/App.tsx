// The frame of the page: the header, the open tab's view, dialogs and toasts. Every view but Place loads on
// demand.
import { type JSX, lazy, Suspense, useEffect, useLayoutEffect } from "react";
import { ExercisePanel, useExerciseEditor, useHasExercise } from "../features/classroom/entry";
import { openDrafts } from "../features/drafts/entry";
import { startTour } from "../features/help/entry";
import { PlaceView } from "../features/place/PlaceView";
import { useDocument } from "../state/document";
import { restrict, useAllows, usePolicy } from "../state/policy";
import { OncePlaced } from "../state/results/OncePlaced";
import { isExploring } from "../state/view";
import { DialogHost } from "../ui/Dialog";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { TextScale } from "../ui/textScale";
import { Toasts } from "../ui/toasts";
import { Header } from "./Header";
import { useShortcuts } from "./useShortcuts";

const TimelineView = lazy(() => import("../features/timeline/TimelineView"));
const LabView = lazy(() => import("../features/lab/LabView"));
const PlanView = lazy(() => import("../features/plan/PlanView"));
const LearnView = lazy(() => import("../features/classroom/LearnView"));
const Presenter = lazy(() => import("../features/place/present/Presenter"));
const RunPrograms = lazy(() => import("../state/programs/RunPrograms"));

/** Features do not know each other, so what one shows of another is handed to it here. */
const Place = (): JSX.Element => (
  <PlaceView
    exercise={useHasExercise() && <ExercisePanel onShowDrafts={openDrafts} />}
    exerciseEditor={useExerciseEditor()}
  />
);

const VIEWS = {
  place: <Place />,
  timeline: (
    <OncePlaced>
      <TimelineView />
    </OncePlaced>
  ),
  lab: <LabView />,
  plan: <PlanView part="plan" />,
  front: <PlanView part="front" />,
  replicas: <PlanView part="replicas" />,
  learn: <LearnView onTour={startTour} />,
};

/** This makes the smallest text in charts and diagrams 16 px. */
const PRESENTING_SCALE = 4 / 3;

export function App(): JSX.Element {
  const wantedTab = useDocument(({ view }) => view.tab);
  const name = useDocument(({ scenario }) => scenario.name);
  const id = useDocument((state) => state.id);
  const hasPrograms = useDocument(({ scenario }) => Boolean(scenario.programs?.length));
  const chrome = usePolicy((policy) => policy.chrome);
  const tab = useAllows("front") || !isExploring(wantedTab) ? wantedTab : "place";
  // The parts of Plan share one frame, which stays when another of them is chosen.
  const frame = tab === "front" || tab === "replicas" ? "plan" : tab;

  const talk = !useHasExercise() && chrome === "present";
  useLayoutEffect(() => {
    usePolicy.setState({ talk });
    restrict("talk", talk ? ["drawing", "capacities", "replicas", "mine"] : []);
  }, [talk]);
  useShortcuts();
  useEffect(() => {
    document.title = name ? `${name} · Edgewater` : "Edgewater";
    document.documentElement.dataset.chrome = chrome;
  }, [name, chrome]);
  return (
    <TextScale value={chrome === "present" ? PRESENTING_SCALE : 1}>
      <Header tab={tab} />
      {talk && (
        <ErrorBoundary key={id}>
          <Suspense>
            <Presenter />
          </Suspense>
        </ErrorBoundary>
      )}
      {hasPrograms && (
        <ErrorBoundary key={`programs ${id}`}>
          <Suspense>
            <RunPrograms />
          </Suspense>
        </ErrorBoundary>
      )}
      <main className={`view view-${tab}`}>
        <ErrorBoundary key={`${frame} ${id}`}>
          <Suspense fallback={<p className="page muted">Loading…</p>}>{VIEWS[tab]}</Suspense>
        </ErrorBoundary>
      </main>
      <DialogHost />
      <Toasts />
    </TextScale>
  );
}
