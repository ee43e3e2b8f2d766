import { readFile } from "node:fs/promises";
import { fromMenu } from "./navigation.js";
import { expect, openPage, settled } from "./page.js";
import { type } from "./person.js";

export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const side = (page) => page.getByRole("complementary", { name: "Details" });
export const site = (page, id) => page.locator(`[data-site="${id}"]`);
export const server = (page, id) => page.locator(`[data-server="${id}"]`);
export const component = (page, id) => page.locator(`[data-component="${id}"]`);
/** A point on a card's rim, which no server or component covers. */
export const SITE_TITLE = { position: { x: 16, y: 4 } };

export async function openEmptyPage(page) {
  await openPage(page);
  await fromMenu(page, "New");
  await button(page, "Empty page").click();
  await settled(page);
}

/** Types into the side panel's fields, by their labels, and leaves each by Tab. */
export async function fill(page, fields) {
  for (const [label, text] of Object.entries(fields)) {
    await type(side(page).getByLabel(label, { exact: true }), text);
    await page.keyboard.press("Tab");
  }
}

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 5 });
  await page.mouse.up();
}

export async function connect(page, from, to) {
  await from.hover(SITE_TITLE);
  await drag(page, from.locator(".react-flow__handle.source"), to);
}

/** The open scenario, as a person gets it by exporting. */
export async function exportedScenario(page) {
  await fromMenu(page, "Export");
  const download = page.waitForEvent("download");
  await page
    .getByRole("dialog")
    .getByRole("button", { name: /Scenario.*JSON/i })
    .first()
    .click();
  const text = await readFile(await (await download).path(), "utf8");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  return JSON.parse(text);
}

/** Numbers in [0, 1) that are the same for the same seed. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** It selects by key, since the code editor learns of the selection that `fill` makes only a moment later. */
export async function replaceCode(editor, text) {
  await editor.press("ControlOrMeta+a");
  await editor.page().keyboard.insertText(text);
}
