// A scenario's programs in Watch, the timeline, the plan, exports and the lab, with real Python.
import { readFileSync } from "node:fs";
import { button, side } from "./support/editor.js";
import { openSettings } from "./support/lab.js";
import { choose, fromMenu, openTab, showContender } from "./support/navigation.js";
import { openAsFile } from "./support/opening.js";
import { expect, openPage, test } from "./support/page.js";
import { findings } from "./support/plan.js";
import { downloaded } from "./support/studies.js";

const PYTHON_STARTS = { timeout: 60_000 };

/** It ends where EFDA does, after a detour if the server "w2" is up. */
const DETOUR = `from edgewater import Deployment

def place(problem):
    deployment = Deployment(problem)
    for name in problem.apps:
        if "w2" in problem.servers and deployment.admit(name, "w2"):
            deployment.move(name, "t3", "w1")
            deployment.remove(name)
    deployment.offer("efda")
    return deployment
`;

const json = (path) => JSON.parse(readFileSync(`tests/${path}`, "utf8"));

test("a program is watched, played, tried and exported, and one that fails is named", async ({ page }) => {
  test.slow();
  const programs = [
    { id: "Detour", source: DETOUR },
    { id: "Broken", source: "def place(problem):\n    return 1 / 0\n" },
  ];
  await openAsFile(page, { ...json("cases/timeline-by-hand.json"), programs });

  await openTab(page, "Timeline");
  const timeline = page.getByRole("region", { name: "Timeline", exact: true });
  const remarks = page.getByRole("complementary", { name: "Findings" });
  const totals = page.getByRole("table", { name: "Totals" });
  const placeBy = (label) => page.getByLabel("Placed by", { exact: true }).selectOption({ label });
  await placeBy("EFDA");
  await expect(totals).toContainText("27.8 kJ");
  await expect(timeline).toHaveAttribute("aria-busy", "false");
  const underEfda = await totals.textContent();
  await placeBy("Detour");
  await expect(remarks).toContainText("“Detour” places nothing until you press Run programs.");
  await expect(totals).toBeHidden();
  await button(page, "Run programs").click();
  await expect(totals).toBeVisible(PYTHON_STARTS);
  expect(await totals.textContent()).toBe(underEfda.replaceAll("EFDA", "Detour"));
  await placeBy("Broken");
  await expect(remarks.getByRole("alert")).toContainText("Line 2: ZeroDivisionError", PYTHON_STARTS);

  await openTab(page, "Place");
  await showContender(page, "Detour");
  await button(page, "Watch").click();
  const sentence = page.locator(".step-told");
  await expect(sentence).toHaveText('Detour admits figure-1 on "w2".');
  await page.keyboard.press("PageDown");
  await expect(sentence).toHaveText('Detour moves "t3" of figure-1 from "w2" to "w1".');
  await expect(side(page).getByRole("row", { name: "t3" }).getByRole("cell")).toHaveText(["w2", "w1"]);
  await page.keyboard.press("PageDown");
  await expect(sentence).toHaveText("Detour removes figure-1.");
  await expect(page.locator(".player-count")).toHaveText("3 of 4");

  await openTab(page, "Plan");
  await expect(findings(page)).toContainText("“Broken” is left out, because it failed.");
  await findings(page)
    .getByRole("button", { name: /^Energy/ })
    .click(PYTHON_STARTS);
  await button(page, "Table").click();
  await expect(page.getByRole("row", { name: /^Detour/ })).toBeVisible();

  await fromMenu(page, "Export");
  await expect(page.getByRole("dialog")).toContainText("“Broken” is left out, because it failed.");
  const metrics = String(await downloaded(page, () => button(page, "Metrics: CSV").click()));
  expect(metrics).toContain("program:Detour");
  expect(metrics).not.toContain("Broken");
});

test("a sweep from a file runs without its program until the person agrees", async ({ page }) => {
  test.slow();
  await openPage(page);
  await openTab(page, "Lab");
  await page.locator(".lab input[type=file]").setInputFiles("tests/frozen/sweep-1-programs.json");
  const status = page.locator(".lab-progress").getByRole("status");
  const runs = async () => String(await downloaded(page, () => choose(page, "Files", "Save the runs")));
  const notice = page.getByText("“first-fit” runs only if you ask.");
  await expect(notice).toBeVisible();
  await expect(status).toHaveText("Finished: 2 runs a point");
  expect(await runs()).not.toContain("first-fit");

  await button(page, "Run programs").click();
  await expect(notice).toBeHidden();
  await expect(async () => {
    expect((await runs()).match(/program:first-fit/g)).toHaveLength(4);
  }).toPass(PYTHON_STARTS);
  await expect(page.getByText(/failed in/)).toBeHidden();
  await openSettings(page);
  await expect(page.getByRole("checkbox", { name: "first-fit" })).toBeChecked();
});
