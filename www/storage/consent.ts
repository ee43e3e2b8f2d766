// The programs that the person has agreed to run. Whole texts are kept and not hashes, since a page that is served
// over plain http has no cryptographic hash, and a weaker one would let a stranger's text pass for an agreed one.
//
// localStorage, `edgewater-consent-1` (version 1): a JSON list of source texts, the latest first.
import { local } from "./webStorage";

const KEY = "edgewater-consent-1";

/** The oldest texts make room, since the rescue of unsaved drafts needs most of localStorage. */
const MAX_SOURCES = 200;
const MAX_CHARACTERS = 300_000;

export function readConsent(): string[] {
  const stored = local.readJson(KEY);
  return Array.isArray(stored) ? stored.filter((it) => typeof it === "string") : [];
}

/** It changes the stored list and does not replace it, since other tabs add to it too. */
export function changeConsent(added: string[], removed: string[]): void {
  const earlier = readConsent().filter((it) => !removed.includes(it));
  let characters = 0;
  const kept = [...new Set([...added, ...earlier])].slice(0, MAX_SOURCES).filter((source) => {
    characters += source.length;
    return characters <= MAX_CHARACTERS;
  });
  local.write(KEY, JSON.stringify(kept));
}

export const forgetConsent = (): void => local.remove(KEY);
