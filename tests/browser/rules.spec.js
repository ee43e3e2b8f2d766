import { button } from "./support/editor.js";
import { openOwnPanel, ownPanel, pills, placeByHand, writeOwn } from "./support/navigation.js";
import { expect, metricsShown, openPage, results, test } from "./support/page.js";
import { type } from "./support/person.js";

test("a rule runs beside the algorithms, has steps, and travels in the link", async ({ page, browser }) => {
  await openPage(page);
  await writeOwn(page, "A formula");
  await button(page, "Rename My rule").click();
  await type(ownPanel(page).getByLabel("Name", { exact: true }), "Copycat");
  await page.keyboard.press("Enter");
  const score = page.getByLabel("Score (the least wins)");
  await type(score, "2 * dealy + 1");
  await score.press("Enter");
  await expect(ownPanel(page).locator("mark")).toHaveText("dealy");
  await expect(ownPanel(page)).toContainText("Did you mean delay?");

  await type(score, "delay");
  await button(page, "Run").click();
  await expect(button(pills(page), "Copycat")).toBeVisible();
  await button(page, "Close the editor").click();
  expect(await metricsShown(page, "Copycat")).toEqual(await metricsShown(page, "DA"));

  await openOwnPanel(page);
  await button(page, "Whole application").click();
  await button(page, "Run").click();
  await button(page, "Close the editor").click();
  const efda = await metricsShown(page, "EFDA");
  expect(await metricsShown(page, "Copycat")).toEqual(efda);

  await button(page, "Watch").click();
  await expect(page.getByText("score = delay")).toBeVisible();
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();
  const other = await browser.newPage({ serviceWorkers: "block" });
  await openPage(other, link);
  expect(await metricsShown(other, "Copycat")).toEqual(efda);
  await other.close();
});

test("code in a stored formula is reported, and the algorithms still run", async ({ page }) => {
  const rules = [{ name: "Sly", formula: "globalThis.ran = true" }];
  const site = { id: "a", lan_bps: 1e9, servers: [{ id: "a1", cycles_per_s: 1e9, idle_w: 1, max_w: 2 }] };
  await page.route("**/sly.json", (route) => route.fulfill({ json: { version: 1, sites: [site], rules } }));
  await openPage(page, "./?src=sly.json");
  await expect(page.getByText('rule "Sly", character 11').first()).toBeVisible();
  await expect(button(pills(page), "DA")).toBeVisible();
  expect(await page.evaluate(() => globalThis.ran)).toBeUndefined();
});

test("the table beside the editor marks a figure that would mislead", async ({ page }) => {
  await openPage(page);
  await placeByHand(page, "Start from nothing");
  await openOwnPanel(page);
  await expect(page.locator(".scores")).toBeVisible();
  await expect(results(page).getByRole("row", { name: /^Mine/ })).toContainText("not placed");
});
