// Each stored form opens from its frozen example, and is still written as that example has it.
import { readFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { blockStorage, fill, fillDatabase, frozen, makeLocalStorageFull } from "./support/storage.js";
import { openTab } from "./support/tab.js";

describe("preferences", () => {
  const load = () => import("../../www/storage/preferences");

  test.each(["preferences-unversioned.json", "preferences-1.json"])("%s opens", async (file) => {
    const { readTheme, isNewToTour } = await load();
    expect([readTheme(), isNewToTour()]).toEqual([undefined, true]);
    fill(localStorage, frozen(file));
    expect([readTheme(), isNewToTour()]).toEqual(["dark", false]);
  });

  test("they are written as version 1, which outranks the older keys", async () => {
    const { readTheme, writeTheme, writeToured } = await load();
    writeTheme("dark");
    writeToured();
    expect({ ...localStorage }).toEqual(frozen("preferences-1.json"));
    fill(localStorage, { "edgewater-theme": "light" });
    expect(readTheme()).toBe("dark");
  });

  test("the time of the last reminder opens", async () => {
    fill(localStorage, frozen("reminded-1.json"));
    expect((await load()).readReminderTime()).toBe(1798718400000);
  });

  test("blocked storage gives the defaults, and no invitation to the tour", async () => {
    blockStorage();
    const { readTheme, writeTheme, isNewToTour } = await load();
    expect([writeTheme("dark"), readTheme(), isNewToTour()]).toEqual([false, undefined, false]);
  });
});

describe("what a tab keeps over a reload", () => {
  test("its view and its section of Learn open", async () => {
    const lastView = frozen("last-view-1.json");
    fill(sessionStorage, { "edgewater-view-1": JSON.stringify(lastView), ...frozen("learn-section-1.json") });
    expect((await import("../../www/storage/lastView")).readLastView()).toEqual(lastView);
    expect((await import("../../www/storage/learnSection")).readLearnSection()).toBe("marks");
  });

  test("an entry of the history opens without a version, and is written with one", async () => {
    const { readHistoryEntry, writeHistoryEntry } = await import("../../www/storage/historyEntry");
    const entry = frozen("history-entry-unversioned.json");
    history.replaceState(entry, "");
    expect(readHistoryEntry()).toEqual(entry);
    writeHistoryEntry("replaceState", entry);
    expect(history.state).toEqual(frozen("history-entry-1.json"));
    expect(readHistoryEntry()).toEqual(entry);
    history.replaceState({ ...entry, version: 2 }, "");
    expect(readHistoryEntry()).toBeUndefined();
  });

  test("answers that a course platform may lack open for their own student only", async () => {
    const stored = frozen("unsent-1.json");
    fill(localStorage, stored);
    const { readUnsent } = await import("../../www/storage/unsentAnswers");
    expect([readUnsent("course/greedy", "ann")]).toEqual(Object.values(stored));
    expect(readUnsent("course/greedy", "bob")).toBe("");
  });

  test("an embed finds its reader's draft by its address", async () => {
    localStorage.setItem(readFileSync("tests/frozen/embed-edits-1.txt", "utf8").trim(), "4-5-6");
    vi.stubGlobal("location", {
      search: "?embed=1",
      hash: "#ew=1start-of-the-link-1I1SGGRkYmdTWAgAa79fab52",
    });
    expect((await import("../../www/storage/embedDraft")).readEmbedDraft()).toBe("4-5-6");
  });

  test("the opening mark means a crash, unless another tab holds its lock", async () => {
    const crashedWhileOpening = (await import("../../www/storage/crashMarks")).openingMark.wasLeft;
    const held = [];
    vi.stubGlobal("navigator", { locks: { query: async () => ({ held }) } });
    expect(await crashedWhileOpening()).toBe(false);
    fill(localStorage, frozen("opening-1.json"));
    expect(await crashedWhileOpening()).toBe(true);
    held.push({ name: "edgewater-opening-1" });
    expect(await crashedWhileOpening()).toBe(false);
  });
});

describe("attempts at exercises", () => {
  const load = () => import("../../www/storage/attempts");
  const first = { points: 4, out_of: 5, student: "", draft: "1-2-3" };
  const second = { points: 1, out_of: 5, student: "Student 2", draft: "7-8-9" };

  test("version 1 opens as a list of one, and version 2 outranks it", async () => {
    fill(localStorage, frozen("progress-1-and-2.json"));
    const { readAttempts } = await load();
    expect(readAttempts("course/rates")).toEqual([first]);
    expect(readAttempts("course/greedy").map(({ draft }) => draft)).toEqual(["7-8-9", "4-5-6"]);
    expect(readAttempts("course/other")).toEqual([]);
  });

  test("an attempt of version 1 stays beside a new one, and does not come back once forgotten", async () => {
    fill(localStorage, frozen("progress-1-and-2.json"));
    const { readAttempts, recordAttempt, forgetAttempt } = await load();
    recordAttempt("course/rates", second);
    expect(JSON.parse(localStorage.getItem("edgewater-progress-2 course/rates"))).toEqual([second, first]);
    forgetAttempt("course/rates", first);
    forgetAttempt("course/rates", second);
    expect(readAttempts("course/rates")).toEqual([]);
  });

  test("an attempt that full storage refuses lasts for the visit", async () => {
    fill(localStorage, frozen("progress-1-and-2.json"));
    makeLocalStorageFull();
    const { readAttempts, recordAttempt } = await load();
    recordAttempt("course/rates", second);
    expect(readAttempts("course/rates")).toEqual([second, first]);
  });
});

describe("drafts", () => {
  test("each draft of the first release opens whole", async () => {
    const { drafts } = frozen("browser-1.json");
    await fillDatabase("edgewater", "drafts", Object.entries(drafts));
    const tab = await openTab();
    const summaries = await tab.listDrafts();
    expect(summaries).toHaveLength(Object.keys(drafts).length / 2);
    for (const { id, view } of summaries) {
      const { scenario, attachments } = JSON.parse(drafts[`document:${id}`]);
      const show = await tab.loadDraft(id);
      show();
      expect(tab.currentDoc()).toMatchObject({ scenario, attachments, view });
    }
  });

  test("a draft of a newer version is refused, and says why", async () => {
    const { summary, document } = frozen("draft-1.json");
    const records = { "summary:frozen": { ...summary, version: 2 }, "document:frozen": document };
    await fillDatabase("edgewater", "drafts", Object.entries(records));
    await expect((await openTab()).loadDraft("frozen")).rejects.toThrow("A newer Edgewater saved it.");
  });

  test("a deleted draft of version 1 can be restored", async () => {
    const { entry, document } = frozen("draft-bin-1.json");
    await fillDatabase(
      "edgewater",
      "drafts",
      Object.entries({ "bin:binned": entry, "document:binned": document }),
    );
    await (await import("../../www/storage/drafts/manage")).restoreDraft("binned");
    const { readDraft } = await import("../../www/storage/drafts/read");
    expect(await readDraft("frozen")).toEqual({ summary: entry.summary, document });
  });
});

describe("the table of marks", () => {
  test.each(["marks-1.json", "marks-1-editions.json"])("%s opens, without what is newer", async (file) => {
    const entries = frozen(file);
    await fillDatabase("edgewater-marks", "marks", [...entries, ["hand-in newer", { version: 2 }]]);
    const { readMarks } = await import("../../www/storage/marks");
    expect(Object.fromEntries(await readMarks())).toEqual(Object.fromEntries(entries));
  });

  test("hand-ins come back in the order in which they were added", async () => {
    const { handInEntries, readMarks, writeMarks } = await import("../../www/storage/marks");
    const handIns = Array.from({ length: 12 }, (_, index) => ({ source: `file ${index}` }));
    await writeMarks(handInEntries(handIns));
    expect((await readMarks()).map(([, { received }]) => received)).toEqual(handIns);
  });
});

describe("sweeps", () => {
  const load = () => import("../../www/storage/sweepRuns");
  const { local_storage, indexed_db } = frozen("sweep-browser-1.json");

  test("stopped sweeps and stored runs of version 1 open", async () => {
    fill(localStorage, local_storage);
    const { wasStopped } = await import("../../www/storage/stoppedSweeps");
    expect([wasStopped("1067eb6e822736550f0028744e028a51"), wasStopped("another")]).toEqual([true, false]);
    await fillDatabase("edgewater-lab", "runs", Object.entries(indexed_db));
    const { ledger, ...runs } = indexed_db;
    const cells = ledger.cells.map(([cell]) => cell);
    expect(await (await load()).readRuns(cells)).toEqual(Object.values(runs));
  });

  test("runs of a newer version are neither read nor written over", async () => {
    const ledger = { ...indexed_db.ledger, version: 2 };
    await fillDatabase("edgewater-lab", "runs", Object.entries({ ...indexed_db, ledger }));
    const { readRuns, writeRuns } = await load();
    const [[cell]] = ledger.cells;
    expect(await readRuns([cell])).toEqual([]);
    expect(await writeRuns([cell], [{ cell, name: "7-0", text: "" }])).toBe(false);
  });

  test("a full cache evicts the least recently used cell, and never one of the sweep's own", async () => {
    const { readRuns, writeRuns } = await load();
    // Two of these fit in the cache, and three do not.
    const runOf = (cell) => ({ cell, name: "0", text: cell.repeat(12_000_000) });
    const storedCells = async () => (await readRuns(["a", "b", "c"])).map((text) => text[0]);
    await writeRuns(["a"], [runOf("a")]);
    await writeRuns(["b"], [runOf("b")]);
    await readRuns(["a"]);
    expect(await writeRuns(["c"], [runOf("c")])).toBe(true);
    expect(await storedCells()).toEqual(["a", "c"]);
    expect(await writeRuns(["a", "b", "c"], [runOf("b")])).toBe(false);
    expect(await storedCells()).toEqual(["a", "c"]);
  });
});
