// Algorithms of one's own with the npm package.

import { readdirSync, readFileSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { algorithms, Deployment, generate, Problem, run } from "../../npm/api.js";
import { initSync } from "../../pkg/full/edgewater.js";

// The package's own entry point finds this file by a URL, which Vitest rewrites.
initSync({ module: readFileSync("pkg/full/edgewater_bg.wasm") });

const readCase = (name) => JSON.parse(readFileSync(`tests/cases/${name}`, "utf8"));

test("the manual's DA and EFDA equal the built-in ones", () => {
  const manual = readFileSync("docs/reference/javascript.md", "utf8");
  const [, code] = manual.match(/```js\nimport \{ Deployment \} from "edgewater";(.*?)```/s);
  const own = new Function("Deployment", `${code.replaceAll("export ", "")} return { da, efda };`)(
    Deployment,
  );
  const cases = readdirSync("tests/cases").filter((name) => /(?<!expected)\.json$/.test(name));
  expect(cases.length).toBeGreaterThan(15);
  for (const scenario of [...cases.map(readCase), generate({ seed: 3, apps: 10 })])
    for (const id of ["da", "efda"])
      expect(own[id](new Problem(scenario)).placement()).toEqual(run(scenario, id).placement);
}, 60_000);

test("a problem has its routes, and a partly placed application draws power", () => {
  const problem = new Problem(readCase("by-hand-seconds.json"));
  expect([problem.hops("w1", "e1"), problem.latency("w1", "w1")]).toEqual([2, 0]);
  const deployment = new Deployment(problem);
  expect([deployment.isOn("w1"), deployment.power()]).toEqual([false, 0]);
  deployment.put("figure-1", "t3", "w1");
  expect([deployment.isOn("w1"), deployment.power() > 0, deployment.placement()]).toEqual([true, true, {}]);
  expect(() => deployment.tryAdmit("figure-1", "w1")).toThrow("only partly placed");
});

test("a scenario's program is left out, with a warning", () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const scenario = { ...generate({ apps: 1 }), programs: [{ id: "mine", source: "" }] };
  expect(algorithms(scenario)).toEqual(["da", "efda", "mbfd", "mcfa"]);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('Left out the program "mine"'));
  expect(() => run(scenario, "program:mine")).toThrow("mine");
  warn.mockRestore();
});
