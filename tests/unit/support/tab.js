// Loads the page's state as a new tab would, with the real core. Tabs share storage and nothing else.
import { readFileSync } from "node:fs";
import { vi } from "vitest";
import { initSync } from "../../../pkg/first/edgewater.js";

initSync({ module: readFileSync("pkg/first/edgewater_bg.wasm") });

const EMPTY_MODULE = "\0asm\x01\0\0\0";

export async function openTab() {
  vi.resetModules();
  const events = new EventTarget();
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  // The module is loaded already, so the core has no use for what it downloads.
  vi.stubGlobal("fetch", async () => new Response(EMPTY_MODULE));
  await (await import("../../../www/core/mainThread")).startCore();
  const tab = {
    ...(await import("../../../www/state/document")),
    ...(await import("../../../www/state/examples")),
    ...(await import("../../../www/state/policy")),
    ...(await import("../../../www/state/edit/change")),
    ...(await import("../../../www/state/saving/autosave")),
    ...(await import("../../../www/state/saving/name")),
    ...(await import("../../../www/state/saving/open")),
    ...(await import("../../../www/storage/drafts/read")),
  };
  return {
    ...tab,
    state: () => tab.useDocument.getState(),
    /** Fires the events of closing the tab, and says whether the browser would ask first. */
    close() {
      const asks = !events.dispatchEvent(new Event("beforeunload", { cancelable: true }));
      events.dispatchEvent(new Event("pagehide"));
      return asks;
    },
  };
}

/** Two sites with a server each, and an application whose bolt is placed by hand on the second. */
export const smallScenario = () => ({
  version: 1,
  name: "Small",
  seed: 0,
  model: { delay: "seconds", powered: "bolts", period_s: 3600 },
  sites: ["north", "south"].map((id) => ({
    id,
    lan_bps: 1e9,
    servers: [{ id: `${id}-1`, cycles_per_s: 1e9, idle_w: 10, max_w: 20 }],
  })),
  links: [{ from: "north", to: "south", bps: 1e8, latency_s: 0.001 }],
  apps: [
    {
      id: "meters",
      components: [
        { id: "read", kind: "spout", server: "north-1", tuples_per_s: 10, tuple_bytes: 100 },
        {
          id: "sum",
          kind: "bolt",
          inputs: ["read"],
          cycles_per_tuple: 1000,
          selectivity: 1,
          tuple_bytes: 100,
        },
        { id: "show", kind: "sink", inputs: ["sum"], server: "north-1" },
      ],
    },
  ],
  mine: { meters: { sum: "south-1" } },
});
