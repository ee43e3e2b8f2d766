// The one application of many that the picture draws. Its details are asked for together with each placing, since
// a question of its own could be put only once the results are current, which they never are during a drag.
import type { AboutApp, Scenario, Setting } from "../../core/types";

const MOST_COMPONENTS_UNASKED = 8;

/** The chosen application if it runs, or else the first small one, or else the first. */
export function appToDraw(running: string[], { apps }: Scenario, chosen?: string): string | undefined {
  const small = apps.find(({ components }) => components.length <= MOST_COMPONENTS_UNASKED);
  return [chosen, small?.id].find((id) => running.includes(id as string)) ?? running[0];
}

interface Following {
  contender: AboutApp["contender"];
  chosen?: string;
}

let following: Following | undefined;

/** Notes what the picture shows, for as long as it is on screen. */
export function follow(now: Following | undefined): void {
  following = now;
}

/** What the picture will probably want to know of a setting. If that proves wrong, it asks by itself. */
export function followedApp({ scenario, what_if }: Setting, unfinished: string[] = []): AboutApp | null {
  if (!following) return null;
  const leftOut = new Set(unfinished);
  const running = scenario.apps
    .slice(0, what_if.apps ?? undefined)
    .map(({ id }) => id)
    .filter((id) => !leftOut.has(id));
  const app = appToDraw(running, scenario, following.chosen);
  return app === undefined ? null : { contender: following.contender, app };
}
