import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { generate } from "../../npm/api.js";
import { call, call_with_progress, initSync } from "../../pkg/full/edgewater.js";
import { updateFrom } from "../../www/core/update";

initSync({ module: readFileSync("pkg/full/edgewater_bg.wasm") });

function sharesOf(name, request) {
  const shares = [];
  call_with_progress(name, JSON.stringify(request), { hear: (share) => shares.push(share) });
  return shares;
}

test("one call says how far it is, in placing and within a timeline's only moment", () => {
  call("open", JSON.stringify(updateFrom(undefined, { scenario: generate({ apps: 4 }), what_if: {} })));
  expect(sharesOf("place", "da")).toEqual([0.25, 0.5, 0.75]);
  call("timeline_start", JSON.stringify({ policies: ["stay"], chosen: { contender: "da", placer: "da" } }));
  expect(sharesOf("job_advance", 1)).toEqual([0.25, 0.5, 0.75]);
});
