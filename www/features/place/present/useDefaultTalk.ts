// The talk for a scenario without slides. It has three parts: the notes, sentence by sentence, then the steps of
// the shown algorithm, and then the results.
import { useMemo, useRef, useState } from "react";
import { setView, useDocument } from "../../../state/document";
import { stageOf, stepOf } from "../../../state/mode";
import { useAllows } from "../../../state/policy";
import { useResults, useShown, useWatchedStep } from "../../../state/results/hooks";
import { type Result, stepCount, stepWithin } from "../../../state/results/results";
import { isDisplayed } from "../../../ui/isDisplayed";
import { useProtocolStep } from "../modes/protocol/useProtocolStep";
import { useStepSentence } from "../modes/stepSentence";
import { useStepDetail } from "../modes/steps/useStepDetail";
import { type Talk, useResultsCaption } from "./talk";

/** Of a run with more steps than this, a talk shows only those of one application. */
const MOST_STEPS = 24;

/** Both ends are included. */
interface StepRange {
  first: number;
  last: number;
}

const NO_STEPS: StepRange = { first: 0, last: -1 };

/** In a long run, these are the steps of the application that has `step`, or else of the one at `appIndex`. */
function stepsToShow(shown: Result | undefined, appIndex: number, step: number | undefined): StepRange {
  const isEmbedOfSteps = document.documentElement.dataset.embed === "steps";
  if (stepCount(shown) <= MOST_STEPS || isEmbedOfSteps) return { first: 0, last: stepCount(shown) - 1 };
  // A program may come back to an application at any time, so a talk shows as many of its steps as it has room for.
  if (shown?.run?.changed_apps) {
    const first = (step ?? 0) - ((step ?? 0) % MOST_STEPS);
    return { first, last: Math.min(first + MOST_STEPS, stepCount(shown)) - 1 };
  }
  let first = 0;
  for (const [index, count] of (shown?.run?.steps ?? []).entries()) {
    const last = first + count - 1;
    if (step === undefined ? index >= appIndex : step <= last) return { first, last };
    first += count;
  }
  return NO_STEPS;
}

/** The sentences of the scenario's notes. There are none while results are hidden, as notes often give them away. */
function useNoteSentences(): string[] {
  const notes = useDocument(({ scenario }) => scenario.notes);
  const showsNotes = useAllows("results");
  return useMemo(() => {
    if (!notes || !showsNotes) return [];
    const segments = new Intl.Segmenter("en", { granularity: "sentence" }).segment(notes);
    return [...segments].map(({ segment }) => segment.trim()).filter(Boolean);
  }, [notes, showsNotes]);
}

export function useDefaultTalk(): Talk {
  const notes = useNoteSentences();
  // The index after the last note stands for the results. While steps are watched, the index is not used.
  const [noteIndex, setNoteIndex] = useState(0);
  // This is the contender whose last step led to the results.
  const finishedContender = useRef<string>(undefined);
  const mayWatch = useAllows("steps");
  const shown = useShown();
  const results = useResults();
  const step = useWatchedStep();
  const decision = useStepDetail();
  const snapshot = useProtocolStep();
  const stepSentence = useStepSentence(snapshot ?? decision);
  const resultsCaption = useResultsCaption();

  const stepRange = (app: string | undefined, current: number | undefined): StepRange => {
    if (snapshot) return { first: 0, last: snapshot.steps - 1 };
    if (!mayWatch || !isDisplayed(".stage")) return NO_STEPS;
    return stepsToShow(shown, results?.opened.apps.indexOf(app ?? "") ?? 0, current);
  };
  // A step before the range leads to the last note, and one after it to the results.
  const goToStep = (wanted: number, { first, last }: StepRange): void => {
    finishedContender.current = wanted > last ? shown?.id : undefined;
    // A talk ends on the results, so it forgets a simulation that was open before it.
    if (wanted >= first && wanted <= last) {
      setView({ mode: { kind: "watch", step: wanted }, selection: [] });
    } else {
      setView({ mode: { kind: "inspect", stage: stageOf(useDocument.getState().view.mode) } });
      setNoteIndex(wanted > last ? notes.length : Math.max(0, notes.length - 1));
    }
  };
  const advance = (by: number): void => {
    // The view is read afresh, because a clicker can send its next key before the page is drawn again.
    const { view } = useDocument.getState();
    const current = stepWithin(shown, stepOf(view.mode));
    const range = stepRange(view.app, current);
    if (current !== undefined) {
      goToStep(current + by, range);
    } else if (noteIndex < notes.length) {
      if (noteIndex + by < notes.length) setNoteIndex(Math.max(0, noteIndex + by));
      else goToStep(range.first, range);
    } else if (by < 0) {
      goToStep(range.last, range);
    } else if (finishedContender.current !== shown?.id) {
      // Another algorithm has been chosen on the results, so its steps come next.
      goToStep(range.first, range);
    }
  };

  if (snapshot) {
    const caption = [stepSentence, ...(snapshot.outcome ? [] : snapshot.notes)].join(" ");
    return { caption, progress: `Step ${snapshot.index + 1} of ${snapshot.steps}`, advance };
  }
  if (shown && step !== undefined) {
    const caption = [stepSentence, decision?.rejected?.reason, step === 0 ? decision?.change?.note : ""]
      .join(" ")
      .trim();
    return { caption, progress: `Step ${step + 1} of ${stepCount(shown)}`, advance };
  }
  const note = notes[noteIndex];
  if (note) return { caption: note, progress: `${noteIndex + 1} of ${notes.length}`, advance };
  return { caption: resultsCaption, progress: "Results", advance };
}
