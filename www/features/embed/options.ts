// The URL options of an embedded page. They are listed in docs/guide/embedding.md, and keep their meaning.
import type { View } from "../../state/view";

/** The values of `view`, each with its name and what it shows. */
export const EMBED_VIEWS = new Map<string, [name: string, view: Partial<View>]>([
  ["place", ["Network, details and results", { tab: "place", stage: "network" }]],
  ["network", ["The network alone", { tab: "place", stage: "network" }]],
  ["results", ["The results alone", { tab: "place" }]],
  ["steps", ["The steps", { tab: "place", stage: "network", step: 0, selection: [] }]],
  ["all", ["The algorithms side by side", { tab: "place", stage: "all", step: undefined }]],
  ["timeline", ["The timeline", { tab: "timeline" }]],
  ["lab", ["The lab", { tab: "lab" }]],
  ["front", ["The front", { tab: "front" }]],
  ["replicas", ["Replicas", { tab: "replicas" }]],
]);

/** `?name` and `?name=1` switch an option on, and `?name=0` does not. */
export const isOn = (options: URLSearchParams, name: string): boolean =>
  !["0", "false", "no", null].includes(options.get(name));
