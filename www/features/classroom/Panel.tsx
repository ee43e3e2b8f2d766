// The panel beside the network that shows the open exercise, as its student, its teacher or its marker sees it.
import type { JSX } from "react";
import type { Exercise } from "../../core/types";
import { openDocument, useDocument } from "../../state/document";
import { Button } from "../../ui/Button";
import { Diagnostics } from "../../ui/Diagnostics";
import { ReviewStatus, useReview } from "./author/review";
import { showSection } from "./session/actions";
import { useClasswork } from "./session/state";
import { HandInWithoutExercise } from "./student/HandInWithoutExercise";
import { StartCard } from "./student/StartCard";
import { StudentPanel } from "./student/StudentPanel";
import "./classroom.css";

function AuthorSummary({ exercise }: { exercise: Exercise }): JSX.Element {
  const review = useReview();
  return (
    <>
      <h2>{exercise.title}</h2>
      <p className="muted">This is your own copy. Students start from the scenario as you leave it here.</p>
      <div className="row">
        <Button onClick={() => showSection("author")}>Edit the exercise</Button>
        <Button onClick={() => showSection("marks")}>Mark hand-ins</Button>
      </div>
      <ReviewStatus exercise={exercise} review={review} />
    </>
  );
}

interface Props {
  onShowDrafts: () => void;
}

function Content({ onShowDrafts }: Props): JSX.Element {
  const { classwork, feedback, faults } = useClasswork();
  if (faults) {
    const openAlone = (): void => openDocument({ scenario: useDocument.getState().scenario });
    return (
      <>
        <h2>This exercise cannot be opened</h2>
        <Diagnostics diagnostics={faults} />
        <Button onClick={openAlone}>Open its scenario alone</Button>
      </>
    );
  }
  const { exercise, answers, author, visit } = classwork ?? {};
  if (exercise && answers && feedback)
    return <StudentPanel {...{ exercise, answers, feedback, author, visit, onShowDrafts }} />;
  if (exercise && !answers)
    return author ? <AuthorSummary exercise={exercise} /> : <StartCard exercise={exercise} />;
  if (exercise || !answers) return <p className="muted">Opening the exercise…</p>;
  return <HandInWithoutExercise answers={answers} />;
}

export default function Panel(props: Props): JSX.Element {
  const busy = useClasswork(({ stale, classwork }) =>
    Boolean(stale && classwork?.exercise && classwork.answers),
  );
  return (
    <section className="panel exercise" aria-label="Exercise" aria-busy={busy}>
      <Content {...props} />
    </section>
  );
}
