import axe from "axe-core";
import { chooseApp, showAbout } from "./support/details.js";
import { button, server, side } from "./support/editor.js";
import {
  choose,
  fromMenu,
  openTab,
  showAll,
  showDifferences,
  showTables,
  writeOwn,
} from "./support/navigation.js";
import { expect, openExample, openPage, settled, test } from "./support/page.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

async function expectAccessible(page, where) {
  await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
  await page.mouse.move(0, 0);
  if (await page.evaluate(() => !window.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(
    (tags) => window.axe.run({ runOnly: tags, resultTypes: ["violations"] }),
    WCAG_22_AA,
  );
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((it) => `${id}: ${it.html.slice(0, 120)} ${it.any[0]?.message ?? ""}`),
  );
  expect.soft(found, where).toEqual([]);
  expect
    .soft(
      await page.evaluate(() => document.documentElement.scrollWidth - innerWidth),
      `${where} scrolls sideways`,
    )
    .toBeLessThanOrEqual(0);
}

async function expectAccessibleDialog(page, where) {
  await expect(page.getByRole("dialog")).toBeVisible();
  await expectAccessible(page, where);
  await button(page.getByRole("dialog"), "Close").click();
}

for (const [colorScheme, width, height] of [
  ["light", 1440, 900],
  ["dark", 390, 844],
]) {
  test.describe(`${colorScheme}, ${width} px`, () => {
    test.use({ colorScheme, viewport: { width, height } });

    test("the main view passes axe in each of its states", async ({ page }) => {
      await openPage(page);
      await expectAccessible(page, "the first view");
      await fromMenu(page, "Present");
      await expect(page.getByRole("region", { name: "Caption" })).toBeVisible();
      await expectAccessible(page, "presenting");
      await button(page, "Stop presenting").click();
      await openExample(page, /figure 1/);
      await showAbout(page);
      await expect(side(page).getByRole("region", { name: "Applications" })).toBeVisible();
      await expectAccessible(page, "the scenario");
      await chooseApp(page, "figure-1");
      await expect(side(page).getByRole("list", { name: /^Critical path/ })).toBeVisible();
      await expectAccessible(page, "an application");
      await button(page, "Graph").click();
      await page.locator('[data-component="t6"]').click();
      await expectAccessible(page, "a sink and the graph");
      await server(page, "m1").click();
      await expectAccessible(page, "a server");
      await button(page, "Delete").click();
      await button(page, "Undo").click();
      await server(page, "e1").click();
      await button(page, "Delete").click();
      await expectAccessibleDialog(page, "a confirmation");
      await button(page.locator(".view-choices"), "Watch").click();
      await expect(page.getByRole("list", { name: "Pseudocode" })).toBeVisible();
      await expectAccessible(page, "the steps");
      await showDifferences(page, "against EFDA");
      await expectAccessible(page, "the differences");
      await showAll(page);
      await expectAccessible(page, "side by side");
      await showTables(page);
      await expect(page.locator(".grid")).toBeVisible();
      await expectAccessible(page, "the tables");
      await fromMenu(page, "New");
      await button(page, "Empty page").click();
      await expect(side(page)).toContainText("Add sites");
      await expectAccessible(page, "an empty page");
      await choose(page, "Add an application", "Draw my own");
      await expect(side(page)).toContainText("to finish");
      await expectAccessible(page, "an unfinished application");
    });

    test("the other views pass axe", async ({ page }) => {
      await openPage(page);
      await openExample(page, /stadium/i);
      for (const tab of ["Timeline", "Lab", "The plan", "Trade-offs", "Replicas", "Learn"]) {
        await openTab(page, tab);
        await expect(page.locator("main canvas, main h2").first()).toBeVisible();
        await expectAccessible(page, tab);
      }
      await page
        .getByRole("button", { name: /^Start/ })
        .first()
        .click();
      await settled(page);
      await expectAccessible(page, "an exercise");
    });

    test("watching a protocol and simulating pass axe", async ({ page }) => {
      await openPage(page);
      await openExample(page, /Without a coordinator/);
      await button(page.locator(".view-choices"), "Watch").click();
      await expect(page.getByRole("region", { name: "Traffic" })).toBeVisible();
      await expectAccessible(page, "a protocol");
      await button(page.locator(".view-choices"), "Simulate").click();
      await expect(page.getByRole("region", { name: "Measurements" })).toBeVisible();
      await button(page, "Pause").click();
      await expectAccessible(page, "a simulation");
    });

    test("the dialogs pass axe", async ({ page }) => {
      await openPage(page);
      for (const name of ["New", "Open", "Drafts", "Export", "Slides…", "Embed in a page"]) {
        await fromMenu(page, name);
        await expectAccessibleDialog(page, name);
      }
      for (const name of ["Share", "Data and export: Energy"]) {
        await button(page, name).click();
        await expectAccessibleDialog(page, name);
      }
      await writeOwn(page, "A formula");
      await expect(page.getByLabel("Score")).toBeVisible();
      await expectAccessible(page, "a rule");
      await button(page, "Close the editor").click();
      for (const name of ["Glossary", "Shortcuts and credits"]) {
        await choose(page, "More", name);
        await expectAccessibleDialog(page, name);
      }
      await fromMenu(page, "Export");
      await button(page, "Figure: Make…").click();
      await expect(page.locator(".figure-sheet")).toBeVisible();
      await expectAccessibleDialog(page, "a figure");
      await choose(page, "Add an application", "Generate a workload");
      await expectAccessibleDialog(page, "Generate");
      await fromMenu(page, "Open");
      const file = {
        name: "ring.dot",
        mimeType: "text/plain",
        buffer: Buffer.from("graph { a -- b -- c -- a }"),
      };
      await page.locator("input[type=file]").setInputFiles(file);
      await expect(page.getByRole("dialog").getByRole("img").first()).toBeVisible();
      await expectAccessibleDialog(page, "an import's preview");
    });
  });
}
