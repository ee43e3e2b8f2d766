// Small scenarios for the simulator, each with every bolt pinned.

/** Operators of 20 ms in a row, each on its own server behind a link of 5 ms. */
export function chain(length, utilisation, { cores = 1, selectivity = 1 } = {}) {
  const places = Array.from({ length: length + 1 }, (_, at) => at);
  const server = (at) => ({ id: `m${at}`, cycles_per_s: 1e9 * cores, cores, idle_w: 1, max_w: 2 });
  const bolt = (at) => ({
    id: `c${at}`,
    kind: "bolt",
    server: `m${at}`,
    inputs: [`c${at - 1}`],
    cycles_per_tuple: 2e7 / (at > 1 ? selectivity : 1),
    selectivity: at === 1 ? selectivity : 1,
    tuple_bytes: 1,
  });
  const spout = {
    id: "c0",
    kind: "spout",
    server: "m0",
    tuples_per_s: 50 * utilisation * cores,
    tuple_bytes: 1,
  };
  const sink = { id: "out", kind: "sink", server: `m${length}`, inputs: [`c${length}`] };
  return {
    version: 1,
    sites: places.map((at) => ({ id: `s${at}`, lan_bps: 1e9, servers: [server(at)] })),
    links: places.slice(1).map((at) => ({ from: `s${at - 1}`, to: `s${at}`, bps: 1e12, latency_s: 0.005 })),
    apps: [{ id: "chain", components: [spout, ...places.slice(1).map(bolt), sink] }],
  };
}

/** As `chain(1, …)`, but the sink also hears a spout beside it, at the same rate. */
export function merge(utilisation) {
  const scenario = chain(1, utilisation);
  const { components } = scenario.apps[0];
  components.at(-1).inputs.push("near");
  components.unshift({ ...components[0], id: "near", server: "m1" });
  return scenario;
}
