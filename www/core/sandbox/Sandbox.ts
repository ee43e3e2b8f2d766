// The page's side of one worker with Python in it. Once a program has run there, nothing that the worker sends
// is trusted: a message of the wrong shape or size, one too many, or none in time ends the worker.
import type { Frame } from "./frame";
import { MAX_OUTPUT_CHARACTERS, secondsAllowed, stopMessage } from "./limits";
import { type Ending, type Run, readEnding, type Start, type Started } from "./messages";
import type { ProgramAnswer } from "./types";
import { PythonUnavailable } from "./unavailable";

const SECONDS_TO_START = 120;

/** Counts single seconds, so that the time during which a computer sleeps is not counted. */
function afterSeconds(seconds: number, action: () => void): number {
  let left = seconds;
  return window.setInterval(() => --left === 0 && action(), 1000);
}

export class Sandbox {
  isClosed = false;
  readonly #frame: Frame;
  #timer?: number;
  /** Settles the start or the run that is under way, as one that ran out of time. */
  #giveUp?: () => void;

  constructor(frame: Frame) {
    this.#frame = frame;
  }

  start(start: Start): Promise<Started> {
    return new Promise((resolve, reject) => {
      const fail = (cause: string): void => {
        this.#rest();
        this.close();
        const remedy = "Close other tabs and try again, or use a newer browser.";
        reject(new PythonUnavailable(`Python could not start (${cause}).`, remedy));
      };
      this.#giveUp = () => fail("it gave no answer");
      this.#send(start, SECONDS_TO_START, (data) => {
        const started = data as Started;
        if (started.error !== undefined) return fail(started.error);
        this.#rest();
        resolve(started);
      });
    });
  }

  run(run: Run): Promise<ProgramAnswer> {
    return new Promise((resolve) => {
      let output = "";
      const end = (answer: Omit<ProgramAnswer, "output">, isReusable: boolean): void => {
        this.#rest();
        if (!isReusable) this.close();
        resolve({ ...answer, output });
      };
      const stop = (kind: "output" | "time" | "crash"): void =>
        end({ failure: { kind, message: stopMessage(kind, run.workBudget) }, work: 0 }, false);
      this.#giveUp = () => stop("time");
      this.#send(run, secondsAllowed(run.workBudget), (data) => {
        // No piece is empty, so the limit on characters also limits the number of messages.
        if (typeof data === "string" && data !== "") {
          const room = MAX_OUTPUT_CHARACTERS - output.length;
          output += data.slice(0, room);
          if (data.length > room) stop("output");
          return;
        }
        const answer = readEnding(data, run);
        if (answer) end(answer, (data as Ending).isReusable === true);
        else stop("crash");
      });
    });
  }

  close(): void {
    this.isClosed = true;
    this.#frame.close();
    this.#giveUp?.();
  }

  #send(message: Start | Run, seconds: number, onMessage: (data: unknown) => void): void {
    const { port } = this.#frame;
    this.#timer = afterSeconds(seconds, () => this.close());
    port.onmessage = ({ data }) => onMessage(data);
    port.onmessageerror = () => onMessage({ error: "its answer could not be read" });
    port.postMessage(message);
  }

  #rest(): void {
    clearInterval(this.#timer);
    this.#giveUp = undefined;
    this.#frame.port.onmessage = () => this.close();
    this.#frame.port.onmessageerror = () => this.close();
  }
}
