// How long the plan and the front take on one core and on all, in the page and on the command line.
// It fails if the number of cores changes a result.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { openTab } from "../tests/browser/support/navigation.js";
import { openWith } from "./browser.js";
import "../npm/node.js";
import { call } from "../pkg/full/edgewater.js";
import { BINARY, PAPER_SIZE, report, withBrowser } from "./support.js";

const CORE_COUNTS = [...new Set([1, availableParallelism()])];
const SEARCHES = [
  { command: "plan", part: "The plan", on: "Twenty shops", scenario: call("example", '"shops"') },
  {
    command: "front",
    part: "Trade-offs",
    on: "the paper's size",
    scenario: readFileSync(PAPER_SIZE, "utf8"),
  },
];

function onTheCommandLine({ command, scenario }, cores) {
  const env = { ...process.env, RAYON_NUM_THREADS: String(cores) };
  const started = performance.now();
  const result = execFileSync(BINARY, [command, "-", "--json"], { input: scenario, env, maxBuffer: 1 << 28 });
  return { result: String(result), ms: performance.now() - started };
}

async function inThePage(newPage, url, { part, scenario }, cores) {
  const withCores = async () => {
    const page = await newPage();
    await page.addInitScript(
      (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
      cores,
    );
    return page;
  };
  const page = await openWith(withCores, url, JSON.stringify({ ...JSON.parse(scenario), name: "Timed" }));
  const started = performance.now();
  await openTab(page, part);
  const region = page.getByRole("region", { name: part, exact: true });
  await region.and(page.locator('[aria-busy="true"]')).waitFor();
  await region.and(page.locator('[aria-busy="false"]')).waitFor({ timeout: 300_000 });
  const ms = performance.now() - started;
  const result = await page.getByRole("region", { name: "Findings", exact: true }).innerText();
  await page.close();
  return { result, ms };
}

async function compare(where, run) {
  for (const search of SEARCHES) {
    const runs = [];
    for (const cores of CORE_COUNTS) runs.push(await run(search, cores));
    const times = runs.map(({ ms }, at) => `${(ms / 1000).toFixed(1)} s on ${CORE_COUNTS[at]}`);
    report(`${where}: the ${search.command} of ${search.on}, by cores`, times.join(", "));
    assert.ok(runs.at(-1).result === runs[0].result, "The number of cores has changed the result.");
  }
}

await compare("the command line", onTheCommandLine);
await withBrowser((newPage, url) =>
  compare("the page", (search, cores) => inThePage(newPage, url, search, cores)),
);
