import { type JSX, lazy, type ReactNode, Suspense } from "react";
import type { AppDetail, ExchangeSight, StepDetail } from "../../core/types";
import { useDocument } from "../../state/document";
import { useWatchedStep } from "../../state/results/hooks";
import { type Result, sendsMessages } from "../../state/results/results";
import { positionOf } from "../../state/scenario/ids";
import { Guard } from "../../ui/Guard";
import { useIsPhone } from "../../ui/useMedia";
import { AppQueue } from "./apps/AppQueue";
import { AppPanel, AppsPanel } from "./inspect/AppPanel";
import { ComponentPanel } from "./inspect/ComponentPanel";
import { LinkPanel, ServerPanel, SitePanel } from "./inspect/NetworkPanels";
import { ScenarioPanel } from "./inspect/ScenarioPanel";
import { Unfinished } from "./inspect/Unfinished";
import { SideFrame } from "./panels/SideFrame";
import { Story } from "./Story";

const DifferencesPanel = lazy(() => import("./inspect/DifferencesPanel"));
const ExchangePanel = lazy(() => import("./exchange/ExchangePanel"));
const SimulationPanel = lazy(() => import("./simulation/SimulationPanel"));
const StepPanel = lazy(() => import("./steps/StepPanel"));

interface Props {
  shown?: Result;
  versus?: Result;
  detail?: AppDetail;
  step?: StepDetail;
  exchange?: ExchangeSight;
  simulates: boolean;
}

function Subject({ shown, versus, detail, step, exchange, simulates }: Props): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const { selection, app: appId } = useDocument((state) => state.view);
  const app = scenario.apps.find(({ id }) => id === appId);
  const isWatching = useWatchedStep() !== undefined;
  const kind = selection[0] && positionOf(scenario, selection[0]) >= 0 ? selection[0].kind : undefined;
  if (shown && sendsMessages(shown) && isWatching)
    return <ExchangePanel sight={exchange} name={shown.name} />;
  if (kind === "site") return <SitePanel scenario={scenario} selection={selection} />;
  if (kind === "server") return <ServerPanel scenario={scenario} selection={selection} />;
  if (kind === "link") return <LinkPanel scenario={scenario} selection={selection} />;
  if (kind === "app" && selection.length > 1) return <AppsPanel selection={selection} />;
  if (step && shown?.run) return <StepPanel step={step} about={shown.run.about} />;
  if (kind === "component" && app) return <ComponentPanel app={app} selection={selection} detail={detail} />;
  if (simulates) return <SimulationPanel />;
  if (shown && versus) return <DifferencesPanel pair={[shown, versus]} app={appId} />;
  if (app) return <AppPanel app={app} detail={detail} />;
  return (
    <>
      <ScenarioPanel />
      <AppQueue />
    </>
  );
}

export function SidePanel({
  children,
  asks,
  ...props
}: Props & { children: ReactNode; asks: boolean }): JSX.Element {
  // An application that an example opens with stands in place of the scenario's notes.
  const hidesNotes = useDocument(({ view }) => view.app !== undefined && view.selection.length === 0);
  const tells =
    !useIsPhone() &&
    hidesNotes &&
    !asks &&
    !(props.step ?? props.exchange) &&
    !props.versus &&
    !props.simulates;
  return (
    <SideFrame asks={asks}>
      {children}
      {tells && <Story />}
      <Guard>
        <Suspense>
          <Subject {...props} />
        </Suspense>
      </Guard>
      <Unfinished />
    </SideFrame>
  );
}
