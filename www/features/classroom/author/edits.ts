// Edits to the exercise that a teacher is writing.
import { produce } from "immer";
import { ruleId } from "../../../core/contenders";
import { catalogue } from "../../../core/mainThread";
import type { Exercise, ExerciseGoal, GoalAim, PredictionQuestion, Scenario } from "../../../core/types";
import { useResultsStore } from "../../../state/results/results";
import { toast } from "../../../ui/toasts";
import { setExercise } from "../session/judging";
import { useClasswork } from "../session/state";

/** Makes an undoable edit. `change` may modify the exercise that it is given. */
export function editExercise(change: (exercise: Exercise) => unknown): void {
  const exercise = useClasswork.getState().classwork?.exercise;
  if (exercise) setExercise(produce(exercise, (draft) => void change(draft)));
}

export type Option = readonly [value: string, text: string];

const nameOf = (id: string): string =>
  [...catalogue.algorithms, ...(useResultsStore.getState().results?.contenders ?? [])].find(
    (it) => it.id === id,
  )?.name ?? id;

export const algorithmsOf = ({ algorithms = [], rules = [] }: Scenario): Option[] => [
  ...[...new Set([...catalogue.usual_algorithms, ...algorithms])].map((id): Option => [id, nameOf(id)]),
  ...rules.map(({ name }): Option => [ruleId(name), name]),
];

/** A new question names one of everything, so that it stays complete when the teacher changes what it asks. */
function firstQuestion({ apps: [app], sites, links }: Scenario): PredictionQuestion {
  return {
    ask: "choice",
    app: app?.id,
    component: app?.components.find(({ kind }) => kind === "bolt")?.id,
    server: sites.flatMap(({ servers }) => servers)[0]?.id,
    link: links.length > 0 ? 0 : undefined,
    metric: "total_delay",
    algorithm: "da",
  };
}

export const GOAL_KINDS = {
  limits: "Meet limits",
  equal: "Equal an algorithm",
  beat: "Beat an algorithm",
  predict: "Predict",
  upgrade: "Upgrade within a budget",
  withstand: "Withstand a peak",
} as const;

type GoalKind = GoalAim["kind"];

/** The kinds of goal that are offered, with the usual one first. */
export const goalKindsFor = ({ placed_by }: Exercise): [GoalKind, ...GoalKind[]] =>
  placed_by === "program"
    ? ["equal", "beat", "predict"]
    : ["limits", "beat", "predict", "upgrade", "withstand"];

export function newAim(kind: GoalKind, scenario: Scenario): GoalAim {
  const aims: Record<GoalKind, GoalAim> = {
    equal: { kind: "equal", algorithm: "da" },
    limits: { kind: "limits", at_most: { total_delay: 1.1 }, relative_to: "best" },
    beat: { kind: "beat", algorithm: "da", metric: "total_delay", margin: 0 },
    predict: { kind: "predict", question: firstQuestion(scenario), tolerance: 0.02, tries: 1 },
    upgrade: { kind: "upgrade", budget: 1.2, relative: true },
    withstand: { kind: "withstand", factor: 2 },
  };
  return aims[kind];
}

export function addGoal(kind: GoalKind, scenario: Scenario): void {
  editExercise((exercise) => {
    // The time is an id that no removed goal has had. Hand-ins may still hold answers under such an id.
    exercise.goals.push({ id: Date.now().toString(36), points: 1, hints: [], aim: newAim(kind, scenario) });
    if (kind === "upgrade" && Object.values(exercise.prices).every((price) => price === undefined)) {
      exercise.prices = { link_per_gbps: 100, server_per_ghz: 10 };
    }
  });
}

export function removeGoal(goal: ExerciseGoal, at: number): void {
  const from = useClasswork.getState().documentId;
  editExercise(({ goals }) => goals.splice(at, 1));
  const putBack = (): void => {
    if (useClasswork.getState().documentId !== from) {
      toast("That exercise is no longer open.");
      return;
    }
    editExercise(({ goals }) => {
      // Undo may have brought it back already.
      if (!goals.some(({ id }) => id === goal.id)) goals.splice(at, 0, goal);
    });
  };
  toast(`Goal ${at + 1} was removed.`, { action: ["Put it back", putBack] });
}
