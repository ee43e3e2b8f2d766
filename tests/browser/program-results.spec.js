// A scenario's programs in the Place view. Python is slow to start, so one test does much.
import { readFileSync } from "node:fs";
import { curvesDrawn, openTable, setWhatIf, standing, verdict } from "./support/comparison.js";
import { button } from "./support/editor.js";
import { allPill, pills, showContender } from "./support/navigation.js";
import { openAsFile } from "./support/opening.js";
import { expect, metricsShown, results, test } from "./support/page.js";

const STARTING_PYTHON = { timeout: 90_000 };
const FIGURE_1 = JSON.parse(readFileSync("tests/cases/by-hand-seconds.json", "utf8"));
const program = (id, body) => ({ id, source: `import edgewater\n\ndef place(problem):\n    ${body}\n` });

test("programs wait for consent, and then stand beside the algorithms or fail alone", async ({ page }) => {
  test.slow();
  const programs = [
    program("Copy", 'return edgewater.Deployment(problem, "efda")'),
    program("Broken", 'raise ValueError("<b>No idea</b>")'),
    program("Idle", "return edgewater.Deployment(problem)"),
  ];
  await openAsFile(page, { ...FIGURE_1, algorithms: ["efda"], programs });
  const caption = page.locator(".stage-caption");
  await showContender(page, "Copy waiting");
  await expect(caption).toHaveText("Copy has not been run.");
  await curvesDrawn(page);
  await expect(standing(page)).toHaveText(["EFDA"]);

  await button(page, "Run programs").click();
  await expect(button(pills(page), "Idle")).toBeVisible(STARTING_PYTHON);
  await expect(button(pills(page), "Copy")).toHaveAttribute("aria-pressed", "true");
  await expect(allPill(page)).toHaveText("All three");
  const atFirst = await metricsShown(page, "Copy");
  expect(atFirst).toEqual(await metricsShown(page, "EFDA"));

  await showContender(page, "Idle");
  await expect(page.getByText("rejected: though there is room")).toBeVisible();
  await showContender(page, "Broken failed");
  await expect(caption).toContainText("Broken failed at line 4. ValueError: <b>No idea</b>");
  await expect(verdict(page)).toContainText("Failed, and not compared: Broken.");
  const table = await openTable(page);
  await expect(table.getByRole("row", { name: /^Broken/ })).toContainText("<b>No idea</b>");
  await button(table, "Done").click();

  await expect(results(page)).toHaveAttribute("data-curves", "complete", STARTING_PYTHON);
  await button(page, "Data and export: Delay").click();
  const curveOf = (name) =>
    page
      .getByRole("dialog")
      .getByRole("row", { name: new RegExp(`^${name} `) })
      .locator("td.number");
  await expect(curveOf("EFDA").nth(10)).toBeVisible();
  await expect(curveOf("Copy")).toHaveText(await curveOf("EFDA").allTextContents());
  await page.keyboard.press("Escape");

  await setWhatIf(page, "Rates", 0.5);
  const efda = await metricsShown(page, "EFDA");
  expect(efda).not.toEqual(atFirst);
  await expect.poll(() => metricsShown(page, "Copy"), STARTING_PYTHON).toEqual(efda);
});
