// A half-typed field, and whatever a person does next.

import { curvesDrawn, openTable, whatIfSlider } from "./support/comparison.js";
import { chooseApp, showAbout } from "./support/details.js";
import { button, component, exportedScenario, server, side } from "./support/editor.js";
import { openSettings } from "./support/lab.js";
import { openMeters } from "./support/meters.js";
import {
  fromMenu,
  openTab,
  ownPanel,
  pills,
  showContender,
  showTables,
  writeOwn,
} from "./support/navigation.js";
import { expect, openPage, results, settled, test } from "./support/page.js";
import { click, doubleClick, type } from "./support/person.js";

const field = (page, label) => side(page).getByLabel(label, { exact: true });
const servers = ({ sites }) => Object.fromEntries(sites.flatMap((it) => it.servers).map((it) => [it.id, it]));

for (const [way, leave] of [
  ["Tab", (page) => page.keyboard.press("Tab")],
  ["a click", (_, next) => click(next)],
]) {
  test(`after a rename left by ${way}, the focus stays in the next field and Backspace deletes nothing`, async ({
    page,
  }) => {
    await openMeters(page);
    const renameAndErase = async (name, label) => {
      await type(field(page, "Name"), name);
      await leave(page, field(page, label));
      await expect(side(page).getByRole("heading", { level: 2 }).first()).toContainText(name);
      await page.keyboard.press("Backspace");
      await expect(field(page, label)).toBeFocused();
      await page.keyboard.press("Escape");
    };
    await click(server(page, "North-2"));
    await renameAndErase("spare", "Speed, all cores");
    await expect(server(page, "spare")).toBeVisible();
    await chooseApp(page, "water");
    await click(button(page, "Graph"));
    await click(component(page, "validate"));
    await renameAndErase("check", "Work a tuple");
    await expect(component(page, "check")).toBeVisible();
  });
}

test("refused text stays with its own server, and is taken once another field makes room", async ({
  page,
}) => {
  await openMeters(page);
  const before = servers(await exportedScenario(page));
  await click(server(page, "east"));
  await type(field(page, "Idle power"), "1000");
  await page.keyboard.press("Tab");
  await expect(side(page).getByRole("alert")).toContainText("is below “Idle power” (1000)");
  await page.keyboard.type("2000");
  await click(server(page, "west"));
  await expect(field(page, "Idle power")).toHaveValue(`${before.west.idle_w} W`);
  await expect(page.getByRole("alert")).toHaveCount(0);

  await type(field(page, "Idle power"), "5000");
  await click(server(page, "North-1"));
  await expect(page.locator(".toast")).toContainText("Idle power was not set to “5000”");
  await expect(side(page).getByRole("alert")).toHaveCount(0);
  await field(page, "Idle power").focus();
  await page.keyboard.press("Tab");
  expect(servers(await exportedScenario(page))).toEqual({
    ...before,
    east: { ...before.east, idle_w: 1000, max_w: 2000 },
  });
});

test("a refused field holds back Generate however often it is pressed, but not Close", async ({ page }) => {
  await openPage(page);
  await fromMenu(page, "New");
  await click(button(page, "Generate…"));
  const dialog = page.getByRole("dialog");
  await type(dialog.getByLabel("Applications"), "12.5");
  for (const _ of [1, 2]) await click(button(dialog, "Generate"));
  await expect(dialog.getByLabel("Applications")).toBeFocused();
  await expect(dialog.getByRole("alert")).toContainText("Use a whole number");
  await type(dialog.getByLabel("Applications"), "12");
  await type(dialog.getByLabel("Spout rate, to"), "1");
  await click(button(dialog, "Generate"));
  await expect(dialog.getByRole("alert")).toContainText("“Spout rate, to” cannot be 1.");
  await expect(dialog).not.toContainText("tuples_per_s");
  await type(dialog.getByLabel("Spout rate, to"), "100k");
  await click(button(dialog, "Generate"));
  await expect(dialog).toHaveCount(0);
  await showAbout(page);
  await expect(side(page).getByRole("heading", { name: "12 applications" })).toBeVisible();

  await fromMenu(page, "New");
  await click(button(page, "Generate…"));
  await type(dialog.getByLabel("Sites"), "many");
  await click(button(dialog, "Close"));
  await expect(dialog).toHaveCount(0);
});

test("a section does not fold over refused text", async ({ page }) => {
  await openMeters(page);
  await showAbout(page);
  const section = side(page).getByText("Name, notes and model");
  await click(section);
  await type(field(page, "Seed for route ties"), "-1");
  await click(section);
  await expect(side(page).getByRole("alert")).toBeVisible();
  await expect(field(page, "Seed for route ties")).toBeFocused();
  await page.keyboard.press("Escape");
  await click(section);
  await expect(field(page, "Seed for route ties")).toBeHidden();
});

test("a click counts although a refusal moves its control", async ({ page }) => {
  await openPage(page);
  await fromMenu(page, "Embed in a page");
  await type(page.getByLabel("Height in pixels"), "as high as the page around it has room for");
  await click(page.getByLabel("Read-only"));
  await expect(page.getByRole("alert")).toBeVisible();
  await expect(page.getByLabel("Read-only")).not.toBeChecked();
});

test("Keep takes effect while the results are still computing", async ({ page }) => {
  await openMeters(page);
  const slider = await whatIfSlider(page, "Link capacity");
  await settled(page);
  await page.evaluate(() => Object.assign(Worker.prototype, { postMessage() {} }).name);
  await slider.fill("4");
  await click(button(results(page), "Keep"));
  await expect(button(results(page), "Keep")).toHaveCount(0);
  await showTables(page);
  await click(button(page, "Links"));
  await expect(page.getByLabel("Capacity of North – East")).toHaveValue("200 Mbit/s");
});

test("a double click acts once, and not on what was under a dialog", async ({ page }) => {
  await openPage(page);
  await fromMenu(page, "New");
  await doubleClick(button(page, "Empty page"));
  await expect(page.locator("[data-site]")).toHaveCount(0);
  await doubleClick(button(page, "Add a site"));
  await expect(page.locator("[data-site]")).toHaveCount(2);

  await fromMenu(page, "New");
  await click(page.getByRole("button", { name: /Stadium/ }));
  await openTab(page, "Replicas");
  await click(button(page, "Measurements"));
  const removers = page.getByRole("button", { name: /^Remove measurement/ });
  const timeOf = (row) => page.getByLabel(`Time of measurement ${row}`, { exact: true });
  const second = await timeOf(2).inputValue();
  await doubleClick(removers.first());
  await expect(timeOf(1)).toHaveValue(second);
});

test("a double click on a dialog leaves the chart under it alone, and a drag moves only its marker", async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await openPage(page);
  await curvesDrawn(page);
  const slider = await whatIfSlider(page, "Rates");
  await doubleClick(button(await openTable(page), "Done"));
  await expect(slider).toHaveAttribute("aria-valuetext", "× 1");

  await showContender(page, "MCFA");
  const chart = results(page).getByRole("img", { name: "Chart: Rejections" });
  const { x, y, width, height } = await chart.boundingBox();
  // Near the bottom, the pointer ends on the curves of those that reject nothing.
  await page.mouse.move(x + 0.6 * width, y + height - 20);
  await page.mouse.down();
  await page.mouse.move(x + 10, y + height - 20, { steps: 3 });
  await page.mouse.move(x + 0.18 * width, y + height - 20);
  await page.mouse.up();
  await expect(slider).not.toHaveAttribute("aria-valuetext", "× 1");
  await expect(button(pills(page), "MCFA")).toHaveAttribute("aria-pressed", "true");
});

test("a formula that was typed and never run is kept, and a rule cannot be named like an algorithm", async ({
  page,
}) => {
  await openMeters(page);
  await writeOwn(page, "A formula");
  const panel = ownPanel(page);
  await click(button(panel, "Rename My rule"));
  const nameField = panel.getByLabel("Name", { exact: true });
  for (const name of ["DA", "mine"]) {
    await type(nameField, name);
    await click(button(panel, "Run"));
    await expect(panel.getByRole("alert")).toContainText("is taken");
  }
  await type(nameField, "Thrift");
  await nameField.press("Enter");
  await type(panel.getByLabel("Score"), "added_watts");
  await click(button(panel, "Close the editor"));
  expect((await exportedScenario(page)).rules).toMatchObject([{ name: "Thrift", formula: "added_watts" }]);
});

test("a box that is ticked straight after typing stays ticked, and the text counts too", async ({ page }) => {
  await openPage(page);
  await click(button(page, "Lab"));
  await openSettings(page);
  await type(page.getByLabel("Runs a point"), "2");
  const box = page.getByRole("checkbox", { name: "Judge slower servers too" });
  await click(box);
  await expect(box).toBeChecked();
  await expect(page.getByLabel("Runs a point")).toHaveValue("2");
});
