// Timing and counting `edgewater run --json`.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { BINARY, median } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "edgewater-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

function runOf(scenario) {
  writeFileSync(join(folder, "scenario.json"), scenario);
  return ["run", join(folder, "scenario.json"), "--json"];
}

/** Reads a number from what a measuring tool prints; NaN without the tool. */
function under(tool, flags, pattern, binary, scenario) {
  const { stderr } = spawnSync(tool, [...flags, binary, ...runOf(scenario)], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  return stderr ? Number(String(stderr).match(pattern)[1]) : Number.NaN;
}

export function milliseconds(scenario, binary = BINARY, rounds = 5) {
  const parameters = runOf(scenario);
  const once = () => {
    const started = performance.now();
    execFileSync(binary, parameters, { stdio: "ignore" });
    return performance.now() - started;
  };
  return median(Array.from({ length: rounds }, once));
}

export const megabytes = (scenario) =>
  under("/usr/bin/time", ["-f", "peak %M"], /peak (\d+)/, BINARY, scenario) / 1024;

const CALLGRIND = ["--tool=callgrind", `--callgrind-out-file=${join(folder, "callgrind")}`];

export const instructions = (scenario, binary) =>
  under("valgrind", CALLGRIND, /Collected : (\d+)/, binary, scenario);
