// The details: the panel for their subject, under any exercise and above any problems. They load on demand.
import { type JSX, memo, type ReactNode, Suspense } from "react";
import type { AppDetail, Target } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { appOf } from "../../../state/selection";
import { ErrorBoundary } from "../../../ui/ErrorBoundary";
import { AppPanel, AppsPanel } from "./AppPanel";
import { ComponentPanel } from "./ComponentPanel";
import { DetailsFrame } from "./DetailsFrame";
import { LinkPanel, ServerPanel, SitePanel } from "./NetworkPanels";
import { Problems } from "./Problems";
import { ScenarioPanel } from "./ScenarioPanel";
import { StartPanel } from "./StartPanel";
import type { Subject } from "./subject";

/** New results do not render its fields again. The parts that show results follow those themselves. */
const ElementsPanel = memo(({ targets, detail }: { targets: Target[]; detail?: AppDetail }): ReactNode => {
  const scenario = useDocument((state) => state.scenario);
  const [first] = targets;
  const app = first && scenario.apps.find(({ id }) => id === appOf(first));
  const ownDetail = detail?.id === app?.id ? detail : undefined;
  switch (first?.kind) {
    case "site":
      return <SitePanel scenario={scenario} selection={targets} />;
    case "server":
      return <ServerPanel scenario={scenario} selection={targets} />;
    case "link":
      return <LinkPanel scenario={scenario} selection={targets} />;
    case "app":
      return app && targets.length === 1 ? (
        <AppPanel app={app} detail={ownDetail} />
      ) : (
        <AppsPanel selection={targets} />
      );
    case "component":
      return app && <ComponentPanel app={app} selection={targets} detail={ownDetail} />;
  }
});

interface Props {
  subject?: Subject;
  modePanel: ReactNode;
  /** The chosen application under the finished placement. */
  detail?: AppDetail;
  exercise: ReactNode;
  onDismissProblems: () => void;
}

export default function Details({
  subject,
  modePanel,
  detail,
  exercise,
  onDismissProblems,
}: Props): JSX.Element {
  const selection = useDocument(({ view }) => view.selection);
  const app = useDocument(({ view }) => view.app);
  const graphTargets: Target[] = app === undefined ? [] : [{ kind: "app", id: app }];
  const panels: Record<Subject, ReactNode> = {
    about: <ScenarioPanel />,
    selection: <ElementsPanel targets={selection} detail={detail} />,
    mode: modePanel,
    graph: <ElementsPanel targets={graphTargets} detail={detail} />,
    start: !exercise && <StartPanel />,
  };
  return (
    <DetailsFrame subject={subject} hasExercise={Boolean(exercise)}>
      {exercise}
      <ErrorBoundary>
        <Suspense>{subject && panels[subject]}</Suspense>
      </ErrorBoundary>
      <Problems onClose={subject || exercise ? undefined : onDismissProblems} />
    </DetailsFrame>
  );
}
