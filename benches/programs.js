// How long Python takes to start in the page, and to run a program there.
import { readFileSync } from "node:fs";
import { reachSandbox, run } from "../tests/browser/support/sandbox.js";
import { median, PAPER_SIZE, report, withBrowser } from "./support.js";

const small = readFileSync("tests/cases/by-hand-seconds.json", "utf8");
const paperSize = readFileSync(PAPER_SIZE, "utf8");
const NOTHING = "def place(problem):\n    return {}\n";

await withBrowser(async (newPage, url) => {
  const page = await newPage();
  await page.goto(url);
  await reachSandbox(page);
  const measure = async (what, count, requestAt) => {
    const times = [];
    let answer;
    for (let turn = 0; turn < count; turn++) {
      const started = performance.now();
      answer = await run(page, requestAt(turn));
      times.push(performance.now() - started);
    }
    const stopped = answer.failure ? `, stopped for ${answer.failure.kind}` : "";
    report(what, `${median(times).toFixed(0)} ms, ${answer.work} steps${stopped}`);
  };
  await measure("the first run, from localhost", 1, () => ({ source: NOTHING, scenario: small }));
  await measure("a new source", 5, (turn) => ({ source: `${NOTHING}# ${turn}`, scenario: small }));
  await measure("the same source again", 21, () => ({ source: NOTHING, scenario: small }));
  for (const name of ["da", "efda"]) {
    const source = readFileSync(`examples/${name}.py`, "utf8");
    await measure(`examples/${name}.py at the paper's size`, 5, () => ({ source, scenario: paperSize }));
  }
  await measure("an endless loop", 1, () => ({ source: "while True: pass", scenario: small }));
});
