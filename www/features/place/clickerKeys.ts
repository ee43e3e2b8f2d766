// Listens for the keys that a presenter's clicker sends, and moves a talk, a timeline or the steps with them.
import { clickerHandler } from "../../state/clicker";
import { allows, usePolicy } from "../../state/policy";
import { isDisplayed } from "../../ui/isDisplayed";
import { within } from "../../ui/keys";
import { stepBy, watchedStep } from "./modes/stepping";

const PAGE_KEYS: Record<string, number> = { PageUp: -1, PageDown: 1 };
const HORIZONTAL_ARROWS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };
/** Some clickers send these. They count only while presenting, because otherwise they scroll the page. */
const VERTICAL_ARROWS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

let isFocusFromTab = false;

/** A text field always needs the arrow keys. Other controls get them only if they were reached with Tab. */
function focusNeedsArrows(event: KeyboardEvent): boolean {
  if (within(event, "input:not([type=range], [type=checkbox])")) return true;
  return isFocusFromTab && within(event, ".what-if, .transport, select, .react-flow__node, .splitter");
}

/** 1 for forwards, -1 for backwards, and `undefined` if the key is not for the clicker. */
function directionOf(event: KeyboardEvent): number | undefined {
  const { key } = event;
  if (event.altKey || event.metaKey || event.ctrlKey) return undefined;
  if (document.querySelector("dialog[open], .menu:popover-open") || within(event, "textarea, .code-editor"))
    return undefined;
  if (PAGE_KEYS[key]) return PAGE_KEYS[key];
  if (focusNeedsArrows(event)) return undefined;
  const isPresenting = usePolicy.getState().chrome === "present";
  return HORIZONTAL_ARROWS[key] ?? (isPresenting ? VERTICAL_ARROWS[key] : undefined);
}

function onKey(event: KeyboardEvent): void {
  if (event.key === "Tab") isFocusFromTab = true;
  const isOnPlace = isDisplayed(".view-place .stage");
  const isWatching = isOnPlace && watchedStep() !== undefined;
  if (!isWatching && usePolicy.getState().chrome === "full") return;
  const advance = clickerHandler() ?? (isOnPlace && allows("steps") ? stepBy : undefined);
  const direction = directionOf(event);
  if (!advance || !direction) return;
  event.preventDefault();
  event.stopPropagation();
  advance(direction);
}

function onPointerDown(): void {
  isFocusFromTab = false;
}

export function followClicker(): void {
  // These capture their events, because the diagram and the sliders have their own uses for the same keys.
  addEventListener("keydown", onKey, true);
  addEventListener("pointerdown", onPointerDown, true);
}
