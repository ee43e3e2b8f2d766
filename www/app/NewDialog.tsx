// The dialog behind New: an empty page, a starter network, a generated scenario or an example.

import networks from "virtual:examples/networks";
import { type JSX, lazy, useMemo } from "react";
import { catalogue } from "../core/mainThread";
import type { Scenario } from "../core/types";
import { NetworkPicture } from "../diagram/network/NetworkPicture";
import { allExamples } from "../state/allExamples";
import { openDocument } from "../state/document";
import type { ExampleDocument } from "../state/examples";
import { Button } from "../ui/Button";
import { closeDialog, Dialog, showDialog } from "../ui/Dialog";
import "./gallery.css";

const GenerateDialog = lazy(() => import("../features/place/generate/GenerateDialog"));

function start(scenario: Scenario, rest?: ExampleDocument): void {
  closeDialog();
  openDocument({ ...rest, scenario }, { label: "New scenario" });
}

export default function NewDialog(): JSX.Element {
  const examples = useMemo(allExamples, []);
  return (
    <Dialog title="New scenario" wide>
      <h3>Draw your own</h3>
      <div className="row">
        <Button tone="primary" onClick={() => start(catalogue.empty)}>
          Empty page
        </Button>
        {networks.map(([name, network]) => (
          <Button key={name} onClick={() => start({ ...network, name })}>
            {name}
          </Button>
        ))}
        <Button onClick={() => showDialog(<GenerateDialog />)}>Generate…</Button>
      </div>
      <h3>Examples</h3>
      <div className="gallery">
        {examples.map(({ id, name, summary, doc }) => (
          <button key={id} type="button" data-example={id} onClick={() => start(doc.scenario, doc)}>
            <div aria-hidden="true">
              <NetworkPicture scenario={doc.scenario} label={name} layers="thumbnail" height={84} />
            </div>
            <strong>{name}</strong>
            <span>{summary}</span>
          </button>
        ))}
      </div>
    </Dialog>
  );
}
