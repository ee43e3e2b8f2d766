// The time that the protocols take, on synthetic scenarios that are large in one way each.
import { spawnSync } from "node:child_process";
import { BINARY, generated, report } from "./support.js";

/** Two sites, and two bolts in a row whose replicas all feed each other. The spout's server has `cycles` a second. */
function replicated(replicas, cycles = 2e10) {
  const site = (id, cycles_per_s) => ({
    id,
    lan_bps: 1e10,
    servers: [{ id: `${id}1`, cycles_per_s, idle_w: 35, max_w: 80 }],
  });
  const work = { kind: "bolt", cycles_per_tuple: 50_000, selectivity: 0.1, tuple_bytes: 100, replicas };
  const components = [
    { id: "in", kind: "spout", server: "edge1", tuples_per_s: 2000, tuple_bytes: 500 },
    { id: "filter", inputs: ["in"], ...work },
    { id: "count", inputs: ["filter"], ...work },
    { id: "out", kind: "sink", server: "cloud1", inputs: ["count"] },
  ];
  return JSON.stringify({
    version: 1,
    sites: [site("edge", cycles), site("cloud", 2e11)],
    links: [{ from: "edge", to: "cloud", bps: 1e8, latency_s: 0.004 }],
    apps: [{ id: "app", components }],
  });
}

/** Gives up after `limitS`, so that a slow build still gets through all the rows. */
function measure(what, input, flags, limitS = 5) {
  const options = { input, encoding: "utf8", maxBuffer: 1 << 28, timeout: 1000 * limitS };
  const start = performance.now();
  const { stdout, stderr, status, error } = spawnSync(
    BINARY,
    ["distribute", "-", "--json", ...flags],
    options,
  );
  const seconds = (performance.now() - start) / 1000;
  const row = `${what}: ${flags.slice(1).join(" ")}`;
  if (error?.code === "ETIMEDOUT") return report(row, `over ${limitS} s`);
  if (status !== 0) throw error ?? new Error(stderr);
  report(row, `${seconds.toFixed(2)} s, ${JSON.parse(stdout).messages} messages`);
}

for (const protocol of ["mcfa", "migration"]) {
  const flags = ["--protocol", protocol];
  measure("499 replicas", replicated(499), flags, 60);
  measure("499 replicas", replicated(499), [...flags, "--loss", "0.3"]);
  measure("499 replicas", replicated(499), [...flags, "--singly"]);
  measure("499 replicas, too many for the edge", replicated(499, 5e7), flags);
  for (const [sites, apps] of [
    [100, 50],
    [100, 500],
    [1000, 50],
  ]) {
    measure(`${sites} sites, ${apps} applications`, generated({ seed: 1, sites, apps }), flags);
  }
}
