import type { Link, Scenario } from "../../core/types";
import type { View } from "../view";

/** A watched protocol's cuts name links by position, so they follow theirs when others are deleted. */
export function cutsAfter(before: Scenario, after: Scenario, { exchange }: View): Partial<View> | undefined {
  if (!exchange?.mishaps || after.links.length >= before.links.length) return undefined;
  const mishaps = exchange.mishaps
    .map((it) =>
      it.kind === "cut" ? { ...it, value: after.links.indexOf(before.links[it.value] as Link) } : it,
    )
    .filter(({ value }) => value >= 0);
  return { exchange: { ...exchange, mishaps } };
}
