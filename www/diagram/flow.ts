// What the network editor and the application editor share of React Flow.
import { ConnectionMode, type EdgeChange, type NodeChange, type OnConnectEnd } from "@xyflow/react";
import { useRef, useState } from "react";
import type { Target } from "../core/types";
import { setView, useDocument } from "../state/document";
import { elementAt } from "../state/edit/dropOnServer";
import type { Point } from "../state/layout/geometry";
import { keyOf } from "../state/selection";
import "@xyflow/react/dist/base.css";

export const FLOW_OPTIONS = {
  nodeOrigin: [0.5, 0.5] as Point,
  connectionMode: ConnectionMode.Loose,
  connectionRadius: 30,
  deleteKeyCode: null,
  panActivationKeyCode: null,
  multiSelectionKeyCode: ["Shift", "Control", "Meta"],
  selectNodesOnDrag: false,
  zoomOnDoubleClick: false,
  style: { position: "absolute" as const, inset: 0 },
  elevateEdgesOnSelect: false,
  minZoom: 0.002,
  maxZoom: 2.5,
  proOptions: { hideAttribution: true },
};

/** Carries React Flow's changes of selection into the view. Elements of other kinds are let go. */
export function followSelection(
  changes: Iterable<NodeChange | EdgeChange>,
  targetOf: (id: string) => Target,
): void {
  let { selection } = useDocument.getState().view;
  const before = selection;
  for (const change of changes) {
    if (change.type !== "select") continue;
    const target = targetOf(change.id);
    const others = selection.filter(
      (it) => keyOf(it) !== keyOf(target) && (!change.selected || it.kind === target.kind),
    );
    if (change.selected || others.length < selection.length)
      selection = change.selected ? [...others, target] : others;
  }
  if (selection !== before) setView({ selection });
}

/**
 * Gives back the earlier object for a node or edge that looks the same, which React Flow then does not draw again.
 * It marks its own copies as selected, so hand its changes to the function: all are new after such a mark.
 */
export function useUnlessSame<T>(items: T[]): [T[], (changes: Iterable<NodeChange | EdgeChange>) => void] {
  const last = useRef({ items, byLooks: new Map<string, T>() });
  const earlier = last.current;
  const byLooks = new Map<string, T>();
  for (const item of items) {
    const looks = JSON.stringify(item);
    byLooks.set(looks, earlier.byLooks.get(looks) ?? item);
  }
  const kept = [...byLooks.values()];
  const isSame = kept.length === earlier.items.length && kept.every((it, at) => it === earlier.items[at]);
  last.current = { items: isSame ? earlier.items : kept, byLooks };
  const notice = (changes: Iterable<NodeChange | EdgeChange>): void => {
    if ([...changes].some(({ type }) => type === "select")) last.current.byLooks.clear();
  };
  return [last.current.items, notice];
}

type Places = ReadonlyMap<string, Point>;

/** Holds nodes' places while they are dragged, and commits them as one edit when they are let go. */
export function useDragging(
  commit: (places: Places) => void,
): [Places | undefined, (changes: Iterable<NodeChange>) => void] {
  const [dragged, setDragged] = useState<Places>();
  const follow = (changes: Iterable<NodeChange>): void => {
    const moves = [...changes].filter((change) => change.type === "position");
    if (moves.length === 0) return;
    const places = new Map(dragged);
    for (const { id, position } of moves) if (position) places.set(id, [position.x, position.y]);
    const ongoing = moves.some(({ dragging }) => dragging);
    setDragged(ongoing ? places : undefined);
    if (!ongoing) commit(places);
  };
  return [dragged, follow];
}

/** Lets a connection end anywhere on a node, and not only on its small handle. */
export function connectOnNode(attribute: string, connect: (from: string, to: string) => void): OnConnectEnd {
  return (event, { isValid, fromNode }) => {
    const point = "changedTouches" in event ? event.changedTouches[0] : event;
    const to = point && elementAt(attribute, point.clientX, point.clientY)?.dataset[attribute];
    if (!isValid && fromNode && to !== undefined && to !== fromNode.id) connect(fromNode.id, to);
  };
}
