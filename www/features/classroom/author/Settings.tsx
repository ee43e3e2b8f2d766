// The forms for the parts of an exercise other than its goals.
import type { JSX, ReactNode } from "react";
import STARTER from "../../../../examples/starter.py?raw";
import type { Exercise, Scenario } from "../../../core/types";
import { CheckField, QuantityField, SelectField, TextField } from "../../../ui/fields";
import { setTitle } from "../session/judging";
import { algorithmsOf, editExercise, goalKindsFor, newAim, type Option } from "./edits";

type Props = { exercise: Exercise };

const set = (fields: Partial<Exercise>): void => editExercise((it) => Object.assign(it, fields));

function Card({ title, children }: { title: string; children: ReactNode }): JSX.Element {
  return (
    <section className="card stack" aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

interface OptionalProps {
  /** The label of the checkbox that switches the field on. */
  option: string;
  label: string;
  value: number | undefined;
  /** The value that the field gets when it is switched on. */
  initial: number;
  range?: Omit<Parameters<typeof QuantityField>[0], "label" | "value" | "onCommit">;
  onChange: (value: number | undefined) => void;
}

export function OptionalQuantity({
  option,
  label,
  value,
  initial,
  range,
  onChange,
}: OptionalProps): JSX.Element {
  return (
    <div className="optional">
      <CheckField
        label={option}
        checked={value !== undefined}
        onChange={(on) => onChange(on ? initial : undefined)}
      />
      {value !== undefined && (
        <QuantityField bare label={label} unit="plain" value={value} onCommit={onChange} {...range} />
      )}
    </div>
  );
}

export function TextSettings({ exercise: { title, brief, debrief } }: Props): JSX.Element {
  return (
    <Card title="Words">
      <TextField label="Title" value={title} onCommit={(text) => setTitle(text.trim() || title)} />
      <TextField label="Brief" rows={5} value={brief} onCommit={(text) => set({ brief: text })} />
      <TextField
        label="Shown when finished"
        rows={3}
        value={debrief}
        onCommit={(text) => set({ debrief: text })}
      />
    </Card>
  );
}

/** Each has its field, what is priced, the unit, and the price to start from. */
const PRICES = [
  ["link_per_gbps", "Links", "Gbit/s", 100],
  ["lan_per_gbps", "Local networks", "Gbit/s", 10],
  ["server_per_ghz", "Servers", "GHz", 10],
] as const;

const DEFAULT_WORK_BUDGET = 5_000_000;

function setPlacer(placed_by: string, scenario: Scenario): void {
  editExercise((it) => {
    it.placed_by = placed_by;
    it.program = undefined;
    if (placed_by === "program") {
      it.program = { starter: STARTER, work_budget: DEFAULT_WORK_BUDGET };
      it.most_replicas = undefined;
      it.prices = {};
    }
    const kinds = goalKindsFor(it);
    for (const goal of it.goals) if (!kinds.includes(goal.aim.kind)) goal.aim = newAim(kinds[0], scenario);
    // Otherwise students would not see the placement that they are judged by.
    if (placed_by !== "student" && it.reveal.results === "never") it.reveal.results = "after_predictions";
  });
}

export function AllowedChanges({ exercise, scenario }: Props & { scenario: Scenario }): JSX.Element {
  const placers: Option[] = [
    ["student", "The student, by hand"],
    ["rule", "A rule that the student writes"],
    ["program", "A program that the student writes"],
  ];
  return (
    <Card title="What students may change">
      <SelectField
        label="Who places the bolts"
        value={exercise.placed_by}
        options={[...placers, ...algorithmsOf(scenario)]}
        onChange={(placer) => setPlacer(placer, scenario)}
      />
      {exercise.placed_by === "student" && scenario.mine && (
        <CheckField
          label="They start from my placement"
          checked={exercise.keep_placement}
          onChange={(keep_placement) => set({ keep_placement })}
        />
      )}
      {exercise.placed_by !== "program" && <ReplicasAndPrices exercise={exercise} />}
    </Card>
  );
}

function ReplicasAndPrices({ exercise }: Props): JSX.Element {
  return (
    <>
      <OptionalQuantity
        option="Replicas of any bolt, up to"
        label="Most replicas"
        value={exercise.most_replicas}
        initial={4}
        range={{ unit: "plain", min: 1, max: 32, whole: true }}
        onChange={(most_replicas) => set({ most_replicas })}
      />
      {PRICES.map(([key, what, unit, initial]) => (
        <OptionalQuantity
          key={key}
          option={`${what}, priced per ${unit}`}
          label={`Price of ${what.toLowerCase()}`}
          value={exercise.prices[key]}
          initial={initial}
          onChange={(price) => editExercise(({ prices }) => Object.assign(prices, { [key]: price }))}
        />
      ))}
    </>
  );
}

const HIDDEN_PARTS = [
  ["results", "The algorithms' results"],
  ["steps", "Their steps"],
  ["front", "Timeline, Plan and Lab"],
] as const;

const REVEAL_TIMES = [
  ["never", "Never"],
  ["when_finished", "When finished"],
  ["after_predictions", "After the predictions"],
  ["always", "From the start"],
] as const;

export function RevealSettings({ exercise }: Props): JSX.Element {
  return (
    <Card title="What students see">
      <div className="fields">
        {HIDDEN_PARTS.map(([key, label]) => (
          <SelectField
            key={key}
            label={label}
            value={exercise.reveal[key]}
            options={REVEAL_TIMES}
            onChange={(time) => editExercise(({ reveal }) => Object.assign(reveal, { [key]: time }))}
          />
        ))}
      </div>
      <small>Steps show only once the results do.</small>
    </Card>
  );
}

export function VariantSettings({ exercise: { variants } }: Props): JSX.Element {
  return (
    <Card title="Variants">
      <CheckField
        label="Each student gets numbers drawn from their name"
        checked={variants !== undefined}
        onChange={(on) => set({ variants: on ? { rates: 0.2, pins: false } : undefined })}
      />
      {variants && (
        <>
          <QuantityField
            label="Rates vary by up to"
            unit="percent"
            max={0.9}
            value={variants.rates}
            onCommit={(rates) => set({ variants: { ...variants, rates } })}
          />
          <CheckField
            label="Spouts and sinks move to other servers"
            checked={variants.pins}
            onChange={(pins) => set({ variants: { ...variants, pins } })}
          />
          <small>Check that your brief and hints still hold when these change.</small>
        </>
      )}
    </Card>
  );
}
