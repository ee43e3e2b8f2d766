// The Replicas part of the Plan tab. It fits a model of an operator's running time to measurements, and uses it
// to plan how many replicas to run, and on which servers. Without measurements, it shows a worked example.

import stadium from "virtual:examples/stadium";
import { Plus } from "lucide-react";
import { type JSX, useMemo } from "react";
import type { Scenario } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { Button, Segmented } from "../../../ui/Button";
import { Calibrate } from "./Calibrate";
import { showMeasurementInput, useIncomingMeasurements } from "./MeasurementInput";
import { PlanAnswer } from "./PlanAnswer";
import { addMeasurements, addPlan, type Subject, showSubject, studyOf, useSubject } from "./study";
import "./replicas.css";

function ExampleNotice({ example }: { example: Scenario }): JSX.Element {
  const tryHere = (): void => {
    addMeasurements(studyOf(example).operators);
    showSubject(0);
  };
  return (
    <section className="notice stack replica-example" aria-label="Example">
      <p>
        <strong>A worked example.</strong> Its operators were measured on Flink. Its network is synthetic.
      </p>
      <div className="row">
        <Button tone="primary" onClick={showMeasurementInput}>
          Use my own
        </Button>
        <Button onClick={tryHere}>Try on my network</Button>
      </div>
    </section>
  );
}

export default function ReplicasView(): JSX.Element {
  const own = useDocument((state) => state.scenario);
  const isExample = studyOf(own).operators.length === 0;
  const example = useMemo(() => (isExample ? stadium() : undefined), [isExample]);
  const scenario = example ?? own;
  const { operators, plans } = studyOf(scenario);
  const wanted = useSubject();
  const index = wanted === "measurements" ? -1 : Math.min(wanted, plans.length - 1);
  const plan = plans[index];
  useIncomingMeasurements();
  const shared = {
    operators,
    example: example && <ExampleNotice example={example} />,
    actions: (
      <>
        <Segmented<Subject>
          label="Shown"
          value={plan ? index : "measurements"}
          options={[
            ["measurements", "Measurements"],
            ...plans.map((_, at) => [at, `Plan ${at + 1}`] as const),
          ]}
          onChange={showSubject}
        />
        {!example && <Button icon={Plus} label="Add a plan" onClick={addPlan} />}
      </>
    ),
  };
  if (!plan) return <Calibrate {...shared} />;
  return <PlanAnswer {...shared} scenario={scenario} index={index} plan={plan} />;
}
