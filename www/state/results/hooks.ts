// The hooks through which views read the results, and ask further questions about them.

import { useEffect, useMemo, useRef } from "react";
import { placingWorker } from "../../core/CoreWorker";
import { MINE } from "../../core/contenders";
import type { AppDetail, CallName, ContenderLabel, Metric, Reply, Request } from "../../core/types";
import { showError } from "../../ui/toasts";
import { useAsync } from "../../ui/useAsync";
import { useDocument } from "../document";
import { stepOf } from "../mode";
import { useAllows } from "../policy";
import { follow } from "./followedApp";
import {
  type ProgramState,
  type Result,
  type Results,
  type Standings,
  shownAmong,
  stepWithin,
  useResultsStore,
} from "./results";

/** The latest results of the open document, which may be a moment behind its edits. */
export function useResults(): Results | undefined {
  const id = useDocument((state) => state.id);
  return useResultsStore(({ results }) => (results?.documentId === id ? results : undefined));
}

/** Whether the scenario has what a metric measures, such as prices. */
export const useIsUsed = (metric: Metric): boolean =>
  useResults()?.comparison.columns.some((it) => it.metric === metric) ?? false;

export function useIsStale(): boolean {
  const computed = useResultsStore(({ results }) => results?.setting);
  return useDocument(({ setting }) => setting !== computed);
}

/** Whether the open document has had results, and no question about a long wait is open. */
export function useIsPlaced(): boolean {
  const asksFirst = useResultsStore(({ longWait }) => longWait !== undefined);
  return useResults() !== undefined && !asksFirst;
}

/** While the results are stale: what has come so far of the current ones, if anything. */
export function useEarly(): Standings | undefined {
  const early = useResultsStore((state) => state.early);
  return useDocument(({ setting }) => (early?.setting === setting ? early : undefined));
}

/** Those of `contenders` that may be shown. An exercise or an embedding can hide all but the person's own. */
export function useVisible<T extends ContenderLabel>(contenders: T[] | undefined): T[] {
  const all = useAllows("results");
  return useMemo(() => contenders?.filter(({ id }) => all || id === MINE) ?? [], [contenders, all]);
}

/** The contenders that may be shown. */
export const useContenders = (): Result[] => useVisible(useResults()?.contenders);

/** The programs that may be shown and have no placement, since they wait, still run or have failed. */
export function useUnplacedPrograms(): ProgramState[] {
  const programs = useVisible(useResults()?.programs);
  return useMemo(() => programs.filter(({ status }) => status !== "placed"), [programs]);
}

/** The chosen contender, if it is one of those. */
export function useChosenUnplaced(): ProgramState | undefined {
  const id = useDocument((state) => state.view.contender);
  return useUnplacedPrograms().find((it) => it.id === id);
}

/** The contender whose placement is on the network. No other stands in for a program that has none. */
export function useShown(): Result | undefined {
  const contenders = useContenders();
  const id = useDocument((state) => state.view.contender);
  return useChosenUnplaced() ? undefined : shownAmong(contenders, id);
}

/** The step of the shown run that is on screen, if one is. */
export function useWatchedStep(): number | undefined {
  const step = useDocument(({ view }) => stepOf(view.mode));
  const shown = useShown();
  return useAllows("steps") ? stepWithin(shown, step) : undefined;
}

interface Answer<Name extends CallName> {
  documentId: string;
  /** The request, as JSON. */
  text: string;
  reply: Reply<Name>;
}

/**
 * Asks the core about the latest results, again whenever they or the request change; `undefined` asks
 * nothing. The earlier reply stands until the new one is there, so check that it is about the right thing.
 */
export function useAsk<Name extends CallName>(
  name: Name,
  request: Request<Name> | undefined,
): Reply<Name> | undefined {
  const results = useResults();
  const text: string | undefined = JSON.stringify(request);
  // An edit matters only to a question that is still open. Following it otherwise would render the view for nothing.
  const answered = useRef<{ text: string; about: Results }>(undefined);
  const isOpen =
    text !== undefined && (answered.current?.text !== text || answered.current.about !== results);
  const stale = useDocument(({ setting }) => isOpen && results?.setting !== setting);
  // With nothing to ask, new results must not count as a new input, since that would draw the view again.
  const about = text === undefined || stale ? undefined : results;
  const { value: answer } = useAsync<Answer<Name> | undefined>(
    ({ call, signal }) => {
      answered.current = undefined;
      if (text === undefined) return Promise.resolve(undefined);
      if (about?.setting !== useDocument.getState().setting) return undefined;
      const { setting, documentId } = about;
      return call(name, JSON.parse(text), { setting }).then((reply) => {
        if (!signal.aborted) answered.current = { text, about };
        return { documentId, text, reply };
      });
    },
    [name, text, about],
    { worker: placingWorker, onError: showError },
  );
  // While the results are stale nothing is asked, so a reply to another question would stay for long.
  const isUsable =
    text !== undefined && answer?.documentId === results?.documentId && (!stale || answer?.text === text);
  return isUsable ? answer?.reply : undefined;
}

/** An application's details under the shown placement. As with `useAsk`, earlier ones stand until those are there. */
export function useFollowedApp(app: string | undefined): AppDetail | undefined {
  const results = useResults();
  const contender = useShown()?.id ?? null;
  const chosen = useDocument(({ view }) => view.app);
  useEffect(() => {
    follow({ contender, chosen });
    return () => follow(undefined);
  }, [contender, chosen]);
  const about = app === undefined ? undefined : { contender, app };
  const given = results?.followed;
  const isOpen = about !== undefined && (given?.contender !== contender || given.detail.id !== app);
  const asked = useAsk("app_detail", isOpen && results ? about : undefined);
  const staysOpen = useDocument(({ setting }) => isOpen && results?.setting !== setting);
  if (asked !== undefined) return asked ?? undefined;
  return about && !staysOpen ? given?.detail : undefined;
}
