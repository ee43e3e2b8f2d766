// Records a student's points, so that the course and an exercise's first card can offer to continue.
import type { ExerciseFeedback, StudentAnswers } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { usePolicy } from "../../../state/policy";
import { draftOf } from "../../../state/saving/autosave";
import { recordAttempt } from "../../../storage/attempts";

/**
 * `id` is the document's. An exercise that was only opened does not count as an attempt, and one in a course
 * platform has no draft.
 */
export function recordProgress(id: string, answers: StudentAnswers, feedback: ExerciseFeedback): void {
  if (!useDocument.getState().touched || usePolicy.getState().chrome === "platform") return;
  const { points, out_of } = feedback;
  recordAttempt(answers.exercise, { points, out_of, student: answers.student, draft: draftOf(id) ?? id });
}
