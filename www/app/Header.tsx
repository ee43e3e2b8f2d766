// The bar at the top: the scenario's name with its menu, the tabs, and Undo, Share and More.
// A page that is embedded, presenting or in a course platform has fewer of them.

import type { LucideIcon } from "lucide-react";
import { Redo2, Share2, Undo2 } from "lucide-react";
import { type ComponentProps, type JSX, lazy, Suspense } from "react";
import { SavingStatus, shareExercise } from "../features/classroom/entry";
import { DraftStatus } from "../features/drafts/entry";
import { startOver } from "../features/embed/entry";
import { TourInvitation } from "../features/help/entry";
import { openShare } from "../features/share/entry";
import { redo, undo, useDocument } from "../state/document";
import { usePolicy } from "../state/policy";
import type { View } from "../state/view";
import { Button } from "../ui/Button";
import { ErrorBoundary } from "../ui/ErrorBoundary";
import { useMedia } from "../ui/useMedia";
import icon from "./icon.svg";
import { MoreMenu, ScenarioMenu } from "./menus";
import { Tabs } from "./Tabs";

const ChromeActions = lazy(() => import("../features/embed/ChromeActions"));

function share(): void {
  if (!shareExercise()) openShare();
}

type ActionProps = ComponentProps<typeof Button> & { icon: LucideIcon; label: string };

/** A button with a word on it. A phone shows its sign instead, which leaves the row to the scenario's name. */
function Action({ icon, label, ...rest }: ActionProps): JSX.Element {
  if (useMedia("(width < 560px)")) return <Button icon={icon} label={label} {...rest} />;
  return <Button {...rest}>{label}</Button>;
}

/** Redo comes and goes to the left of Undo, so that Undo stays under the pointer. */
function UndoRedo(): JSX.Element {
  const toUndo = useDocument(({ past }) => past.at(-1)?.label);
  const toRedo = useDocument(({ future }) => future.at(-1)?.label);
  return (
    <>
      {toRedo && <Action icon={Redo2} label="Redo" repeats title={`Redo: ${toRedo}`} onClick={redo} />}
      <Action
        icon={Undo2}
        label="Undo"
        repeats
        title={toUndo && `Undo: ${toUndo}`}
        disabled={!toUndo}
        onClick={undo}
      />
    </>
  );
}

export function Header({ tab }: { tab: View["tab"] }): JSX.Element {
  const name = useDocument(({ scenario }) => scenario.name);
  const { chrome, embedded, talk } = usePolicy();
  const title = <span className="scenario-name">{name ?? "Untitled scenario"}</span>;
  return (
    <header className="header">
      <div className="header-title">
        <h1>
          <img src={icon} alt="Edgewater" title="Edgewater" />
        </h1>
        {chrome === "full" ? (
          <>
            <ScenarioMenu>{title}</ScenarioMenu>
            <DraftStatus />
          </>
        ) : (
          title
        )}
      </div>
      {!embedded && <Tabs current={tab} />}
      <div className="header-actions">
        {chrome === "full" && <TourInvitation />}
        {(chrome === "full" || chrome === "platform" || (embedded === "editable" && !talk)) && <UndoRedo />}
        {chrome === "full" ? (
          <>
            <Action icon={Share2} label="Share" tone="primary" onClick={share} />
            <MoreMenu />
          </>
        ) : (
          <ErrorBoundary silent>
            <Suspense>
              {chrome === "platform" ? (
                <SavingStatus />
              ) : (
                <ChromeActions onShare={share} onStartOver={startOver} />
              )}
            </Suspense>
          </ErrorBoundary>
        )}
      </div>
    </header>
  );
}
