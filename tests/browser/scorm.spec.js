// SCORM packages: made by a teacher, run in a course platform under an independent runtime, and marked afresh.
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  goal,
  markRows,
  openSolvedCopy,
  panel,
  paste,
  place,
  press,
  showMarks,
} from "./support/classroom.js";
import { button, replaceCode } from "./support/editor.js";
import { host } from "./support/host.js";
import { expect, openPage, test } from "./support/page.js";
import { startPlatform, unzip } from "./support/platform.js";

const SCORE = "cmi.core.score.raw";
const STATUS = "cmi.core.lesson_status";
const PYTHON = { timeout: 90_000 };

const servers = [];
test.afterEach(() => {
  for (const server of servers.splice(0)) server.stop();
});

async function downloadedBytes(page, scope, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(scope, name).click()]);
  return readFile(await download.path());
}

async function upload(page, name) {
  const files = unzip(await downloadedBytes(page, page, name));
  const platform = await startPlatform(files);
  servers.push(platform);
  return { platform, files };
}

async function uploadOwnExercise(page) {
  await openSolvedCopy(page);
  await press(page, "Hand out");
  const uploaded = await upload(page, "SCORM package");
  await press(page, "Close");
  return uploaded;
}

/** Opens the platform's player in a new window of this browser. `sco` is the frame with the exercise. */
async function launch(context, address) {
  const window = await context.newPage();
  await window.goto(address);
  const sco = window.frameLocator("iframe");
  await expect(panel(sco).getByRole("status").first()).toContainText("points");
  return { window, sco, status: sco.locator(".platform-status") };
}

/** The calls that the runtime has answered with an error. */
const refused = (window) => window.evaluate(() => globalThis.refused);

/** Unloads the exercise, as a platform does when a student goes on to something else. */
const leave = (window) => window.evaluate(() => document.querySelector("iframe").remove());

/** The name and the points in each row of the teacher's table. */
const marks = (page) => markRows(page).locator("th, strong");

async function predict(sco) {
  await button(goal(sco, 1), "cloud").click();
  await button(goal(sco, 1), "Check").click();
}

test("an exercise reports its score, resumes on another computer, and is marked afresh", async ({
  page,
  context,
  browser,
}) => {
  const { platform, files } = await uploadOwnExercise(page);
  expect([...files.keys()]).toEqual(["imsmanifest.xml", "index.html"]);
  const [, held] = String(files.get("index.html")).match(/id="edgewater-document">([^<]*)/);
  // It is the single file without Python.
  expect(files.get("index.html").length).toBeLessThan((await stat("dist/edgewater.html")).size + 20_000);
  expect(held).toContain('"exercise"');
  expect(held).not.toMatch(/"mine"|"author"/);

  const first = await launch(context, platform.launch("ann"));
  expect(platform.valuesOf("ann")).toMatchObject({ [STATUS]: "incomplete", [SCORE]: "" });
  await expect(first.sco.getByRole("button", { name: /Learn|Share|Scenario menu|Start/ })).toHaveCount(0);
  await predict(first.sco);
  await expect(first.status).toHaveText("Saved: 1 of 4");
  expect(await refused(first.window)).toEqual([]);
  await first.window.close();
  const left = { [STATUS]: "incomplete", [SCORE]: "25", "cmi.core.exit": "suspend" };
  expect(platform.valuesOf("ann")).toMatchObject(left);

  const elsewhere = await browser.newContext();
  const second = await launch(elsewhere, platform.launch("ann"));
  await expect(panel(second.sco)).toContainText("1 of 4 points");
  await place(second.sco, { clean: "floor", plan: "floor" });
  await expect(second.status).toHaveText("Saved: 4 of 4");
  // Trying something worse costs nothing.
  await place(second.sco, { plan: "cloud" });
  await expect(panel(second.sco)).toContainText("1 of 4 points");
  await leave(second.window);
  expect(await second.window.evaluate(() => window.API.isTerminated())).toBe(true);
  expect(await refused(second.window)).toEqual([]);
  await expect.poll(() => platform.valuesOf("ann")["cmi.core.total_time"]).toMatch(/[1-9]/);
  const done = { [STATUS]: "completed", [SCORE]: "100" };
  expect(platform.valuesOf("ann")).toMatchObject(done);

  const answers = platform.valuesOf("ann")["cmi.suspend_data"];
  const review = await launch(elsewhere, platform.launch("ann", { mode: "review" }));
  await expect(review.status).toHaveText("Not recorded");
  await expect(panel(review.sco)).toContainText("4 of 4 points");
  await place(review.sco, { clean: "cloud" });
  await leave(review.window);
  expect(await refused(review.window)).toEqual([]);
  expect(platform.valuesOf("ann")).toMatchObject({ ...done, "cmi.suspend_data": answers });
  await elsewhere.close();
  expect(new Set(platform.requests)).toEqual(new Set(["/play", "/package/index.html", "/commit"]));

  await showMarks(page);
  await paste(page, platform.report());
  await expect(marks(page)).toHaveText(["ann", "4"]);
  await press(markRows(page), "ann");
  await expect(panel(page)).toContainText("4 of 4 points");
});

test("a failed commit is shown and tried again, and a closed window loses nothing", async ({
  page,
  context,
}) => {
  const { platform } = await uploadOwnExercise(page);
  const first = await launch(context, platform.launch("ann"));
  platform.isDown = true;
  await predict(first.sco);
  await expect(first.status).toHaveText("Not saved");
  await expect(first.sco.getByRole("alert")).toContainText("has not saved your latest work");
  platform.isDown = false;
  await expect(first.status).toHaveText("Saved: 1 of 4");
  await expect(first.sco.getByRole("alert")).toHaveCount(0);
  expect(platform.valuesOf("ann")[SCORE]).toBe("25");

  platform.isDown = true;
  await place(first.sco, { clean: "floor", plan: "floor" });
  await expect(panel(first.sco)).toContainText("4 of 4 points");
  await button(first.sco, "Hand in a file").click();
  const file = await downloadedBytes(first.window, first.sco, "Download as a file");
  await first.window.goto("about:blank");
  await first.window.close();
  await showMarks(page);
  await paste(page, String(file));
  await expect(marks(page)).toHaveText(["ann", "4"]);
  expect(platform.valuesOf("ann")[SCORE]).toBe("25");
  platform.isDown = false;

  const other = await launch(context, platform.launch("bob"));
  await expect(panel(other.sco)).toContainText("0 of 4 points");
  await button(other.sco, "Hand in").click();
  await button(other.sco, "End the attempt").click();
  await expect(other.sco.getByRole("dialog")).toContainText("It is handed in.");
  expect(platform.valuesOf("bob")).toMatchObject({ [STATUS]: "completed", [SCORE]: "0" });

  const again = await launch(context, platform.launch("ann"));
  await expect(again.status).toHaveText("Saved: 4 of 4");
  expect(platform.valuesOf("ann")).toMatchObject({ [STATUS]: "completed", [SCORE]: "100" });
  expect(await refused(again.window)).toEqual([]);
  expect(await again.window.evaluate(() => Object.keys(localStorage))).not.toContainEqual(
    expect.stringContaining("unsent"),
  );
});

test("the course, made from the single file, keeps a program and also works without a platform", async ({
  page,
  context,
  browser,
}) => {
  test.slow();
  await openPage(page, pathToFileURL(resolve("dist/edgewater-python.html")).href);
  await press(page, "Learn");
  const { platform } = await upload(page, "SCORM package");

  // The platform opens a window of another origin, with the lesson in a frame.
  const sco = "lesson-17.html";
  const wrapper = await host((_, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end(`<iframe src="${platform.url}package/${sco}" width="1240" height="690"></iframe>`),
  );
  servers.push(wrapper);
  const opener = await context.newPage();
  await opener.goto(platform.launch("ann", { sco, framed: false }));
  const [popup] = await Promise.all([
    opener.waitForEvent("popup"),
    opener.evaluate((address) => void window.open(address), wrapper.url),
  ]);
  const lesson = popup.frameLocator("iframe");
  const source = await readFile("examples/efda.py", "utf8");
  await replaceCode(lesson.locator(".cm-content"), source);
  await button(lesson, "Run").click();
  await expect.poll(() => platform.valuesOf("ann", sco)[SCORE], PYTHON).toBe("100");
  expect(await refused(opener)).toEqual([]);
  await popup.close();

  // On another computer the program has not been run, and so earns nothing there yet.
  const elsewhere = await browser.newContext();
  const again = await launch(elsewhere, platform.launch("ann", { sco }));
  await expect(again.sco.locator(".cm-content")).toContainText("try_admit");
  await expect(panel(again.sco)).toContainText("Run the program to check it.");
  await expect(again.status).toHaveText("Saved: 3 of 3");
  await leave(again.window);
  await elsewhere.close();
  expect(platform.valuesOf("ann", sco)).toMatchObject({ [STATUS]: "completed", [SCORE]: "100" });

  await press(page, "Mark hand-ins");
  await paste(page, platform.report());
  await press(page, "Run programs");
  await expect(marks(page)).toHaveText(["ann", "3"], PYTHON);

  await page.goto(`${platform.url}package/lesson-2.html`);
  await expect(page.getByText("No course platform was found")).toBeVisible();
  await expect(panel(page)).toContainText("Utilisation and queueing");
  await expect(page.getByLabel("Your name or student number")).toBeVisible();
});
