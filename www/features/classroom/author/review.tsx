// Checks after each change that the teacher's exercise can be solved, also in the variants of some sample
// students.
import type { JSX } from "react";
import type { Diagnostic, Exercise, ExerciseReview } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { Diagnostics } from "../../../ui/Diagnostics";
import { useAsync } from "../../../ui/useAsync";
import { exerciseOf } from "../session/actions";
import { withoutView } from "../session/judging";
import { SolutionStatus } from "./ProgramSettings";

const SAMPLE_STUDENTS = 10;
const PAUSE_MS = 150;

export interface Review {
  found?: ExerciseReview;
  /**
   * Each goal's last known texts, by its id. They stay until new ones arrive, so that the layout does not
   * jump.
   */
  goals?: Map<string, { statement?: string; answer?: string | null }>;
  faults?: Diagnostic[];
  /** How many of the sample students get numbers of their own. */
  variants?: number;
  stale: boolean;
}

export function useReview(): Review {
  const scenario = useDocument((state) => state.scenario);
  const attachments = useDocument((state) => state.attachments);
  const { value, faults, busy } = useAsync<Pick<Review, "found" | "goals" | "variants">>(
    async ({ call, report }) => {
      const document = withoutView({ scenario, attachments });
      const found = await call("review_exercise", document);
      const goals = new Map(
        exerciseOf(document).goals.map(({ id }, at) => [
          id,
          { statement: found.statements[at], answer: found.answers[at] },
        ]),
      );
      if (!Object(attachments.exercise).variants) return { found, goals };
      report({ found, goals });
      let variants = 0;
      for (let student = 0; student < SAMPLE_STUDENTS; student++) {
        variants += Number(await call("has_variant", { document, student: `sample ${student}` }));
      }
      return { found, goals, variants };
    },
    [scenario, attachments],
    { pauseMs: PAUSE_MS },
  );
  return { ...(faults ? { goals: value?.goals, faults } : value), stale: busy };
}

function verdict({ found, stale }: Review): [tone: string, text: string] {
  if (stale || !found) return ["", "Looking for a solution…"];
  if (found.solved_at_start) return ["warn", "The scenario already meets the goals as students get it."];
  if (found.solution) return ["good", "A solution to all the goals was found."];
  return ["warn", "No solution to all the goals was found. There may be one, but loosen a limit to be sure."];
}

export function ReviewStatus({ exercise, review }: { exercise: Exercise; review: Review }): JSX.Element {
  const [tone, text] = verdict(review);
  const { faults, variants, stale } = review;
  const solution =
    exercise.placed_by === "program" ? (
      <SolutionStatus exercise={exercise} />
    ) : (
      <p className={`notice ${tone}`}>{text}</p>
    );
  return (
    <div className="stack" role="status">
      {faults ? <Diagnostics diagnostics={faults} /> : solution}
      {variants !== undefined && !stale && (
        <p className={variants === SAMPLE_STUDENTS ? "notice good" : "notice warn"}>
          {variants} of {SAMPLE_STUDENTS} sample students get a solvable variant.
          {variants < SAMPLE_STUDENTS &&
            " The others get your own numbers. Relative limits and less variation help."}
        </p>
      )}
    </div>
  );
}
