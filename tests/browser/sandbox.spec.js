// The sandbox in which programs run: what it keeps from them, its limits, and how Python reaches a browser.
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "./support/browsers.js";
import { button } from "./support/editor.js";
import { host, staticFiles } from "./support/host.js";
import { fromMenu } from "./support/navigation.js";
import { expect, metricsShown, openPage, test } from "./support/page.js";
import { reachSandbox, run, runAsWorker } from "./support/sandbox.js";
import { title } from "./support/sharing.js";

const scenario = readFileSync("tests/cases/by-hand-seconds.json", "utf8");

/** A plain host with the page under a sub-path. `alter` may change a file on its way out. */
async function hostPage(alter = (_, content) => content) {
  const files = staticFiles("dist", "/course/", "Not found");
  const requests = [];
  const { url, stop } = await host((request, response) => {
    requests.push(request.url);
    const end = response.end.bind(response);
    response.end = (content) => end(alter(request.url, content));
    return files(request, response);
  });
  return { url: `${url}course/`, requests, stop };
}

/** Runs in the worker. It tries each way to a server and to the page's storage, and waits for each to end. */
async function reachOut(port, server) {
  const ended = (target) =>
    new Promise((resolve) => {
      for (const event of ["error", "loadend", "message", "success"]) target.addEventListener(event, resolve);
    });
  const attempts = [
    () => fetch(`${server}fetch`, { mode: "no-cors" }),
    () => {
      const request = new XMLHttpRequest();
      request.open("GET", `${server}xhr`);
      request.send();
      return ended(request);
    },
    () => ended(new WebSocket(`${server.replace("http", "ws")}socket`)),
    () => ended(new EventSource(`${server}events`)),
    () => importScripts(`${server}script`),
    () => import(`${server}module`),
    () => new FontFace("font", `url(${server}font)`).load(),
    () => {
      const script = `fetch("${server}worker", { mode: "no-cors" }).catch(() => {}).then(() => postMessage(0))`;
      return ended(new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" }))));
    },
    () => new BroadcastChannel("page").postMessage("channel"),
    () => ended(indexedDB.open("database")),
    () => caches.open("cache"),
  ];
  // Under load, Firefox may never report the end of an attempt. The server's log still shows whether it arrived.
  const longEnough = new Promise((resolve) => setTimeout(resolve, 20_000));
  await Promise.race([Promise.allSettled(attempts.map(async (attempt) => attempt())), longEnough]);
  port.postMessage({ placement: self.origin, work: 0 });
}

/** The frame inherits the page's policy, but must not need it, since a single file has none. */
const withoutPolicy = (file, content) =>
  file.endsWith("?no-policy") ? String(content).replace(/<meta http-equiv[^>]*>/, "") : content;

async function checkIsolation(page, { url, requests }) {
  await page.goto(`${url}?no-policy`);
  await reachSandbox(page);
  await page.evaluate(() => {
    window.heard = [];
    window.channel = new BroadcastChannel("page");
    channel.onmessage = ({ data }) => heard.push(data);
  });
  const reached = async () => [
    ...new Set(requests.flatMap((it) => it.match(/(?<=\/reached\/).*/) ?? []).sort()),
    ...(await page.evaluate(async () => [
      ...heard,
      ...(await indexedDB.databases()).map(({ name }) => name).filter((it) => it === "database"),
      ...(await caches.keys()).filter((it) => it === "cache"),
    ])),
  ];
  expect(await runAsWorker(page, reachOut, `${url}reached/`)).toMatchObject({ placement: "null" });
  expect(await reached()).toEqual([]);

  const forged = (messages) =>
    runAsWorker(page, (port, all) => all.map((it) => port.postMessage(it)), messages);
  const failure = { kind: "error", message: "x".repeat(5000), line: 7 };
  expect(await forged([{ failure, work: 1e15, extra: 1 }])).toEqual({
    failure: { kind: "error", message: "x".repeat(2000) },
    output: "",
    work: 20_000_000,
  });
  for (const message of [null, "", { placement: {}, work: 0 }, { failure: { kind: "time" }, work: 0 }])
    expect(await forged([message])).toMatchObject({ failure: { kind: "crash" } });
  const tooLong = await runAsWorker(page, (port) =>
    port.postMessage({ placement: "x".repeat(17e6), work: 0 }),
  );
  expect(tooLong.failure.kind).toBe("crash");
  const flood = await runAsWorker(page, (port) => {
    for (let count = 0; count < 1000; count++) port.postMessage("x".repeat(1000));
  });
  expect([flood.failure.kind, flood.output.length]).toEqual(["output", 100_000]);
  await forged([{ placement: "{}", work: 0, isReusable: true }, "after the end"]);
  await expect.poll(() => page.evaluate(() => document.querySelectorAll("iframe").length)).toBe(0);

  // Without the frame's policy and its opaque origin, each of the same attempts succeeds.
  await page.evaluate(() => {
    const { append } = document.body;
    document.body.append = (frame) => {
      frame.removeAttribute("sandbox");
      frame.srcdoc = frame.srcdoc.replace(/<meta[^>]*>/, "");
      append.call(document.body, frame);
    };
  });
  await runAsWorker(page, reachOut, `${url}reached/`);
  const overNetwork = ["events", "fetch", "font", "module", "script", "socket", "worker", "xhr"];
  await expect.poll(reached).toEqual([...overNetwork, "channel", "database", "cache"]);
}

/** It shows all that could differ between runs, and then changes whatever it can for the next one. */
const OBSERVER = `import builtins, math, os, random, sys, time
from edgewater import Deployment
def place(problem):
    print(hasattr(builtins, "seen"), "fractions" in sys.modules, math.pi)
    print(hash("a"), id(object()), time.time(), time.localtime().tm_hour, os.urandom(4), random.Random().random())
    for attempt in ["import js", "open('file', 'w')", "sys.monitoring.set_events(4, 0)", "sys.settrace(None)"]:
        try: exec(attempt)
        except Exception as error: print(type(error).__name__)
    import fractions
    builtins.seen, math.pi = True, 3
    time.sleep(100)
    return Deployment(problem, "da")`;

const STOPPED = [
  ["work", "while True:\n        try: [0 for _ in iter(int, 1)]\n        except BaseException: pass", 4],
  ["output", "while True: print('x' * 999)", 3],
  ["memory", "blocks = [[0] * 50 for _ in range(10**7)]", 3],
  ["recursion", "(again := lambda: again())()", 3],
];

/** Returns what the observer saw, which is the same in every browser. */
async function checkLimits(page, { url }) {
  await page.goto(url);
  await reachSandbox(page);
  const runBody = (body, whenWaiting, workBudget) =>
    run(
      page,
      { source: `def place(problem):\n    print("before")\n    ${body}`, scenario, workBudget },
      whenWaiting,
    );
  const first = await run(page, { source: OBSERVER, scenario });
  expect(first.output.split("\n").toSpliced(1, 1)).toEqual([
    "False False 3.141592653589793",
    ...["ModuleNotFoundError", "PermissionError", "AttributeError", "PermissionError", ""],
  ]);
  const { da } = JSON.parse(readFileSync("tests/cases/by-hand-seconds.expected.json", "utf8"));
  expect(JSON.parse(first.placement)).toEqual(da.placement);
  expect(await run(page, { source: OBSERVER, scenario })).toEqual(first);
  // Marks depend on this count, which includes the steps of the package's own Python.
  const writtenDa = await run(page, { source: readFileSync("examples/da.py", "utf8"), scenario });
  expect([JSON.parse(writtenDa.placement), writtenDa.work]).toEqual([da.placement, 466]);

  for (const [kind, body, line] of STOPPED) {
    const { failure, output } = await runBody(body, undefined, kind === "work" ? 100_000 : undefined);
    expect(failure).toEqual({ kind, line, message: expect.stringContaining("The program was stopped") });
    expect(output).toMatch(/^before\n/);
  }
  const inOneCall = "print('waiting'); sum(range(10**12))";
  expect(await runBody(inOneCall, "a minute passes")).toMatchObject({
    failure: { kind: "time", message: expect.stringContaining("60 seconds") },
    output: "before\nwaiting\n",
  });
  expect(await runBody(inOneCall, "abort")).toMatchObject({ name: "AbortError" });
  // Another source gets another worker, and sees nothing of what the first did.
  expect(await run(page, { source: `${OBSERVER}\n`, scenario })).toMatchObject({
    placement: first.placement,
    output: expect.stringMatching(/^False False 3.14/),
    work: first.work,
  });
  return first;
}

let site;
test.afterEach(() => site?.stop());

test("in Chromium, a program with all of the worker's JavaScript reaches nothing", async ({ page }) => {
  site = await hostPage(withoutPolicy);
  await checkIsolation(page, site);
});

test.describe(() => {
  test.use({ locale: "de-CH", timezoneId: "Asia/Tokyo" });

  test("Firefox isolates too, and both browsers stop each excess and repeat a run exactly", async ({
    page,
  }) => {
    test.slow();
    site = await hostPage(withoutPolicy);
    const inChromium = await checkLimits(page, site);
    await page.close();
    const firefox = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() });
    try {
      const tab = await firefox.newPage();
      await checkIsolation(tab, site);
      expect(await checkLimits(tab, site)).toEqual(inChromium);
    } finally {
      await firefox.close();
    }
  });
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("Python is fetched only once it is used, and then works offline, also after an update", async ({
    page,
  }) => {
    let release = "old";
    site = await hostPage((file, content) =>
      file.endsWith("service-worker.js") ? String(content).replace('"version":"', `$&${release}`) : content,
    );
    const pythonRequests = () => site.requests.filter((it) => it.includes("pyodide"));
    const stored = () =>
      page.evaluate(async () => {
        const name = (await caches.keys()).find((it) => it.includes("pyodide"));
        return name && (await (await caches.open(name)).keys()).length;
      });
    await openPage(page, site.url);
    await expect(page.locator(".toast")).toHaveText("Ready to work offline.", { timeout: 30_000 });
    expect(pythonRequests()).toEqual([]);
    await reachSandbox(page);
    await runAsWorker(page, (port) => port.postMessage(null));
    await expect.poll(stored).toBe(5);

    release = "new";
    await page.evaluate(async () => (await navigator.serviceWorker.ready).update().then(() => {}));
    await Promise.all([page.waitForEvent("load"), button(page, "Update").click()]);
    const releases = () => page.evaluate(async () => (await caches.keys()).join());
    await expect.poll(releases).not.toContain(" old");
    site.stop();
    await reachSandbox(page);
    const { output } = await run(page, { source: "import sys; print(sys.implementation.name)", scenario });
    expect(output).toBe("cpython\n");
    expect(pythonRequests()).toHaveLength(5);
  });
});

test("Python runs in an embed on another site", async ({ page }) => {
  site = await hostPage();
  await page.goto(`${site.url.replace("127.0.0.1", "localhost")}missing.html`);
  await page.setContent(
    `<iframe src="${site.url}?embed=1" sandbox="allow-scripts allow-same-origin"></iframe>`,
  );
  const embed = await (await page.locator("iframe").elementHandle()).contentFrame();
  await reachSandbox(embed);
  expect(await run(embed, { source: "print(6 * 7)", scenario })).toMatchObject({ output: "42\n" });
});

test("from a disk, a page file with a program has Python, and the file without it says where it is", async ({
  page,
}) => {
  const programs = [{ id: "Copy", source: readFileSync("examples/da.py", "utf8") }];
  const file = {
    version: 1,
    scenario: { ...JSON.parse(scenario), programs },
  };
  const requests = [];
  page.on(
    "request",
    (request) => /^(blob|data):|\.html$/.test(request.url()) || requests.push(request.url()),
  );

  const withoutPython = test.info().outputPath("without.html");
  const fillIn = (tag) => tag + JSON.stringify(file).replaceAll("<", "\\u003c");
  writeFileSync(
    withoutPython,
    readFileSync("dist/edgewater.html", "utf8").replace('id="edgewater-document">', fillIn),
  );
  await page.goto(pathToFileURL(withoutPython).href);
  await button(page, "Run programs").click();
  await page.getByRole("button", { name: /^Copy ?failed/ }).click();
  await expect(page.getByText("could not be run")).toBeVisible();
  const remedy = page.getByText("Open your work in edgewater-python.html");
  await expect(remedy.filter({ visible: true })).toHaveCount(1);
  await expect(button(page, "Run again")).toHaveCount(0);

  await openPage(page, pathToFileURL(resolve("dist/edgewater-python.html")).href);
  await fromMenu(page, "Open");
  const buffer = Buffer.from(JSON.stringify(file));
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "s.json", mimeType: "application/json", buffer });
  await expect(title(page)).toHaveText(file.scenario.name);
  await button(page, "Share").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    button(page, "Download as a page").click(),
  ]);
  const pageFile = test.info().outputPath("with.html");
  await download.saveAs(pageFile);

  // The browser would else remember that the program may run.
  await page.evaluate(() => localStorage.clear());
  await page.goto(pathToFileURL(pageFile).href);
  await button(page, "Run programs").click();
  await expect
    .poll(() => metricsShown(page, "Copy"), { timeout: 60_000 })
    .toEqual(await metricsShown(page, "DA"));
  expect(requests).toEqual([]);
  expect(await page.locator("#licences").innerHTML()).toMatch(
    /Mozilla Public License Version 2.0.*PSF LICENSE/s,
  );
});
