// The header's tabs. Plan stands for three of the stored tabs: `plan`, `front` and `replicas`.
import type { JSX } from "react";
import { setView } from "../state/document";
import { useAllows, usePolicy } from "../state/policy";
import { isExploring, type View } from "../state/view";

type Tab = View["tab"];

/** Each name with the stored tabs that it stands for. It opens the first of them that is allowed. */
const TABS_BY_NAME: [name: string, tabs: Tab[]][] = [
  ["Place", ["place"]],
  ["Timeline", ["timeline"]],
  ["Plan", ["plan", "front", "replicas"]],
  ["Lab", ["lab"]],
  ["Learn", ["learn"]],
];

export function Tabs({ current }: { current: Tab }): JSX.Element {
  const mayExplore = useAllows("front");
  const isInPlatform = usePolicy((policy) => policy.chrome === "platform");
  return (
    <nav aria-label="Views">
      {TABS_BY_NAME.map(([name, tabs]) => {
        const isCurrent = tabs.includes(current);
        const tab = isCurrent ? current : tabs.find((it) => mayExplore || !isExploring(it));
        if (!tab || (isInPlatform && tab === "learn")) return null;
        return (
          <button
            key={name}
            type="button"
            aria-current={isCurrent ? "page" : undefined}
            onClick={() => setView({ tab })}
          >
            {name}
          </button>
        );
      })}
    </nav>
  );
}
