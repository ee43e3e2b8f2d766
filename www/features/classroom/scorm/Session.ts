// Saves a student's work to a course platform as it happens. Until the platform has it, this browser keeps it under
// the student's id. No draft is stored, since the next student at this computer could open that.
//
// A package holds the single file, whose main thread has the full Wasm module. The core is called there, because a
// page that is being closed cannot wait for a worker.
import { classWorker } from "../../../core/CoreWorker";
import { diagnosticsOf } from "../../../core/errors";
import { callOnMainThread } from "../../../core/mainThread";
import type { JudgedDraft, PlatformReport, Resumed, SharedDocument } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { textOf } from "../../../state/programs/typed";
import { readUnsent, removeUnsent, writeUnsent } from "../../../storage/unsentAnswers";
import { toast } from "../../../ui/toasts";
import { commitTyping } from "../../../ui/typing";
import { exerciseOf, openWork } from "../session/actions";
import { withoutView } from "../session/judging";
import { useClasswork } from "../session/state";
import type { Platform } from "./Platform";
import { usePlatform } from "./state";

/** A commit blocks the page until the platform's server answers, so it waits for a pause in the work. */
const PAUSE_MS = 800;
const LONGEST_WAIT_MS = 15_000;
const RETRY_MS = 5000;

const NOT_SAVED =
  "The course platform has not saved your latest work. This page keeps trying. If that does not help, open the exercise again in this browser, or hand in a file.";
const NOT_KEPT =
  "The course platform has not saved your latest work, and this browser cannot keep it. This page keeps trying. Before you close it, hand in a file.";

/** The open document, with its programs as they are typed, whether or not they have been run. */
function draftAsTyped(): SharedDocument {
  const { scenario, attachments } = useDocument.getState();
  const programs = scenario.programs?.map((it) => ({ ...it, source: textOf(it) }));
  return withoutView({ scenario: { ...scenario, programs }, attachments });
}

export class Session {
  #platform: Platform;
  #handout: SharedDocument;
  #key: [exercise: string, student: string];
  /** All of the work, as the core has packed it. It is empty until the student has done something. */
  #record = "";
  #isKeptInBrowser = true;
  #hasFailed = false;
  #isHandedIn = false;
  #isFinished = false;
  #timer?: ReturnType<typeof setTimeout>;
  #waitingSince?: number;
  #startedAt = performance.now();

  constructor(platform: Platform, handout: SharedDocument) {
    this.#platform = platform;
    this.#handout = handout;
    this.#key = [exerciseOf(handout).id, platform.read().student_id];
  }

  async start(): Promise<void> {
    const unsent = readUnsent(...this.#key);
    const { attempt, record, counts, notice } = await this.#resume(unsent, false);
    this.#hasFailed = unsent !== "";
    this.#record = record ?? "";
    usePlatform.setState({ student: this.#key[1], counts });
    openWork(attempt, "Open the exercise");
    if (notice) toast(notice, { sticky: true });
    if (counts) this.#followWork();
    this.#followLeaving();
    this.#commit();
  }

  /** The attempt with the work that counts. */
  async bestAttempt(): Promise<SharedDocument> {
    return (await this.#resume(this.#record, true)).attempt;
  }

  /** Ends the attempt with the score that it has. */
  handIn(): void {
    this.#isHandedIn = true;
    this.#note();
    this.#commit();
  }

  #resume(unsent: string, wants_best: boolean): Promise<Resumed> {
    const request = { handout: this.#handout, platform: this.#platform.read(), unsent, wants_best };
    return classWorker.call("scorm_resume", request);
  }

  #followWork(): void {
    useDocument.subscribe((now, before) => {
      if (now.scenario !== before.scenario || now.attachments !== before.attachments) this.#note();
    });
    useClasswork.subscribe(({ feedback, stale }, before) => {
      if (!feedback || stale || feedback === before.feedback) return;
      const { points, out_of, finished } = feedback;
      this.#note({ draft: withoutView(useDocument.getState()), score: { points, out_of, finished } });
    });
  }

  /**
   * Browsers refuse a commit's request while a page closes, and a platform may then count its values as sent. So
   * the values are only set, and the platform sends them in its own way when the session finishes.
   */
  #followLeaving(): void {
    const setValues = (): void => {
      commitTyping();
      if (!this.#isFinished) this.#platform.set(this.#report());
    };
    // A phone may end a hidden page without any further event. The timer does not fire if the page is closing.
    document.addEventListener("visibilitychange", () => {
      if (usePlatform.getState().isPending) this.#commitAfter(0);
    });
    addEventListener("beforeunload", (event) => {
      setValues();
      if (usePlatform.getState().problem) event.preventDefault();
    });
    addEventListener("pagehide", () => {
      setValues();
      this.#isFinished = true;
      this.#platform.finish();
    });
    // Back can bring the page out of the browser's cache, with a session that has ended.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  }

  /** Takes the open document into the record, and has that committed soon if it has changed. */
  #note(judged?: JudgedDraft): void {
    const { touched, attachments } = useDocument.getState();
    const isWork = touched || this.#record !== "" || this.#isHandedIn;
    if (!isWork || attachments.answers === undefined) return;
    try {
      const record = callOnMainThread("scorm_record", {
        record: this.#record,
        draft: draftAsTyped(),
        judged: judged ?? null,
        now: Math.floor(Date.now() / 1000),
      });
      if (record === this.#record) return;
      this.#record = record;
    } catch (error) {
      usePlatform.setState({
        problem: `Your latest change cannot be saved. ${diagnosticsOf(error)[0]?.cause}`,
      });
      return;
    }
    this.#isKeptInBrowser = writeUnsent(...this.#key, this.#record);
    this.#waitingSince ??= performance.now();
    usePlatform.setState({ isPending: true });
    this.#commitAfter(Math.min(PAUSE_MS, this.#waitingSince + LONGEST_WAIT_MS - performance.now()));
  }

  #commitAfter(delayMs: number): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#commit(), delayMs);
  }

  #report(): PlatformReport {
    return callOnMainThread("scorm_report", {
      platform: this.#platform.read(),
      record: this.#record,
      is_handed_in: this.#isHandedIn,
      seconds: Math.round((performance.now() - this.#startedAt) / 1000),
    });
  }

  #commit(): void {
    if (this.#isFinished) return;
    clearTimeout(this.#timer);
    this.#waitingSince = undefined;
    const report = this.#report();
    const isStored = this.#platform.commit(report, this.#hasFailed);
    this.#hasFailed = !isStored;
    const { counts } = usePlatform.getState();
    const failure = this.#isKeptInBrowser ? NOT_SAVED : NOT_KEPT;
    const problem = (!isStored && counts && this.#record !== "" ? failure : report.left_out) ?? undefined;
    if (!isStored) this.#commitAfter(RETRY_MS);
    else if (counts && !problem) removeUnsent(...this.#key);
    const hasEnded = isStored && report.has_ended;
    usePlatform.setState({ isPending: false, problem, score: report.score, hasEnded });
  }
}
