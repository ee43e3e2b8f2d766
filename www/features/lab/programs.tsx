// The programs that a sweep names, and those of them that may not run yet.
import { type JSX, lazy, Suspense, useMemo } from "react";
import { useConsent } from "../../core/consent";
import { programId } from "../../core/contenders";
import type { Program, Sweep } from "../../core/types";
import { useDocument } from "../../state/document";
import { PythonProgress, useIsPythonLoading } from "../../state/programs/PythonProgress";

const RunPrograms = lazy(() => import("../../state/programs/RunPrograms"));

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

/** The page itself asks about the open scenario's programs, so this asks only about those that a sweep brought. */
export function WaitingPrograms({ programs }: { programs: Program[] }): JSX.Element {
  const open = useDocument(({ scenario }) => scenario.programs) ?? [];
  const isPythonLoading = useIsPythonLoading();
  const brought = programs.filter(({ source }) => open.every((it) => it.source !== source));
  const sentences = programs.map(({ id }) => `The program “${id}” is left out until you press Run programs.`);
  return (
    <>
      <Suspense>{brought.length > 0 && <RunPrograms programs={brought} />}</Suspense>
      {programs.length > brought.length && <p className="notice">{sentences.join(" ")}</p>}
      {isPythonLoading && open.length === 0 && (
        <p className="notice row">
          <PythonProgress />
        </p>
      )}
    </>
  );
}
