import type { Scenario } from "../core/types";

/** Roughly what a component, server, link or event takes in memory. */
const ELEMENT_BYTES = 120;

function unshared<T>(own: T[] = [], kept: T[] = [], elements: (it: T) => number = () => 1): number {
  if (own === kept) return 0;
  const shared = new Set(kept);
  return own.reduce((sum, it) => sum + 8 + (shared.has(it) ? 0 : ELEMENT_BYTES * elements(it)), 0);
}

/** The bytes that it costs to remember a scenario beside the next, with which it shares what did not change. */
export const weightOf = (before: Scenario, next: Scenario): number =>
  unshared(before.apps, next.apps, (it) => 1 + it.components.length) +
  unshared(before.sites, next.sites, (it) => 1 + it.servers.length) +
  unshared(before.links, next.links) +
  unshared(before.timeline?.events, next.timeline?.events);
