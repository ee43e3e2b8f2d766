// The form for one goal of an exercise, with fields for each kind of goal.
import { ArrowUp, Trash2 } from "lucide-react";
import type { JSX } from "react";
import type { ExerciseGoal, GoalAim, GoalMetric, GoalWords, Scenario } from "../../../core/types";
import { useResultsStore } from "../../../state/results/results";
import { Button } from "../../../ui/Button";
import { QuantityField, SelectField, TextField } from "../../../ui/fields";
import { algorithmsOf, editExercise, GOAL_KINDS, type Option, removeGoal } from "./edits";
import { QuestionEditor } from "./QuestionEditor";
import { OptionalQuantity } from "./Settings";

export interface AimProps<Kind extends GoalAim["kind"]> {
  aim: Extract<GoalAim, { kind: Kind }>;
  scenario: Scenario;
  words: GoalWords;
  onChange: (fields: Partial<Extract<GoalAim, { kind: Kind }>>) => void;
}

/** Limits on these are numbers of applications, and never factors. */
const isCount = (metric: string): boolean => metric === "rejected_apps" || metric === "missed_deadlines";

/** The limit that a new field starts with: a little over the reference, or the first algorithm's own result. */
function initialLimit(metric: GoalMetric, relative: boolean): number {
  if (isCount(metric)) return metric === "rejected_apps" ? 1 : 0;
  const result = useResultsStore.getState().results?.contenders[0]?.metrics[metric];
  return relative ? 1.1 : Number((result ?? 1).toPrecision(3));
}

function Limits({ aim, scenario, words, onChange }: AimProps<"limits">): JSX.Element {
  const relative = aim.relative_to !== undefined;
  const references: Option[] = [
    ["", "Fixed values"],
    ["best", "Factors on the best found"],
    ...algorithmsOf(scenario).map(([id, name]): Option => [id, `Factors on ${name}'s result`]),
  ];
  const setReference = (reference: string): void => {
    const becomesRelative = reference !== "";
    // A factor makes no sense as a fixed value, nor the other way round, so those limits start again.
    const limits = Object.entries(aim.at_most).map(([metric, value]) => {
      const stays = value === undefined || isCount(metric) || relative === becomesRelative;
      return [metric, stays ? value : initialLimit(metric as GoalMetric, becomesRelative)];
    });
    onChange({ relative_to: reference || undefined, at_most: Object.fromEntries(limits) });
  };
  return (
    <>
      <SelectField
        label="The limits are"
        value={aim.relative_to ?? ""}
        options={references}
        onChange={setReference}
      />
      {words.metrics.map(([metric, name, unit]) => (
        <OptionalQuantity
          key={metric}
          option={metric === "rejected_apps" ? "Allow rejected applications" : `Limit the ${name}`}
          label={`Most ${name}`}
          value={aim.at_most[metric]}
          initial={initialLimit(metric, relative)}
          range={{ unit: relative ? "plain" : unit, whole: isCount(metric) }}
          onChange={(value) => onChange({ at_most: { ...aim.at_most, [metric]: value } })}
        />
      ))}
    </>
  );
}

function Beat({ aim, scenario, words, onChange }: AimProps<"beat">): JSX.Element {
  const metrics = words.metrics.map(([metric, name]) => [metric, name] as const);
  return (
    <div className="fields">
      <SelectField
        label="Algorithm"
        value={aim.algorithm}
        options={algorithmsOf(scenario)}
        onChange={(algorithm) => onChange({ algorithm })}
      />
      <SelectField
        label="On"
        value={aim.metric}
        options={metrics}
        onChange={(metric) => onChange({ metric })}
      />
      <QuantityField
        label="By more than"
        unit="percent"
        max={0.99}
        value={aim.margin}
        onCommit={(margin) => onChange({ margin })}
      />
    </div>
  );
}

const BUDGETS = [
  ["fixed", "A fixed sum"],
  ["relative", "A factor on the cheapest found"],
] as const;

function Upgrade({ aim, onChange }: AimProps<"upgrade">): JSX.Element {
  return (
    <div className="fields">
      <SelectField
        label="The budget is"
        value={aim.relative ? "relative" : "fixed"}
        options={BUDGETS}
        onChange={(it) =>
          onChange(it === "fixed" ? { relative: false, budget: 1000 } : { relative: true, budget: 1.2 })
        }
      />
      <QuantityField
        label="Budget"
        unit="plain"
        value={aim.budget}
        onCommit={(budget) => onChange({ budget })}
      />
    </div>
  );
}

interface Props {
  goal: ExerciseGoal;
  at: number;
  scenario: Scenario;
  words: GoalWords;
  /** The goal as students will read it. */
  statement?: string;
  /** The right answer, if the goal is a prediction. */
  answer?: string | null;
  /** Set while the statement and the answer are from before the last edit. */
  stale: boolean;
}

export function GoalEditor({ goal, at, scenario, words, statement, answer, stale }: Props): JSX.Element {
  const { aim } = goal;
  const set = (fields: Partial<ExerciseGoal>): void =>
    editExercise(({ goals }) => Object.assign(goals[at] ?? {}, fields));
  const onChange = (fields: object): void =>
    editExercise(({ goals }) => Object.assign(goals[at]?.aim ?? {}, fields));
  const common = { scenario, words, onChange };
  const moveUp = (): void => editExercise(({ goals }) => goals.splice(at - 1, 0, ...goals.splice(at, 1)));
  return (
    <section className="card stack" aria-label={`Goal ${at + 1}`}>
      <div className="row">
        <h2 className="grow">
          Goal {at + 1}: {GOAL_KINDS[aim.kind]}
        </h2>
        <Button icon={ArrowUp} tone="quiet" label="Move the goal up" disabled={at === 0} onClick={moveUp} />
        <Button icon={Trash2} tone="quiet" label="Remove the goal" onClick={() => removeGoal(goal, at)} />
      </div>
      {aim.kind === "limits" && <Limits aim={aim} {...common} />}
      {aim.kind === "equal" && (
        <SelectField
          label="Algorithm"
          value={aim.algorithm}
          options={algorithmsOf(scenario)}
          onChange={(algorithm) => onChange({ algorithm })}
        />
      )}
      {aim.kind === "beat" && <Beat aim={aim} {...common} />}
      {aim.kind === "upgrade" && <Upgrade aim={aim} {...common} />}
      {aim.kind === "withstand" && (
        <QuantityField
          label="Factor on all rates"
          unit="plain"
          min={1}
          max={1000}
          value={aim.factor}
          onCommit={(factor) => onChange({ factor })}
        />
      )}
      {aim.kind === "predict" && <QuestionEditor aim={aim} {...common} />}
      <div className="goal-extras">
        <QuantityField
          label="Points"
          unit="plain"
          max={1000}
          whole
          value={goal.points}
          onCommit={(points) => set({ points })}
        />
        <TextField
          label="Hints, one a line"
          rows={2}
          value={goal.hints.join("\n")}
          onCommit={(text) => set({ hints: text.split("\n").filter((line) => line.trim() !== "") })}
        />
      </div>
      <p className="notice goal-statement" aria-busy={stale}>
        {statement ?? "…"} {answer && <strong>Answer: {answer}</strong>}
      </p>
    </section>
  );
}
