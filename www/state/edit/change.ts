// The one way to change the open scenario.

import { produce, setAutoFreeze } from "immer";
import { callAbout, callOnMainThread } from "../../core/mainThread";
import type { Edited, Rename, Scenario, Target } from "../../core/types";
import { dismissToast, showError, toast } from "../../ui/toasts";
import { undo, useDocument } from "../document";
import { shareUnchanged } from "../scenario/shareUnchanged";
import { currentSlides, storedSlides } from "../slides";
import { commitEdit } from "../store";
import type { View } from "../view";
import { lossesBetween, savedPlacements, timelineLoss } from "./losses";
import { viewAfterEdit } from "./viewAfterEdit";

// Freezing a large scenario on every load costs more than it guards.
setAutoFreeze(false);

export const openScenario = (): Scenario => useDocument.getState().scenario;

/** What an edit does to elements that pins, placements, events or slides may refer to. The core follows it through. */
interface ElementChanges {
  renames?: Rename[];
  removals?: Target[];
  /** The edit itself may have taken elements away, as a new workload or another number of replicas does. */
  mayRemove?: boolean;
}

interface ChangeOptions extends ElementChanges {
  /**
   * It touches only positions, the scenario's name and notes, or the replica study. Neither the core's check
   * nor the results depend on those, so both are spared, and the edit is quick on a large scenario.
   */
  cosmetic?: boolean;
  /** What it takes from the saved placements is what the person asked for, and needs no warning. */
  lossesIntended?: boolean;
  /** Attachments that change in the same step, so that one Undo takes back all of it. */
  attachments?: Record<string, unknown>;
}

/**
 * An undoable edit that the core has checked: it throws, and changes nothing, if the result would be worse
 * than unfinished. So whatever is drawn can be saved and opened again. `mutate` may return what to show.
 */
export function change(
  label: string,
  mutate: ((scenario: Scenario) => Partial<View> | undefined) | ((scenario: Scenario) => void),
  options?: ChangeOptions,
): void {
  let view: Partial<View> | undefined;
  const changed = produce(openScenario(), (draft) => {
    view = mutate(draft) ?? undefined;
  });
  commitChecked(label, changed, view, options);
}

/** Like `change`, but for a scenario that was made whole elsewhere. */
export function changeTo(
  label: string,
  edited: Scenario,
  view?: Partial<View>,
  options?: ChangeOptions,
): void {
  commitChecked(label, edited, view, { mayRemove: true, ...options });
}

/** An undoable edit that gives elements new ids. It throws as `change` does. */
export function rename(label: string, renames: Rename[]): void {
  commitChecked(label, openScenario(), undefined, { renames });
}

/** Has the core check an edited scenario, after carrying out the renames and removals. */
function checked(edited: Scenario, { renames, removals, mayRemove }: ElementChanges): Edited {
  const open = openScenario();
  const hasReferences = edited.timeline !== undefined || savedPlacements(edited).length > 0;
  const before = mayRemove && hasReferences ? open : undefined;
  if (!renames && !removals && !before) {
    // Most edits end here, and so are spared reading the whole scenario back.
    callAbout("check_scenario", { scenario: edited, what_if: {} });
    return { scenario: edited, removed_links: [] };
  }
  const reply = callOnMainThread("edit_scenario", { scenario: edited, before, renames, removals });
  return { ...reply, scenario: shareUnchanged(edited, reply.scenario) };
}

function commitChecked(
  label: string,
  edited: Scenario,
  view?: Partial<View>,
  options: ChangeOptions = {},
): void {
  const { cosmetic = false, lossesIntended = false, renames = [] } = options;
  const before = useDocument.getState();
  const { scenario, removed_links } = cosmetic
    ? { scenario: edited, removed_links: [] }
    : checked(edited, options);
  const attachments = { ...options.attachments };
  let shown = view;
  if (renames.length + removed_links.length > 0) {
    const follow = (old: View): View => viewAfterEdit(old, renames, removed_links);
    shown = { ...follow(before.view), ...view };
    const slides = currentSlides()?.map((slide) => ({ ...slide, view: follow(slide.view) }));
    if (slides?.length) attachments.slides = storedSlides(slides);
  }
  // The slider must not hide an application that was just added.
  if (before.view.whatIf.apps !== undefined && scenario.apps.length > before.scenario.apps.length)
    shown = { ...shown, whatIf: { ...before.view.whatIf, apps: undefined } };

  const losses = cosmetic || lossesIntended ? [] : lossesBetween(before.scenario, scenario);
  losses.push(...timelineLoss(edited, scenario));
  commitEdit(label, scenario, shown, cosmetic, attachments);
  if (losses.length > 0) offerUndo(losses.join(" "));
}

/** Says what the edit just made took away, until it is undone or another document is opened. */
export function offerUndo(text: string): void {
  const made = useDocument.getState().past.at(-1);
  toast(text, { action: ["Undo that", () => undoIfLast(made)] });
  const stop = useDocument.subscribe((now, before) => {
    if (now.id === before.id && made && now.past.includes(made)) return;
    stop();
    dismissToast(text);
  });
}

function undoIfLast(made: unknown): void {
  if (useDocument.getState().past.at(-1) === made) undo();
  else toast("More has changed since. Undo, at the top, goes back one change at a time.");
}

/** What an edit would take from the saved placements, so that a dialog can say it beforehand. */
export function lossesOf(changes: ElementChanges, mutate?: (scenario: Scenario) => void): string[] {
  const open = openScenario();
  if (savedPlacements(open).length === 0) return [];
  try {
    return lossesBetween(open, checked(mutate ? produce(open, mutate) : open, changes).scenario);
  } catch {
    // An edit that the core refuses takes nothing. The refusal is shown if the edit is really tried.
    return [];
  }
}

/**
 * Like `change`, but for a button or gesture, which has no field to show a refusal under.
 * It shows a toast instead, and returns whether the edit was made.
 */
export function tryChange(...args: Parameters<typeof change>): boolean {
  try {
    change(...args);
    return true;
  } catch (error) {
    showError(error);
    return false;
  }
}
