// The mode that shows a finished placement. The other modes start from its parts, and replace some of them.
import { lazy, useMemo } from "react";
import { type Marked, rejectionMarks } from "../../../../diagram/network/decorations";
import { useDocument } from "../../../../state/document";
import { differences } from "../../../../state/results/differences";
import { useContenders, useShown } from "../../../../state/results/hooks";
import type { Result } from "../../../../state/results/results";
import type { ModeParts, Pictured } from "../parts";
import { useStable } from "./useStable";

const DifferencesPanel = lazy(() => import("./DifferencesPanel"));

/** Marks the servers on which two placements differ: for the chosen application, or else for all. */
function differenceMarks(shown: Result, versus: Result, app: string | undefined): Marked[] {
  return differences(shown.placement, versus.placement)
    .filter((difference) => app === undefined || difference.app === app)
    .flatMap(({ servers }) => servers.filter((id) => id !== undefined))
    .map((id) => [{ kind: "server", id }, "differs"]);
}

function marksOf(shown: Result | undefined, versus: Result | undefined, app: string | undefined): Marked[] {
  if (!shown) return [];
  return [
    ...shown.overloaded.map(({ target }): Marked => [target, "bottleneck"]),
    ...rejectionMarks(shown.run?.rejected.find((it) => it.app === app)),
    ...(versus ? differenceMarks(shown, versus, app) : []),
  ];
}

export function useInspectParts(pictured: Pictured): ModeParts {
  const shown = useShown();
  const app = useDocument(({ view }) => view.app);
  const versusId = useDocument(({ view }) => view.versus);
  const versus = useContenders().find((it) => it.id === versusId && it !== shown);
  const marks = useStable(useMemo(() => marksOf(shown, versus, app), [shown, versus, app]));
  return {
    ...pictured,
    marks,
    needsOnlyUsage: app === undefined && !versus,
    panel: shown && versus && <DifferencesPanel pair={[shown, versus]} app={app} />,
  };
}
