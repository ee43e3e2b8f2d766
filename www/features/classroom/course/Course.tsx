// The course: one lesson with its picture, and beside it the list of all. It opens on the first lesson that
// is not finished.
import { Check, Play } from "lucide-react";
import { type JSX, type ReactNode, useState } from "react";
import { classWorker } from "../../../core/CoreWorker";
import type { SharedDocument } from "../../../core/types";
import { type Attempt, readAttempts } from "../../../storage/attempts";
import { Button } from "../../../ui/Button";
import { showError } from "../../../ui/toasts";
import { useAsync } from "../../../ui/useAsync";
import { ViewFrame } from "../../../ui/ViewFrame";
import { PackageButton } from "../scorm/PackageButton";
import { exerciseOf, loadCourse, startAuthoring } from "../session/actions";
import { openLesson } from "../session/continuing";
import { LessonPicture } from "./LessonPicture";
import "./course.css";

interface Lesson {
  document: SharedDocument;
  number: number;
  title: string;
  /** The first line of the brief, which says what the lesson is about. */
  summary: string;
  attempt?: Attempt;
  isDone: boolean;
}

function lessonOf(document: SharedDocument, at: number): Lesson {
  const { id, title, brief } = exerciseOf(document);
  const [attempt] = readAttempts(id);
  const isDone = attempt !== undefined && attempt.points === attempt.out_of;
  return { document, number: at + 1, title, summary: brief.split("\n")[0] ?? "", attempt, isDone };
}

function actionOf({ attempt, isDone }: Lesson): string {
  const verb = isDone ? "Look again" : attempt ? "Continue" : "Start";
  return attempt?.student ? `${verb} as ${attempt.student}` : verb;
}

const open = ({ document }: Lesson): Promise<void> => openLesson(document).catch(showError);

async function adapt({ document }: Lesson): Promise<void> {
  const { exercise } = await classWorker.call("read_classwork", document);
  startAuthoring(document.scenario, exercise ?? undefined);
}

interface RowProps {
  lesson: Lesson;
  isShown: boolean;
  onShow: () => void;
}

function LessonRow({ lesson, isShown, onShow }: RowProps): JSX.Element {
  const { number, title, attempt, isDone } = lesson;
  return (
    <li className="lesson" aria-label={title}>
      <button type="button" className="lesson-title" aria-current={isShown} onClick={onShow}>
        <span className={isDone ? "lesson-number done" : "lesson-number"}>
          {isDone ? <Check role="img" aria-label={`${number}, finished`} /> : number}
        </span>
        <span className="grow">{title}</span>
        {attempt && (
          <span className={isDone ? "badge good" : "badge"}>
            {attempt.points} of {attempt.out_of}
          </span>
        )}
      </button>
      <Button icon={Play} tone="quiet" label={actionOf(lesson)} onClick={() => open(lesson)} />
    </li>
  );
}

export function Course({ choices }: { choices: ReactNode }): JSX.Element {
  const lessons = useAsync(() => loadCourse(), [], { onError: showError }).value?.map(lessonOf);
  const [chosen, setChosen] = useState<number>();
  const shown =
    lessons?.find(({ number }) => number === chosen) ??
    lessons?.find(({ isDone }) => !isDone) ??
    lessons?.[0];
  const show = (number: number): void => {
    setChosen(number);
    // On a phone the picture stands above the list.
    document.querySelector(".lesson-shown")?.scrollIntoView({ block: "nearest" });
  };
  const findings = (
    <section className="course" aria-label="Lessons">
      <h2>A course in placing streams</h2>
      <p className="muted">
        Each lesson builds on the last and checks itself. Most take five to ten minutes. Your progress is
        saved in this browser.
      </p>
      <ol>
        {lessons?.map((it) => (
          <LessonRow key={it.number} lesson={it} isShown={it === shown} onShow={() => show(it.number)} />
        ))}
      </ol>
      <div className="row">
        <small className="grow">Teachers can put the course into Moodle, Canvas or Blackboard.</small>
        <PackageButton of="course" />
      </div>
    </section>
  );
  return (
    <ViewFrame label="Course" className="course-main" choices={choices} findings={findings}>
      {shown ? (
        <section className="lesson-shown" aria-label="Lesson shown">
          <div>
            <h2>
              {shown.number}. {shown.title}
            </h2>
            <p className="muted">{shown.summary}</p>
          </div>
          <LessonPicture key={shown.number} scenario={shown.document.scenario} />
          <div className="row">
            <Button tone="primary" icon={Play} onClick={() => open(shown)}>
              {shown.attempt ? actionOf(shown) : "Start this lesson"}
            </Button>
            <Button onClick={() => adapt(shown).catch(showError)}>Adapt for my class</Button>
          </div>
        </section>
      ) : (
        <p className="page muted">Loading…</p>
      )}
    </ViewFrame>
  );
}
