// Consent to run programs, the text that is being typed, and the list of a person's own algorithms.
import { readFileSync } from "node:fs";
import { CompletionContext } from "@codemirror/autocomplete";
import { python } from "@codemirror/lang-python";
import { EditorState } from "@codemirror/state";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { blockStorage, fill, frozen } from "./support/storage.js";
import { openTab, smallScenario } from "./support/tab.js";

const SOURCE = "def place(problem):\n    return {}\n";

async function visit() {
  const tab = {
    ...(await openTab()),
    ...(await import("../../www/core/consent")),
    ...(await import("../../www/state/programs/typed")),
    ...(await import("../../www/features/place/own/edits")),
  };
  await (await import("../../www/state/programs/rememberConsent")).rememberConsent();
  return tab;
}

/** A run that goes on until it is aborted. */
const endless = (signal) =>
  new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
const never = new AbortController().signal;
const settle = () => new Promise(setImmediate);

describe("consent", () => {
  test("a run waits for consent to its exact text, and for consent again after Stop", async () => {
    const tab = await visit();
    const run = vi.fn().mockImplementationOnce(endless).mockResolvedValue("placed");
    const answer = tab.withConsent(SOURCE, never, run);
    tab.allowPrograms([`${SOURCE} `]);
    await settle();
    expect(run).not.toHaveBeenCalled();
    tab.allowPrograms([SOURCE]);
    await settle();
    tab.stopPrograms([SOURCE]);
    await settle();
    expect(run.mock.calls.map(([signal]) => signal.aborted)).toEqual([true]);
    expect((await import("../../www/storage/consent")).readConsent()).toEqual([`${SOURCE} `]);
    tab.allowPrograms([SOURCE]);
    expect(await answer).toBe("placed");
  });

  test("a run that is no longer wanted stops waiting, and never starts", async () => {
    const tab = await visit();
    const [wanted, run] = [new AbortController(), vi.fn()];
    const answer = tab.withConsent(SOURCE, wanted.signal, run);
    wanted.abort(new Error("replaced"));
    tab.allowPrograms([SOURCE]);
    await expect(answer).rejects.toThrow("replaced");
    expect(run).not.toHaveBeenCalled();
  });

  test("it is stored as version 1, unless it is for one visit", async () => {
    const first = await visit();
    first.allowPrograms([SOURCE]);
    first.allowPrograms(["a hand-in"], { remember: false });
    expect({ ...localStorage }).toEqual(frozen("consent-1.json"));
    expect([SOURCE, "a hand-in"].map((await visit()).mayRun)).toEqual([true, false]);
  });

  test("the oldest texts make room, by number and by length", async () => {
    const { changeConsent, readConsent } = await import("../../www/storage/consent");
    for (let number = 1; number <= 201; number++) changeConsent([`${number}`], []);
    expect([readConsent().length, readConsent().at(-1)]).toEqual([200, "2"]);
    for (const letter of "abcd") changeConsent([letter.repeat(100_000)], []);
    expect(readConsent().map((it) => it[0])).toEqual(["d", "c", "b"]);
  });

  test("it lasts for the visit where storage is blocked", async () => {
    blockStorage();
    const tab = await visit();
    tab.allowPrograms([SOURCE]);
    expect(await tab.withConsent(SOURCE, never, async () => "placed")).toBe("placed");
  });

  test.each([
    ["closed", true],
    ["crashed", false],
  ])("after a tab %s during a run, whether the program runs unasked is %s", async (ending, runs) => {
    vi.stubGlobal("navigator", {});
    fill(localStorage, frozen("consent-1.json"));
    const tab = await visit();
    void tab.withConsent(SOURCE, never, endless);
    expect({ ...localStorage }).toMatchObject(frozen("running-1.json"));
    if (ending === "closed") tab.close();
    const next = await visit();
    expect(next.mayRun(SOURCE)).toBe(runs);
    next.allowPrograms([SOURCE]);
    expect((await visit()).mayRun(SOURCE)).toBe(true);
  });
});

describe("writing", () => {
  let tab;
  beforeEach(async () => {
    tab = await visit();
    const programs = ["One", "Two"].map((id) => ({ id, source: SOURCE }));
    tab.openDocument({ scenario: { ...smallScenario(), programs } });
  });
  const programs = () => tab.state().scenario.programs;
  const texts = () => programs().map((it) => [it.id, tab.textOf(it)]);
  const own = () => tab.ownAlgorithms(tab.state().scenario);

  test("typing gives no consent, starts no run and adds no undo step, and Run does each once", () => {
    const { setting, past } = tab.state();
    for (const text of ["x", "x =", "x = 1"]) tab.setTyped("One", text);
    expect([tab.state().setting === setting, tab.state().past, tab.mayRun("x = 1")]).toEqual([
      true,
      past,
      false,
    ]);
    expect(tab.unrunIn(tab.currentDoc())).toEqual(["One"]);
    tab.runTyped(programs()[0]);
    expect(tab.unrunIn(tab.currentDoc())).toEqual([]);
    expect(tab.state().setting.scenario.programs[0].source).toBe("x = 1");
    expect([tab.state().past.length, tab.state().attachments]).toEqual([past.length + 1, {}]);
    expect(["x = 1", SOURCE].map(tab.mayRun)).toEqual([true, false]);
  });

  test("typed text survives undoing another edit, and undoing its own run", () => {
    tab.renameOpenDocument("Other");
    tab.setTyped("One", "ran");
    tab.runTyped(programs()[0]);
    tab.setTyped("Two", "half");
    tab.undo();
    tab.undo();
    expect([tab.state().scenario.name, programs()[0].source]).toEqual(["Small", SOURCE]);
    expect(Object.fromEntries(texts())).toEqual({ One: "ran", Two: "half" });
  });

  test("it follows a rename and its undo, leaves the document with its program, and comes back with it", () => {
    tab.setTyped("One", "before");
    tab.renameOwn(own()[0], "Uno");
    expect(texts()[0]).toEqual(["Uno", "before"]);
    tab.setTyped("Uno", "secret");
    tab.undo();
    expect(texts()[0]).toEqual(["One", "secret"]);
    tab.removeOwn(own()[0]);
    expect(JSON.stringify(tab.currentDoc())).not.toContain("secret");
    tab.undo();
    expect(Object.fromEntries(texts())).toEqual({ One: "secret", Two: SOURCE });
  });

  test("it is stored as version 1", () => {
    const doc = frozen("typed-1.json");
    tab.openDocument({ ...doc, scenario: { ...smallScenario(), programs: doc.scenario.programs } });
    const [[id, text]] = texts();
    expect([text, tab.state().view.writing]).toEqual(["def place(problem):\n    for name in", true]);
    tab.setTyped(id, "");
    tab.setTyped(id, text);
    expect(tab.state().attachments).toEqual(doc.attachments);
  });

  test("the view, the slides and the sweep follow a rename, and let go of what is removed", () => {
    const naming = (id) => ({
      slides: { version: 1, slides: [{ caption: "", view: id ? { contender: id } : {} }] },
      sweep: id ? { algorithms: ["da", id], baseline: `stay:${id}` } : { algorithms: ["da"] },
    });
    const named = () => [tab.state().view.contender, tab.state().view.placer, tab.state().attachments];
    tab.setAttachments(naming("program:One"));
    tab.setView({ contender: "program:One", placer: "program:One" });
    expect(() => tab.renameOwn(own()[0], "two")).toThrow("is taken");
    tab.renameOwn(own()[0], "Uno");
    const renamed = ["program:Uno", "program:Uno", naming("program:Uno")];
    expect(named()).toEqual(renamed);
    tab.removeOwn(own()[0]);
    expect(named()).toEqual(["da", undefined, naming()]);
    tab.undo();
    expect(named()).toEqual(renamed);
  });
});

test("completion offers every public method of the Python package's classes, with its description", async () => {
  const { CLASSES } = await import("../../www/ui/code/completion");
  const members = CLASSES.flatMap((it) => it.members);
  const source = readFileSync("python/edgewater/_deployment.py", "utf8");
  const methods = [...source.matchAll(/^ {4}def ([a-z]\w*)/gm)].map(([, name]) => name);
  expect(members.map(({ label }) => label)).toEqual(expect.arrayContaining([...methods, "servers", "bolts"]));
  expect(members.find(({ label }) => label === "move")).toEqual({
    label: "move",
    detail: "(app, bolt, server)",
    info: expect.stringMatching(/^Moves one bolt/),
  });
});

test.each([
  ['deployment.metrics()["', true],
  ["if after['tot", true],
  ['problem.apps["', false],
  ['names = ["', false],
  ['# after["', false],
])("after %s, whether completion offers the keys of the metrics is %s", async (doc, offers) => {
  const { completeOurNames } = await import("../../www/ui/code/completion");
  const state = EditorState.create({ doc, extensions: python() });
  const labels = completeOurNames(new CompletionContext(state, doc.length, false))?.options.map(
    (it) => it.label,
  );
  expect(labels).toEqual(offers ? expect.arrayContaining(["total_delay", "missed_deadlines"]) : undefined);
});
