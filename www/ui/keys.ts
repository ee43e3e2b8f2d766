// Tells where a key was pressed, so that shortcuts leave fields and dialogs alone.

/** Whether an event comes from inside an element that matches the selector. */
export const within = (event: Event, selector: string): boolean =>
  event.target instanceof Element && event.target.closest(selector) !== null;

/** Whether a key belongs to a field, a menu or a dialog, and so is not a shortcut. */
export const isForField = (event: Event): boolean =>
  document.querySelector("dialog[open]") !== null ||
  within(event, "input:not([type=range], [type=checkbox]), textarea, select, .code-editor, .menu");
