// The teacher's side of a programming exercise: the starter, the budget of work, and their own solution.
import { type JSX, lazy, Suspense } from "react";
import { useMayRun } from "../../../core/consent";
import { programId } from "../../../core/contenders";
import { format } from "../../../core/mainThread";
import type { Exercise, ProgramVerdict, ProgramSettings as Settings } from "../../../core/types";
import { currentDoc, setView, useDocument } from "../../../state/document";
import { tryChange } from "../../../state/edit/change";
import { Button } from "../../../ui/Button";
import { Diagnostics } from "../../../ui/Diagnostics";
import { QuantityField } from "../../../ui/fields";
import { useAsync } from "../../../ui/useAsync";
import { programIn } from "../session/checking";
import { setStarter, withoutView } from "../session/judging";
import { editExercise } from "./edits";

const PythonEditor = lazy(() => import("../../../ui/code/PythonEditor"));

/** Students' programs are less thrifty than a teacher's, so the budget should be this many times its work. */
const ROOM_FOR_STUDENTS = 10;

function writeSolution(starter: string): void {
  if (!programIn(currentDoc().scenario))
    tryChange("Write a solution", (scenario) => {
      scenario.programs = [{ id: "Solution", source: starter }];
    });
  const solution = programIn(currentDoc().scenario);
  if (solution) setView({ tab: "place", contender: programId(solution.id), writing: true });
}

export function ProgramSettings({ settings }: { settings: Settings }): JSX.Element {
  const hasSolution = useDocument(({ scenario }) => programIn(scenario) !== undefined);
  return (
    <section className="card stack" aria-label="The program">
      <h2>The program</h2>
      <p className="muted">Students start from this text. They never get your solution.</p>
      <div className="starter">
        <Suspense>
          <PythonEditor label="Starter" value={settings.starter} onChange={setStarter} />
        </Suspense>
      </div>
      <QuantityField
        label="Work for each instance"
        unit="plain"
        whole
        hint="A million steps take about a second."
        value={settings.work_budget}
        onCommit={(work_budget) =>
          editExercise(({ program }) => Object.assign(program ?? {}, { work_budget }))
        }
      />
      <div className="row">
        <Button onClick={() => writeSolution(settings.starter)}>
          {hasSolution ? "Edit my solution" : "Write my solution"}
        </Button>
      </div>
    </section>
  );
}

/** Checks the teacher's own program as a student's is checked. */
export function SolutionStatus({ exercise }: { exercise: Exercise }): JSX.Element {
  const source = useDocument(({ scenario }) => programIn(scenario)?.source);
  const rules = useDocument(({ scenario }) => scenario.rules);
  const mayRun = useMayRun(source ?? "");
  const budget = exercise.program?.work_budget ?? 0;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a verdict depends only on these parts of the document
  const { value, faults, busy } = useAsync<ProgramVerdict>(
    ({ call }) => (source === undefined ? undefined : call("check_program", withoutView(currentDoc()))),
    [source, exercise.goals, budget, rules],
  );
  if (source === undefined)
    return <p className="notice warn">Write a solution, to be sure that the goals can be met.</p>;
  if (faults && !busy) return <Diagnostics diagnostics={faults} />;
  if (busy || !value)
    return <p className="notice">{mayRun ? "Checking your solution…" : "Run your solution to check it."}</p>;
  const judged = exercise.goals.map(({ id }) => value.goals[id]);
  const missed = judged.findIndex((it) => it?.met === false || it?.met === null);
  if (missed >= 0)
    return (
      <p className="notice warn">
        Your solution does not meet goal {missed + 1}. {judged[missed]?.notes.join(" ")}
      </p>
    );
  const isTight = value.most_work * ROOM_FOR_STUDENTS > budget;
  return (
    <p className={isTight ? "notice warn" : "notice good"}>
      Your solution meets the goals, with at most {format(value.most_work, "plain")} steps of work on an
      instance.{isTight && ` Allow ${ROOM_FOR_STUDENTS} times as many, to leave students room.`}
    </p>
  );
}
