import { readFileSync } from "node:fs";
import { chooseWhatIf, openTable } from "./support/comparison.js";
import { button } from "./support/editor.js";
import { host } from "./support/host.js";
import { openTab } from "./support/navigation.js";
import {
  colouredPixels,
  expect,
  metricsShown,
  openExample,
  openPage,
  openRegion,
  test,
} from "./support/page.js";
import { click, type } from "./support/person.js";
import { searched, unfold } from "./support/plan.js";
import { openFile } from "./support/studies.js";

const frozen = (name) => JSON.parse(readFileSync(`tests/frozen/${name}`, "utf8"));
const region = (page, name) => page.getByRole("region", { name, exact: true });
const status = (page) => region(page, "Trade-offs").getByRole("status");
const chosen = (page) => region(page, "Chosen point");
const chart = (page) => page.getByRole("img", { name: "Chart: Delay against energy" });
const idle = (page) => searched(page, "Trade-offs");

async function enter(page, label, text) {
  await type(page.getByRole("textbox", { name: label }), text);
  await page.keyboard.press("Enter");
}

async function openSmallFront(page) {
  await openPage(page);
  await openExample(page, "Street cameras");
  await openTab(page, "Trade-offs");
  await idle(page);
}

test("the comparison shows each algorithm's distance from the bounds", async ({ page }) => {
  await openRegion(page);
  const notes = (await openTable(page)).getByText(/^(bound \+[\d.]+%|[\d.]+k?× bound)$/);
  await expect(notes).toHaveCount(8);
});

test("the keyboard leads from the plan to the trade-offs, which open on a point that is on time", async ({
  page,
}) => {
  await page.goto("./?view=plan");
  await button(page, "Trade-offs").press("Enter");
  await idle(page);
  await expect(button(page, "Trade-offs")).toBeFocused();
  await expect(chosen(page)).toContainText("Misses no deadline");
  await button(page, "Thriftiest").click();
  await expect(chosen(page)).toContainText(/Misses \d deadline/);
});

test("a small front is proven, and a point can be chosen, kept and removed", async ({ page }) => {
  await openSmallFront(page);
  await expect(page.getByText("Proven", { exact: true })).toBeVisible();
  await expect(button(page, "Search further")).toBeDisabled();
  expect(await colouredPixels(chart(page))).toBeGreaterThan(100);

  await button(page, "Fastest").click();
  await expect(chosen(page).getByRole("heading")).toContainText("Point 1 of");
  await chosen(page).getByRole("slider").press("ArrowLeft");
  await expect(chosen(page).getByRole("heading")).toContainText("Point 2 of");
  const delay = await chosen(page).locator("strong").first().innerText();

  await button(page, "Keep this point").click();
  await type(page.getByLabel("Name in the table"), "DA");
  await expect(page.getByText('The name "DA" is taken.')).toBeVisible();
  await enter(page, "Name in the table", "<b>Plan</b>");
  await unfold(page, "Distance from the bounds");
  const row = region(page, "Distance from the bounds").getByRole("row", { name: "<b>Plan</b>" });
  await expect(row).toContainText(delay);
  await button(page, "<b>Plan</b>").click();
  expect((await metricsShown(page, "<b>Plan</b>")).rejected).toBe("0");

  await openTab(page, "Trade-offs");
  await unfold(page, "Distance from the bounds");
  await button(page, "Remove <b>Plan</b>").click();
  await expect(row).toHaveCount(0);
});

test("a point starts Mine, and asks before it replaces one", async ({ page }) => {
  await openSmallFront(page);
  await button(page, "Fastest").click();
  await idle(page);
  await button(page, "Start Mine from it").click();
  const fastest = await metricsShown(page, "Mine");

  await openTab(page, "Trade-offs");
  await button(page, "Thriftiest").click();
  await idle(page);
  await button(page, "Start Mine from it").click();
  await button(page, "Replace").click();
  await expect.poll(async () => (await metricsShown(page, "Mine")).energy).not.toBe(fastest.energy);
});

test("a saved search gives its frozen front, and answers both questions", async ({ page }) => {
  const { points, least_energy, least_delay } = frozen("front-v1.expected.json");
  await openFile(page, frozen("front-v1.json"));
  await idle(page);
  await expect(status(page)).toContainText(`${points.length} points`);
  const answers = region(page, "Questions").getByRole("button");
  const answer = (index) =>
    `Point ${index + 1}: ${Number((1000 * points[index].total_delay).toPrecision(4))} ms`;
  await expect(answers).toContainText([answer(least_energy), answer(least_delay)]);
  await answers.first().click();
  await expect(chosen(page).getByRole("heading")).toContainText(`Point ${least_energy + 1} of`);

  await enter(page, "Least delay with a power", "1 W");
  await expect(page.getByText("No point found keeps to it.")).toBeVisible();
  await enter(page, "Least delay with a power", "3 ms");
  await expect(region(page, "Questions").getByRole("alert")).toContainText("no unit of W");
  await enter(page, "Least delay with a power", "");
  await expect(page.getByText("No point found keeps to it.")).toHaveCount(0);

  await button(page, "Data and export: Delay against energy").click();
  await page.getByRole("dialog").getByRole("row", { name: "Point 1:" }).getByRole("button").click();
  await expect(page.locator(".front-point h2")).toContainText("Point 1 of");
});

test("a stopped search is repeated exactly by its link", async ({ page, browser }) => {
  await openRegion(page);
  await openTab(page, "Trade-offs");
  await unfold(page, "The search");
  await enter(page, "Evaluations", "1G");
  await expect(status(page)).toHaveText("Searching…");
  await button(page, "Stop").click();
  await idle(page);
  const shown = [await status(page).innerText(), await chosen(page).innerText()];
  await button(page, "Share").click();
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const other = await browser.newPage();
  await other.goto(link);
  await idle(other);
  expect([await status(other).innerText(), await chosen(other).innerText()]).toEqual(shown);
  await other.close();
});

test("settings from a newer release are named, and kept until they are given up", async ({ page }) => {
  const saved = frozen("front-v1.json");
  saved.scenario.apps.length = 1;
  await openFile(page, { ...saved, attachments: { front: { version: 5 } } });
  await expect(page.getByRole("alert")).toContainText("This is version 5");
  await button(page, "Use the default settings").click();
  await idle(page);
  await unfold(page, "The search");
  await expect(page.getByRole("textbox", { name: "Evaluations" })).toHaveValue("1.5M");
});

const limitField = (page) => page.getByRole("textbox", { name: "Least energy with a total delay" });
const heading = (page) => page.locator(".front-point h2");

/** The frozen search, with a budget that is soon spent, and nothing asked or chosen. */
async function openUnasked(page) {
  const front = { version: 1, seed: 3, budget: 20_000 };
  await openFile(page, { ...frozen("front-v1.json"), attachments: { front } });
  await idle(page);
}

test("Keep works in the sandbox of a pasted snippet, by click and by Enter", async ({ page, site }) => {
  await page.route("**/saved.json", (route) => route.fulfill({ json: frozen("front-v1.json") }));
  const sandbox =
    "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox allow-downloads";
  const html = `<iframe width="1200" height="680" sandbox="${sandbox}" src="${site}?src=saved.json&embed=1&view=front"></iframe>`;
  const course = await host((_, response) =>
    response.writeHead(200, { "content-type": "text/html" }).end(html),
  );
  await page.goto(course.url).finally(course.stop);
  const frame = page.frameLocator("iframe");
  await idle(frame);
  await unfold(frame, "Distance from the bounds");
  for (const [name, finish] of [
    ["Clicked", () => click(button(frame, "Keep"))],
    ["Entered", () => page.keyboard.press("Enter")],
  ]) {
    await click(button(frame, "Keep this point"));
    await type(frame.getByLabel("Name in the table"), name);
    await finish();
    await expect(frame.getByRole("dialog")).toHaveCount(0);
    await expect(button(frame, `Remove ${name}`)).toBeVisible();
  }
});

test("typing a limit shows its answer, and a Keep clicked at once keeps that", async ({ page }) => {
  await openUnasked(page);
  for (const title of ["Limits", "Distance from the bounds"]) await unfold(page, title);
  const knee = await heading(page).innerText();
  await type(limitField(page), "1000 s");
  await click(button(page, "Keep this point"));
  await expect(page.getByLabel("Name in the table")).toHaveValue("Thriftiest");
  await click(button(page, "Keep"));
  const [, energy] = (await region(page, "Questions").getByRole("button").innerText()).match(/on (.+) \(/);
  await expect(page.getByRole("row", { name: "Thriftiest" })).toContainText(energy);
  await expect(heading(page)).not.toHaveText(knee);

  await type(page.getByRole("textbox", { name: "Least delay with a power" }), "1 MW");
  await page.keyboard.press("Tab");
  await expect(heading(page)).toContainText("Point 1 of");
  await click(button(page, "Knee"));
  await expect(heading(page)).toHaveText(knee);

  await type(limitField(page), "1 ns");
  await click(button(page, "Keep this point"));
  await expect(page.getByRole("dialog")).toContainText("does not keep to it");
});

test("a search saved in the second version shows its chosen answer", async ({ page }) => {
  const front = frozen("front-v2.settings.json");
  await openFile(page, { ...frozen("front-v1.json"), attachments: { front } });
  await idle(page);
  await expect(heading(page)).toContainText(`Point ${frozen("front-v1.expected.json").least_energy + 1} of`);
});

test("a delay limit stays with its delay model, also one from the first version", async ({ page }) => {
  const saved = frozen("front-v1.json");
  saved.attachments.front.budget = 1000;
  await openFile(page, saved);
  await expect(limitField(page)).toHaveValue("50 ms");
  const switchTo = async (name) => {
    await click(button(page, "Place"));
    await chooseWhatIf(page, `Delay ${name}`);
    await openTab(page, "Trade-offs");
  };
  await switchTo("as in the paper");
  await expect(limitField(page)).toHaveValue("");
  await expect(page.locator(".draft-status")).toHaveText("Saved");
  await page.reload();
  await expect(page.getByText("Your limit was for the other delay model")).toBeVisible();
  await switchTo("in seconds");
  await expect(limitField(page)).toHaveValue("50 ms");
});

test("the front says that unfinished applications are left out", async ({ page }) => {
  const saved = frozen("front-v1.json");
  saved.scenario.apps[0].components.at(-1).inputs = [];
  await openFile(page, saved);
  await click(page.getByText("Left out: 1 unfinished application.").getByRole("button"));
  await expect(page.getByRole("heading", { name: /things? to finish/ })).toBeVisible();
});

test("nothing is proven without an application", async ({ page }) => {
  const saved = frozen("front-v1.json");
  saved.scenario.apps = [];
  await openFile(page, saved);
  await expect(page.getByText("There is no finished application")).toBeVisible();
  await idle(page);
  await expect(page.getByRole("main")).not.toContainText(/proven|No placement/i);
});

test("Search further does not turn into Stop under the pointer", async ({ page }) => {
  await openUnasked(page);
  await unfold(page, "The search");
  const budget = page.getByRole("textbox", { name: "Evaluations" });
  await type(budget, "100M");
  await click(button(page, "Search further"));
  await expect(budget).toHaveValue("101.5M");
});

test("a fault in the front's settings has its field's label", async ({ page }) => {
  const front = { version: 1, seed: 0, budget: 2e9 };
  await openFile(page, { ...frozen("front-v1.json"), attachments: { front } });
  await expect(page.getByRole("alert").locator(".place")).toHaveText("Evaluations");
});
