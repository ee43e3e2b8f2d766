import dagre from "@dagrejs/dagre";
import type { Point } from "../../state/layout/geometry";

export const NODE = { width: 84, height: 44 };
export const [COLUMN, ROW] = [170, 84];

/** An application's graph, by its components' positions in the file. */
export interface Shape {
  count: number;
  streams: [from: number, to: number][];
}

/** In layers from the spouts, with few crossings. */
export function layered({ count, streams }: Shape): Point[] {
  const graph = new dagre.graphlib.Graph().setGraph({
    rankdir: "LR",
    ranksep: COLUMN - NODE.width,
    nodesep: ROW - NODE.height,
  });
  const names = Array.from({ length: count }, (_, at) => String(at));
  for (const name of names) graph.setNode(name, { ...NODE });
  for (const [from, to] of streams) graph.setEdge(String(from), String(to), {});
  dagre.layout(graph);
  return names.map((name) => [graph.node(name).x, graph.node(name).y]);
}
