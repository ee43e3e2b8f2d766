// What the plan is asked for: the stored request, or the defaults where nothing is stored.
import type { Outlay, PlanQuery, PlanRequest } from "../../../core/types";
import { useIsUsed } from "../../../state/results/hooks";
import type { Setup } from "../shared/settings";

export interface Request {
  asked: Required<PlanRequest>;
  defaults: Required<PlanRequest>;
  /** The request with its seed, as the core's calls take it. */
  query: PlanQuery;
  /** Stores a changed request as one step that can be undone. */
  change: (label: string, change: Partial<PlanRequest>) => void;
}

export function useRequest({ settings, plan_defaults, change }: Setup): Request {
  const usual: Outlay = useIsUsed("cost") ? "cost" : "energy";
  const defaults = { ...(plan_defaults as Required<PlanRequest>), least: usual };
  const asked = { ...defaults, ...settings.plan };
  return {
    asked,
    defaults,
    query: { ...asked, seed: settings.seed, sequential: settings.sequential },
    change: (label, changed) => change({ plan: { ...asked, ...changed } }, label),
  };
}
