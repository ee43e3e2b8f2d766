// Leaves out of a scenario what the core already has. An edit copies only the elements that it changes, so the
// others are the very same objects as before.
import type { Scenario, Setting, SettingUpdate } from "./types";

type Ends = [start: number, end: number];

/** The part of `now` between the ends that it shares with `before`, and the lengths of those ends. */
function changedPart<T>(before: T[], now: T[]): [T[], Ends] {
  const most = Math.min(before.length, now.length);
  let start = 0;
  while (start < most && before[start] === now[start]) start++;
  let end = 0;
  while (start + end < most && before.at(-1 - end) === now.at(-1 - end)) end++;
  return [now.slice(start, now.length - end), [start, end]];
}

/** What a session that was last sent `before` needs in order to have `setting`. */
export function updateFrom(before: Scenario | undefined, setting: Setting): SettingUpdate {
  if (!before) return setting;
  const { scenario, what_if } = setting;
  const [sites, sameSites] = changedPart(before.sites, scenario.sites);
  const [links, sameLinks] = changedPart(before.links, scenario.links);
  const [apps, sameApps] = changedPart(before.apps, scenario.apps);
  return {
    scenario: { ...scenario, sites, links, apps },
    what_if,
    unchanged: { sites: sameSites, links: sameLinks, apps: sameApps },
  };
}
