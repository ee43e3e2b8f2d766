// Small inputs that ask for much. The browser runs under a cap on memory.

import { generate } from "../../npm/node.js";
import { chromiumOptions } from "./support/browsers.js";
import { openTable, valuesOf, whatIfSlider } from "./support/comparison.js";
import { button, component } from "./support/editor.js";
import { choose, fromMenu, openTab } from "./support/navigation.js";
import { openAsFile } from "./support/opening.js";
import { expect, metricsShown, openPage, results, settled, test } from "./support/page.js";
import { title } from "./support/sharing.js";

const { args, ...options } = chromiumOptions();
// 400 MB for a thread's objects, and 512 MB for a Wasm module.
const CAPS = "--js-flags=--max-old-space-size=400 --wasm-max-mem-pages=8192";
test.use({ launchOptions: { ...options, args: [...args, CAPS] } });

const open = (page, scenario, view = {}) =>
  openAsFile(page, { version: 1, scenario: { ...scenario, name: "Heavy", recipe: undefined }, view });

test("a long wait is announced, and begins only when the person agrees", async ({ page }) => {
  const rules = Array.from({ length: 1000 }, (_, at) => ({ name: `r${at}`, formula: "delay" }));
  await open(page, { ...generate({ apps: 600 }), rules }, { tab: "front", simulation: {} });
  for (const tab of ["Plan", "Timeline", "Place"]) {
    await openTab(page, tab);
    await expect(page.getByText(/Placing this scenario will take about \d+ (seconds|minutes)/)).toBeVisible();
  }
  await button(page, "Compute anyway").click();
  await expect(page.getByText(/Placing with r\d/)).toBeVisible();
  await button(page, "Cancel").click();
  await button(page, "Timeline").click();
  // Cancelling takes the agreement back.
  await button(page, "Compute again").click();
  await expect(button(page, "Compute anyway")).toBeVisible();
});

test("a long id on many bolts is named, and the scenario stays open", async ({ page }) => {
  const scenario = generate({ sites: 1, servers_per_site: 1, apps: 400 });
  scenario.sites[0].servers.unshift({ id: "x".repeat(100_000), cycles_per_s: 1e15, idle_w: 0, max_w: 0 });
  await open(page, { ...scenario, algorithms: ["mbfd"] });
  await expect(page.getByText(/Shorten the longest ids/)).toBeVisible();
});

test("a draft is not reopened unasked after the tab went down", async ({ page, context }) => {
  await open(page, generate({ apps: 2 }));
  await settled(page);
  await (await whatIfSlider(page, "Rates")).press("ArrowRight");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await settled(page);
  const next = await context.newPage();
  await page.evaluate(() => localStorage.setItem("edgewater-opening-1", ""));
  await openPage(next);
  await expect(next.getByText(/“Heavy” has not been opened again/)).toBeVisible();
  await expect(title(next)).not.toHaveText("Heavy");
  await expect(results(next)).toBeVisible();
  const last = await context.newPage();
  await openPage(last);
  await expect(title(last)).toHaveText("Heavy");
});

test("a tab that is still opening is not taken for one that went down", async ({ page, context }) => {
  await open(page, generate({ apps: 2 }));
  await (await whatIfSlider(page, "Rates")).press("ArrowRight");
  await expect(page.getByText("Saved", { exact: true })).toBeVisible();
  await page.addInitScript(() => {
    Worker.prototype.postMessage = () => {};
  });
  await page.reload();
  await expect(title(page)).toHaveText("Heavy");
  await expect(results(page)).toHaveAttribute("aria-busy", "true");
  const beside = await context.newPage();
  await openPage(beside);
  await expect(title(beside)).toHaveText("Heavy");
});

test("a long timeline, simulation or round of failures begins only when the person agrees", async ({
  page,
}) => {
  const events = Array.from({ length: 9000 }, (_, at) => ({
    at_s: at,
    kind: "rate",
    factor: 1 + (at % 2) / 10,
  }));
  const scenario = { ...generate({ sites: 700, servers_per_site: 1, apps: 150 }), algorithms: ["da"] };
  await open(page, { ...scenario, timeline: { duration_s: 9000, events } }, { simulation: { seconds: 500 } });
  const agree = async (work, progress) => {
    const question = page.getByRole("status").filter({ hasText: `${work} will take about` });
    await expect(question).toBeVisible();
    await expect(page.getByLabel(progress, { exact: true })).toHaveCount(0);
    await button(question, "Compute anyway").click();
    await expect
      .poll(() => page.getByLabel(progress, { exact: true }).evaluate((it) => it.value))
      .toBeGreaterThan(0);
  };
  await agree("This run", "Simulated");
  await button(page, "Timeline").click();
  await agree("Playing this timeline", "Played");
  await choose(page, "What if", "Single failures");
  await agree("Failing each part", "Parts tried");
});

/** Keeps the workers from being asked for one contender's placement, until `release()`. */
function holdBack(contender) {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    if (question.name !== "place" || question.request !== JSON.stringify(contender))
      post.call(this, question);
    else window.release = () => post.call(this, question);
  };
}

test("on a large network the shown algorithm comes first, and nobody wins before all are there", async ({
  page,
}) => {
  await page.addInitScript(holdBack, "mbfd");
  await open(page, generate({ sites: 800, apps: 300 }), { contender: "mcfa" });
  const delayOf = (name) => valuesOf(page, "total_delay", name);
  await expect(delayOf("MCFA")).toHaveText(/\d/);
  await expect(delayOf("EFDA")).toHaveText(/\d/);
  await expect(delayOf("MBFD")).toHaveText("…");
  await expect(results(page)).not.toHaveClass(/outdated/);
  const early = await delayOf("MCFA").textContent();
  const table = await openTable(page);
  await expect(table.locator(".metrics")).toContainText(early);
  await expect(table.locator(".best, .winners")).toHaveCount(0);
  await page.waitForFunction(() => window.release?.() ?? window.release);
  await expect(table.locator(".winners")).toBeVisible();
  await button(table, "Done").click();
  expect((await metricsShown(page, "MCFA")).total).toBe(early);
});

test("a graph whose streams pass many columns is laid out in a worker", async ({ page }) => {
  const scenario = generate({ apps: 1 });
  const [app] = scenario.apps;
  const spout = app.components[0];
  const teeth = Array.from({ length: 40 }, (_, at) => ({
    id: `b${at}`,
    kind: "bolt",
    inputs: at ? [spout.id, `b${at - 1}`] : [spout.id],
    cycles_per_tuple: 1,
    selectivity: 0.5,
    tuple_bytes: 1,
  }));
  app.components = [spout, ...teeth, { id: "out", kind: "sink", server: spout.server, inputs: ["b39"] }];
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      if (message.streams) window.release = () => post.call(this, message);
      else post.call(this, message);
    };
  });
  await open(page, scenario, { app: app.id, graph: true });
  const left = async (id) => (await component(page, id).boundingBox()).x;
  // Meanwhile it stands in rows of twenty.
  expect(await left("b19")).toBeLessThan(await left("b18"));
  await page.evaluate(() => window.release());
  await expect.poll(async () => (await left("b19")) - (await left("b18"))).toBeGreaterThan(0);
});

test("Keep counts while results are computed, and the history is bounded by size", async ({ page }) => {
  await page.addInitScript(holdBack, "da");
  await open(page, generate({ apps: 12_000, app_types: "large", labels: false }));
  const undo = button(page, "Undo");
  for (let turn = 0; turn < 7; turn++) {
    await (await whatIfSlider(page, "Rates")).press("ArrowLeft");
    await button(page, "Keep").click();
    await expect(button(page, "Keep")).toHaveCount(0);
    await expect(results(page)).toHaveAttribute("aria-busy", "true");
  }
  // Each takes about 24 MB of the 100.
  for (let turn = 0; turn < 4; turn++) await undo.click();
  await expect(undo).toBeDisabled();
});

test("an export that could not be read again comes with a warning", async ({ page }) => {
  const scenario = generate({ sites: 1, servers_per_site: 1, apps: 1 });
  scenario.sites[0].tags = ["&".repeat(7_000_000)];
  await open(page, scenario);
  await fromMenu(page, "Export");
  await button(page, "Network: GraphML").click();
  await expect(page.getByText(/Edgewater reads at most 32 MB/)).toBeVisible();
});
