// Computes the curves behind the marker, in workers of their own and only while the marker's values are current.
// They do not depend on the marker, so moving the slider leaves them as they are.
import { useMemo, useState } from "react";
import { inParallel, workersFor } from "../../../core/parallel";
import type { Job } from "../../../core/Runner";
import type { CurvePoint, Setting, WhatIf } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { useAllows } from "../../../state/policy";
import { useResults } from "../../../state/results/hooks";
import { useResultsStore } from "../../../state/results/results";
import { until } from "../../../state/until";
import { type ComponentJob, useAsync } from "../../../ui/useAsync";
import { useTrueFor } from "../../../ui/useTrueFor";
import { type AxisName, isLogarithmic, joined, type Span, usualSpan, valueAt } from "./axes";
import type { ProgramCurve } from "./programCurves";
import {
  affordablePoints,
  coarseToFine,
  FEWEST_POINTS,
  SEARCH_POINTS,
  spanAroundFirstBreak,
} from "./tracing";

/** Points that come within this time are shown together. */
const SHOW_EVERY_MS = 120;
/** The curves from before an edit stay for this long, so that quick new ones replace them without a blink. */
const GRACE_MS = 200;
/** On a large scenario, edits that follow each other within this time start no curves. */
const LARGE_PAUSE_MS = 400;
/** A further worker is worth starting for this many estimated seconds of work. */
const SECONDS_PER_WORKER = 0.1;
/** Curves that had to be asked for can take much memory in each worker. */
const MOST_WORKERS_IF_HELD = 2;

/** Every contender's result at one value of the factor. */
export interface Sample {
  load: number;
  points: CurvePoint[];
}

/** What one set of curves is about. */
interface Subject {
  documentId: string;
  axis: AxisName;
  /** The setting without the factor on the axis. */
  setting: Setting;
  /** What has been computed, by position. */
  known: Map<number, CurvePoint[]>;
  /** The same for the programs, by contender. */
  ofPrograms: Map<string, ProgramCurve>;
}

interface Traced {
  subject: Subject;
  /** The span that suits the scenario, whatever the marker needs. */
  span: Span;
  samples: Sample[];
  /** `held` curves would take too long to be computed unasked. */
  state: "partial" | "complete" | "held";
}

export interface Curves extends Pick<Traced, "span" | "samples"> {
  state: Traced["state"] | "failed";
  /** Has held curves computed. */
  ask: () => void;
}

interface Wishes {
  /** The positions that the axis must hold besides its own span. */
  reach: Span;
  isAsked: boolean;
  /** An exercise may hide who breaks first, and the span would tell. */
  maySearch: boolean;
  hasPrograms: boolean;
}

const markerIsCurrent = (): Promise<unknown> =>
  until(useResultsStore, ({ results }) => results?.setting === useDocument.getState().setting);

const afterNextFrame = (): Promise<unknown> =>
  new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

async function trace(
  job: ComponentJob<Traced>,
  subject: Subject,
  { reach, isAsked, maySearch, hasPrograms }: Wishes,
): Promise<Traced> {
  const { signal, report, worker } = job;
  const { axis, setting, known, ofPrograms } = subject;
  const loadAt = (position: number): WhatIf => ({ [axis]: valueAt(axis, position) });
  const pointsAt = async (position: number, { call }: Job = job): Promise<CurvePoint[]> => {
    let points = known.get(position);
    if (!points) {
      await markerIsCurrent();
      points = await call("curve_points", loadAt(position), { setting });
      known.set(position, points);
    }
    return points;
  };
  await markerIsCurrent();
  // The workers would take the cores from drawing the marker's values.
  await afterNextFrame();
  signal.throwIfAborted();
  const secondsEach = (await worker.open(setting)).estimated_s;
  const affordable = affordablePoints(secondsEach);
  const usual = usualSpan(axis, setting.scenario.apps.length);
  if (affordable < FEWEST_POINTS && !isAsked) return { subject, span: usual, samples: [], state: "held" };

  const searches = maySearch && isLogarithmic(axis) && affordable >= 3 * SEARCH_POINTS;
  const span = (searches && (await spanAroundFirstBreak(axis, pointsAt))) || usual;
  const [first, last] = joined(span, reach);
  const traced = (state: Traced["state"]): Traced => {
    const inside = [...known].filter(([at]) => first <= at && at <= last).sort(([a], [b]) => a - b);
    return {
      subject,
      span,
      state,
      samples: inside.map(([at, points]) => ({
        load: valueAt(axis, at),
        points: [...points, ...[...ofPrograms.values()].flatMap((curve) => curve.get(at) ?? [])],
      })),
    };
  };
  let shownAt = performance.now();
  const onPoint = (): void => {
    if (performance.now() - shownAt < SHOW_EVERY_MS) return;
    report(traced("partial"));
    shownAt = performance.now();
  };
  const positions = coarseToFine([first, last], Math.max(FEWEST_POINTS, affordable));
  const missing = positions.filter((it) => !known.has(it));
  const worthwhile = Math.min(missing.length, Math.ceil((missing.length * secondsEach) / SECONDS_PER_WORKER));
  const workers = workersFor(
    affordable < FEWEST_POINTS ? Math.min(worthwhile, MOST_WORKERS_IF_HELD) : worthwhile,
  );
  // All the workers draw from this one iterator, so each takes the next position when it is free.
  const queue = missing.values();
  const work = async (part: Job): Promise<void> => {
    for (const position of queue) {
      await pointsAt(position, part);
      // A worker that was stopped for another's failure must not report over that failure.
      part.signal.throwIfAborted();
      onPoint();
    }
  };
  await (workers > 1 ? inParallel(job, workers, work, "first") : work(job));
  if (hasPrograms) {
    report(traced("partial"));
    const { traceProgramCurves } = await import("./programCurves");
    await traceProgramCurves(job, { setting, positions, loadAt, curves: ofPrograms, onPoint });
  }
  return traced("complete");
}

/** The other factors as text, which stays the same while the slider moves. */
const othersThan = (axis: AxisName, { what_if }: Setting): string =>
  JSON.stringify({ ...what_if, [axis]: undefined });

/** Nothing is computed unless the curves are `wanted`. */
export function useCurves(axis: AxisName, reach: Span, wanted: boolean): Curves {
  const documentId = useDocument((state) => state.id);
  const scenario = useDocument(({ setting }) => setting.scenario);
  const others = useDocument(({ setting }) => othersThan(axis, setting));
  const results = useResults();
  const maySearch = useAllows("results");
  const subject = useMemo(
    (): Subject => ({
      documentId,
      axis,
      setting: { scenario, what_if: JSON.parse(others) },
      known: new Map(),
      ofPrograms: new Map(),
    }),
    [documentId, axis, scenario, others],
  );
  const [asked, setAsked] = useState<Subject>();
  const isAsked = asked === subject;
  const [first, last] = reach;
  // A program that waits or has failed gets no curve, so the tracing starts again when that changes.
  const halted =
    results?.programs.map(({ status }) => status === "waiting" || status === "failed").join() ?? "";
  const { value, faults, busy } = useAsync<Traced>(
    (job) =>
      wanted
        ? trace(job, subject, { reach: [first, last], isAsked, maySearch, hasPrograms: halted !== "" })
        : undefined,
    [subject, wanted, first, last, isAsked, maySearch, halted],
    { module: "first", pauseMs: results?.opened.is_large ? LARGE_PAUSE_MS : undefined },
  );

  // An edit keeps the axis as it was until the new span is known.
  const latest = value?.subject.documentId === documentId && value.subject.axis === axis ? value : undefined;
  const isCurrent = latest?.subject === subject;
  const markerIsNewer =
    !isCurrent && results?.setting.scenario === scenario && othersThan(axis, results.setting) === others;
  const [dropped, setDropped] = useState<Traced>();
  if (useTrueFor(markerIsNewer, GRACE_MS) && dropped !== latest) setDropped(latest);
  const isHeld = latest
    ? latest.state === "held"
    : results !== undefined && affordablePoints(results.opened.estimated_s) < FEWEST_POINTS;
  const stateOf = (): Curves["state"] => {
    if (isHeld && !isAsked) return "held";
    if (busy) return "partial";
    if (faults) return "failed";
    return isCurrent && latest.state === "complete" ? "complete" : "partial";
  };
  return {
    span: latest?.span ?? usualSpan(axis, scenario.apps.length),
    samples: latest && (isCurrent || latest !== dropped) ? latest.samples : [],
    state: stateOf(),
    ask: () => setAsked(subject),
  };
}
