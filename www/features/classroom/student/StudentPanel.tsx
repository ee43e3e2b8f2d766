// An attempt at an exercise: the brief, the goals, the controls, and handing in. A teacher sees the same in a
// preview and when marking.
import { ArrowLeft, ArrowRight } from "lucide-react";
import type { JSX } from "react";
import type {
  Exercise,
  ExerciseFeedback,
  GoalFeedback,
  StudentAnswers,
  TeacherVisit,
} from "../../../core/types";
import { currentDoc, openDocument } from "../../../state/document";
import { usePolicy } from "../../../state/policy";
import { Button } from "../../../ui/Button";
import { confirmAction } from "../../../ui/Dialog";
import { showError } from "../../../ui/toasts";
import { useAsync } from "../../../ui/useAsync";
import { beginExercise, exerciseOf, isLesson, loadCourse } from "../session/actions";
import { openLesson } from "../session/continuing";
import { withoutView } from "../session/judging";
import { goBack } from "../session/visits";
import { Facts } from "./Facts";
import { GoalCard } from "./GoalCard";
import { HandInButton } from "./HandInButton";
import { Prose } from "./Prose";
import { WorkControls } from "./WorkControls";

interface Props {
  exercise: Exercise;
  answers: StudentAnswers;
  feedback: ExerciseFeedback;
  /** Set when the teacher is previewing. */
  author?: boolean;
  visit?: TeacherVisit | null;
  onShowDrafts: () => void;
}

function NextLesson({ id }: { id: string }): JSX.Element | null {
  const course = useAsync(() => loadCourse(), [], { onError: showError }).value ?? [];
  const next = course[course.findIndex((it) => exerciseOf(it).id === id) + 1];
  if (!next) return null;
  return (
    <Button icon={ArrowRight} tone="primary" onClick={() => openLesson(next).catch(showError)}>
      Next: {exerciseOf(next).title}
    </Button>
  );
}

function startAgain({ student }: StudentAnswers): void {
  const again = (): void => void beginExercise(withoutView(currentDoc()), student).catch(showError);
  confirmAction("Start again?", <p>Your work so far stays among the drafts.</p>, "Start again", again);
}

/** Goals often fail for one reason, which need only be given once. */
function withoutRepeats(goals: GoalFeedback[], at: number): GoalFeedback | undefined {
  const goal = goals[at];
  if (goal?.status !== "open" || goal.prompt) return goal;
  const earlierNotes = goals.slice(0, at).flatMap(({ status, notes }) => (status === "open" ? notes : []));
  return { ...goal, notes: goal.notes.filter((note) => !earlierNotes.includes(note)) };
}

export function StudentPanel({
  exercise,
  answers,
  feedback,
  author,
  visit,
  onShowDrafts,
}: Props): JSX.Element {
  const marking = visit?.marking === true;
  const isInPlatform = usePolicy((policy) => policy.chrome === "platform");
  const isPractice = isLesson(exercise) && !marking && !isInPlatform;
  const askingIndex = feedback.goals.findIndex(({ prompt }) => prompt);
  // While a prediction is asked for, only it and the answered ones are shown, since a later goal's text may hold
  // its answer.
  const shown = feedback.goals.flatMap((goal, at) => {
    const isAnswered = exercise.goals[at]?.aim.kind === "predict" && !goal.prompt;
    return marking || askingIndex < 0 || at === askingIndex || isAnswered ? [at] : [];
  });
  const hasGuessed = Object.keys(answers.guesses).length > 0 && !marking;
  const firstOtherGoal = exercise.goals.findIndex(({ aim }) => aim.kind !== "predict");
  const next = hasGuessed && (askingIndex < 0 ? firstOtherGoal : askingIndex);
  const hiddenCount = feedback.goals.length - shown.length;
  return (
    <>
      {(author || marking) && (
        <div className="notice row">
          <span className="grow">{marking ? `Hand-in by ${answers.student}` : "Preview as a student"}</span>
          <Button icon={ArrowLeft} leaves onClick={() => goBack(visit, onShowDrafts)}>
            {marking ? "Back to the marks" : "Back to editing"}
          </Button>
        </div>
      )}
      <div className="exercise-head">
        <h2>{exercise.title}</h2>
        <span role="status" className={feedback.points === feedback.out_of ? "badge good" : "badge"}>
          {feedback.points} of {feedback.out_of} points
        </span>
      </div>
      {exercise.brief && (
        <details open>
          <summary>Brief</summary>
          <Prose text={exercise.brief} />
        </details>
      )}
      {feedback.breaches.length > 0 && (
        <p className="notice warn">
          These were locked and have been changed: {feedback.breaches.slice(0, 8).join(", ")}. The goals are
          checked without those changes.
        </p>
      )}
      <ol className="goals">
        {shown.map((at) => {
          const goal = exercise.goals[at];
          const judged = withoutRepeats(feedback.goals, at);
          return (
            goal &&
            judged && (
              <GoalCard
                key={goal.id}
                number={at + 1}
                next={at === next}
                readOnly={marking}
                {...{ goal, judged, answers }}
              />
            )
          );
        })}
      </ol>
      {hiddenCount > 0 && (
        <small>{hiddenCount === 1 ? "1 more goal follows." : `${hiddenCount} more goals follow.`}</small>
      )}
      {!feedback.predicting && <WorkControls exercise={exercise} feedback={feedback} readOnly={marking} />}
      {feedback.finished && exercise.debrief && (
        <div className="notice good">
          <Prose text={exercise.debrief} />
        </div>
      )}
      {feedback.finished && isPractice && <NextLesson id={exercise.id} />}
      <Facts open={feedback.predicting} />
      {!marking && (
        <div className="row">
          <HandInButton isPrimary={feedback.finished && !isPractice} />
          {isPractice && <Button onClick={() => startAgain(answers)}>Start again</Button>}
          {isPractice && feedback.finished && (
            <Button onClick={() => openDocument({ scenario: currentDoc().scenario })}>Explore freely</Button>
          )}
        </div>
      )}
    </>
  );
}
