// Measures the comparison: how well it follows the load slider on every example, and how soon its curves are complete.
import { fromMenu } from "../tests/browser/support/navigation.js";
import { openWith, timeEdits } from "./browser.js";
import { generated, median, report, withBrowser } from "./support.js";

const STEPS = 60;
const COMPLETE = '.comparison[aria-busy="false"][data-curves="complete"]';

/**
 * Runs in the page. It moves the slider by one stop in every frame, to and fro, as the fastest drag would. A frame
 * counts if its charts are new, and its picture and their values are both as they are with the slider at rest.
 */
async function drag(steps) {
  const slider = document.querySelector(".load-slider input");
  const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value").set.bind(slider);
  const moveTo = (stop) => {
    setValue(stop);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  };
  const nextFrame = () => new Promise(requestAnimationFrame);
  const textsOf = (selector, read) => Array.from(document.querySelectorAll(selector), read).join();
  // Positions are left out, since the picture is fitted again a frame after its labels take another row.
  const onScreen = () =>
    textsOf(".server, .chip", (it) => it.title) +
    textsOf(".lane", (it) => it.dataset.app) +
    textsOf(".app-label, .marker-values", (it) => it.textContent);
  // A chart is cleared whenever it is drawn.
  let isDrawn = false;
  const context = document.querySelector(".comparison canvas").getContext("2d");
  const clear = context.clearRect.bind(context);
  context.clearRect = (...area) => {
    isDrawn = true;
    clear(...area);
  };

  const stops = new Set();
  const drawnFrames = [];
  let direction = 1;
  await nextFrame();
  const started = performance.now();
  for (let step = 0; step < steps; step++) {
    if (slider.value === slider.max) direction = -1;
    if (slider.value === slider.min) direction = 1;
    moveTo(slider.valueAsNumber + direction);
    stops.add(slider.valueAsNumber);
    await nextFrame();
    if (isDrawn) drawnFrames.push(onScreen());
    isDrawn = false;
  }
  const frameMs = (performance.now() - started) / steps;

  const atRest = new Set();
  for (const stop of stops) {
    moveTo(stop);
    do await nextFrame();
    while (document.querySelector('.comparison[aria-busy="true"]'));
    atRest.add(onScreen());
  }
  return { shown: drawnFrames.filter((it) => atRest.has(it)).length, frameMs };
}

/** Runs in the page. It gives the time from pressing a button until the frame with the complete curves. */
function timeCurves(button, complete) {
  return new Promise((resolve) => {
    const started = performance.now();
    const observer = new MutationObserver(() => {
      if (!document.querySelector(complete)) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    });
    observer.observe(document, { subtree: true, attributeFilter: ["data-curves"] });
    button.click();
  });
}

await withBrowser(async (newPage, url) => {
  const page = await openWith(newPage, url);
  await fromMenu(page, "New");
  await page.locator("[data-example]").first().waitFor();
  const ids = await page.locator("[data-example]").evaluateAll((all) => all.map((it) => it.dataset.example));
  await page.keyboard.press("Escape");
  for (const id of ids) {
    await fromMenu(page, "New");
    await page.locator(`[data-example="${id}"]`).click();
    await page.getByRole("button", { name: "Place", exact: true }).click();
    await page.waitForSelector(COMPLETE);
    const { shown, frameMs } = await page.evaluate(drag, STEPS);
    report(
      `the slider on ${id}: frames with new picture and markers; a frame`,
      `${shown} of ${STEPS}; ${frameMs.toFixed(1)} ms`,
    );
  }
  await page.close();

  // Undoing and redoing the edit of a server has every point of the curves computed anew.
  const paper = await openWith(newPage, url, generated({ seed: 1 }));
  // Only a window this wide has room for all three charts beside the server's details.
  await paper.setViewportSize({ width: 1920, height: 1080 });
  await timeEdits(paper, 1);
  await paper.waitForSelector(COMPLETE);
  const times = [];
  for (let turn = 0; turn < 7; turn++) {
    const button = paper.getByRole("button", { name: turn % 2 ? /^Redo/ : /^Undo/ });
    times.push(await button.evaluate(timeCurves, COMPLETE));
    await paper.waitForTimeout(200);
  }
  report(
    "the three curves at the paper's size, from an edit until complete",
    `${median(times).toFixed(0)} ms`,
  );
});
