// The details of one or several applications.

import { Play, Workflow } from "lucide-react";
import { type JSX, useState } from "react";
import { format } from "../../../core/mainThread";
import type { App, AppDetail, Target, Waterfall } from "../../../core/types";
import { setView, useDocument } from "../../../state/document";
import { addCopies, moveApp, renameApp } from "../../../state/edit/apps";
import { modeOnStage, startWatching } from "../../../state/modeActions";
import { useAllows } from "../../../state/policy";
import { useResults, useShown } from "../../../state/results/hooks";
import { stepOfApp } from "../../../state/results/results";
import { withIds } from "../../../state/scenario/ids";
import { componentName, labelOf } from "../../../state/scenario/names";
import { ofKind, reveal } from "../../../state/selection";
import { Button } from "../../../ui/Button";
import { QuantityField } from "../../../ui/fields";
import { usePaged } from "../../../ui/Paged";
import { counted } from "../../../ui/words";
import { useStatusOf } from "../apps/AppQueue";
import { BoltPlaces } from "./BoltPlaces";
import { CriticalPath, Delay, useDelayUnit } from "./CriticalPath";
import { DeadlineFields } from "./DeadlineFields";
import { ElementField, ElementNameField, setApps, WAIT_FIELD } from "./elementFields";
import { useFoldedFields } from "./folding";
import { Editing, Panel } from "./Panel";

/** The delay and the critical path of one sink. The slowest comes first, and a list offers the others. */
function Delays({ app, waterfalls }: { app: App; waterfalls: Waterfall[] }): JSX.Element | undefined {
  const unit = useDelayUnit();
  const [chosenSink, setChosenSink] = useState<string>();
  const slowestFirst = waterfalls.toSorted((a, b) => (b.tail_delay ?? b.delay) - (a.tail_delay ?? a.delay));
  const { rows, pager } = usePaged(slowestFirst, 5, "sinks");
  const shown = slowestFirst.find(({ sink }) => sink === chosenSink) ?? slowestFirst[0];
  if (!shown) return undefined;
  return (
    <>
      <Delay waterfall={shown} share={app.deadline_share} />
      {waterfalls.length > 1 && (
        <ul className="list" aria-label="Sinks">
          {rows.map(([{ sink, delay, tail_delay, late }]) => (
            <li key={sink}>
              <button
                type="button"
                className="list-main"
                aria-pressed={sink === shown.sink}
                onClick={() => setChosenSink(sink)}
              >
                <span>To {componentName(app, sink)}</span>{" "}
                {late && <span className="badge danger">late</span>}{" "}
                <span className="amount">{format(tail_delay ?? delay, unit, 4)}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
      {pager}
      <CriticalPath app={app} waterfall={shown} />
    </>
  );
}

/** Says how an application that has no delay to show has fared, and why. */
function Status({ app, index }: { app: App; index: number }): JSX.Element | undefined {
  const shown = useShown();
  const [text, tone] = useStatusOf()(app.id, index) ?? [];
  const rejected = shown?.run?.rejected.find((it) => it.app === app.id);
  const bottleneck = rejected?.bottleneck;
  if (rejected)
    return (
      <p className="notice danger">
        <strong>Rejected by {shown?.name}.</strong> {rejected.reason}{" "}
        {bottleneck && (
          <button type="button" className="link" onClick={() => reveal(bottleneck)}>
            Show the bottleneck
          </button>
        )}
      </p>
    );
  if (!text) return undefined;
  return (
    <p>
      <span className={`badge ${tone}`}>{text}</span>
    </p>
  );
}

/** The buttons that open the application's graph and its steps. */
function ViewButtons({ app }: { app: App }): JSX.Element {
  const shown = useShown();
  const graph = useDocument(({ view }) => view.graph);
  const isRejected = shown?.run?.rejected.some((it) => it.app === app.id) ?? false;
  const placedIndex = useResults()?.opened.apps.indexOf(app.id) ?? -1;
  // For a rejected application, the step worth seeing is the one that failed.
  const step = useAllows("steps") ? stepOfApp(shown, placedIndex, isRejected) : undefined;
  return (
    <div className="row">
      <Button
        icon={Workflow}
        aria-pressed={graph === true}
        onClick={() => setView({ graph: graph ? undefined : true, mode: modeOnStage("network") })}
      >
        Graph
      </Button>
      {step !== undefined && (
        <Button icon={Play} onClick={() => startWatching(step)}>
          Watch it being placed
        </Button>
      )}
    </div>
  );
}

/** The wait of every stream that has none of its own. It is folded away until the scenario uses it. */
function WaitField({ apps }: { apps: App[] }): JSX.Element {
  const allApps = useDocument(({ scenario }) => scenario.apps);
  const [shown, foldButton] = useFoldedFields([WAIT_FIELD], allApps);
  return (
    <>
      {shown.length > 0 && (
        <div className="fields">
          <ElementField spec={WAIT_FIELD} items={apps} set={setApps(apps.map(({ id }) => id))} />
        </div>
      )}
      {foldButton}
    </>
  );
}

function OrderAndCopies({ app, index, count }: { app: App; index: number; count: number }): JSX.Element {
  const [copies, setCopies] = useState(5);
  return (
    <details>
      <summary>Order and copies</summary>
      <div className="stack">
        <QuantityField
          label="Place in the queue"
          unit="plain"
          whole
          min={1}
          max={count}
          value={index + 1}
          onCommit={(place) => moveApp(index, place - 1)}
        />
        <div className="row end">
          <QuantityField
            label="Copies, with random pins"
            unit="plain"
            whole
            min={1}
            max={1e6}
            value={copies}
            onCommit={setCopies}
          />
          <Button onClick={() => addCopies(app.id, copies)}>Make copies</Button>
        </div>
      </div>
    </details>
  );
}

export function AppPanel({ app, detail }: { app: App; detail?: AppDetail }): JSX.Element {
  const apps = useDocument(({ scenario }) => scenario.apps);
  const mayDraw = useAllows("drawing");
  const isScore = useDelayUnit() === "score";
  const deadlineNote = useResults()?.opened.deadline_note;
  const index = apps.indexOf(app);
  const targets: Target[] = [{ kind: "app", id: app.id }];
  const waterfalls = detail?.waterfalls ?? [];
  return (
    <Panel kind="Application" title={labelOf(app)} targets={targets}>
      {waterfalls.length > 0 ? (
        <Delays key={index} app={app} waterfalls={waterfalls} />
      ) : (
        <Status app={app} index={index} />
      )}
      {app.deadline_s !== undefined && isScore && <small>{deadlineNote}</small>}
      <ViewButtons app={app} />
      {detail && <BoltPlaces app={app.id} bolts={detail.nodes.filter(({ kind }) => kind === "bolt")} />}
      {mayDraw && (
        <Editing targets={targets}>
          <div className="fields">
            <ElementNameField element={app} onRename={(name) => renameApp(app.id, name)} />
          </div>
          <div className="fields">
            <DeadlineFields key={app.id} apps={[app]} />
          </div>
          <WaitField apps={[app]} />
          <OrderAndCopies app={app} index={index} count={apps.length} />
        </Editing>
      )}
    </Panel>
  );
}

/** Edits several applications at once, such as to give them one deadline. */
export function AppsPanel({ selection }: { selection: Target[] }): JSX.Element {
  const ids = ofKind(selection, "app").map(({ id }) => id);
  const allApps = useDocument(({ scenario }) => scenario.apps);
  const apps = withIds(allApps, ids);
  return (
    <Panel title={counted(apps.length, "application")} targets={selection}>
      <Editing targets={selection}>
        <div className="fields">
          <DeadlineFields key={ids.join()} apps={apps} />
        </div>
        <WaitField apps={apps} />
      </Editing>
    </Panel>
  );
}
