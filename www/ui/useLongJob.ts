// Runs one of the core's jobs for a component, shows its progress, and asks first if it will take long.

import { useState } from "react";
import type { CoreWorker } from "../core/CoreWorker";
import { advanceToEnd, type Progress } from "../core/progress";
import { shareListener } from "../core/shareListener";
import type { Reply, Request, Setting, Wait } from "../core/types";
import { toAskAbout } from "./LongWait";
import { type Outcome, useAsync } from "./useAsync";

/** The jobs whose result is wanted only once they have ended. */
type JobName = "timeline" | "failures";

export interface LongJob<T> extends Outcome<T> {
  progress: Progress;
  /** If this is set, the job has not begun because it would take this long. */
  wait?: Wait;
  /** Begins the job in spite of the wait. */
  agree: () => void;
  /** It holds the finished job, for further questions. */
  worker: CoreWorker;
}

/** The request is `undefined` while it is not known yet, and `null` if there is nothing to do. */
export function useLongJob<Name extends JobName>(
  name: Name,
  request: Request<`${Name}_start`> | null | undefined,
  setting: Setting,
): LongJob<Reply<`${Name}_report`>> {
  const [progress, setProgress] = useState<Progress>({ share: 0 });
  const [agreed, setAgreed] = useState<Wait>();
  // It is compared as text, so that callers need not keep it the same object.
  const requestText: string | undefined = JSON.stringify(request);
  const { value, ...outcome } = useAsync<{ result?: Reply<`${Name}_report`>; wait?: Wait }>(
    (job) => {
      const run = async (request: Request<`${JobName}_start`> | null) => {
        if (request === null) return {};
        setProgress({ share: 0 });
        // A job may have to place first.
        const onShare = shareListener(setProgress);
        const wait = toAskAbout(
          await job.call<`${JobName}_start`>(`${name}_start`, request, { setting, onShare }),
          agreed,
        );
        if (wait) return { wait };
        await advanceToEnd(job, setProgress, { duringStep: setProgress });
        const result = await job.call<`${JobName}_report`>(`${name}_report`, null);
        return { result: result as Reply<`${Name}_report`> };
      };
      return requestText === undefined ? undefined : run(JSON.parse(requestText));
    },
    [name, requestText, setting, agreed],
  );
  const { result, wait } = (!outcome.faults && value) || {};
  return {
    ...outcome,
    value: result,
    progress,
    wait: outcome.busy ? undefined : wait,
    agree: () => setAgreed(wait),
  };
}
