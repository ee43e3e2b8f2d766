import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { button, fill, server, site } from "./support/editor.js";
import { host, staticFiles } from "./support/host.js";
import { openTab } from "./support/navigation.js";
import {
  colouredPixels,
  expect,
  metricsShown,
  openExample,
  openPage,
  results,
  settled,
  test,
} from "./support/page.js";

/** The page under a sub-path of a host that redirects. `alter` may change a file's content on its way out. */
async function hostPage(alter = (_, content) => content) {
  const answer = staticFiles("dist", "/course/");
  const { url, stop } = await host((request, response) => {
    // As Cloudflare Pages and npm's `serve` do.
    if (request.url.endsWith("/index.html")) return response.writeHead(308, { location: "./" }).end();
    const end = response.end.bind(response);
    response.end = (content) => end(alter(request.url.replace("/course/", "") || "index.html", content));
    return answer(request, response);
  });
  return { url: `${url}course/`, stop };
}

test("the first view transfers at most 610 KB gzipped", async ({ page, site: url }) => {
  const files = new Set();
  page.on(
    "request",
    (request) => request.url().startsWith(url) && files.add(request.url().slice(url.length)),
  );
  await openPage(page);
  await page.waitForLoadState("networkidle");
  expect([...files].filter((file) => file.endsWith(".wasm"))).toHaveLength(1);
  const sizes = [...files].map((file) => gzipSync(readFileSync(`dist/${file || "index.html"}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(610_000);
});

test.describe("with its service worker", () => {
  test.use({ serviceWorkers: "allow" });
  const controlled = (page) =>
    expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null)).toBe(true);

  test("after one visit, the page and its other views work without a network", async ({ page }) => {
    const { url, stop } = await hostPage();
    await openPage(page, url);
    await expect(page.locator(".toast")).toHaveText("Ready to work offline.", { timeout: 30_000 });
    stop();
    await openPage(page, `${url}?again`);
    await button(page, "More").click();
    await expect(page.getByText("Ready to work offline")).toBeVisible();
    await expect(page.locator(".toast")).toHaveCount(0);
    await page.keyboard.press("Escape");
    await openExample(page, /Abilene/);
    await expect(page.locator(".backdrop[data-map]")).toBeVisible();
    await openTab(page, "Trade-offs");
    await expect.poll(() => colouredPixels(page.locator("main .chart canvas").first())).toBeGreaterThan(100);
    await openExample(page, /regional outage/);
    await button(page, "Timeline").click();
    await expect(page.getByRole("table", { name: "Totals" })).toBeVisible();
    await openExample(page, /figure 1/);
    await button(page, "Simulate").click();
    await expect(page.getByLabel("The sink's tuples")).toContainText(/Mean\d/);
  });

  test("a new version is offered, and the work is still there after it", async ({ page }) => {
    let release = "old";
    const { url, stop } = await hostPage((file, content) => {
      if (file === "service-worker.js") return String(content).replace(/"version":\s*"/, `$&${release}`);
      return file === "index.html"
        ? String(content).replace("<body", `<body data-release="${release}"`)
        : content;
    });
    await openPage(page, url);
    await controlled(page);
    await button(page, "Add a site").click();
    release = "new";
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await expect(page.getByText("A new version of Edgewater is ready.")).toBeVisible();
    await expect(page.locator("body")).toHaveAttribute("data-release", "old");
    await button(page, "Update").click();
    await expect(page.locator("body")).toHaveAttribute("data-release", "new");
    await expect(site(page, "A")).toBeVisible();
    stop();
  });

  test("a tab loads its views from its own release after three updates, and old releases go once it closes", async ({
    page,
    context,
  }) => {
    let release = "one";
    const { url, stop } = await hostPage((file, content) => {
      if (file === "index.html") return String(content).replace("<body", `<body data-release="${release}"`);
      if (file !== "service-worker.js") return content;
      const worker = String(content).replace(/"version":"\w+"/, `"version":"${release}"`);
      // Later releases have other files for this view, and the host has only the latest release.
      return release === "one" ? worker : worker.replaceAll(/"assets\/PlanView[^"]*",/g, "");
    });
    const stored = () => page.evaluate(async () => (await caches.keys()).map((it) => it.split(" ").at(-1)));
    await openPage(page, url);
    await controlled(page);
    const old = await context.newPage();
    await openPage(old, url);
    for (release of ["two", "three", "four"]) {
      // The pointer's first move fetches the details. Chromium puts off an update that coincides with a fetch,
      // so that is done first, as it is by the time that a person has reached the button.
      await server(page, "fast").click();
      await expect(page.getByRole("heading", { name: "Server fast" })).toBeVisible();
      await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
      await button(page, "Update").click();
      await expect(page.locator("body")).toHaveAttribute("data-release", release);
    }
    stop();
    await expect(old.locator("body")).toHaveAttribute("data-release", "one");
    await openTab(old, "Trade-offs");
    await expect.poll(() => colouredPixels(old.locator("main .chart canvas").first())).toBeGreaterThan(100);
    await old.close();
    await page.reload();
    await expect.poll(stored).toEqual(["four"]);
  });
});

test("the single file runs over file://, with workers, charts and map, and fetches nothing", async ({
  page,
}) => {
  const address = pathToFileURL(resolve("dist/edgewater.html")).href;
  const others = [];
  page.on("request", (request) => /^(blob|data):/.test(request.url()) || others.push(request.url()));
  await openPage(page, address);
  await openExample(page, /figure 1/);
  expect(await metricsShown(page, "DA")).toMatchObject({ total: "3.69 ms" });
  expect(await colouredPixels(page.getByRole("img", { name: "Chart: Energy" }))).toBeGreaterThan(500);
  await expect(page.locator(".header")).toHaveCSS("display", "flex");
  await openExample(page, /Abilene/);
  await expect(page.locator(".backdrop[data-map]")).toBeVisible();
  await openTab(page, "Trade-offs");
  await expect.poll(() => colouredPixels(page.locator("main .chart canvas").first())).toBeGreaterThan(100);
  expect(others).toEqual([address]);
});

test("the page runs no script but its own", async ({ page }) => {
  await openPage(page);
  const blocked = await page.evaluate(
    () =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        document.head.append(
          Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }),
        );
      }),
  );
  expect(blocked).toMatch(/^script-src/);
  await expect(page).not.toHaveTitle("ran");
});

test("without WebAssembly, or when the module does not load, the page says so", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto("./");
  await expect(page.getByRole("alert")).toContainText(
    "The WebAssembly module could not be loaded (status 404)",
  );
  await page.addInitScript(() => delete globalThis.WebAssembly);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("This browser has no WebAssembly");
});

/** Lets a test hold back, or fail, what the page asks of its workers. */
function interceptWorkers() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    if (window.crashNext && question.name.startsWith("place")) {
      window.crashNext = false;
      this.onmessage({ data: { crash: "out of memory" } });
    } else if (!window.holdBack) post.call(this, question);
  };
}

test("a worker that crashes is restarted, with a message and no lost work", async ({ page }) => {
  await page.addInitScript(interceptWorkers);
  await openPage(page);
  await openExample(page, /figure 1/);
  await server(page, "m1").click();
  await page.evaluate(() => Object.assign(window, { crashNext: true }).name);
  await fill(page, { "Idle power": "30" });
  await expect(results(page).getByRole("status")).toContainText("It stopped unexpectedly (out of memory)");
  await expect(results(page)).toHaveAttribute("aria-busy", "true");
  await button(page, "Compute again").click();
  expect(await metricsShown(page, "EFDA")).toMatchObject({ energy: "130 kJ" });
});

test("old results never pass for current, and a long computation can be cancelled", async ({ page }) => {
  await page.addInitScript(interceptWorkers);
  await openPage(page);
  await openExample(page, /figure 1/);
  await server(page, "m1").click();
  await page.evaluate(() => Object.assign(window, { holdBack: true }).name);
  await fill(page, { "Idle power": "25" });
  await expect(results(page).locator(".comparison-charts")).toHaveCSS("opacity", "0.3");
  await button(results(page), "Cancel").click();
  await expect(results(page).getByRole("status")).toContainText("Stopped");
  await server(page, "w1").click();
  await expect(page.getByRole("heading", { name: "Load under DA" })).toHaveCount(0);
  await server(page, "m1").click();

  await page.evaluate(() => Object.assign(window, { holdBack: false }).name);
  for (const watts of ["21", "22", "23", "30"]) await fill(page, { "Idle power": watts });
  await settled(page);
  expect(await metricsShown(page, "EFDA")).toMatchObject({ energy: "130 kJ" });
});
