// The right column of the Place view. The comparison has all of it, until the details have something to show.
import { type ComponentProps, type JSX, lazy, type ReactNode, Suspense, useState } from "react";
import type { AppDetail } from "../../core/types";
import { useShowsAbout } from "../../state/about";
import { useDocument } from "../../state/document";
import { useAllows, usePolicy } from "../../state/policy";
import { useResults, useShown } from "../../state/results/hooks";
import { ErrorBoundary } from "../../ui/ErrorBoundary";
import { useIsPhone, useMedia } from "../../ui/useMedia";
import { Comparison } from "./compare/Comparison";
import type DetailsType from "./details/Details";
import { subjectOf } from "./details/subject";
import type { ModeParts } from "./modes/parts";

const Scores = lazy(() => import("./own/Scores"));

const EMBEDS_WITHOUT_DETAILS = ["network", "all", "results"];

let LoadedDetails: typeof DetailsType | undefined;

async function loadDetails(): Promise<{ default: typeof DetailsType }> {
  const module = await import("./details/Details");
  LoadedDetails = module.default;
  return module;
}

const LazyDetails = lazy(loadDetails);

// The first sign of use fetches the details, so that they are there by the first click. A failure is reported
// when they are needed.
for (const type of ["pointermove", "pointerdown", "keydown"])
  addEventListener(type, () => loadDetails().catch(() => {}), { once: true });

/** React holds a lazy component back for a moment even if its code is there, so loaded code is used directly. */
function Details(props: ComponentProps<typeof DetailsType>): JSX.Element {
  const [Component] = useState(() => LoadedDetails ?? LazyDetails);
  return <Component {...props} />;
}

interface Props {
  parts: ModeParts;
  /** The chosen application under the finished placement. */
  detail?: AppDetail;
  /** The panel of the open exercise, if there is one. */
  exercise?: ReactNode;
  /** Whether the editor is open, which on a wide screen moves the findings under the picture. */
  isWriting: boolean;
}

export function Findings({ parts, detail, exercise, isWriting }: Props): JSX.Element {
  const showsAbout = useShowsAbout();
  const mayDraw = useAllows("drawing");
  const subject = useDocument(({ scenario, view }) =>
    subjectOf(scenario, view, parts, { showsAbout, mayDraw }),
  );
  const problemCount = (useResults()?.opened.diagnostics.length ?? 0) + (useShown()?.overloaded.length ?? 0);
  // A list of problems that was closed opens again when their number changes.
  const [dismissedCount, setDismissedCount] = useState(0);
  if (dismissedCount > 0 && dismissedCount !== problemCount) setDismissedCount(0);
  const isTalk = usePolicy(({ talk }) => talk);
  const { embed } = document.documentElement.dataset;
  const hasDetails = !isTalk && !EMBEDS_WITHOUT_DETAILS.includes(embed ?? "");
  const isOpen = hasDetails && (subject !== undefined || Boolean(exercise) || problemCount > dismissedCount);
  const isStacked = useMedia("(860px <= width < 1700px)");
  // A narrow frame shares its height between the picture and the results, as embed.css lays it out.
  const isUnderPicture =
    useMedia("(560px <= width < 860px) and (height >= 560px)") && embed !== undefined && embed !== "results";
  const compact = (isOpen && isStacked) || isUnderPicture;
  const isStrip = !useIsPhone() && isWriting;
  const comparison = isStrip ? <Scores compact={isOpen} /> : <Comparison compact={compact} />;
  return (
    <div className={hasDetails ? "findings with-details" : "findings"}>
      <ErrorBoundary>
        <Suspense fallback={<div className="side-frame" aria-busy="true" />}>
          {isOpen && (
            <Details
              subject={subject}
              modePanel={parts.panel}
              detail={detail}
              exercise={exercise}
              onDismissProblems={() => setDismissedCount(problemCount)}
            />
          )}
        </Suspense>
      </ErrorBoundary>
      <div className="findings-results">
        <ErrorBoundary>
          <Suspense>{parts.results ?? comparison}</Suspense>
        </ErrorBoundary>
      </div>
    </div>
  );
}
