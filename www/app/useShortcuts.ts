// The keyboard shortcuts that work across the page, and copy and paste. `AboutDialog.tsx` lists them.
import { useEffect } from "react";
import { callOnMainThread } from "../core/mainThread";
import type { Target } from "../core/types";
import { redo, setView, undo, useDocument } from "../state/document";
import { clip, duplicate, isClipping, paste } from "../state/edit/clipboard";
import { remove } from "../state/edit/removal";
import { stepOut } from "../state/edit/stepOut";
import { showContender } from "../state/modeActions";
import { allows, usePolicy } from "../state/policy";
import { useResultsStore } from "../state/results/results";
import { isForField, within } from "../ui/keys";
import { showError } from "../ui/toasts";

const onPlaceTab = (): boolean => useDocument.getState().view.tab === "place";
const mayDraw = (event: Event): boolean => onPlaceTab() && allows("drawing") && !isForField(event);

function selectAll(event: Event): void {
  const { scenario, view } = useDocument.getState();
  const app = within(event, ".app-graph") ? scenario.apps.find(({ id }) => id === view.app) : undefined;
  const components = app?.components.map(({ id }): Target => ({ kind: "component", app: app.id, id }));
  setView({ selection: components ?? scenario.sites.map(({ id }) => ({ kind: "site", id })) });
}

/** The factor by which each key zooms. On many keyboards, "+" is on the key of "=". */
const ZOOM_KEYS = new Map([
  ["+", 1.5],
  ["=", 1.5],
  ["-", 1 / 1.5],
]);

/** Gives the action of a key, if it has one here and now. */
function actionFor(event: KeyboardEvent): (() => void) | false | undefined {
  const { selection } = useDocument.getState().view;
  const key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) {
    // A field that holds no unfinished typing has nothing of its own to undo.
    const isIdleField =
      within(event, ".field > input, .field > select") && !within(event, "dialog, [data-typing]");
    const mayUndo = (!isForField(event) || isIdleField) && !usePolicy.getState().talk;
    if (key === "z" || key === "y") return mayUndo && (key === "y" || event.shiftKey ? redo : undo);
    if (key === "d") return mayDraw(event) && (() => duplicate(selection));
    return key === "a" && mayDraw(event) && (() => selectAll(event));
  }
  if (isForField(event) || !onPlaceTab() || event.altKey) return undefined;
  if (key === "escape") return !document.querySelector(".menu:popover-open") && stepOut;
  // Among the panel's fields, Backspace is a slip while typing.
  if (key === "delete" || (key === "backspace" && !within(event, ".side, .dock, .table-view")))
    return mayDraw(event) && selection.length > 0 && (() => remove(selection));
  // Plain characters act only while the focus is on the network, as WCAG 2.1.4 asks.
  if (!within(event, ".stage")) return undefined;
  if (key === "f") return () => dispatchEvent(new Event("edgewater-fit"));
  const factor = ZOOM_KEYS.get(key);
  if (factor) return () => dispatchEvent(new CustomEvent("edgewater-zoom", { detail: factor }));
  const contender = /^[1-9]$/.test(key) && useResultsStore.getState().results?.contenders[Number(key) - 1];
  return contender && (() => showContender(contender.id));
}

function onKey(event: KeyboardEvent): void {
  const action = !event.defaultPrevented && actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}

function onCopy(event: ClipboardEvent): void {
  const { selection } = useDocument.getState().view;
  const clipping = mayDraw(event) && !getSelection()?.toString() && clip(selection);
  if (!clipping) return;
  event.preventDefault();
  event.clipboardData?.setData("text/plain", JSON.stringify(clipping));
  if (event.type === "cut") remove(selection);
}

function onPaste(event: ClipboardEvent): void {
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (!mayDraw(event) || !isClipping(text)) return;
  event.preventDefault();
  try {
    paste(callOnMainThread("read_clipboard", text));
  } catch (error) {
    showError(error);
  }
}

export function useShortcuts(): void {
  useEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    addEventListener("keydown", onKey, { signal });
    document.addEventListener("copy", onCopy, { signal });
    document.addEventListener("cut", onCopy, { signal });
    document.addEventListener("paste", onPaste, { signal });
    return () => listeners.abort();
  }, []);
}
