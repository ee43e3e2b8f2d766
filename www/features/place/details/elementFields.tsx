// The editable fields of each kind of element, listed once for the details and the tables, and the
// component that edits one field of one or more elements.
import type { JSX } from "react";
import { callOnMainThread, format } from "../../../core/mainThread";
import type { App, Component, Kind, Link, Scenario, Server, Site, Unit } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { changeComponents } from "../../../state/edit/apps";
import { change, openScenario, rename } from "../../../state/edit/change";
import { type Restriction, useAllows } from "../../../state/policy";
import { isAssumed, setFields } from "../../../state/scenario/assumed";
import { withIds } from "../../../state/scenario/ids";
import { labelOf } from "../../../state/scenario/names";
import { fieldName } from "../../../ui/fieldNames";
import { QuantityField, TextField, WordsField } from "../../../ui/fields";
import { PowerCurveField } from "./PowerCurveField";

export interface FieldSpec<Item> {
  key: keyof Item & string;
  /** The unit of a number, or else `words` for a list of words, `text` for a name and `curve` for a power curve. */
  unit: Unit | "words" | "text" | "curve";
  /** What an empty field means. A field that has this is optional, and is folded away until the scenario uses it. */
  whenEmpty?: string;
  /** What the policy must allow for the field to be changed. The default is `drawing`. */
  needs?: Restriction;
  whole?: boolean;
  /** The value that is shown when the scenario leaves the field out. Typing it leaves the field out again. */
  defaultValue?: number;
  /** The what-if slider that multiplies this field. */
  slider?: "selectivity" | "link_capacity" | "rates";
}

export const SITE_FIELDS: FieldSpec<Site>[] = [
  { key: "lan_bps", unit: "bps", needs: "capacities" },
  { key: "tags", unit: "words", whenEmpty: "none" },
];

export const SERVER_FIELDS: FieldSpec<Server>[] = [
  { key: "cycles_per_s", unit: "hertz", needs: "capacities" },
  { key: "idle_w", unit: "watts" },
  { key: "max_w", unit: "watts" },
  { key: "cores", unit: "plain", whole: true, whenEmpty: "1" },
  { key: "memory_bytes", unit: "bytes", whenEmpty: "no limit" },
  { key: "tags", unit: "words", whenEmpty: "none" },
  { key: "cost_per_hour", unit: "plain", whenEmpty: "0" },
  { key: "power_w", unit: "curve", whenEmpty: "a straight line" },
];

export const LINK_FIELDS: FieldSpec<Link>[] = [
  { key: "bps", slider: "link_capacity", unit: "bps", needs: "capacities" },
  { key: "latency_s", unit: "seconds" },
  {
    key: "reverse_bps",
    slider: "link_capacity",
    unit: "bps",
    needs: "capacities",
    whenEmpty: "shared",
  },
  { key: "joules_per_bit", unit: "joules", whenEmpty: "0 J" },
  { key: "cost_per_gb", unit: "plain", whenEmpty: "0" },
  { key: "id", unit: "text", whenEmpty: "none" },
];

export const WAIT_FIELD: FieldSpec<App> = { key: "wait_s", unit: "seconds", whenEmpty: "none" };

export const DEADLINE_FIELD: FieldSpec<App> = { key: "deadline_s", unit: "seconds", whenEmpty: "none" };

export const DEADLINE_SHARE_FIELD: FieldSpec<App> = {
  key: "deadline_share",
  unit: "percent",
  whenEmpty: "the mean",
};

/** A deadline that is newly set is for this share of the tuples. */
export const USUAL_SHARE = 0.99;

export const COMPONENT_FIELDS: (FieldSpec<Component> & { kinds: Kind[] })[] = [
  { key: "tuples_per_s", slider: "rates", unit: "tuples_per_s", kinds: ["spout"] },
  { key: "cycles_per_tuple", unit: "cycles", kinds: ["bolt"] },
  { key: "selectivity", slider: "selectivity", unit: "plain", kinds: ["bolt"] },
  { key: "tuple_bytes", unit: "bytes", kinds: ["spout", "bolt"] },
  {
    key: "replicas",
    unit: "plain",
    kinds: ["bolt"],
    whole: true,
    defaultValue: 1,
    needs: "replicas",
  },
  { key: "beta", unit: "plain", kinds: ["bolt"], defaultValue: 1 },
  { key: "memory_bytes", unit: "bytes", kinds: ["bolt"], whenEmpty: "0 B" },
  { key: "state_bytes", unit: "bytes", kinds: ["bolt"], whenEmpty: "0 B" },
  { key: "threads", unit: "plain", kinds: ["bolt"], whole: true, whenEmpty: "no limit" },
  { key: "window_s", unit: "seconds", kinds: ["bolt"], whenEmpty: "none" },
  { key: "requires", unit: "words", kinds: ["bolt"], whenEmpty: "none" },
  { key: "avoids", unit: "words", kinds: ["bolt"], whenEmpty: "none" },
];

/** Writes fields into some elements. A field that is `confirmed` keeps its value, and is no longer marked as assumed. */
export type Setter<Item> = (fields: Partial<Item>, confirmed?: keyof Item) => void;

function assign<Item extends object>(items: Item[], ...edit: Parameters<Setter<Item>>): void {
  for (const item of items) setFields(item, ...edit);
}

/** Returns a field's `onConfirm` if an import assumed its value in any of the items, and otherwise nothing. */
export const confirmIfAssumed = <Item extends object>(
  items: Item[],
  key: keyof Item,
  set: Setter<Item>,
): (() => void) | undefined => (items.some((it) => isAssumed(it, key)) ? () => set({}, key) : undefined);

export const setSites =
  (ids: string[]): Setter<Site> =>
  (fields, confirmed) =>
    change("Change sites", ({ sites }) => assign(withIds(sites, ids), fields, confirmed));

/** A power curve follows its server's idle and full power. */
export const setServers =
  (ids: string[]): Setter<Server> =>
  (fields, confirmed) =>
    change("Change servers", (scenario) => {
      // Reading an element of a draft makes a proxy for it, so the servers are looked for in the open scenario.
      const wanted = new Set(ids);
      const servers = openScenario().sites.flatMap(({ servers }, at) =>
        servers.some(({ id }) => wanted.has(id)) ? withIds(scenario.sites[at]?.servers ?? [], ids) : [],
      );
      assign(servers, fields, confirmed);
      if ("idle_w" in fields || "max_w" in fields)
        for (const it of servers) it.power_w &&= callOnMainThread("stretch_power_curve", it);
    });

export const setLinks =
  (indices: number[]): Setter<Link> =>
  (fields, confirmed) => {
    const { id } = fields;
    if (id !== undefined) {
      rename(
        "Change links",
        indices.map((index) => ({ target: { kind: "link", index }, id })),
      );
      return;
    }
    const linksIn = ({ links }: Scenario): Link[] => indices.flatMap((index) => links[index] ?? []);
    // An event can name only a link that has an id, so clearing the id removes its events.
    change("Change links", (scenario) => assign(linksIn(scenario), fields, confirmed), {
      mayRemove: "id" in fields,
    });
  };

/** A new deadline gets the usual share in the same edit. An application without a deadline has no share. */
export const setApps =
  (ids: string[]): Setter<App> =>
  (fields) =>
    change("Change applications", ({ apps }) => {
      for (const app of withIds(apps, ids)) {
        if (app.deadline_s === undefined) app.deadline_share = USUAL_SHARE;
        setFields(app, fields);
        if (app.deadline_s === undefined) delete app.deadline_share;
      }
    });

export const setComponents =
  (app: string, ids: string[]): Setter<Component> =>
  (fields, confirmed) =>
    changeComponents("Change components", app, ids, fields, confirmed);

interface NameProps {
  element: Site | Server | App | Component;
  onRename: (name: string) => void;
}

export function ElementNameField({ element, onRename }: NameProps): JSX.Element {
  const mayDraw = useAllows("drawing");
  return <TextField label="Name" value={labelOf(element)} disabled={!mayDraw} onCommit={onRename} />;
}

interface Props<Item> {
  spec: FieldSpec<Item>;
  /** If their values differ, the field is empty. What is typed goes to all of them. */
  items: Item[];
  set: Setter<Item>;
  /** In a table's cell, this names the row. The label is then only for screen readers. */
  rowName?: string;
}

export function ElementField<Item extends object>({ spec, items, set, rowName }: Props<Item>): JSX.Element {
  const { key, needs = "drawing", defaultValue, unit, whole, whenEmpty } = spec;
  const factor = useDocument(({ view }) => spec.slider && view.whatIf[spec.slider]);
  const isMixed = new Set(items.map((item) => JSON.stringify(item[key] ?? defaultValue))).size > 1;
  const value: unknown = isMixed ? undefined : (items[0]?.[key] ?? defaultValue);
  const commit = (to?: unknown): void =>
    set({ [key]: to === defaultValue ? undefined : to } as Partial<Item>);
  const common = {
    label: rowName === undefined ? fieldName(key) : `${fieldName(key)} of ${rowName}`,
    bare: rowName !== undefined,
    placeholder: isMixed ? "mixed" : whenEmpty,
    disabled: !useAllows(needs),
  };
  if (unit === "words")
    return (
      <WordsField
        {...common}
        value={(value ?? []) as string[]}
        onCommit={(words) => commit(words.length > 0 ? words : undefined)}
      />
    );
  if (unit === "curve")
    return (
      <PowerCurveField
        {...common}
        watts={(value ?? undefined) as number[] | undefined}
        onCommit={(fields) => set(fields as Partial<Item>)}
      />
    );
  if (unit === "text")
    return (
      <TextField
        {...common}
        value={(value ?? "") as string}
        onCommit={(text) => commit(text.trim() || undefined)}
      />
    );
  const isMultiplied = factor !== undefined && (value !== undefined || isMixed);
  return (
    <QuantityField
      {...common}
      unit={unit}
      whole={whole}
      rangeOf={{ field: key }}
      value={value as number | undefined}
      hint={isMultiplied ? `× ${format(factor, "plain")} in the what-if` : undefined}
      onCommit={commit}
      onConfirm={confirmIfAssumed(items, key, set)}
      onClear={whenEmpty === undefined ? undefined : commit}
    />
  );
}
