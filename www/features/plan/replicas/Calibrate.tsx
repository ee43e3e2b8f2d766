// One operator's measurements, and the model that is fitted to them: its charts, and beside them its figures.

import { ClipboardPaste } from "lucide-react";
import { type JSX, useMemo, useState } from "react";
import { toolWorker } from "../../../core/CoreWorker";
import type { MeasuredOperator, ReplicaForm, ReplicaSetting } from "../../../core/types";
import { Button } from "../../../ui/Button";
import { ChartView } from "../../../ui/ChartView";
import { download } from "../../../ui/download";
import { CheckField, SelectField, TextField } from "../../../ui/fields";
import { Term } from "../../../ui/glossary/Term";
import { ProgressBar } from "../../../ui/ProgressBar";
import { showError } from "../../../ui/toasts";
import { Fold } from "../shared/Fold";
import { PartFrame } from "../shared/PartFrame";
import { FitFigures, FitNotes, PredictionBar } from "./Fit";
import { showMeasurementInput } from "./MeasurementInput";
import { MeasurementTable } from "./MeasurementTable";
import { NumberField, Placeholder, type StudyProps } from "./parts";
import {
  addOperator,
  chooseOperator,
  editOperator,
  removeOperator,
  renameOperator,
  useChosenOperator,
} from "./study";
import { useAnswer } from "./useAnswer";

const FORMULAS: Record<ReplicaForm, JSX.Element> = {
  published: (
    <>
      α / <i>n</i>
      <sup>β</sup> + γ × delay
    </>
  ),
  capped: (
    <>
      c + max(α / <i>n</i>, γ × delay / <i>n</i>
      <sup>κ</sup>)
    </>
  ),
};

const captionOf = (form: ReplicaForm): JSX.Element => (
  <span>
    On <i>n</i> <Term name="replicas">replicas</Term>, a batch takes {FORMULAS[form]}. Curves are dashed where
    nothing is measured.
  </span>
);

interface FitSettingsProps {
  operator: MeasuredOperator;
  index: number;
  /** The most replicas that the core takes while the field is empty. */
  assumedReplicas?: number;
}

/** These do not wait for a fit, since another form may be what mends a failed one. */
function FitSettings({ operator, index, assumedReplicas }: FitSettingsProps): JSX.Element {
  const borrows = operator.borrows_from !== undefined;
  const setMost = (max_replicas?: number): void =>
    editOperator("Set the most replicas", index, (it) => Object.assign(it, { max_replicas }));
  return (
    <div className="replica-settings">
      <SelectField<ReplicaForm | "">
        label="Form of the model"
        value={operator.form ?? (borrows ? "" : "published")}
        options={[
          ...(borrows ? [["", "As the lender's"] as const] : []),
          ["published", "Published"],
          ["capped", "Capped"],
        ]}
        onChange={(form) =>
          editOperator("Choose the model's form", index, (it) =>
            Object.assign(it, { form: form || undefined }),
          )
        }
      />
      <NumberField
        kind="count"
        label="Most replicas I can run"
        placeholder={assumedReplicas?.toString()}
        value={operator.max_replicas}
        onCommit={setMost}
        onClear={() => setMost(undefined)}
      />
    </div>
  );
}

function OperatorSettings({
  operators,
  index,
}: {
  operators: MeasuredOperator[];
  index: number;
}): JSX.Element {
  const { name, borrows_from: lender, synthetic } = operators[index] as MeasuredOperator;
  // An operator with few measurements can borrow parameters from another. A lender that is gone stays listed.
  const others = operators.map((it) => it.name).filter((it) => it !== name);
  const lenders = [...new Set(lender === undefined ? others : [...others, lender])];
  const set = (label: string, change: Partial<MeasuredOperator>): void =>
    editOperator(label, index, (it) => Object.assign(it, change));
  const saveCsv = (): unknown =>
    toolWorker
      .call("measurements_csv", { operators, plans: [] })
      .then((csv) => download("measurements.csv", csv, "text/csv"), showError);
  return (
    <>
      <TextField label="Name" value={name} onCommit={(typed) => renameOperator(name, typed)} />
      {lenders.length > 0 && (
        <SelectField
          label="Parameters other than α"
          value={String(lender === undefined ? -1 : lenders.indexOf(lender))}
          options={[
            ["-1", "Fit to these measurements"],
            ...lenders.map((it, at) => [`${at}`, `Borrow from ${it}`] as const),
          ]}
          onChange={(at) => set("Borrow parameters", { borrows_from: lenders[Number(at)] })}
        />
      )}
      <CheckField
        label="These measurements are synthetic"
        checked={synthetic ?? false}
        onChange={(checked) => set("Label measurements", { synthetic: checked })}
      />
      <div className="row">
        <Button onClick={() => addOperator(operators)}>Add an operator</Button>
        <Button onClick={() => removeOperator(index)}>Remove this operator</Button>
        <Button onClick={saveCsv}>Save all as CSV</Button>
      </div>
    </>
  );
}

export function Calibrate({ operators, example, actions }: StudyProps): JSX.Element {
  const chosen = useChosenOperator();
  const index = Math.max(
    0,
    operators.findIndex(({ name }) => name === chosen),
  );
  const operator = operators[index] as MeasuredOperator;
  const { name, measurements, borrows_from, synthetic } = operator;
  const [asked, setAsked] = useState<{ name: string; at: ReplicaSetting }>();
  const at = asked?.name === name ? asked.at : undefined;
  const request = useMemo(() => ({ operators, name, at }), [operators, name, at]);
  const { reply, diagnostics, busy, progress } = useAnswer("calibrate", request);
  const names = [...new Set(operators.map((it) => it.name))];
  const remarks = synthetic ? ["Synthetic data."] : [];
  const [byReplicas, byDelay, residuals] = reply?.prediction.charts ?? [];
  const findings = (
    <>
      {example}
      <div className="row end">
        <SelectField
          label="Operator"
          value={name}
          options={names.map((it) => [it, it])}
          onChange={chooseOperator}
        />
        {!example && (
          <Button icon={ClipboardPaste} onClick={showMeasurementInput}>
            Paste or open
          </Button>
        )}
      </div>
      <section className="stack" aria-label="Fit">
        {synthetic && !example && <p className="muted">The measurements are synthetic.</p>}
        {progress && (
          <div className="row">
            <ProgressBar label="Fitting" progress={progress} />
          </div>
        )}
        {reply && <FitFigures {...reply} borrows={borrows_from !== undefined} />}
        {!example && (
          <FitSettings
            key={index}
            operator={operator}
            index={index}
            assumedReplicas={reply?.fit.next.max_replicas}
          />
        )}
      </section>
      {!example && <MeasurementTable key={index} operator={index} measurements={measurements} />}
      {reply && (
        <Fold title="How good is the fit?">
          <FitNotes {...reply} />
          {residuals && <ChartView chart={residuals} remarks={remarks} height={280} />}
        </Fold>
      )}
      {!example && (
        <Fold title="Operators">
          <OperatorSettings operators={operators} index={index} />
        </Fold>
      )}
    </>
  );
  return (
    <PartFrame
      busy={busy}
      caption={captionOf(reply?.fit.model.form ?? operator.form ?? "published")}
      actions={actions}
      player={
        reply && <PredictionBar prediction={reply.prediction} onPredict={(at) => setAsked({ name, at })} />
      }
      findings={findings}
    >
      <div className="plan-chart">
        {byReplicas && <ChartView chart={byReplicas} remarks={remarks} />}
        {byDelay && <ChartView chart={byDelay} remarks={remarks} />}
        {!reply && (
          <div>
            <Placeholder diagnostics={diagnostics} />
            {diagnostics && at && <Button onClick={() => setAsked(undefined)}>Reset the prediction</Button>}
          </div>
        )}
      </div>
    </PartFrame>
  );
}
