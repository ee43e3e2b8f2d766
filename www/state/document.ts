// The open document: opening one, changing its view and attachments, and undo and redo. Its scenario is changed
// only through `edit/change.ts`, which has the core check each edit.
import type { UseBoundStore } from "zustand";
import type { Scenario, Setting, WhatIf } from "../core/types";
import { randomId } from "../storage/randomId";
import { commitTyping, dropTyping } from "../ui/typing";
import { historyBytes } from "./historyBytes";
import { stageOf, withStage } from "./mode";
import { type Doc, type Snapshot, settingOf, snapshot, store, type UndoStep, withUndoStep } from "./store";
import { restoreView, storeView } from "./storedView";
import type { View } from "./view";

export type { Doc };

/** The store without its `setState`, so that code outside `state` can change it only through these functions. */
export const useDocument: UseBoundStore<Omit<typeof store, "setState">> = store;

const { getState, setState } = store;

export const newDocumentId = randomId;

export function currentDoc(): Doc {
  const { scenario, view, attachments } = getState();
  return { scenario, view: storeView(view), attachments };
}

/** What a draft keeps. Slides replace the view, so closing the page during a talk would else lose a person's own. */
export function docToSave(): Doc {
  const { id, view, beforeSlides } = getState();
  return { ...currentDoc(), view: storeView(beforeSlides?.id === id ? beforeSlides.view : view) };
}

/** Keeps the view while slides replace it. The returned function brings it back. */
export function keepViewDuringSlides(): () => void {
  const before = snapshot();
  setState({ beforeSlides: before });
  return () => {
    setState({ beforeSlides: undefined });
    if (getState().id !== before.id) return;
    setView(before.view);
    previewSetting();
  };
}

/**
 * Opens another document in place of this one, which undo brings back. Its view is a stored one, and may be
 * invalid.
 */
export function openDocument(
  doc: { scenario: Scenario; view?: unknown; attachments?: Record<string, unknown> },
  {
    label = "Open",
    id = newDocumentId(),
    touched = false,
  }: { label?: string; id?: string; touched?: boolean } = {},
): void {
  commitTyping();
  const { scenario, attachments = {} } = doc;
  const view = restoreView(doc.view);
  const before = getState();
  setState({
    ...withUndoStep(label, { bytes: before.id ? historyBytes(before.scenario, scenario) : 0 }),
    id,
    touched,
    scenario,
    view,
    attachments,
    setting: settingOf(scenario, view),
  });
}

/** Brings an older form of the document up to date, which is nobody's work and cannot be undone. */
export function migrateName(id: string, name: string): void {
  setState((now) => (now.id === id ? { scenario: { ...now.scenario, name } } : now));
}

/** What the fields are showing. Text that was typed for one subject must not be committed to another. */
const subjectOf = ({ id, view }: Snapshot): string =>
  JSON.stringify([id, view?.tab, view?.app, view?.selection]);

useDocument.subscribe((now, before) => {
  if (now.view !== before.view && subjectOf(now) !== subjectOf(before)) dropTyping();
});

export function setView(change: Partial<View>): void {
  if ("selection" in change || "app" in change || "tab" in change) commitTyping();
  const { setting, view: before } = getState();
  const view = { ...before, ...change };
  if (view.whatIf === before.whatIf) setState({ view });
  // Unlike the rest of the view, the sliders are a person's work, and change the results. The setting keeps its
  // own scenario, which may have the algorithms of a slide.
  else setState({ view, touched: true, setting: settingOf(setting.scenario, view) });
}

export function setWhatIf(change: WhatIf): void {
  setView({ whatIf: { ...getState().view.whatIf, ...change } });
}

/** Changes a part of the view that is a person's work, as one undoable step. */
export function changeView(label: string, change: Partial<Omit<View, "whatIf">>): void {
  setState({ ...withUndoStep(label), touched: true, view: { ...getState().view, ...change } });
}

/**
 * Computes the results under other sliders or with other algorithms, which are not saved. Without arguments, it
 * goes back to the document's own.
 */
export function previewSetting(whatIf?: WhatIf, algorithms?: string[]): void {
  const { scenario, view, setting } = getState();
  const wanted: Setting = {
    scenario: algorithms ? { ...scenario, algorithms } : scenario,
    what_if: whatIf ?? view.whatIf,
  };
  const textOf = (it: Setting): string => JSON.stringify([it.what_if, it.scenario.algorithms]);
  if (textOf(wanted) !== textOf(setting)) setState({ setting: wanted });
}

type Attachments = Doc["attachments"];

/** Merges `parts` in, and leaves out those that are `undefined`. */
const mergeAttachments = (attachments: Attachments, parts: Attachments): Attachments =>
  Object.fromEntries(Object.entries({ ...attachments, ...parts }).filter(([, value]) => value !== undefined));

/** Sets named parts of the document; `undefined` removes one. With a label, it can be undone. */
export function setAttachments(parts: Attachments, label?: string): void {
  const history = label ? withUndoStep(label, { attachments: Object.keys(parts) }) : {};
  setState({ ...history, touched: true, attachments: mergeAttachments(getState().attachments, parts) });
}

export const setAttachment = (name: string, value: unknown, label?: string): void =>
  setAttachments({ [name]: value }, label);

/** Sets a part that the page has worked out. Since nobody edited, a document that was only opened gets no draft. */
export const setDerivedAttachment = (name: string, value: unknown): void =>
  setState({ attachments: mergeAttachments(getState().attachments, { [name]: value }) });

/** Takes other documents out of the history, so that undo cannot bring back an older state of them. */
export function forgetDocuments(ids: string[]): void {
  setState(({ past }) => ({ past: past.filter(({ snapshot }) => !ids.includes(snapshot.id)) }));
}

/** Within one document, only what the change touched goes back, and the tab, the layout and the charts stay. */
function snapshotToRestore(
  { snapshot: target, attachments = [], whatIf }: UndoStep,
  now: Snapshot,
): Snapshot {
  if (target.id !== now.id) return target;
  const parts = Object.fromEntries(attachments.map((name) => [name, target.attachments[name]]));
  const { tab, axis, figure, bars, writing } = now.view;
  return {
    ...target,
    touched: true,
    view: {
      ...target.view,
      tab,
      axis,
      figure,
      bars,
      writing,
      mode: withStage(target.view.mode, stageOf(now.view.mode)),
      whatIf: (whatIf ? target : now).view.whatIf,
    },
    attachments: attachments.length > 0 ? mergeAttachments(now.attachments, parts) : now.attachments,
  };
}

/** Undoes or redoes: restores the latest step of one stack, and pushes the present state on the other. */
function moveInHistory(from: "past" | "future", to: "past" | "future"): void {
  commitTyping();
  const state = getState();
  const step = state[from].at(-1);
  if (!step) return;
  const target = snapshotToRestore(step, state);
  setState({
    ...target,
    setting: settingOf(target.scenario, target.view),
    [from]: state[from].slice(0, -1),
    [to]: [...state[to], { ...step, snapshot: snapshot() }],
  });
}

export const undo = (): void => moveInHistory("past", "future");
export const redo = (): void => moveInHistory("future", "past");
