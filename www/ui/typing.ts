// When text that is typed in a field takes effect ("is committed"). All fields follow these rules:
//
// - Enter or leaving the field commits the text, and Escape discards it.
// - Any action first commits all typed text, and then sees the result.
// - Text that is refused stays in its field. It blocks the buttons of its own dialog, panel or view, except those
//   that only leave, and keeps its section from folding.
// - Text belongs to the site, server or other element that it was typed for. Selecting another discards refused
//   text, and says so.
// - Nothing is committed while a control is pressed, since the control could move from under the pointer.
import { type RefObject, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";

export interface Typed {
  field: RefObject<HTMLElement | null>;
  /** The controls inside this element help to write the text, and so do not commit it. */
  helpers?: RefObject<HTMLElement | null>;
  /** Says whether the text was taken. If not, the field shows why. */
  commit: () => boolean;
  /** Discards refused text, and tells the person. */
  drop?: () => void;
}

/** Refused text blocks the buttons in the nearest of these around its field. */
const SCOPE = "dialog, .side, .dock, .stage, main";
const CONTROL = "button, summary, a, label, input[type=checkbox]";

const uncommitted = new Set<RefObject<Typed | undefined>>();
let committing = false;
/** The control on which a mouse button is down. */
let pressed: Element | null = null;

/** Declares, at every render, the text that a field holds and has not committed, if any. */
export function useTyping(typed: Typed | undefined): void {
  const latest = useRef(typed);
  useLayoutEffect(() => {
    latest.current = typed;
    if (typed) uncommitted.add(latest);
    return () => {
      uncommitted.delete(latest);
    };
  });
}

/**
 * Commits all typed text, and returns what was refused. `control` is where the action starts from, if
 * anywhere.
 */
export function commitTyping(control?: Element): Typed[] {
  if (committing) return [];
  committing = true;
  let waiting = [...uncommitted].filter(
    ({ current }) => !current?.helpers?.current?.contains(control ?? null),
  );
  try {
    // One field can make another valid, as a higher full power does for a refused idle power. So the refused
    // fields are tried again for as long as some field is accepted.
    let countBefore: number;
    do {
      countBefore = waiting.length;
      waiting = waiting.filter((it) => uncommitted.has(it) && !flushSync(() => it.current?.commit()));
    } while (waiting.length < countBefore);
  } finally {
    committing = false;
  }
  return waiting.flatMap(({ current }) => current ?? []);
}

/** Call this when a field loses the focus. If that is due to a press, the click that follows commits instead. */
export function commitOnLeaving(): void {
  if (!pressed) commitTyping();
}

/** Call this when the fields come to show another element. A commit that renames their element does not count. */
export function dropTyping(): void {
  if (!committing) for (const { current } of [...uncommitted]) current?.drop?.();
}

function blocks(field: HTMLElement, control: Element): boolean {
  if (control.matches("[open] > summary")) return Boolean(control.parentElement?.contains(field));
  return control.matches("button:not([data-leaves])") && field.closest(SCOPE) === control.closest(SCOPE);
}

/** Commits for an action that starts from `control`, and says whether it may go on. */
function mayAct(control: Element): boolean {
  const refused = commitTyping(control).flatMap(({ field }) => field.current ?? []);
  const blocking = refused.find((field) => blocks(field, control));
  blocking?.focus();
  return !blocking;
}

const controlOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(CONTROL) : null;

export function followTyping(): void {
  const press = (event: Event): void => {
    pressed = controlOf(event);
  };
  const release = (event: Event): void => {
    // Two cases cannot wait for the click. A press that ends elsewhere gives none, and a commit during a
    // checkbox's click would draw it unticked again.
    if (pressed && (pressed !== controlOf(event) || pressed.matches("input"))) commitTyping(pressed);
    pressed = null;
  };
  const click = (event: Event): void => {
    const control = controlOf(event);
    if (!control || mayAct(control)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("mousedown", press, true);
  addEventListener("mouseup", release, true);
  addEventListener("click", click, true);
}
