import { readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { generate, play, run, simulate } from "../../npm/api.js";
import { call, call_with_progress, initSync } from "../../pkg/full/edgewater.js";
import { shareListener } from "../../www/core/shareListener";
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

test("the package's long calls say how far they are, and give the same results", () => {
  const scenario = generate({ apps: 4 });
  const calls = [
    (options) => run(scenario, "da", options),
    (options) => play(scenario, "stay:da", options),
    (options) => simulate(scenario, "da", { seconds: 3, ...options }),
  ];
  for (const call of calls) {
    const heard = [];
    // The listener may itself call the package.
    const onProgress = (progress) => heard.push(progress) && run(scenario, "efda");
    expect(call({ onProgress })).toEqual(call({}));
    expect(heard.some(({ share, remaining_s }) => share > 0.2 && share < 0.9 && remaining_s > 0)).toBe(true);
  }
});

test("what a listener throws reaches the caller, and later calls still work", () => {
  const scenario = generate({ apps: 4 });
  const onProgress = vi.fn(() => {
    throw new Error("from the listener");
  });
  expect(() => run(scenario, "da", { onProgress })).toThrow("from the listener");
  expect(onProgress).toHaveBeenCalledOnce();
  expect(run(scenario, "da").metrics.rejected_apps).toBe(0);
});

test("a call's time left counts from its first share, and its repeats do not set it back", () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  const heard = [];
  const onShare = shareListener((progress) => heard.push(progress));
  for (const [seconds, share] of [
    [100, 0.25],
    [105, 0.125],
    [110, 0.5],
  ]) {
    clock.mockReturnValue(1000 * seconds);
    onShare(share);
  }
  expect(heard).toEqual([{ share: 0.25 }, { share: 0.5, secondsLeft: 20 }]);
});

test("a call that is listened to still gets its file", () => {
  const request = JSON.stringify({ unnamed: "parse", options: {} });
  const bytes = new TextEncoder().encode("replicas,delay_ms,time_s\n1,0,2\n");
  const reply = call_with_progress("read_measurements", request, { hear: () => {} }, bytes);
  expect(JSON.parse(reply).operators).toMatchObject([{ measurements: [{ time_s: 2 }] }]);
});
