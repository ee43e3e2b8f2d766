// Has the core read and judge the open document after each change, and sets what a student may see.
import { classWorker } from "../../../core/CoreWorker";
import { diagnosticsOf } from "../../../core/errors";
import { type Job, Runner } from "../../../core/Runner";
import type {
  Classwork,
  Exercise,
  ExerciseFeedback,
  SharedDocument,
  StudentAnswers,
} from "../../../core/types";
import { type Doc, migrateName, setAttachment, useDocument } from "../../../state/document";
import { RESTRICTIONS, type Restriction, restrict } from "../../../state/policy";
import { nameOf, renameOpenDocument } from "../../../state/saving/name";
import { validStoredView } from "../../../state/storedView";
import { checkProgram } from "./checking";
import { recordProgress } from "./progress";
import { hasClasswork, isForStudent, useClasswork } from "./state";

/**
 * Attachments may come from anybody, so they are used only as the core has read them, or as this page wrote
 * them.
 */
const classworkOf = new WeakMap<object, Classwork>();

/** A document without its view. */
type Contents = Pick<Doc, "scenario" | "attachments">;

export const withoutView = ({ scenario, attachments }: Contents): SharedDocument => ({
  scenario,
  view: {},
  attachments,
});

/** A document to send, which must not show what its sender was looking at. */
export const withDefaultView = (document: SharedDocument): Doc => ({
  ...document,
  view: validStoredView({}),
});

/** Changes an attachment together with its parsed form, so that the panel need not wait for the core. */
function setClasswork(change: { exercise: Exercise } | { answers: StudentAnswers }, label?: string): void {
  const classwork = { ...(useClasswork.getState().classwork as Classwork), ...change };
  for (const [name, value] of Object.entries(change)) setAttachment(name, value, label);
  classworkOf.set(useDocument.getState().attachments, classwork);
  useClasswork.setState({ classwork, stale: true });
}

export const setExercise = (exercise: Exercise): void => setClasswork({ exercise }, "Change the exercise");

/** This makes no step of undo, since it comes at each key, and the editor has a history of its own. */
export function setStarter(starter: string): void {
  const exercise = useClasswork.getState().classwork?.exercise;
  if (exercise?.program)
    setClasswork({ exercise: { ...exercise, program: { ...exercise.program, starter } } });
}

/** In a teacher's copy the title is the document's name, whichever of the two is edited. */
export function setTitle(title: string): void {
  renameOpenDocument(title, "Rename the exercise");
  syncTitleWithName();
}

function syncTitleWithName(): void {
  const exercise = useClasswork.getState().classwork?.exercise;
  const title = nameOf(useDocument.getState());
  if (exercise && exercise.title !== title) setClasswork({ exercise: { ...exercise, title } });
}

/** Adds the exercise as it now stands to the editions that the teacher's copy keeps. */
async function recordEdition(doc: Contents, id: string): Promise<void> {
  const { author } = (await classWorker.call("note_handout", withoutView(doc))).attachments;
  if (author && useDocument.getState().id === id) setAttachment("author", author);
}

/** Gives the open exercise as students get it. The teacher's copy keeps that edition, to mark against. */
export async function handOut(doc: Doc): Promise<Doc> {
  const { id } = useDocument.getState();
  const handout = await classWorker.call("hand_out", withoutView(doc));
  if (!isForStudent(doc.attachments)) await recordEdition(doc, id);
  return withDefaultView(handout);
}

/** A copy of version 1 may have been handed out as it stands, and students know it by its title. */
async function migrateCopy(doc: Contents, id: string, { title }: Exercise): Promise<void> {
  await recordEdition(doc, id);
  migrateName(id, title);
}

/** This cannot be undone, since a prediction that has been checked must stand. */
export function setAnswers(change: Partial<StudentAnswers>): void {
  const answers = useClasswork.getState().classwork?.answers;
  if (answers) setClasswork({ answers: { ...answers, ...change } });
}

/** What the exercise hides or locks at this point of the attempt. */
function restrictionsFor(
  { exercise, visit }: Classwork,
  feedback: ExerciseFeedback,
  doc: Contents,
): Restriction[] {
  const byHand = exercise?.placed_by === "student";
  const allowed: Partial<Record<Restriction, boolean>> = {
    results: feedback.show_results,
    steps: feedback.show_steps,
    front: feedback.show_front,
    numbers: !feedback.predicting,
    mine: !feedback.predicting && byHand && !visit?.marking,
  };
  // A teacher sees the placement that was judged, and never an algorithm's in place of a missing one.
  if (visit?.marking) {
    allowed.results = byHand
      ? feedback.show_results && doc.scenario.mine !== undefined
      : !feedback.predicting;
  }
  // Capacities and replicas are changed in the panel, which knows their prices and limits.
  return RESTRICTIONS.filter((it) => !allowed[it]);
}

async function readAndJudge({ call, signal }: Job): Promise<void> {
  const doc = useDocument.getState();
  const isWanted = (): boolean => !signal.aborted && useDocument.getState().id === doc.id;
  const isLatest = (): boolean => {
    const { scenario, attachments } = useDocument.getState();
    return isWanted() && scenario === doc.scenario && attachments === doc.attachments;
  };
  if (!hasClasswork(doc.attachments)) return;
  try {
    const classwork = classworkOf.get(doc.attachments) ?? (await call("read_classwork", withoutView(doc)));
    classworkOf.set(doc.attachments, classwork);
    if (!isLatest()) return;
    const { exercise, answers, author, visit } = classwork;
    const isOwnCopy = exercise && author && !answers;
    if (isOwnCopy && Object(doc.attachments.author).version === 1)
      return await migrateCopy(doc, doc.id, exercise);
    useClasswork.setState({ classwork, faults: undefined });
    if (isOwnCopy) syncTitleWithName();
    if (!exercise || !answers) return;
    const feedback = await call("judge_work", withoutView(doc));
    if (!isLatest()) return;
    useClasswork.setState({ feedback, stale: false });
    restrict("exercise", restrictionsFor(classwork, feedback, doc));
    if (feedback.awaits_check && !feedback.predicting) void checkProgram(withoutView(doc));
    if (!author && !visit) recordProgress(doc.id, answers, feedback);
  } catch (error) {
    if (isWanted()) useClasswork.setState({ faults: diagnosticsOf(error), stale: false });
  }
}

const runner = new Runner(classWorker);
/** A huge exercise that has been left may hold up the next one for this long. */
const RESTART_AFTER_LEAVING_MS = 3000;

/** Reads and judges the open document. Changes that come while the core is busy are judged together. */
export function judgeOpenDocument(isAnotherDocument: boolean): void {
  useClasswork.setState({ stale: true });
  void readAndJudge(runner.start(isAnotherDocument ? RESTART_AFTER_LEAVING_MS : Infinity));
}
