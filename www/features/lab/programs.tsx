// The programs that a sweep names, and those of them that may not run yet.
import { type JSX, useMemo } from "react";
import { useConsent } from "../../core/consent";
import { programId } from "../../core/contenders";
import type { Program, Sweep } from "../../core/types";
import { useDocument } from "../../state/document";

/** The programs that wait for consent. As in the core, the sweep's own copy comes before any scenario's. */
export function useWaitingPrograms({ algorithms, programs: own, scenario }: Sweep): Program[] {
  const open = useDocument((state) => state.scenario.programs);
  const allowed = useConsent((state) => state.allowed);
  return useMemo(() => {
    const known = [...(own ?? []), ...(open ?? []), ...(scenario?.programs ?? [])];
    const named = algorithms.flatMap((id) => known.find((it) => programId(it.id) === id) ?? []);
    return named.filter(({ source }) => !allowed.has(source));
  }, [algorithms, own, open, scenario, allowed]);
}

export function WaitingPrograms({ programs }: { programs: Program[] }): JSX.Element | false {
  const sentences = programs.map(({ id }) => `The program “${id}” is left out until you press Run programs.`);
  return programs.length > 0 && <p className="notice">{sentences.join(" ")}</p>;
}
