// Programming exercises with real Python: solving one, marking a class, and setting one.
import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import {
  downloaded,
  goal,
  handIn,
  lesson as lessonRow,
  markRows,
  openLesson,
  panel,
  press,
  reload,
  showMarks,
  takeLink,
} from "./support/classroom.js";
import { button, replaceCode } from "./support/editor.js";
import { expect, openPage, test } from "./support/page.js";

/** Python takes long to start on a busy machine. */
const patiently = expect.configure({ timeout: 120_000 });

const DA = readFileSync("examples/da.py", "utf8");
const EFDA = readFileSync("examples/efda.py", "utf8");
/** This is what the last lesson's hints describe. */
const WEIGHING_POWER = EFDA.replace(
  "delays[server] = delay",
  `deployment.admit(name, server)
                delays[server] = delay + 0.00001 * deployment.power()
                deployment.remove(name)`,
);

const code = (page) => page.getByRole("textbox", { name: "The program" });

async function run(page, text) {
  await replaceCode(code(page), text);
  await button(page, "Run").click();
}

const lessonFile = (name) => JSON.parse(readFileSync(`src/classroom/course/${name}.json`, "utf8"));

/** A student's draft as a file. Without a source, it has the starter. */
function workFile(student, lesson, source) {
  const document = lessonFile(lesson);
  const { id, program } = document.attachments.exercise;
  document.attachments.answers = { version: 2, exercise: id, student, base: { ...document.scenario } };
  document.scenario.programs = [{ id: "My program", source: source ?? program.starter }];
  return {
    name: `${student}.json`,
    mimeType: "application/json",
    buffer: Buffer.from(JSON.stringify(document)),
  };
}

test("a student mends a program by the instance that fails, and keeps code and points", async ({ page }) => {
  test.slow();
  await openLesson(page, "Write DA");
  await expect(panel(page)).toContainText("Run the program to check it.");
  await run(page, EFDA);
  await patiently(goal(page, 1)).toContainText(/instance 2 .* DA puts "bolt1" of "app1" on "hub-1"/);
  await press(goal(page, 1), "Show this instance");
  await expect(page.getByRole("region", { name: "Program", exact: true })).toContainText(
    "practice instance 2",
  );
  await expect(page.getByRole("region", { name: "Network" })).toContainText("app1");

  await run(page, DA);
  await patiently(panel(page)).toContainText("3 of 3 points");
  await replaceCode(code(page), "# half written");
  await reload(page);
  await expect(code(page)).toHaveText("# half written");
  await expect(panel(page)).toContainText("3 of 3 points");
  await press(page, "Leave the instance");
  await expect(page.getByRole("region", { name: "Network" })).not.toContainText("app1");

  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("without your changes since");
  await press(page, "Close");
  await press(page, "Run and hand in");
  await patiently(page.getByRole("dialog")).toContainText("You have 0 of 3 points.");
  await press(page, "Close");
  await page.goto(await handIn(page, "Ann"));
  await expect(panel(page)).toContainText("A hand-in by Ann");
});

test("a class's programs run only when asked, can be stopped, and keep their marks", async ({ page }) => {
  test.slow();
  const builtIn = 'from edgewater import Deployment\ndef place(problem): return Deployment(problem, "da")';
  const rejectingSome = WEIGHING_POWER.replace("in problem.apps:", "in list(problem.apps)[1:]:");
  const entries = [
    ["endless", "write-da", "def place(problem):\n    while True: pass", 0],
    ["efda", "write-efda", EFDA, 3],
    ["efda-starter", "write-efda", undefined, 0],
    ["da-for-efda", "write-efda", DA, 0],
    ["da", "write-da", DA, 3],
    ["da-starter", "write-da", undefined, 0],
    ["nothing-taken-back", "write-da", DA.replace("deployment.remove(name)", "pass"), 0],
    ["built-in", "write-da", builtIn, 0],
    ["both", "beat-both", WEIGHING_POWER, 5],
    ["both-starter", "beat-both", undefined, 0],
    ["efda-for-both", "beat-both", EFDA, 2],
    ["rejecting", "beat-both", rejectingSome, 0],
  ];
  await openPage(page);
  await showMarks(page);
  const files = entries.map(([student, lesson, source]) => workFile(student, lesson, source));
  await page.getByRole("region", { name: "Add hand-ins" }).locator("input[type=file]").setInputFiles(files);
  const totals = markRows(page).locator("strong");
  await expect(totals).toHaveText(entries.map(() => "–"));
  await expect(markRows(page).first()).toContainText("Its program has not been run");

  await press(page, "Run programs");
  await expect(page.getByRole("progressbar", { name: "Programs run" })).toBeVisible();
  await press(page, "Stop");
  await press(page, "Run programs");
  const expected = entries.map((it) => String(it[3]));
  await patiently(totals).toHaveText(expected);
  await page.reload();
  await expect(totals).toHaveText(expected);
  expect(await downloaded(page, "Download CSV")).toContain("both,5,5,2,3,");

  await press(page, "endless");
  await expect(code(page)).toContainText("while True: pass");
  await expect(goal(page, 1)).toContainText("stopped after 5,000,000 steps of work");
});

test("a teacher's solution is checked within the budget, and stays out of the handout", async ({ page }) => {
  test.slow();
  await openLesson(page, "Beat both", "Adapt for my class");
  await replaceCode(page.getByRole("textbox", { name: "Starter" }), "# Begin here.");
  await press(page, "Write my solution");
  await run(page, WEIGHING_POWER);
  await patiently(panel(page)).toContainText("Your solution meets the goals");
  await expect(panel(page)).not.toContainText("to leave students room");
  await press(page, "Edit the exercise");
  await press(page, "Hand out");
  await page.goto(await takeLink(page));
  await expect(button(page, "Begin")).toBeVisible();
  await expect(button(page, "Run programs")).toHaveCount(0);
  await press(page, "Begin");
  await expect(code(page)).toHaveText("# Begin here.");
});

test("a lesson opens at its top on a phone, and the file without Python offers no further check", async ({
  page,
}) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await openPage(page, pathToFileURL(resolve("dist/edgewater.html")).href);
  await press(page, "Learn");
  const start = button(lessonRow(page, "Write DA"), "Start");
  await start.scrollIntoViewIfNeeded();
  expect(await page.evaluate(() => scrollY)).toBeGreaterThan(0);
  await start.click();
  await expect(panel(page)).toContainText("Run the program to check it.");
  expect(await page.evaluate(() => scrollY)).toBe(0);

  await button(page, "Run").click();
  await expect(panel(page)).toContainText("Open your work in edgewater-python.html");
  await expect(button(page, "Check again")).toHaveCount(0);
});
