// A point's middle run. Looking at it leaves the open document as it is.
import type { JSX } from "react";
import { catalogue, format } from "../../core/here";
import type { LabPoint, Metrics, Scenario, Unit } from "../../core/types";
import { NetworkPicture } from "../../diagram/network/NetworkPicture";
import { openCopy } from "../../state/copy";
import type { Result } from "../../state/results/results";
import { Button } from "../../ui/Button";
import { closeDialog, Dialog, showDialog } from "../../ui/Dialog";
import { keeper } from "./running";

export async function showRun(point: LabPoint): Promise<void> {
  const { scenario, contender } = await keeper.call("lab_typical_run", point);
  const setting = { scenario, what_if: {} };
  const { contenders, delay_unit } = await keeper.open(setting);
  const placed = await keeper.call("place", contender, { setting });
  const named = contenders.find(({ id }) => id === contender);
  if (named) showDialog(<RunDialog scenario={scenario} result={{ ...named, ...placed }} unit={delay_unit} />);
}

function RunDialog({
  scenario,
  result,
  unit,
}: {
  scenario: Scenario;
  result: Result;
  unit: Unit;
}): JSX.Element {
  const { id, name, style, metrics, usage, caveat } = result;
  const open = (): void => {
    closeDialog();
    openCopy(scenario, id, "Open a run", "Back to the sweep");
  };
  return (
    <Dialog
      title={scenario.name ?? "Run"}
      actions={<Button onClick={open}>Open as a separate scenario</Button>}
    >
      <p>
        The middle run of this point, placed by {name}
        {caveat && `: ${caveat}`}.{scenario.timeline && " Open it to play its timeline."}
      </p>
      <dl className="lab-run">
        {catalogue.metrics
          .filter(({ id }) => id in metrics)
          .map((metric) => (
            <div key={metric.id}>
              <dt className="muted">{metric.label}</dt>
              <dd>{format(metrics[metric.id as keyof Metrics], metric.unit ?? unit)}</dd>
            </div>
          ))}
      </dl>
      <NetworkPicture
        scenario={scenario}
        usage={usage}
        style={style}
        height={300}
        label={`The network with the placement by ${name}`}
      />
    </Dialog>
  );
}
