// Measures the core: how time and memory grow with a scenario, and how the Wasm compares with native code.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import "../npm/node.js";
import { CoreDeployment, CoreProblem, call } from "../pkg/full/edgewater.js";
import { instructions, megabytes, milliseconds } from "./commandLine.js";
import {
  generated,
  largeScenario,
  median,
  namedLargeScenario,
  PAPER_SIZE,
  report,
  withBrowser,
} from "./support.js";

const PAPER_SIZE_TEXT = readFileSync(PAPER_SIZE, "utf8");
const ALGORITHMS = ["da", "efda", "mbfd", "mcfa"];
const ROUNDS = 101;

const cost = (scenario) => ({ ms: milliseconds(scenario), mb: megabytes(scenario) });

let before;
for (const apps of [200, 2000, 20_000]) {
  // Links grow with the load, so that every size admits the same share.
  const now = cost(generated({ seed: 1, apps, link_bps: 5e6 * apps, lan_bps: 5e7 * apps }));
  const growth = before
    ? ` (× ${(now.ms / before.ms).toFixed(1)}, × ${(now.mb / before.mb).toFixed(1)})`
    : "";
  report(
    `run --json, ${apps} applications (memory needs GNU time)`,
    `${now.ms.toFixed(1)} ms, ${now.mb.toFixed(1)} MB${growth}`,
  );
  before = now;
}
const large = cost(largeScenario());
report(
  "run --json, 754 sites, 3,770 servers, 200 applications",
  `${large.ms.toFixed(0)} ms, ${large.mb.toFixed(1)} MB`,
);

const millionInstructions = (scenario) => `${(instructions(scenario) / 1e6).toFixed(1)} million instructions`;
report("run --json at the paper's size (needs valgrind)", millionInstructions(PAPER_SIZE_TEXT));
const named = namedLargeScenario();
report(
  "run --json on the large network",
  `${millionInstructions(named)}, ${milliseconds(named).toFixed(0)} ms`,
);
for (const sites of [200, 2000])
  report(`run --json on ${sites} sites`, `${milliseconds(generated({ seed: 1, sites }), 3).toFixed(0)} ms`);

const problem = new CoreProblem(PAPER_SIZE_TEXT);

function placeWithAll() {
  for (const algorithm of ALGORITHMS) {
    const deployment = new CoreDeployment(problem, "null");
    deployment.offer(algorithm);
    deployment.metrics();
    deployment.free();
  }
}

const RUN_REQUESTS = ALGORITHMS.map((argument) => JSON.stringify({ scenario: PAPER_SIZE_TEXT, argument }));

function runAll() {
  for (const request of RUN_REQUESTS) call("package_run", request);
}

function medianMs(work) {
  const once = () => {
    const started = performance.now();
    work();
    return performance.now() - started;
  };
  return median(Array.from({ length: ROUNDS }, once));
}

// The two take turns, and each keeps its best, since other work on the machine only ever adds time.
const turns = Array.from({ length: 3 }, () => ({
  native: JSON.parse(execFileSync("target/release/examples/place", { encoding: "utf8" })),
  wasm: [placeWithAll, runAll].map(medianMs),
}));
for (const [index, what] of ["placing with all four", "four runs from text"].entries()) {
  const [native, wasm] = ["native", "wasm"].map((side) => Math.min(...turns.map((it) => it[side][index])));
  report(
    `${what}: native, the full module in Node`,
    `${native.toFixed(2)} ms, ${wasm.toFixed(2)} ms (× ${(wasm / native).toFixed(2)})`,
  );
}

await withBrowser(async (newPage) => {
  const page = await newPage();
  const files = ["pkg/first/edgewater.js", "pkg/first/edgewater_bg.wasm"].map((file) =>
    readFileSync(file, "base64"),
  );
  await page.evaluate(async ([glue, wasm]) => {
    window.core = await import(`data:text/javascript;base64,${glue}`);
    await core.default({ module_or_path: `data:application/wasm;base64,${wasm}` });
  }, files);
  const place = ([setting, algorithms, rounds]) =>
    Array.from({ length: rounds }, () => {
      // Without another scenario between, the last runs would be reused.
      core.call("open", '{"scenario": {"version": 1, "sites": []}, "what_if": {}}');
      core.call("open", setting);
      const started = performance.now();
      for (const id of algorithms) core.call("place", `"${id}"`);
      return performance.now() - started;
    });
  const setting = `{"scenario": ${PAPER_SIZE_TEXT}, "what_if": {}}`;
  let best = Infinity;
  for (let turn = 0; turn < 5; turn++)
    best = Math.min(best, median(await page.evaluate(place, [setting, ALGORITHMS, ROUNDS])));
  report("placing paper-size.json with all four: the first module in Chromium", `${best.toFixed(2)} ms`);
});
