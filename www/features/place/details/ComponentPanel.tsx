// The details of selected spouts, bolts and sinks.

import { Crosshair, X } from "lucide-react";
import { type JSX, useMemo } from "react";
import { format } from "../../../core/mainThread";
import type { App, AppDetail, Component, Kind, StreamTerms, Target } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { connect, disconnect, pin, renameComponent } from "../../../state/edit/apps";
import { pickServer } from "../../../state/edit/dropOnServer";
import { changeStream, namesakesWithOtherNeeds, shareNeeds } from "../../../state/edit/requirements";
import { useAllows } from "../../../state/policy";
import { withIds } from "../../../state/scenario/ids";
import { componentName, labelOf } from "../../../state/scenario/names";
import { streamTerms } from "../../../state/scenario/streams";
import { ofKind } from "../../../state/selection";
import { Button } from "../../../ui/Button";
import { QuantityField } from "../../../ui/fields";
import { counted } from "../../../ui/words";
import { BoltPlaces } from "./BoltPlaces";
import { CriticalPath, Delay } from "./CriticalPath";
import {
  COMPONENT_FIELDS,
  confirmIfAssumed,
  ElementField,
  ElementNameField,
  setComponents,
} from "./elementFields";
import { useFoldedFields } from "./folding";
import { Editing, Panel } from "./Panel";
import { PickAndAct, ServerSelect } from "./pickers";

/** A bolt's pin and a stream's fields have controls of their own, but are folded away like the other fields. */
const FOLDABLE_FIELDS = [
  ...COMPONENT_FIELDS,
  { key: "server", whenEmpty: "", kinds: ["bolt"] },
  { key: "streams", whenEmpty: "", kinds: ["bolt", "sink"] },
] satisfies (
  | (typeof COMPONENT_FIELDS)[number]
  | { key: keyof Component; whenEmpty: string; kinds: Kind[] }
)[];

function appliesTo({ key, kinds }: { key: keyof Component; kinds: Kind[] }, component: Component): boolean {
  // β says how well a bolt scales, which means nothing with one replica.
  return kinds.includes(component.kind) && (key !== "beta" || (component.replicas ?? 1) > 1);
}

interface Stream {
  app: App;
  from: string;
  to: Component;
}

/** The share of a producer's tuples that one stream carries. */
export function ShareField({ app, from, to, bare }: Stream & { bare?: boolean }): JSX.Element {
  const terms = streamTerms(to, from);
  const set = (share?: number): void => changeStream(app.id, from, to.id, { share });
  return (
    <QuantityField
      label={`Share from ${componentName(app, from)}`}
      bare={bare}
      unit="percent"
      rangeOf={{ field: "share" }}
      placeholder="100%"
      value={terms.share}
      disabled={!useAllows("drawing")}
      onCommit={set}
      onClear={set}
      onConfirm={confirmIfAssumed([terms], "share", () => set(terms.share))}
    />
  );
}

/** The mean time that one stream holds a tuple. Without it, the application's wait counts. */
export function StreamWaitField({ app, from, to, bare }: Stream & { bare?: boolean }): JSX.Element {
  const terms = streamTerms(to, from);
  const set = (wait_s?: number): void => changeStream(app.id, from, to.id, { wait_s });
  return (
    <QuantityField
      label={`Wait from ${componentName(app, from)}`}
      bare={bare}
      unit="seconds"
      rangeOf={{ field: "wait_s" }}
      placeholder={app.wait_s === undefined ? "none" : format(app.wait_s, "seconds")}
      value={terms.wait_s}
      disabled={!useAllows("drawing")}
      onCommit={set}
      onClear={set}
      onConfirm={confirmIfAssumed([terms], "wait_s", () => set(terms.wait_s))}
    />
  );
}

function StreamFields({ app, from, to }: Stream): JSX.Element {
  const disabled = !useAllows("drawing");
  const { tuple_bytes } = streamTerms(to, from);
  const set = (terms: StreamTerms): void => changeStream(app.id, from, to.id, terms);
  return (
    <div className="fields">
      <ShareField app={app} from={from} to={to} />
      <QuantityField
        label={`Tuple from ${componentName(app, from)}`}
        unit="bytes"
        placeholder={format(app.components.find(({ id }) => id === from)?.tuple_bytes, "bytes")}
        value={tuple_bytes}
        disabled={disabled}
        onCommit={(value) => set({ tuple_bytes: value })}
        onClear={() => set({ tuple_bytes: undefined })}
      />
      <StreamWaitField app={app} from={from} to={to} />
    </div>
  );
}

/** Offers to copy a bolt's requirements to all bolts with its name, since applications are often copies of each other. */
function CopyRequirementsLink({
  bolt,
  allComponents,
}: {
  bolt: Component;
  allComponents: Component[];
}): JSX.Element | false {
  const others = namesakesWithOtherNeeds(bolt, allComponents);
  return (
    others.length > 0 && (
      <button type="button" className="link" onClick={() => shareNeeds(bolt)}>
        Give its memory and tags to {counted(others.length, "other bolt")} named {labelOf(bolt)}
      </button>
    )
  );
}

interface InputsProps {
  app: App;
  component: Component;
  /** Whether each stream's share, tuple size and wait are shown. */
  showsStreamFields: boolean;
}

/** The streams into a component, which can be removed, changed and added to. */
function Inputs({ app, component, showsStreamFields }: InputsProps): JSX.Element {
  const mayDraw = useAllows("drawing");
  const { id, inputs = [] } = component;
  const others = app.components.filter((it) => it.kind !== "sink" && it.id !== id && !inputs.includes(it.id));
  return (
    <>
      <ul className="list" aria-label="Inputs">
        {inputs.map((input) => (
          <li key={input}>
            <span className="grow">From {componentName(app, input)}</span>
            {mayDraw && (
              <Button
                icon={X}
                tone="quiet"
                label={`Remove the input ${componentName(app, input)}`}
                onClick={() => disconnect(app.id, input, id)}
              />
            )}
          </li>
        ))}
      </ul>
      {showsStreamFields &&
        inputs.map((input) => <StreamFields key={input} app={app} from={input} to={component} />)}
      {mayDraw && (
        <PickAndAct
          label="New input"
          verb="Connect"
          choices={others.map((it) => [it.id, labelOf(it)])}
          onAct={(from) => connect(app.id, from, id)}
        />
      )}
    </>
  );
}

interface Props {
  app: App;
  selection: Target[];
  detail?: AppDetail;
}

export function ComponentPanel({ app, selection, detail }: Props): JSX.Element {
  const ids = ofKind(selection, "component").map(({ id }) => id);
  const components = withIds(app.components, ids);
  const only = components.length === 1 ? components[0] : undefined;
  const mayDraw = useAllows("drawing");
  const apps = useDocument(({ scenario }) => scenario.apps);
  // The pins of spouts and sinks are dropped here, or they would always unfold the field for a bolt's pin.
  const allComponents = useMemo(
    () =>
      apps
        .flatMap((it) => it.components)
        .map((it) => (it.kind === "bolt" ? it : { ...it, server: undefined })),
    [apps],
  );
  const [fields, foldButton] = useFoldedFields(
    FOLDABLE_FIELDS.filter((field) => components.every((component) => appliesTo(field, component))),
    allComponents,
  );
  const specs = COMPONENT_FIELDS.filter((it) => fields.includes(it));
  const shows = (key: keyof Component): boolean => fields.some((it) => it.key === key);
  const servers = [...new Set(components.map(({ server }) => server))];
  const pinAll = (server?: string): void => pin(app.id, ids, server);
  const waterfall = detail?.waterfalls.find(({ sink }) => sink === only?.id);
  const bolts = detail?.nodes.filter(({ component, kind }) => kind === "bolt" && ids.includes(component));
  return (
    <Panel
      kind={only?.kind.replace(/^./, (first) => first.toUpperCase())}
      title={only ? labelOf(only) : counted(components.length, "component")}
      targets={selection}
      within={{ name: labelOf(app), target: { kind: "app", id: app.id } }}
    >
      {waterfall && <Delay waterfall={waterfall} share={app.deadline_share} />}
      {waterfall && <CriticalPath app={app} waterfall={waterfall} withFormulas />}
      {bolts && <BoltPlaces app={app.id} bolts={bolts} />}
      <Editing targets={selection}>
        <div className="fields">
          {only && (
            <ElementNameField element={only} onRename={(name) => renameComponent(app.id, only.id, name)} />
          )}
          {specs.map((spec) => (
            <ElementField key={spec.key} spec={spec} items={components} set={setComponents(app.id, ids)} />
          ))}
        </div>
        {foldButton}
        {mayDraw && only?.kind === "bolt" && (
          <CopyRequirementsLink bolt={only} allComponents={allComponents} />
        )}
        {(shows("server") || components.every(({ kind }) => kind !== "bolt")) && (
          <div className="row end">
            <ServerSelect
              label="Pinned to"
              none={servers.length > 1 ? "mixed" : "not pinned"}
              value={servers.length > 1 ? undefined : servers[0]}
              disabled={!mayDraw}
              onChange={pinAll}
              onConfirm={confirmIfAssumed(components, "server", setComponents(app.id, ids))}
            />
            {mayDraw && (
              <Button
                icon={Crosshair}
                onClick={() =>
                  pickServer({
                    prompt: `Click the server to pin ${components.map(labelOf).join(", ")} to.`,
                    onPick: pinAll,
                  })
                }
              >
                Pick on network
              </Button>
            )}
          </div>
        )}
        {only && only.kind !== "spout" && (
          <Inputs app={app} component={only} showsStreamFields={shows("streams")} />
        )}
      </Editing>
    </Panel>
  );
}
