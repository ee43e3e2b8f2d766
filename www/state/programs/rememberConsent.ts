// Keeps consent from one visit to the next, so that one's own programs run after a reload. If a tab crashed while a
// program ran, all consent is forgotten, so that the same program cannot crash the next visit unasked.
import { allowPrograms, useConsent } from "../../core/consent";
import { changeConsent, forgetConsent, readConsent } from "../../storage/consent";
import { runningMark } from "../../storage/crashMarks";

type Allowed = ReadonlyMap<string, boolean>;

const rememberedOnlyIn = (one: Allowed, other: Allowed): string[] =>
  [...one.keys()].filter((source) => one.get(source) && !other.get(source));

function storeChange(now: Allowed, before: Allowed): void {
  const added = rememberedOnlyIn(now, before);
  const removed = rememberedOnlyIn(before, now);
  if (added.length + removed.length > 0) changeConsent(added, removed);
}

async function start(): Promise<void> {
  if (await runningMark.wasLeft()) {
    forgetConsent();
    // A tab can clear only a mark that it has set.
    runningMark.set();
    runningMark.clear();
  }
  storeChange(useConsent.getState().allowed, new Map());
  allowPrograms(readConsent());
  if (useConsent.getState().running.length > 0) runningMark.set();
  useConsent.subscribe(({ allowed, running }, before) => {
    if (allowed !== before.allowed) storeChange(allowed, before.allowed);
    if (running.length === 0) runningMark.clear();
    else if (before.running.length === 0) runningMark.set();
  });
  addEventListener("pagehide", runningMark.clear);
}

let started: Promise<void> | undefined;

/** Allows what earlier visits agreed to, and stores all further consent. Only the first call does anything. */
export function rememberConsent(): Promise<void> {
  started ??= start();
  return started;
}
