// The mode that shows an algorithm's decisions, or a program's changes, one by one.
import { lazy } from "react";
import { format } from "../../../../core/mainThread";
import type { AppDetail, StepDetail } from "../../../../core/types";
import { type Marked, rejectionMarks } from "../../../../diagram/network/decorations";
import { type Result, stepCount } from "../../../../state/results/results";
import { LazyStepBar } from "../LazyStepBar";
import type { ModeParts } from "../parts";

const StepPanel = lazy(() => import("./StepPanel"));
const ChangePanel = lazy(() => import("./ChangePanel"));

function marksOf({ candidates, winner, rejected, change }: StepDetail): Marked[] {
  if (change)
    return change.bolts.flatMap(({ to }): Marked[] => (to ? [[{ kind: "server", id: to }, "winner"]] : []));
  const verdicts = candidates
    .filter(({ server, obstacle }) => obstacle || server === winner)
    .map(({ server, obstacle }): Marked => [{ kind: "server", id: server }, obstacle ? "blocked" : "winner"]);
  return [...verdicts, ...rejectionMarks(rejected)];
}

/** Each server's score, or that the bolt cannot go there. */
const notesOf = ({ candidates, score_unit }: StepDetail): Map<string, string> =>
  new Map(candidates.map(({ server, score }) => [server, score === null ? "no" : format(score, score_unit)]));

/** The algorithm never moves what it has admitted, so those applications are where they end up. Their delays are not. */
function placedBefore({ apps, statuses }: Result, app: string): AppDetail[] {
  const position = apps.findIndex(({ id }) => id === app);
  const earlier = apps.filter((_, at) => at < position && statuses[at] === "admitted");
  return earlier.map((it) => ({ ...it, delay: null, late: false }));
}

/** `detail` follows `step` after a moment. Until the first one arrives, the finished placement stays on screen. */
export function stepsParts(shown: Result, step: number, detail?: StepDetail): Partial<ModeParts> {
  const bar = (
    <LazyStepBar step={step} total={stepCount(shown)} isDrawn={detail?.index === step} shown={detail} />
  );
  if (!detail || !shown.run) return { bar };
  const { app, change } = detail;
  const others = change?.apps.filter(({ id }) => id !== app.id) ?? placedBefore(shown, app.id);
  return {
    usage: detail.usage,
    apps: [...others, app],
    chosen: app.id,
    isOneOfMany: false,
    waiting: [],
    serverNotes: notesOf(detail),
    marks: marksOf(detail),
    needsOnlyUsage: false,
    panel: change ? (
      <ChangePanel name={shown.name} change={change} delayUnit={detail.score_unit} />
    ) : (
      <StepPanel step={detail} about={shown.run.about} />
    ),
    panelStaysFor: ["component"],
    bar,
  };
}
