// The table of docs/reference/simulation.md: where the formula is right, and how far off it is elsewhere.
import { execFileSync } from "node:child_process";
import { chain, merge } from "./queues.js";
import { BINARY } from "./support.js";

const FIFO = ["--queue", "fifo"];
const CASES = [
  ["random tuples, shared capacity", chain(1, 0.9), []],
  ["the same, three operators in a row", chain(3, 0.9), []],
  ["the same, four cores", chain(1, 0.9, { cores: 4 }), []],
  ["exponential work, first come, first served", chain(1, 0.9), ["--work", "exponential", ...FIFO]],
  ["fixed work, first come, first served", chain(1, 0.9), FIFO],
  ["evenly spaced tuples", chain(1, 0.9), ["--arrivals", "periodic"]],
  ["bursts of ten", chain(1, 0.9), ["--arrivals", "bursty"]],
  ["selectivity 4 before a second operator", chain(2, 0.9, { selectivity: 4 }), []],
  ["a merge with as many tuples from a spout beside the sink", merge(0.9), []],
];

const ms = (seconds) => `${(seconds * 1000).toFixed(0)} ms`;
console.log("| case | formula | mean | off by | 99th percentile |\n| --- | --- | --- | --- | --- |");
for (const [name, scenario, flags] of CASES) {
  const command = ["simulate", "-", "--algorithm", "da", "--seconds", "1000000", "--json", ...flags];
  const [it] = JSON.parse(execFileSync(BINARY, command, { input: JSON.stringify(scenario) })).sinks;
  console.log(
    `| ${name} | ${ms(it.formula_s)} | ${ms(it.mean_s)} | × ${(it.mean_s / it.formula_s).toFixed(2)} | ${ms(it.p99_s)} |`,
  );
}
