import { expect, test } from "vitest";
import { updateFrom } from "../../www/core/update";

const [a, b, c, d] = ["a", "b", "c", "d"].map((id) => ({ id }));
const scenarioWith = (apps) => ({ name: "n", sites: [a], links: [], apps });

test.each([
  ["nothing", [a, b, c], [], [3, 0]],
  ["a replaced element", [a, d, c], [d], [1, 1]],
  ["an added element", [a, b, c, d], [d], [3, 0]],
  ["a removed element", [b, c], [], [0, 2]],
  ["a repeated element", [a, b, b, c], [b], [2, 1]],
  ["another order", [c, b, a], [c, b, a], [0, 0]],
])("after a change of %s, an update has only what lies between the unchanged ends", (_, apps, sent, ends) => {
  const update = updateFrom(scenarioWith([a, b, c]), { scenario: scenarioWith(apps), what_if: { rates: 2 } });
  expect(update).toEqual({
    scenario: { name: "n", sites: [], links: [], apps: sent },
    what_if: { rates: 2 },
    unchanged: { sites: [1, 0], links: [0, 0], apps: ends },
  });
});
