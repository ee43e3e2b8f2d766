// The built-in examples as documents. The core writes their scenarios when the page is built, and their slides are files beside those.
import town from "virtual:examples/town";
import townSlides from "../../src/io/examples/slides/town.json";
import type { Doc } from "./document";

/** A document whose view is in the stored form, and may leave fields out. */
export type ExampleDocument = Omit<Doc, "view"> & { view: unknown };

/** Without arguments, it gives the example that the page starts with. Only that one is in the first view. */
export function exampleDocument(
  scenario = town(),
  slides: unknown = townSlides,
  winner?: string,
): ExampleDocument {
  const contender = winner ?? scenario.algorithms?.[0];
  // A protocol aims at the least traffic, which the charts do not usually show.
  const figure = contender?.startsWith("protocol:") ? "network_bps" : undefined;
  const view = { contender, figure, tab: scenario.timeline && "timeline" };
  return { scenario, view, attachments: { slides } };
}
