// A tab that runs out of memory gets no last word. So a mark is left from opening a document until
// its first results, and the next visit finds it only if the tab went down in between. A lock, which
// ends with its tab, tells that from another tab that is still opening.
import { useDocument } from "../document";
import { useResultsStore } from "../results/results";

const KEY = "edgewater-opening-1";

let opened: AbortController | undefined;

function marks(use: (storage: Storage) => unknown): unknown {
  try {
    return use(localStorage);
  } catch {
    // Without storage there are no drafts to reopen either.
    return undefined;
  }
}

function markOpening(): void {
  if (!opened) {
    opened = new AbortController();
    const over = new Promise((resolve) => opened?.signal.addEventListener("abort", resolve));
    // Pages served over plain http, and some frames, have no locks.
    navigator.locks?.request(KEY, { mode: "shared" }, () => over).catch(() => {});
  }
  marks((it) => it.setItem(KEY, ""));
}

function markOpened(): void {
  if (opened) marks((it) => it.removeItem(KEY));
  opened?.abort();
  opened = undefined;
}

export async function hasGoneDown(): Promise<boolean> {
  const isMarked = (): boolean => marks((it) => it.getItem(KEY)) === "";
  if (!isMarked()) return false;
  const locks = await navigator.locks?.query().catch(() => undefined);
  return isMarked() && !locks?.held?.some(({ name }) => name === KEY);
}

export function guardOpenings(): void {
  markOpening();
  // A link may have been opened and placed already.
  if (useDocument.getState().id && !useResultsStore.getState().progress) markOpened();
  useDocument.subscribe(
    (now, before) => now.id !== before.id && now.setting !== before.setting && markOpening(),
  );
  useResultsStore.subscribe((now, before) => before.progress && !now.progress && markOpened());
  addEventListener("pagehide", markOpened);
}
