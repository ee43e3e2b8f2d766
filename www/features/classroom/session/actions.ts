// Opens the classroom's documents: a lesson of the course, a student's attempt, or a new exercise for a teacher.
import { create } from "zustand";
import { classWorker } from "../../../core/CoreWorker";
import { MINE, programId, ruleId } from "../../../core/contenders";
import type { Exercise, Scenario, SharedDocument } from "../../../core/types";
import { newDocumentId, openDocument, setView } from "../../../state/document";
import { loadDraft } from "../../../state/saving/open";
import type { Attempt } from "../../../storage/attempts";
import { type LearnSection, readLearnSection, writeLearnSection } from "../../../storage/learnSection";

export const useLearning = create<{ section: LearnSection }>(() => ({ section: readLearnSection() }));

export function showSection(section: LearnSection): void {
  useLearning.setState({ section });
  setView({ tab: "learn" });
  writeLearnSection(section);
}

let lessons: Promise<SharedDocument[]> | undefined;

export function loadCourse(): Promise<SharedDocument[]> {
  lessons ??= classWorker.call("course", null);
  // After a failure, the next call tries again.
  lessons.catch(() => {
    lessons = undefined;
  });
  return lessons;
}

/** Use this only on a document that the core has made or read, whose exercise is therefore valid. */
export const exerciseOf = (document: SharedDocument): Exercise => document.attachments.exercise as Exercise;
export const isLesson = ({ id }: Exercise): boolean => id.startsWith("course/");

/** On a phone the whole page scrolls, and would stay where the list of lessons or the last goal was. */
const scrollToTop = (): void => scrollTo(0, 0);

/**
 * Opens a student's work on the placement that counts, with the first application drawn. It returns the
 * document's id.
 */
export function openWork(document: SharedDocument, label: string, touched = false): string {
  const { placed_by } = exerciseOf(document);
  const rule = document.scenario.rules?.[0];
  let contender = placed_by;
  if (placed_by === "student") contender = MINE;
  if (placed_by === "rule") contender = ruleId(rule?.name ?? "");
  if (placed_by === "program") contender = programId(document.scenario.programs?.[0]?.id ?? "");
  const id = newDocumentId();
  // Bolts without a server are not on the network, so only the graph shows them.
  const graph = document.scenario.mine === undefined && document.scenario.apps.length === 1;
  openDocument(
    {
      ...document,
      view: { contender, graph, app: document.scenario.apps[0]?.id, exchange: document.view?.exchange },
    },
    { label, id, touched },
  );
  scrollToTop();
  return id;
}

export async function beginExercise(document: SharedDocument, student: string): Promise<void> {
  openWork(
    await classWorker.call("begin_exercise", { document, student }),
    "Begin the exercise",
    student !== "",
  );
}

/** Opens a draft, and says whether it is still there. */
export async function reopenDraft(draft: string | undefined): Promise<boolean> {
  const show = draft ? await loadDraft(draft).catch(() => undefined) : undefined;
  show?.();
  return show !== undefined;
}

export async function resumeAttempt(attempt: Attempt): Promise<boolean> {
  const found = await reopenDraft(attempt.draft);
  if (found) {
    setView({ tab: "place" });
    scrollToTop();
  }
  return found;
}

/**
 * Opens a new exercise for a teacher to write. Each gets an id of its own, so that classes' hand-ins cannot
 * be mixed up.
 */
export function startAuthoring(scenario: Scenario, from?: Exercise): void {
  const exercise: Exercise = {
    title: scenario.name ?? "Untitled exercise",
    brief: "",
    debrief: "",
    placed_by: "student",
    keep_placement: false,
    prices: {},
    reveal: { results: "never", steps: "never", front: "never" },
    goals: [
      {
        id: "1",
        points: 1,
        hints: [],
        aim: { kind: "limits", at_most: { total_delay: 1.1 }, relative_to: "best" },
      },
    ],
    ...from,
    version: 4,
    id: newDocumentId(),
  };
  const attachments = { exercise, author: { version: 2 } };
  openDocument(
    { scenario: { ...scenario, name: exercise.title }, attachments },
    { label: "Set an exercise", touched: true },
  );
  showSection("author");
}
