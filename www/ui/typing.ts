// The one design of all fields.
//
// - Typed text belongs to the element that it was typed for. Enter or leaving the field commits it,
//   and Escape gives it up.
// - Any action first commits it, and then sees the result. Refused text holds back the buttons of its
//   own dialog, panel or view, except those that only leave, and keeps its section from folding.
//   Moving to another element drops it, and says so.
// - Nothing is committed while a control is pressed, since the control could move from under the pointer.
import { type RefObject, useLayoutEffect, useRef } from "react";
import { flushSync } from "react-dom";

export interface Typed {
  field: RefObject<HTMLElement | null>;
  /** Controls in here help to write the text, and so do not commit it. */
  helpers?: RefObject<HTMLElement | null>;
  /** Says whether the text was taken. If not, the field shows why. */
  commit: () => boolean;
  /** Gives up refused text, with a word to the person. */
  drop?: () => void;
}

const SCOPE = "dialog, .side, .stage, main";
const CONTROL = "button, summary, a, label, input[type=checkbox]";

const typing = new Set<RefObject<Typed | undefined>>();
let committing = false;
let pressed: Element | null = null;

/** Declares, at every render, the text that a field holds and has not committed, if any. */
export function useTyping(typed: Typed | undefined): void {
  const latest = useRef(typed);
  useLayoutEffect(() => {
    latest.current = typed;
    if (typed) typing.add(latest);
    return () => void typing.delete(latest);
  });
}

/** Commits all typed text, and returns what was refused. */
export function commitTyping(control?: Element): Typed[] {
  if (committing) return [];
  committing = true;
  let waiting = [...typing].filter(({ current }) => !current?.helpers?.current?.contains(control ?? null));
  try {
    // One field may make room for another: a higher full power for the idle power that it refused.
    for (let before = Infinity; waiting.length < before; ) {
      before = waiting.length;
      waiting = waiting.filter((it) => typing.has(it) && !flushSync(() => it.current?.commit()));
    }
  } finally {
    committing = false;
  }
  return waiting.flatMap(({ current }) => current ?? []);
}

/** For a field that loses the focus. During a press, the click that follows commits. */
export function commitOnLeaving(): void {
  if (!pressed) commitTyping();
}

/** For when the fields turn to another element. A commit that renames their element is no such turn. */
export function dropTyping(): void {
  if (!committing) for (const { current } of [...typing]) current?.drop?.();
}

function holdsBack(field: HTMLElement, control: Element): boolean {
  if (control.matches("[open] > summary")) return Boolean(control.parentElement?.contains(field));
  return control.matches("button:not([data-leaves])") && field.closest(SCOPE) === control.closest(SCOPE);
}

/** Commits for an action that starts from `control`, and says whether it may go on. */
function mayAct(control: Element): boolean {
  const refused = commitTyping(control).flatMap(({ field }) => field.current ?? []);
  const holder = refused.find((field) => holdsBack(field, control));
  holder?.focus();
  return !holder;
}

const controlOf = ({ target }: Event): Element | null =>
  target instanceof Element ? target.closest(CONTROL) : null;

export function followTyping(): void {
  const press = (event: Event): void => {
    pressed = controlOf(event);
  };
  const release = (event: Event): void => {
    // A press that ends elsewhere gives no click. During a box's click, a commit would draw it unticked again.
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
