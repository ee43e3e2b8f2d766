// The plan in the Plan tab: its answer, its trial, its options, and the files that it saves.
import { edgewater } from "./support/binary.js";
import { button, exportedScenario } from "./support/editor.js";
import { openTab } from "./support/navigation.js";
import { colouredPixels, expect, openPage, test } from "./support/page.js";
import { type } from "./support/person.js";
import { findings, planned, searched, unfold } from "./support/plan.js";
import { frozen } from "./support/sharing.js";
import { downloaded, openFile } from "./support/studies.js";

const region = (page, name) => page.getByRole("region", { name, exact: true });
const headline = (page) => findings(page).getByRole("heading", { level: 2 });
const finding = (page, name) => region(page, "Trial").getByRole("button", { name });
const options = (page) => findings(page).locator("summary", { hasText: "Options" });
const tried = (page) => searched(page, "The plan");

async function save(page, item) {
  await button(findings(page), "Save").click();
  return String(await downloaded(page, () => page.getByRole("button", { name: item }).click()));
}

async function keptPlacement(page, name = "Keep the plan") {
  await button(page, name).click();
  await button(page.getByRole("dialog"), "Keep").click();
  return (await exportedScenario(page)).contenders.at(-1);
}

/** Counts the planning jobs that the page starts from now on. */
async function countStarts(page) {
  await page.evaluate(() => {
    const { postMessage } = Worker.prototype;
    window.starts = 0;
    Worker.prototype.postMessage = function (message) {
      if (message.name === "plan_start") window.starts += 1;
      postMessage.call(this, message);
    };
  });
  return () => page.evaluate(() => window.starts);
}

test("the plan comes with its trial, each finding leads to its picture, and it is searched only once", async ({
  page,
}) => {
  await openPage(page);
  const starts = await countStarts(page);
  await openTab(page, "Plan");
  await tried(page);
  await expect(headline(page)).toContainText("meets every deadline");
  await expect(findings(page).locator("dl")).toContainText(/Gap[\d.]+%/);
  const network = region(page, "The plan").getByText("find cars");
  await expect(network).toBeVisible();

  await finding(page, /^Energy/).click();
  await expect(network).toHaveCount(0);
  await expect.poll(() => colouredPixels(page.locator(".finding canvas"))).toBeGreaterThan(100);
  await button(page, "Table").click();
  await expect(page.getByRole("table")).toContainText("J");
  await button(page, "Back to the plan").click();
  await expect(network).toBeVisible();

  await finding(page, /failure/i).press("Enter");
  await expect(page.locator(".finding .down").first()).toBeAttached();
  await page.keyboard.press("Escape");
  await expect(page.locator(".finding")).toHaveCount(0);
  await expect(finding(page, /failure/i)).toBeFocused();

  await openTab(page, "Place");
  await openTab(page, "Plan");
  await expect(button(page, "Undo")).toBeDisabled();
  expect((await keptPlacement(page)).name).toBe("Plan");
  const report = await save(page, "Report (HTML)");
  expect(report).toContain(await headline(page).textContent());
  expect(report).toMatch(/<title>The placement in the network<\/title>.*>find cars</);
  expect(await starts()).toBe(1);
});

test("stored options are named, can be changed and undone, and give the command line's plan", async ({
  page,
}) => {
  const stored = JSON.parse(frozen("document-1-finding.json"));
  await openFile(page, stored);
  const asked =
    "Options: peak × 1.5, utilisation up to 80%, survive a server failure, 20k evaluations, seed 3";
  await expect(options(page)).toHaveText(asked);
  await tried(page);
  await expect(finding(page, /failure/i)).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator(".finding .spare").first()).toBeAttached();

  await unfold(page, "Options");
  const utilisation = page.getByLabel("Highest utilisation");
  await type(utilisation, "120%");
  await page.keyboard.press("Enter");
  await expect(utilisation).toHaveAttribute("aria-invalid", "true");
  await type(utilisation, "1%");
  await page.keyboard.press("Enter");
  await expect(options(page)).toContainText("utilisation up to 1%");
  await planned(page);
  await expect(headline(page)).toHaveClass("danger");
  await button(page, "Undo").click();
  await expect(options(page)).toHaveText(asked);
  await planned(page);

  const { placement } = JSON.parse(edgewater(["plan", "-", "--json"], JSON.stringify(stored)));
  expect(await keptPlacement(page)).toEqual({ name: "Plan for × 1.5", placement });
  expect(await save(page, "Problem for a MILP solver (LP)")).toMatch(/^minimize$/im);
});

test("a long search shows its best so far without a verdict, and Stop keeps that", async ({ page }) => {
  const scenario = JSON.parse(edgewater(["generate", "--seed", "1", "--apps", "12"]));
  // This budget would take minutes, so the search is still running whenever Stop is pressed.
  const front = { version: 3, seed: 0, budget: 0, plan: { least: "energy", budget: 1e9 } };
  await page.setViewportSize({ width: 390, height: 844 });
  await openFile(page, { version: 1, scenario, view: { tab: "plan" }, attachments: { front } });
  await expect(findings(page).locator("dl")).toContainText("Energy");
  await expect(headline(page)).toContainText("so far");
  await expect(findings(page)).toContainText(/Searching.* About .+ left/);
  await expect(button(page, "Keep the plan")).toBeDisabled();

  const starts = await countStarts(page);
  await button(page, "Stop").click();
  await tried(page);
  await expect(options(page)).toHaveText(/^Options: [\d.]+[kM]? evaluations$/);
  expect(await starts()).toBe(0);

  await finding(page, /^Energy/).click();
  await expect(button(page, "Back to the plan")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("with seven cores the page shares out the search, and finds the command line's front", async ({
  page,
}) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, "hardwareConcurrency", { value: 7 });
    const { postMessage } = Worker.prototype;
    window.helpers = new Set();
    Worker.prototype.postMessage = function (message, ...more) {
      if (message.name === "run_tasks") window.helpers.add(this);
      postMessage.call(this, message, ...more);
    };
  });
  const scenario = JSON.parse(edgewater(["generate", "--seed", "1", "--apps", "12"]));
  const document = { version: 1, scenario, attachments: { front: { version: 4, seed: 2, budget: 70_000 } } };
  await openFile(page, document);
  await openTab(page, "Trade-offs");
  await searched(page, "Trade-offs");
  expect(await page.evaluate(() => window.helpers.size)).toBeGreaterThan(2);
  const { points, knee } = JSON.parse(edgewater(["front", "-", "--json"], JSON.stringify(document)));
  expect((await keptPlacement(page, "Keep this point")).placement).toEqual(points[knee].placement);
});
