// Asks the core one question for a component, and again whenever the question changes.
import { useState } from "react";
import { type CoreWorker, toolWorker } from "../../../core/CoreWorker";
import type { Progress } from "../../../core/progress";
import { shareListener } from "../../../core/shareListener";
import type { CallName, Diagnostic, Reply, Request } from "../../../core/types";
import { useAsync } from "../../../ui/useAsync";

interface Answer<Name extends CallName> {
  reply?: Reply<Name>;
  diagnostics?: Diagnostic[];
  /** Whether the answer is still the one to an earlier request. */
  busy: boolean;
  /** How far the next answer is, once that has taken a while. */
  progress?: Progress;
}

interface Options {
  worker?: CoreWorker;
  bytes?: Uint8Array;
}

/** The request must stay the same object until it changes. If it is `undefined`, nothing is asked. */
export function useAnswer<Name extends CallName>(
  name: Name,
  request: Request<Name> | undefined,
  { worker = toolWorker, bytes }: Options = {},
): Answer<Name> {
  const [progress, setProgress] = useState<Progress>();
  const { value, faults, busy } = useAsync<Reply<Name> | undefined>(
    async ({ call }) => {
      if (request === undefined) return undefined;
      setProgress(undefined);
      return call(name, request, { bytes, onShare: shareListener(setProgress) });
    },
    [name, request, bytes],
    { worker },
  );
  return {
    reply: faults ? undefined : value,
    diagnostics: faults,
    busy,
    progress: busy ? progress : undefined,
  };
}
