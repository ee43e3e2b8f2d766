// Writing a program in the page, and being asked before anybody else's runs.
import { readFileSync } from "node:fs";
import axe from "axe-core";
import { button, replaceCode } from "./support/editor.js";
import { ownPanel, writeOwn } from "./support/navigation.js";
import { expect, openPage, results, test } from "./support/page.js";

/** Python takes long to start on a busy machine. */
const patiently = expect.configure({ timeout: 90_000 });

const code = (page) => ownPanel(page).getByRole("textbox", { name: "The program" });
const output = (page) => page.getByRole("region", { name: "Output" });
const ownRow = (page) => results(page).getByRole("row", { name: /^My program/ });
const notice = (page) => page.getByRole("region", { name: "Programs" });

test("a program is written, run, mended and stopped, and no typed text is lost", async ({ page }) => {
  test.slow();
  await openPage(page);
  const refused = [];
  page.on("console", (message) => /inline style/.test(message.text()) && refused.push(message.text()));
  await writeOwn(page, "Python");
  await patiently(ownRow(page)).toContainText("402 ms");
  // If this key reached the page, it would take the program away again.
  await code(page).press("ControlOrMeta+z");

  // While a program runs again, it keeps its row and its last placement, and Run stays where it was.
  const runAt = await button(page, "Run").boundingBox();
  await replaceCode(code(page), "def place(problem):\n    while True: sum(range(10**9))");
  await button(page, "Run").click();
  await expect(ownRow(page)).toContainText("running");
  await expect(page.locator(".stage.stale")).toContainText("find cars");
  expect(await button(page, "Run").boundingBox()).toEqual(runAt);
  await button(page, "Stop").click();
  await expect(notice(page)).toContainText("runs only if you ask");

  await replaceCode(code(page), 'def place(problem):\n    print("<b>servers</b>")\n    return missing');
  await page.keyboard.press("Control+Enter");
  await patiently(output(page).getByRole("alert")).toContainText(/Line 3: .*missing/);
  await expect(output(page).locator("pre")).toHaveText("<b>servers</b>");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("return missing");
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run(".dock", { runOnly: ["wcag2a", "wcag2aa"] }),
  );
  expect(violations.map(({ id }) => id)).toEqual([]);

  await replaceCode(code(page), "from edgewater import Deployment\ndef place(problem):");
  await page.keyboard.press("Enter");
  await page.keyboard.type("deployment = Deployment(problem)\ndeployment.off");
  await expect(page.locator(".cm-completionInfo")).toContainText("Offers the applications");
  await page.keyboard.type('er("efda")\nreturn deployment');
  await button(page, "Run").click();
  await patiently(ownPanel(page)).toContainText("0 rejected.");
  const figures = (name) =>
    results(page).getByRole("row", { name }).locator("[data-metric]").allTextContents();
  expect((await figures(/^EFDA/)).length).toBeGreaterThan(2);
  expect(await figures(/^My program/)).toEqual(await figures(/^EFDA/));

  await code(page).press("ControlOrMeta+End");
  await page.keyboard.type("\n# half a thought");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await expect(button(page, "Run")).toBeFocused();
  await button(page, "Share").click();
  await expect(page.getByRole("dialog")).toContainText("without the changes in the editor");
  expect(refused).toEqual([]);
  await page.reload();
  await expect(code(page)).toContainText("# half a thought");
  await patiently(ownRow(page)).toContainText(" ms");
  await expect(notice(page)).toHaveCount(0);
});

test("a stranger's program runs only after Run programs, even from a draft or an embed", async ({ page }) => {
  test.slow();
  const programs = [{ id: "Gift", source: 'def place(problem):\n    print("it ran")\n    return {}' }];
  const site = { id: "a", lan_bps: 1e9, servers: [{ id: "a1", cycles_per_s: 1e9, idle_w: 1, max_w: 2 }] };
  const json = {
    version: 1,
    scenario: { version: 1, sites: [site], programs },
    view: { writing: true },
    attachments: { typed: { version: 1, programs: [{ id: "Gift", source: "# harmless" }] } },
  };
  await page.route("**/gift.json", (route) => route.fulfill({ json }));
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  for (const options of ["&embed=1", "&present=1", ""]) {
    await openPage(page, `./?src=gift.json${options}`);
    await expect(button(notice(page), "Run programs")).toBeVisible();
  }
  await code(page).pressSequentially("# touched ");
  await page.reload();
  await expect(code(page)).toContainText("touched");

  // The editor shows another text than the one that would run, so that one is shown first.
  await button(notice(page), "Run programs").click();
  await expect(page.getByRole("dialog")).toContainText('print("it ran")');
  expect(asked.filter((url) => /pyodide/.test(url))).toEqual([]);
  await button(page.getByRole("dialog"), "Run programs").click();
  await patiently(output(page)).toHaveText("it ran");
  expect(asked.filter((url) => /pyodide/.test(url))).not.toEqual([]);
});

test("the guide's programs are the starter, DA, and one that beats DA", async ({ page }) => {
  test.slow();
  const guide = readFileSync("docs/guide/programs.md", "utf8");
  const [first, da, better] = [...guide.matchAll(/```python\n(.*?)```/gs)].map(([, source]) => source);
  expect(first).toBe(readFileSync("examples/starter.py", "utf8"));
  await openPage(page);
  await writeOwn(page, "Python");
  for (const [source, delay] of [
    [first, "402 ms"],
    [da, "178 ms"],
    [better, "177 ms"],
  ]) {
    await replaceCode(code(page), source);
    await button(page, "Run").click();
    await patiently(ownPanel(page).getByRole("status")).toContainText(`Delay ${delay}`);
    expect(guide).toContain(delay);
  }
  await expect(results(page).getByRole("row", { name: /^DA/ })).toContainText("178 ms");
});
