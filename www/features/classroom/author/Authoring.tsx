// The section in which a teacher writes, checks and hands out an exercise.
import { Download, Eye, Plus, Share2 } from "lucide-react";
import type { JSX } from "react";
import { classWorker } from "../../../core/CoreWorker";
import type { Exercise, Scenario } from "../../../core/types";
import { currentDoc, setView, useDocument } from "../../../state/document";
import { UnrunPrograms } from "../../../state/programs/UnrunPrograms";
import { downloadDocument } from "../../../state/saving/file";
import { prepare } from "../../../state/sharing/outgoing";
import { Button } from "../../../ui/Button";
import { showDialog } from "../../../ui/Dialog";
import { Menu } from "../../../ui/Menu";
import { showError } from "../../../ui/toasts";
import { useAsync } from "../../../ui/useAsync";
import { showSection, startAuthoring } from "../session/actions";
import { handOut, withoutView } from "../session/judging";
import { hasClasswork, isForStudent, useClasswork } from "../session/state";
import { preview, startVisit } from "../session/visits";
import { addGoal, GOAL_KINDS, goalKindsFor } from "./edits";
import { GoalEditor } from "./GoalEditor";
import HandOutDialog from "./HandOutDialog";
import { ProgramSettings } from "./ProgramSettings";
import { ReviewStatus, useReview } from "./review";
import { AllowedChanges, RevealSettings, TextSettings, VariantSettings } from "./Settings";

const showHandout = (): void =>
  showDialog(<HandOutDialog title="Hand out" outgoing={prepare(handOut(currentDoc()))} />);

/** Opens the solution as a student's work. Predictions are left out, since the editor shows their answers. */
async function showSolution(scenario: Scenario, exercise: Exercise): Promise<void> {
  const goals = exercise.goals.filter(({ aim }) => aim.kind !== "predict");
  const doc = currentDoc();
  const attachments = { ...doc.attachments, exercise: { ...exercise, goals, variants: undefined } };
  const work = await classWorker.call("begin_exercise", {
    document: withoutView({ ...doc, attachments }),
    student: "",
  });
  await startVisit(
    { ...work, scenario: { ...scenario, name: `${exercise.title} (solution)` } },
    "Show the solution",
    false,
  );
}

function Editor({ exercise }: { exercise: Exercise }): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const review = useReview();

  const model = scenario.model.delay;
  const words = useAsync(() => classWorker.call("goal_words", model), [model], { onError: showError }).value;
  const found = review.stale ? undefined : review.found;
  const solution = exercise.goals.some(({ aim }) => aim.kind !== "predict") && found?.solution;
  // Only the file's name differs, so that it is not mistaken for the one for students.
  const saveOwn = (): void => downloadDocument(currentDoc(), `${exercise.title} teacher`);
  const kinds = goalKindsFor(exercise);
  return (
    <div className="authoring">
      <div className="stack">
        <TextSettings exercise={exercise} />
        <AllowedChanges exercise={exercise} scenario={scenario} />
        <RevealSettings exercise={exercise} />
        <VariantSettings exercise={exercise} />
      </div>
      <div className="stack">
        {exercise.placed_by === "program" && exercise.program && (
          <ProgramSettings settings={exercise.program} />
        )}
        {words &&
          exercise.goals.map((goal, at) => (
            <GoalEditor
              key={goal.id}
              {...{ goal, at, scenario, words }}
              {...review.goals?.get(goal.id)}
              stale={review.stale || review.faults !== undefined}
            />
          ))}
        <div>
          <Menu icon={Plus} items={kinds.map((kind) => [GOAL_KINDS[kind], () => addGoal(kind, scenario)])}>
            Add a goal
          </Menu>
        </div>
      </div>
      <section className="card stack authoring-check" aria-label="Check and hand out">
        <h2>Check and hand out</h2>
        <Button icon={Share2} tone="primary" onClick={showHandout}>
          Hand out
        </Button>
        <Button icon={Eye} onClick={() => preview("Sample student").catch(showError)}>
          Preview as a student
        </Button>
        <Button
          disabled={!solution}
          onClick={() => solution && showSolution(solution, exercise).catch(showError)}
        >
          Show the solution
        </Button>
        <Button onClick={() => setView({ tab: "place" })}>Edit the scenario</Button>
        <Button icon={Download} onClick={saveOwn}>
          Download my own copy
        </Button>
        <small>Your own copy shows the answers. Hand out and Share give what students get.</small>
        {/* This comes last, since its height changes with every edit. */}
        <ReviewStatus exercise={exercise} review={review} />
        <UnrunPrograms doc={currentDoc()} />
      </section>
    </div>
  );
}

export function Authoring(): JSX.Element {
  const { scenario, attachments } = useDocument();
  const classwork = useClasswork((state) => state.classwork);
  if (classwork?.exercise && !isForStudent(attachments)) return <Editor exercise={classwork.exercise} />;
  return (
    <section className="card stack learn-lead">
      <h2>Set an exercise</h2>
      <p>
        An exercise is a scenario, a brief, what students may change, and goals that check themselves. You
        hand it out as a link, and get links back. Nobody needs an account.
      </p>
      {isForStudent(attachments) && (
        <p className="notice">
          A student's exercise is open. Open a scenario, or your own copy from the drafts.
        </p>
      )}
      <div className="row">
        <Button tone="primary" disabled={hasClasswork(attachments)} onClick={() => startAuthoring(scenario)}>
          Make one of the open scenario
        </Button>
        <Button onClick={() => showSection("course")}>Adapt one from the course</Button>
      </div>
    </section>
  );
}
