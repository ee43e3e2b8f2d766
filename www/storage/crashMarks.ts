// Marks that are stored while the page does something that may bring the tab down. A tab that crashes cannot say
// so, but it leaves the mark behind for the next visit to find. The tab also holds a Web Lock of the same name,
// which the browser releases when the tab ends. That tells a crash from another tab that is still at work.
//
// Both are in localStorage, and hold the empty text.
//
//   key                    version  is there
//   edgewater-opening-1    1        while a document is being opened
//   edgewater-running-1    1        while a program runs
import { local } from "./webStorage";

interface CrashMark {
  set(): void;
  /** Removes the mark, if this tab has set it. */
  clear(): void;
  /** Whether a tab ended while it had the mark set. */
  wasLeft(): Promise<boolean>;
}

function crashMark(key: string): CrashMark {
  /** Defined while this tab has set the mark. */
  let releaseLock: (() => void) | undefined;
  const isMarked = (): boolean => local.read(key) === "";
  return {
    set() {
      if (!releaseLock) {
        const released = new Promise<void>((resolve) => {
          releaseLock = resolve;
        });
        // Pages served over plain http, and some frames, have no locks.
        navigator.locks?.request(key, { mode: "shared" }, () => released).catch(() => {});
      }
      local.write(key, "");
    },
    clear() {
      if (!releaseLock) return;
      local.remove(key);
      releaseLock();
      releaseLock = undefined;
    },
    async wasLeft() {
      if (!isMarked()) return false;
      const locks = await navigator.locks?.query().catch(() => undefined);
      // The other tab may have finished while the locks were looked up, so the mark is read again.
      return isMarked() && !locks?.held?.some(({ name }) => name === key);
    },
  };
}

export const openingMark = crashMark("edgewater-opening-1");
export const runningMark = crashMark("edgewater-running-1");
