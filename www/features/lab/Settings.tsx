// The form in which a sweep is set up. Each change is stored in the document, and plans the sweep again.
import { Dices, X } from "lucide-react";
import type { JSX } from "react";
import { labWorker } from "../../core/CoreWorker";
import { isOfFront, nameIn } from "../../core/contenders";
import { callOnMainThread } from "../../core/mainThread";
import type {
  ContenderLabel,
  LabMenu,
  Metric,
  PolicyKind,
  Redraw,
  Sweep,
  SweepSource,
} from "../../core/types";
import { useDocument } from "../../state/document";
import { POLICIES } from "../../state/view";
import { Button } from "../../ui/Button";
import { fieldName } from "../../ui/fieldNames";
import { CheckField, MAX_WHOLE_NUMBER, QuantityField, SeedField, SelectField } from "../../ui/fields";
import { showError } from "../../ui/toasts";
import { useAsync } from "../../ui/useAsync";
import { RecipeChoices, RecipeSizes } from "./RecipeFields";
import { show, showSettings, type VerdictTableId } from "./shown";
import { presetFor, replaceSweepWithUndo, storeSweep } from "./stored";
import { toggled, VaryFields } from "./VaryFields";

const SOURCES = [
  ["generated", "Generated networks", "Each run generates a network and its applications."],
  ["scenario", "The open scenario", "Each run shuffles the applications, and can draw more anew."],
  ["network", "The open scenario's network", "Each run generates applications for it."],
] as const;

const change = (sweep: Sweep, part: Partial<Sweep>): void =>
  storeSweep({ ...sweep, ...part }, "Change the sweep");

/** The contenders, metrics and parameters that this sweep can choose from. */
function useOptions(sweep: Sweep): LabMenu | undefined {
  const open = useDocument(({ scenario }) => scenario);
  return useAsync(
    () => {
      const apps = (sweep.scenario ?? open).apps.length;
      const request = {
        sweep: { ...sweep, scenario: null },
        rules: open.rules ?? [],
        programs: open.programs ?? [],
        apps,
      };
      return labWorker.call("lab_menu", request);
    },
    [sweep, open],
    { onError: showError },
  ).value;
}

const withSource = (sweep: Sweep, source: SweepSource): Sweep => ({
  ...sweep,
  source,
  redraw: source === "scenario" ? sweep.redraw : undefined,
});

function Redrawing({ sweep }: { sweep: Sweep }): JSX.Element {
  const { pins = false, rates = 0 } = sweep.redraw ?? {};
  const set = (redraw: Redraw): void =>
    change(sweep, { redraw: redraw.pins || redraw.rates > 0 ? redraw : undefined });
  return (
    <div className="fields">
      <CheckField label="Redraw the pins" checked={pins} onChange={(pins) => set({ pins, rates })} />
      <QuantityField
        label="Redraw rates within ±"
        unit="percent"
        max={1}
        value={rates}
        onCommit={(rates) => set({ pins, rates })}
      />
    </div>
  );
}

function Source({ sweep }: { sweep: Sweep }): JSX.Element {
  const hasWhatIf = useDocument(({ view }) => Object.values(view.whatIf).some((it) => it !== undefined));
  const openName = useDocument(({ scenario }) => scenario.name);
  const { source, scenario } = sweep;
  const runOn = (source: SweepSource): void =>
    replaceSweepWithUndo(
      sweep,
      { ...withSource(sweep, source), scenario: null },
      "Change the sweep",
      "The sweep's own scenario is dropped.",
    );
  return (
    <>
      <SelectField<SweepSource>
        label={fieldName("source")}
        value={source}
        options={SOURCES.map(([id, text]) => [id, text] as const)}
        hint={SOURCES.find(([id]) => id === source)?.[2]}
        onChange={(source) =>
          scenario && source === "generated" ? runOn(source) : change(sweep, withSource(sweep, source))
        }
      />
      {source === "scenario" && <Redrawing sweep={sweep} />}
      {scenario && (
        <p className="notice">
          This sweep brought its own scenario{scenario.name && `, “${scenario.name}”`}.{" "}
          <button type="button" className="link" onClick={() => runOn(source)}>
            Use the open one{openName && `, “${openName}”`}
          </button>
        </p>
      )}
      {hasWhatIf && source !== "generated" && !scenario && (
        <p className="notice">The what-if sliders do not count here until you keep them.</p>
      )}
    </>
  );
}

interface CheckGroupProps<T> {
  legend: string;
  options: (readonly [id: T, text: string])[];
  chosen: T[];
  onChange: (chosen: T[]) => void;
}

function CheckGroup<T extends string>({
  legend,
  options,
  chosen,
  onChange,
}: CheckGroupProps<T>): JSX.Element {
  const all = options.map(([id]) => id);
  return (
    <fieldset className="lab-checks">
      <legend>{legend}</legend>
      {options.map(([id, text]) => (
        <CheckField
          key={id}
          label={text}
          checked={chosen.includes(id)}
          onChange={(wanted) => onChange(toggled(chosen, id, wanted, all))}
        />
      ))}
    </fieldset>
  );
}

/** A contender that is chosen but no longer exists, such as a deleted rule, stays listed so that it can be unticked. */
function algorithmOptions(contenders: ContenderLabel[], chosen: string[]): (readonly [string, string])[] {
  const names = new Map(contenders.map(({ id, name }) => [id, name]));
  return [...new Set([...names.keys(), ...chosen])].map((id) => [
    id,
    names.get(id) ?? `${nameIn(id)} (gone)`,
  ]);
}

/** The baseline, if the sweep still compares it. Under policies, its id is one like `stay:da`. */
function baselineIn({ baseline, algorithms, policies = [] }: Sweep): string | undefined {
  const played = policies.flatMap((kind) =>
    kind === "adaptive" ? kind : algorithms.map((id) => `${kind}:${id}`),
  );
  return (policies.length > 0 ? played : algorithms).find((it) => it === baseline);
}

/** Ticking the first policy adds the metrics of a timeline, and unticking the last removes them. */
function Policies({ sweep, options }: { sweep: Sweep; options: LabMenu }): JSX.Element {
  const chosen = sweep.policies ?? [];
  const choose = (policies: PolicyKind[]): void => {
    const staticMetrics = sweep.metrics.filter((it) => !options.over_time.includes(it));
    const others: Partial<Sweep> = {};
    if (policies.length === 0) {
      others.metrics = staticMetrics;
      others.timeline = undefined;
    } else if (chosen.length === 0) {
      others.metrics = [...new Set<Metric>(["availability", ...staticMetrics, "migrations"])];
    }
    change(sweep, { ...others, policies, baseline: baselineIn({ ...sweep, policies }) });
  };
  return (
    <>
      <CheckGroup
        legend={fieldName("policies")}
        options={POLICIES.map((it) => [it, it])}
        chosen={chosen}
        onChange={choose}
      />
      {chosen.length > 0 && !sweep.timeline && (
        <small>
          Each run plays the scenario's timeline, or else a generated day with a peak and failures.
        </small>
      )}
    </>
  );
}

/** Asks for the claims to be judged under further settings, and shows the table of those verdicts. */
function FurtherVerdicts({ sweep }: { sweep: Sweep }): JSX.Element {
  const judge = (id: VerdictTableId, part: Partial<Sweep>): void => {
    change(sweep, part);
    if (part[id]) show(id);
  };
  return (
    <>
      <CheckField
        label="Judge all three shapes of tree"
        checked={sweep.all_shapes}
        onChange={(all_shapes) => judge("all_shapes", { all_shapes })}
      />
      <CheckField
        label="Judge slower servers too"
        checked={sweep.all_speeds ?? false}
        onChange={(wanted) => judge("all_speeds", { all_speeds: wanted || undefined })}
      />
    </>
  );
}

export function Settings({ sweep, onClose }: { sweep: Sweep; onClose?: () => void }): JSX.Element {
  const options = useOptions(sweep);
  const countField = (key: "runs" | "topologies" | "front_budget"): JSX.Element => (
    <QuantityField
      label={fieldName(key)}
      unit="plain"
      whole
      min={1}
      max={MAX_WHOLE_NUMBER}
      value={sweep[key]}
      onCommit={(value) => change(sweep, { [key]: value })}
    />
  );
  const reseed = (seed: number): void => change(sweep, { recipe: { ...sweep.recipe, seed } });
  const { policies = [] } = sweep;
  const searchesForFronts = sweep.algorithms.some(isOfFront);
  // Settings that were shown for want of findings must stay while they are being changed.
  return (
    <section
      className="lab-findings lab-settings"
      aria-label="Settings of the sweep"
      onFocus={() => showSettings(true)}
    >
      <div className="row">
        <h2 className="grow">Settings</h2>
        {onClose && <Button icon={X} tone="quiet" label="Close the settings" leaves onClick={onClose} />}
      </div>
      {sweep.paper && <FurtherVerdicts sweep={sweep} />}
      {!sweep.paper && options && (
        <>
          <Source sweep={sweep} />
          <VaryFields
            sweep={sweep}
            parameters={options.parameters}
            onChange={(vary) => change(sweep, { vary })}
          />
          <CheckGroup
            legend={fieldName("metrics")}
            options={options.metrics.filter(
              ([id]) => policies.length > 0 || !options.over_time.includes(id) || sweep.metrics.includes(id),
            )}
            chosen={sweep.metrics}
            onChange={(metrics) => change(sweep, { metrics })}
          />
        </>
      )}
      {sweep.source !== "scenario" && (
        <details key={String(sweep.paper)} open={sweep.paper}>
          <summary>{sweep.paper ? "Choices we had to make" : "What is generated"}</summary>
          <RecipeChoices sweep={sweep} />
        </details>
      )}
      <details open>
        <summary>Runs and algorithms</summary>
        <div className="stack">
          <div className="fields">
            {countField("runs")}
            {sweep.source === "generated" && countField("topologies")}
            <div className="row end">
              <SeedField value={sweep.recipe.seed} onCommit={reseed} />
              <Button
                icon={Dices}
                label="Another seed"
                repeats
                onClick={() => reseed(callOnMainThread("fresh_seed", null))}
              />
            </div>
            {!sweep.paper && <RecipeSizes sweep={sweep} />}
            {searchesForFronts && countField("front_budget")}
          </div>
          {options && (
            <CheckGroup
              legend={fieldName("algorithms")}
              options={algorithmOptions(options.contenders, sweep.algorithms)}
              chosen={sweep.algorithms}
              onChange={(algorithms) =>
                change(sweep, { algorithms, baseline: baselineIn({ ...sweep, algorithms }) })
              }
            />
          )}
          {options && !sweep.paper && <Policies sweep={sweep} options={options} />}
          {options && (
            <SelectField
              label={fieldName("baseline")}
              value={sweep.baseline ?? ""}
              options={[["", "none"], ...options.compared.map(({ id, name }) => [id, name] as const)]}
              hint={sweep.baseline && "The paired differences from it are under Files."}
              onChange={(id) => change(sweep, { baseline: id || undefined })}
            />
          )}
          <small>The front's points take a search for every run of every point, so they are slow.</small>
        </div>
      </details>
      <Button
        onClick={() =>
          replaceSweepWithUndo(
            sweep,
            { ...presetFor(sweep), view: sweep.view },
            "Reset the sweep",
            "The settings are reset.",
          )
        }
      >
        Reset the settings
      </Button>
    </section>
  );
}
