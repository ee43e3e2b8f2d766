// When an edit reaches the picture.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { openTab, smallScenario } from "./support/tab.js";

let tab;
let isDrawn;
let useResultsStore;
beforeEach(async () => {
  tab = await openTab();
  ({ useResultsStore } = await import("../../www/state/results/results"));
  const { useDrawnScenario } = await import("../../www/state/results/drawnScenario");
  isDrawn = () => useDrawnScenario.getState() === tab.openScenario();
  tab.openDocument({ scenario: smallScenario() });
  vi.useFakeTimers();
});
afterEach(() => vi.useRealTimers());

const edit = (options) =>
  tab.change(
    "Double the capacity",
    ({ links }) => {
      links[0].bps *= 2;
    },
    options,
  );

test.each([
  ["its results come", () => useResultsStore.setState({ results: {} })],
  ["they are slow", () => vi.advanceTimersByTime(30)],
  ["something is selected", () => tab.setView({ selection: [{ kind: "link", index: 0 }] })],
  ["it is undone", () => tab.undo()],
  ["a cosmetic edit follows", () => edit({ cosmetic: true })],
  ["another document is opened", () => tab.openDocument({ scenario: smallScenario() })],
])("an edit is drawn once %s", (_, happen) => {
  expect(isDrawn()).toBe(true);
  edit();
  expect(isDrawn()).toBe(false);
  happen();
  expect(isDrawn()).toBe(true);
});
