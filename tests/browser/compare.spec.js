import { generate } from "../../npm/node.js";
import {
  chooseWhatIf,
  curvesDrawn,
  openTable,
  setWhatIf,
  valuesOf,
  verdict,
  whatIfSlider,
} from "./support/comparison.js";
import { chooseApp, closeDetails, showAbout } from "./support/details.js";
import { button, server, side } from "./support/editor.js";
import { fromMenu, pills, showAll, showContender, showDifferences } from "./support/navigation.js";
import { openAsFile } from "./support/opening.js";
import {
  colouredPixels,
  expect,
  metricsShown,
  openExample,
  openPage,
  openRegion,
  results,
  settled,
  test,
} from "./support/page.js";
import { type } from "./support/person.js";

const ALGORITHMS = ["DA", "EFDA", "MBFD", "MCFA"];
const CHARTS = ["Delay", "Energy", "Rejections"];
const chart = (page, title) => page.getByRole("img", { name: `Chart: ${title}` });

test("the region tells the algorithms apart, and the page asks no other host", async ({ page, site }) => {
  const requested = [];
  page.on("request", (request) => requested.push(request.url().replace(/^blob:/, "")));
  await openRegion(page);
  const rows = [];
  for (const name of ALGORITHMS) rows.push(await metricsShown(page, name));
  for (const column of ["total", "max", "energy", "rejected"])
    expect(new Set(rows.map((row) => row[column])).size).toBe(4);
  await curvesDrawn(page);
  for (const title of CHARTS) expect(await colouredPixels(chart(page, title))).toBeGreaterThan(500);
  await expect(verdict(page)).toContainText("Links bind");
  expect(requested.filter((url) => !url.startsWith(site))).toEqual([]);

  await showAll(page);
  for (const name of ALGORITHMS) {
    const picture = page.getByRole("img", { name: `${name}'s placement on the network`, exact: true });
    await expect.poll(() => colouredPixels(picture)).toBeGreaterThan(500);
  }
});

test.describe("on a dense screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("a chart is sharp, shows values on hover, and has its data as a table and a file", async ({
    page,
  }) => {
    await openPage(page);
    await openExample(page, /figure 1/);
    await button(page, "Bars").click();
    const energy = chart(page, "Energy");
    expect(await energy.evaluate((canvas) => canvas.width / canvas.clientWidth)).toBe(2);
    await energy.hover({ position: { x: 90, y: 45 } });
    await expect(page.locator(".chart-tip")).toHaveText("DA: 410.4 kJ");

    await button(page, "Data and export: Energy").click();
    await expect(page.getByRole("dialog").getByRole("row", { name: "MCFA" })).toContainText("700.2 kJ");
    for (const kind of ["SVG", "PNG"]) {
      const download = page.waitForEvent("download");
      await button(page, kind).click();
      expect((await download).suggestedFilename()).toBe(`energy.${kind.toLowerCase()}`);
    }
  });
});

/** Notes the core's calls in `window.calls`. While `window.held` is a list, those for curves wait in it. */
function watchCalls() {
  window.calls = [];
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    window.calls.push(question.name);
    if (question.name === "curve_points" && window.held) window.held.push(() => post.call(this, question));
    else post.call(this, question);
  };
}

const curveCalls = (page) => page.evaluate(() => window.calls.filter((it) => it === "curve_points").length);

/** The rows of a chart's data, which are then put away again. */
async function dataOf(page, title) {
  await button(page, `Data and export: ${title}`).click();
  const dialog = page.getByRole("dialog", { name: title });
  await expect(dialog).toBeVisible();
  const rows = await dialog.locator("tbody tr").allInnerTexts();
  await page.keyboard.press("Escape");
  await expect(dialog).toHaveCount(0);
  return rows;
}

test("the page opens on three large charts, whose slider moves the marker and leaves the curves", async ({
  page,
}) => {
  await page.addInitScript(watchCalls);
  await openPage(page);
  await curvesDrawn(page);
  for (const title of CHARTS) {
    await expect(chart(page, title)).toBeInViewport({ ratio: 1 });
    const { width, height } = await chart(page, title).boundingBox();
    expect(width).toBeGreaterThanOrEqual(340);
    expect(height).toBeGreaterThanOrEqual(150);
    expect(await colouredPixels(chart(page, title))).toBeGreaterThan(500);
  }
  await expect(chart(page, "Energy")).toHaveAccessibleDescription("EFDA wins; MBFD uses less but is late");
  await expect(chart(page, "Rejections")).toHaveAccessibleDescription(/^None now; first EFDA, at ×\s2\.8$/);

  const slider = await whatIfSlider(page, "Rates");
  const axis = async () => [
    await slider.boundingBox(),
    await slider.getAttribute("max"),
    await curveCalls(page),
  ];
  const before = await axis();
  await setWhatIf(page, "Rates", 2.8);
  await expect(valuesOf(page, "rejected_apps")).toHaveText(["0", "1", "0", "0"]);
  await expect(chart(page, "Rejections")).toHaveAccessibleDescription("EFDA rejects 1 application");
  await curvesDrawn(page);
  expect(await axis()).toEqual(before);

  await button(page, "Add a chart").click();
  await button(page, "Missed deadlines").click();
  await expect(chart(page, "Missed deadlines")).toBeVisible();
  await server(page, "fast").click();
  await button(results(page), "Energy").click();
  await expect(results(page).getByRole("img")).toHaveAccessibleName(/^Chart: Energy/);
  await closeDetails(page);
  await expect(results(page).getByRole("img")).toHaveCount(3);

  await button(await openTable(page), "MCFA").click();
  await button(page, "Done").click();
  await expect(button(pills(page), "MCFA")).toHaveAttribute("aria-pressed", "true");
});

test("a change shows without waiting for its curves, and the old curves go", async ({ page }) => {
  await page.addInitScript(watchCalls);
  await openPage(page);
  await curvesDrawn(page);
  const before = await metricsShown(page, "DA");
  expect((await dataOf(page, "Delay")).length).toBeGreaterThan(40);
  await page.evaluate(() => {
    window.held = [];
  });
  await chooseWhatIf(page, "Delay as in the paper");
  expect(await metricsShown(page, "DA")).not.toEqual(before);
  await expect.poll(async () => (await dataOf(page, "Delay")).length).toBeLessThanOrEqual(4);
  await expect(results(page)).toHaveAttribute("data-curves", "partial");
  await page.evaluate(() => {
    for (const send of window.held) send();
    window.held = undefined;
  });
  await expect(results(page)).toHaveAttribute("data-curves", "complete");

  // Bars need no curves, so none are computed for them.
  await button(page, "Bars").click();
  const calls = await curveCalls(page);
  await button(page, "Reset").click();
  expect(await metricsShown(page, "DA")).toEqual(before);
  expect(await dataOf(page, "Delay")).toHaveLength(4);
  expect(await curveCalls(page)).toBe(calls);
});

/** Runs in the page. It moves the slider to its end and at once a stop back, whose results never come. */
function outrunResults(slider) {
  const post = Worker.prototype.postMessage;
  let placings = 0;
  Worker.prototype.postMessage = function (message) {
    if (message.name !== "place_all_if_quick" || ++placings === 1) post.call(this, message);
  };
  for (const stop of [slider.max, slider.max - 1]) {
    Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.call(slider, stop);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

test("one application of many follows a drag that is ahead of the results", async ({ page }) => {
  await openPage(page);
  await openExample(page, "Twenty shops");
  await showContender(page, "EFDA");
  await curvesDrawn(page);
  const components = () => page.locator(".chip").evaluateAll((all) => all.map((it) => it.title));
  const componentsAfter = async (key) => {
    await page.getByRole("slider").press(key);
    await settled(page);
    return components();
  };
  const atEnd = await componentsAfter("End");
  expect(await componentsAfter("Home")).not.toEqual(atEnd);
  await page.getByRole("slider").evaluate(outrunResults);
  await expect.poll(components).toEqual(atEnd);
  await expect(results(page)).toHaveAttribute("aria-busy", "true");
});

test("the curves use every core, and are the same on any number", async ({ browser }) => {
  const scenario = generate({ apps: 120 });
  const tracedOn = async (cores) => {
    const page = await browser.newPage();
    await page.addInitScript((value) => {
      Object.defineProperty(navigator, "hardwareConcurrency", { value });
      window.tracers = new Set();
      const post = Worker.prototype.postMessage;
      Worker.prototype.postMessage = function (question) {
        if (question.name === "curve_points" && question.request.includes("apps")) window.tracers.add(this);
        post.call(this, question);
      };
    }, cores);
    await openAsFile(page, { version: 1, scenario, view: { axis: "apps" } });
    await expect(results(page).getByRole("slider")).toHaveAttribute("max", "120");
    await curvesDrawn(page);
    expect(await page.evaluate(() => window.tracers.size)).toBe(cores);
    const rows = await dataOf(page, "Delay");
    await page.close();
    return rows;
  };
  const onOne = await tracedOn(1);
  expect(onOne.length).toBeGreaterThan(40);
  expect(await tracedOn(3)).toEqual(onOne);
});

test("the sliders are a what-if that destroys nothing", async ({ page }) => {
  await openRegion(page);
  const before = await metricsShown(page, "DA");
  const whatIf = page.getByRole("group", { name: "What if" });
  for (const [label, value] of [
    ["Applications", 5],
    ["Selectivity", 0.4],
    ["Link capacity", 16],
  ]) {
    await setWhatIf(page, label, value);
    expect(await metricsShown(page, "DA")).toMatchObject({ rejected: "0" });
    await button(whatIf, "Reset").click();
    expect(await metricsShown(page, "DA")).toEqual(before);
  }
  await chooseWhatIf(page, "Delay as in the paper");
  await expect(whatIf).toContainText("What if: delay as in the paper.");
  expect((await metricsShown(page, "DA")).total).not.toMatch(/s$/);
  await expect(button(page, "Undo")).toHaveAttribute("title", "Undo: New scenario");

  await setWhatIf(page, "Applications", 5);
  const varied = await metricsShown(page, "DA");
  await button(whatIf, "Keep").click();
  await button(page, "Keep and delete").click();
  await showAbout(page);
  await expect(side(page).getByRole("heading", { name: "5 applications" })).toBeVisible();
  expect(await metricsShown(page, "DA")).toEqual(varied);
});

test("a generated scenario replaces the open one, which undo brings back", async ({ page }) => {
  await openPage(page);
  const before = await metricsShown(page, "MBFD");
  await fromMenu(page, "New");
  await button(page, "Generate…").click();
  const dialog = page.getByRole("dialog");
  await type(dialog.getByLabel("Sites"), "5000");
  await button(dialog, "Generate").click();
  await expect(dialog.getByRole("alert")).toContainText("the limit is 2000");
  await type(dialog.getByLabel("Sites"), "6");
  await button(dialog, "Generate").click();
  await expect(dialog).toHaveCount(0);
  await showAbout(page);
  await expect(side(page)).toContainText("6 sites, 30 servers");
  await button(page, "Undo").click();
  expect(await metricsShown(page, "MBFD")).toEqual(before);
});

test("a rejected application says why, and its bottleneck is marked", async ({ page }) => {
  await openRegion(page);
  await showAbout(page);
  await side(page)
    .getByRole("button", { name: /^\d+ rejected$/ })
    .click();
  await side(page)
    .getByRole("listitem")
    .getByRole("button", { name: /rejected$/ })
    .first()
    .click();
  await expect(side(page)).toContainText(/No server can take bolt "[^"]+".*had .* free, and .* were needed/);
  await expect(page.locator(".network .bottleneck")).toHaveCount(1);
  await button(page, "Show the bottleneck").click();
  await expect(
    side(page).getByRole("heading", { name: /^Load under DA, when .* was rejected$/ }),
  ).toBeVisible();
});

test("a sink's waterfall, a server's load and two algorithms' differences", async ({ page }) => {
  await openPage(page);
  await openExample(page, /figure 1/);
  await showContender(page, "EFDA");
  await chooseApp(page, "figure-1");
  await page.locator('[data-chip="t6"]').click();
  await expect(side(page)).toContainText("5.625 ms Critical path to t6");
  await expect(side(page)).toContainText("2 ms + 8 × 100 B / (2 Mbit/s − 1.6 Mbit/s)");
  await expect(page.locator(".waterfall .amount")).toHaveText([
    "4 ms",
    "62.5 µs",
    "0 s",
    "62.5 µs",
    "1.5 ms",
  ]);

  const dotsAt = () => page.locator(".tuples").evaluate((it) => it.style.strokeDashoffset);
  await expect.poll(dotsAt).not.toBe(await dotsAt());
  await page.emulateMedia({ reducedMotion: "reduce" });
  await expect(page.locator(".tuples")).toHaveCount(0);

  await server(page, "m1").click();
  await expect(side(page)).toContainText("20% utilisation: 400 kHz of 2 MHz. It draws 28 W.");
  await expect(side(page).getByRole("button", { name: /figure-1/ })).toContainText("t3, t4, t5");

  await showDifferences(page, "EFDA against DA");
  await expect(side(page).locator("tbody tr")).toHaveText(["figure-1: t3m1w1", "figure-1: t4m1e1"]);
});

test("the steps show every candidate, and end on the run's placement", async ({ page }) => {
  await openPage(page);
  await openExample(page, /figure 1/);
  await button(page, "Watch").click();
  const winner = page.locator(".step-told");
  await expect(winner).toContainText("on “w1”");
  await expect(side(page).locator("tbody tr")).toHaveCount(4);
  await expect(side(page).locator('[aria-current="step"]')).toContainText(
    "keep the server with the least score",
  );
  await page.keyboard.press("PageDown");
  await expect(winner).toContainText("on “e1”");
  await expect(side(page).getByRole("row", { name: /^m1/ })).toContainText(/\d ms/);
  await page.getByRole("slider", { name: "Step" }).fill("1");
  await page.getByLabel("Speed").selectOption("fast");
  await button(page, "Play").click();
  await expect(winner).toContainText("on “m1”");
  await expect(server(page, "m1")).toHaveClass(/winner/);
  await settled(page);
});
