// What the picture shows of the finished placement: the loads, the applications that are drawn, and those that wait.
// The applications usually come with the results. One that is asked for is never drawn over another placement's loads.
import { useRef } from "react";
import type { AppDetail, Opened, Placed, Scenario, Style } from "../../../../core/types";
import type { Waiting } from "../../../../diagram/network/AppLabels";
import { useDocument } from "../../../../state/document";
import { appToDraw } from "../../../../state/results/followedApp";
import {
  useChosenUnplaced,
  useEarly,
  useFollowedApp,
  useResults,
  useShown,
  useVisible,
} from "../../../../state/results/hooks";
import { shownAmong } from "../../../../state/results/results";
import { serverOf } from "../../../../state/scenario/placements";
import { useTrueFor } from "../../../../ui/useTrueFor";
import type { Pictured } from "../parts";
import { useStable } from "./useStable";

/** The last picture stays for up to this long while an application is asked for. Then the loads are shown alone. */
const HOLD_MS = 250;

function waitingIn(
  { apps, unfinished, diagnostics }: Opened,
  { statuses = [], run }: Partial<Placed>,
): Waiting[] {
  const summaries = new Map(run?.rejected.map(({ app, summary }) => [app, summary]));
  const leftOut = apps.flatMap((id, at): Waiting | [] => {
    const status = statuses[at] ?? "admitted";
    if (status === "admitted") return [];
    if (status === "unfinished") return { id, status: "partly placed" };
    return { id, status: run ? "rejected" : "not placed", reason: summaries.get(id) };
  });
  const faults = new Map(
    diagnostics.toReversed().map(({ target, page, cause }) => {
      const app = target?.kind === "component" ? target.app : target?.kind === "app" && target.id;
      return [app, page?.cause ?? cause];
    }),
  );
  return [...leftOut, ...unfinished.map((id) => ({ id, status: "unfinished", reason: faults.get(id) }))];
}

/** Whether every component is where this placement, or else its pin, has it. */
function isCurrent(
  { id: app, nodes }: AppDetail,
  { placement = {} }: Partial<Placed>,
  scenario: Scenario,
): boolean {
  const pins = new Map(
    scenario.apps.find(({ id }) => id === app)?.components.map((it) => [it.id, it.server]),
  );
  return nodes.every(
    ({ id, component, server }) =>
      pins.has(component) && server === (serverOf(placement, app, id) ?? pins.get(component) ?? null),
  );
}

interface Picture {
  pictured: Pictured;
  style?: Style;
  /** The chosen application in full. */
  detail?: AppDetail;
  /** It is set while the other contenders are still being placed. */
  isEarly: boolean;
  /** It is set while a program runs again, and the picture still has its last placement. */
  isOfLastRun: boolean;
}

export function usePictured(): Picture {
  const contender = useDocument(({ view }) => view.contender);
  const chosen = useDocument(({ view }) => view.app);
  const results = useResults();
  const shown = useShown();
  // On a large scenario, the shown contender is drawn as soon as it is placed, before the others are.
  const early = useEarly();
  const arriving = shownAmong(useVisible(early?.contenders), contender);
  const isEarly = arriving?.usage !== undefined;
  const [standings, result] = isEarly ? [early, arriving] : [results, shown];
  const { apps: few = [], slowest = [], judged = [], late = [] } = result ?? {};
  const usage = useStable(result?.usage);
  const running = standings?.opened.apps ?? [];
  const ofMany =
    few.length > 0 ? undefined : standings && appToDraw(running, standings.setting.scenario, chosen);
  const reply = useStable(useFollowedApp(ofMany ?? chosen));

  const isUsable =
    ofMany !== undefined && reply && standings && isCurrent(reply, result ?? {}, standings.setting.scenario);
  const at = running.indexOf(reply?.id as string);
  const fresh: Pictured = {
    usage,
    apps: isUsable
      ? [
          {
            ...reply,
            delay: slowest[at] ?? null,
            tail_delay: reply.tail_delay === null ? null : (judged[at] ?? null),
            late: late.includes(at),
          },
        ]
      : few,
    isOneOfMany: ofMany !== undefined && running.length > 1,
    waiting: standings && waitingIn(standings.opened, result ?? {}),
  };
  const isAwaited = ofMany !== undefined && !isUsable;
  const isOverdue = useTrueFor(isAwaited, HOLD_MS);
  const held = useRef({ pictured: fresh, style: result?.style, id: result?.id });
  const isOfLastRun = useChosenUnplaced()?.status === "running" && held.current.id === contender;
  if (!isOfLastRun && (!isAwaited || isOverdue || held.current.pictured.apps?.length === 0))
    held.current = { pictured: fresh, style: result?.style, id: result?.id };
  // The reply for the application that was chosen before stands until the new one arrives.
  const detail = reply?.id === chosen ? reply : undefined;
  return { pictured: held.current.pictured, style: held.current.style, detail, isEarly, isOfLastRun };
}
