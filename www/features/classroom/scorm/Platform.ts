// Finds and calls the object through which a course platform offers SCORM 1.2. The platform's own script does all
// the sending.
import type { PlatformReport, PlatformState } from "../../../core/types";

interface Api {
  LMSInitialize(empty: ""): unknown;
  LMSGetValue(element: string): unknown;
  LMSSetValue(element: string, value: string): unknown;
  LMSCommit(empty: ""): unknown;
  LMSFinish(empty: ""): unknown;
}

/** A frame of another origin throws at a mere look, and so does a platform whose window has been closed. */
function unlessItThrows<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

/** The standard's search: this window and its parents, and then the window that opened those, and so on. */
function findApi(start: Window): Api | undefined {
  // A set is iterated in the order of insertion, and holds a window that is its own parent only once.
  const windows = new Set([start]);
  for (const window of windows) {
    const api = unlessItThrows(() => {
      const { API } = window as { API?: Api };
      return API?.LMSInitialize === undefined ? undefined : API;
    });
    if (api) return api;
    const next = unlessItThrows(() => (window.parent === window ? window.opener : window.parent));
    if (next) windows.add(next);
  }
  return undefined;
}

/** The standard asks for the text "true", but some platforms answer with a boolean. */
const succeeds = (call: () => unknown): boolean => String(unlessItThrows(call)) === "true";

export class Platform {
  #api: Api;

  private constructor(api: Api) {
    this.#api = api;
  }

  /** Begins a session, if there is a platform and it says who the student is. */
  static connect(): Platform | undefined {
    const api = findApi(window);
    if (!api) return undefined;
    // After a reload of this frame alone, a platform refuses this call and goes on with its session.
    succeeds(() => api.LMSInitialize(""));
    const platform = new Platform(api);
    return platform.read().student_id.trim() === "" ? undefined : platform;
  }

  read(): PlatformState {
    const get = (element: string): string =>
      String(unlessItThrows(() => this.#api.LMSGetValue(element)) ?? "");
    return {
      student_id: get("cmi.core.student_id"),
      lesson_mode: get("cmi.core.lesson_mode"),
      credit: get("cmi.core.credit"),
      lesson_status: get("cmi.core.lesson_status"),
      score: get("cmi.core.score.raw"),
      mastery_score: get("cmi.student_data.mastery_score"),
      suspend_data: get("cmi.suspend_data"),
    };
  }

  /** Says whether the platform has taken all that it must. It need not have stored any of it yet. */
  set({ values, optional }: PlatformReport): boolean {
    const isTaken = this.#setEach(values);
    this.#setEach(optional);
    return isTaken;
  }

  /** Says whether the platform has stored all that it must. */
  commit(report: PlatformReport, isRetry: boolean): boolean {
    if (isRetry) {
      this.#setEach(report.before_retry);
      succeeds(() => this.#api.LMSCommit(""));
    }
    const isTaken = this.set(report);
    return succeeds(() => this.#api.LMSCommit("")) && isTaken;
  }

  finish(): void {
    succeeds(() => this.#api.LMSFinish(""));
  }

  #setEach(values: [string, string][]): boolean {
    const results = values.map(([element, value]) => succeeds(() => this.#api.LMSSetValue(element, value)));
    return results.every(Boolean);
  }
}
