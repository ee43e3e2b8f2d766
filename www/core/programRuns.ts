// Makes the runs of programs that the core wants. This is the only way into the sandbox, and all workers share
// its answers, so that nothing runs twice.
import { withConsent } from "./consent";
import type { AnsweredRun, ProgramAnswer, WantedRun } from "./types";

/** The finished answers take at most this many characters. */
const KEPT_CHARACTERS = 16e6;
/** These failures depend on the machine, so another run may end otherwise. */
const TRANSIENT_FAILURES = ["time", "crash"];
/** A run that has lasted this long outlives its last call by as much, since the next edit often wants it too. */
const LINGER_MS = 500;

interface SharedRun {
  answer: Promise<ProgramAnswer>;
  controller: AbortController;
  startedAt: number;
  /** How many calls wait for it. */
  waiting: number;
}

const running = new Map<string, SharedRun>();
/** The answers by their runs' keys, with the one that was used last at the end. */
const finished = new Map<string, ProgramAnswer>();
let keptCharacters = 0;

const sizeOf = ({ placement, changes, output, failure }: ProgramAnswer): number =>
  [placement, changes, output, failure?.message].reduce((sum, text) => sum + (text?.length ?? 0), 256);

function keep(key: string, answer: ProgramAnswer): void {
  if (!finished.delete(key)) keptCharacters += sizeOf(answer);
  finished.set(key, answer);
  for (const [oldKey, old] of finished) {
    if (keptCharacters <= KEPT_CHARACTERS) break;
    finished.delete(oldKey);
    keptCharacters -= sizeOf(old);
  }
}

async function run(
  { key, source, scenario, options }: WantedRun,
  signal: AbortSignal,
): Promise<ProgramAnswer> {
  const request = {
    source,
    scenario,
    workBudget: options.work_budget,
    withoutAlgorithms: options.without_algorithms,
    wantsChanges: options.wants_changes,
  };
  const given = await withConsent(source, signal, async (signal) => {
    const { runProgram } = await import("./sandbox/runProgram");
    return runProgram(request, signal);
  });
  const answer = { ...given, is_transient: TRANSIENT_FAILURES.includes(given.failure?.kind ?? "") };
  if (!answer.is_transient) keep(key, answer);
  return answer;
}

function start(wanted: WantedRun): SharedRun {
  const controller = new AbortController();
  const answer = run(wanted, controller.signal);
  const shared = { answer, controller, startedAt: performance.now(), waiting: 0 };
  const forget = (): unknown => running.get(wanted.key) === shared && running.delete(wanted.key);
  controller.signal.addEventListener("abort", forget);
  answer.then(forget, forget);
  running.set(wanted.key, shared);
  return shared;
}

function leave(shared: SharedRun): void {
  shared.waiting--;
  const endIfUnwanted = (): unknown => shared.waiting === 0 && shared.controller.abort();
  if (performance.now() - shared.startedAt < LINGER_MS) endIfUnwanted();
  else setTimeout(endIfUnwanted, LINGER_MS);
}

/** A program can print half of a surrogate pair, which the core's JSON reader would refuse. */
const wellFormed = (_: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;

/**
 * The request of `give_answers` for these runs, as JSON. It waits for consent where that is lacking, and rejects if
 * Python cannot load, or as soon as one of the signals is aborted.
 */
export async function answerRuns(wanted: WantedRun[], signals: AbortSignal[]): Promise<string> {
  for (const signal of signals) signal.throwIfAborted();
  const joined: SharedRun[] = [];
  const answerOne = async (run: WantedRun): Promise<AnsweredRun> => {
    const known = finished.get(run.key);
    if (known) {
      keep(run.key, known);
      return { run, answer: known };
    }
    const shared = running.get(run.key) ?? start(run);
    shared.waiting++;
    joined.push(shared);
    return { run, answer: await shared.answer };
  };
  let giveUp = (): void => {};
  const aborted = new Promise<never>((_, reject) => {
    giveUp = () => reject(signals.find((it) => it.aborted)?.reason);
  });
  for (const signal of signals) signal.addEventListener("abort", giveUp);
  try {
    return JSON.stringify(await Promise.race([Promise.all(wanted.map(answerOne)), aborted]), wellFormed);
  } finally {
    for (const signal of signals) signal.removeEventListener("abort", giveUp);
    joined.forEach(leave);
  }
}
