// Which contender the timeline plays, and which algorithm places what is displaced from its placement.
import { catalogue } from "../../core/mainThread";
import type { ContenderLabel, PlayedContender } from "../../core/types";
import { useDocument } from "../../state/document";
import { useContenders, useResults, useVisible } from "../../state/results/hooks";
import { type Result, shownAmong } from "../../state/results/results";

export type Named = Pick<ContenderLabel, "id" | "name">;

export interface ChosenContender {
  /** The contenders that may be chosen. */
  contenders: ContenderLabel[];
  contender?: ContenderLabel;
  /** Its placement before any event. A rule with a faulty formula has none. */
  result?: Result;
  /** The algorithms that can place what is displaced. It is empty if the contender does that itself. */
  placers: Named[];
  placer?: Named;
  /** The contender or the placer, if it is a program that waits for consent. Nothing can be played then. */
  waiting?: Named;
  /** What to ask the core for. */
  chosen?: PlayedContender;
}

export function useChosenContender(): ChosenContender {
  const { opened, programs } = useResults() ?? {};
  const contenders = useVisible(opened?.contenders);
  const contenderId = useDocument(({ view }) => view.contender);
  const placerId = useDocument(({ view }) => view.placer);
  const contender = shownAmong(contenders, contenderId);
  const result = useContenders().find(({ id }) => id === contender?.id);
  const known: Named[] = [...contenders, ...catalogue.algorithms];
  const placers = opened?.placers.flatMap((id) => known.find((it) => it.id === id) ?? []) ?? [];
  const ownPlacer = placers.find(({ id }) => id === contender?.id);
  const placer = ownPlacer ?? placers.find(({ id }) => id === placerId) ?? placers[0];
  const waiting = programs?.find(
    ({ id, status }) => status === "waiting" && (id === contender?.id || id === placer?.id),
  );
  return {
    waiting,
    contenders,
    contender,
    result,
    placers: ownPlacer ? [] : placers,
    placer,
    chosen: contender && placer && !waiting ? { contender: contender.id, placer: placer.id } : undefined,
  };
}
