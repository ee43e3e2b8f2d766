// Every built-in example with its slides. It loads on demand, with the New dialog.
import examples from "virtual:examples/list";
import type { ListedExample } from "../core/types";
import { type ExampleDocument, exampleDocument } from "./examples";

const SLIDES = import.meta.glob("../../src/io/examples/slides/*.json", { eager: true, import: "default" });

/** An example whose name announces a winner opens on that one's placement. */
const WINNERS: Record<string, string> = { cameras: "da", factory: "efda", meters: "mbfd", weather: "mcfa" };

export const allExamples = (): (ListedExample & { doc: ExampleDocument })[] =>
  examples.map(({ scenario, ...listed }) => ({
    ...listed,
    doc: exampleDocument(
      scenario(),
      SLIDES[`../../src/io/examples/slides/${listed.id}.json`],
      WINNERS[listed.id],
    ),
  }));
