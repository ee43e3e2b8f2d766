// Compares the plan, for five seeds of its search, with HiGHS, the front and the lower bounds.
// Arguments choose cases by name, as in `node benches/plan.js plan-gap synthetic-4`.
// SEEDS sets another number of seeds.
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import "../npm/node.js";
import { call } from "../pkg/full/edgewater.js";
import { CASES, scenarioOf } from "./planScenarios.js";
import { BINARY, generated, median } from "./support.js";

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 5) }, (_, seed) => seed);
const HIGHS_SECONDS = 20;
/** The most that a plan may be dearer than HiGHS's best. */
const TARGET = 0.02;
const CACHE = "target/highs";
const python = process.env.EDGEWATER_PYTHON;

const saved = (name) => ({ name, read: () => readFileSync(`benches/scenarios/${name}.json`, "utf8") });
const shops = () => call("example", '"shops"');
const large = (apps) => ({
  name: `generated-${apps}`,
  read: () => generated({ seed: 1, apps }),
  least: "energy",
});
const cases = [
  saved("plan-gap"),
  saved("plan-under-front"),
  ...CASES.map((it) => ({ name: `synthetic-${it.seed}`, read: () => scenarioOf(it), least: it.least })),
  ...[
    { name: "shops", read: shops },
    { name: "shops-energy", read: shops, least: "energy" },
    large(200),
    large(800),
  ].map((it) => ({ ...it, withoutHighs: true })),
];

const edgewater = (args, input) => execFileSync(BINARY, args, { input, maxBuffer: 1 << 28, stdio: "pipe" });
const json = (args, input) => JSON.parse(edgewater([...args, "--json"], input));

/** The cost or energy of a placement that admits everything on time, and otherwise Infinity. */
function outlayOf({ metrics }, least) {
  const meetsAll = metrics.rejected_apps === 0 && metrics.missed_deadlines === 0;
  return meetsAll ? metrics[least === "cost" ? "cost" : "energy_j"] : Infinity;
}

/** HiGHS's bound, and its best placement as `evaluate` scores it. Its answers are kept under the LP file's hash. */
function highs(scenario, request, least) {
  mkdirSync(CACHE, { recursive: true });
  const lp = `${CACHE}/plan.lp`;
  edgewater([...request, "--lp", lp], scenario);
  const answer = `${CACHE}/${createHash("sha256").update(readFileSync(lp)).digest("hex")}.json`;
  if (!existsSync(answer)) {
    if (!python) return { best: Infinity };
    writeFileSync(answer, execFileSync(python, ["examples/solve_lp.py", lp, String(HIGHS_SECONDS)]));
  }
  const { bound, placement } = JSON.parse(readFileSync(answer, "utf8"));
  const best = placement
    ? outlayOf(json(["evaluate", "-", "--placement", answer], scenario), least)
    : Infinity;
  return { bound, best };
}

const figure = (value) => (Number.isFinite(value) ? value.toPrecision(4) : "none");
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const above = (value, other) => (Number.isFinite(other) ? percent(value / other - 1) : "-");
const row = ([name, ...cells]) =>
  console.log(name.padEnd(17) + cells.map((it) => String(it).padStart(11)).join(""));

if (!python) console.log("HiGHS is skipped, since Python is not installed.");
console.log(
  `The dearest of ${SEEDS.length} plans is compared. A gap is the share of it that lies above a bound.`,
);
row([
  "",
  "apps",
  "cheapest",
  "dearest",
  "seconds",
  "HiGHS",
  "above it",
  "front",
  "above it",
  "our gap",
  "HiGHS gap",
]);
const wanted = process.argv.slice(2);
const faults = [];
for (const { name, read, least = "cost", withoutHighs } of cases) {
  if (wanted.length > 0 && !wanted.includes(name)) continue;
  const scenario = read();
  const request = ["plan", "-", "--least", least, "--max-utilisation", "1"];
  const plans = SEEDS.map((seed) => {
    const started = performance.now();
    const plan = json([...request, "--seed", String(seed)], scenario);
    return {
      seed,
      outlay: outlayOf(plan, least),
      bound: plan.bound,
      seconds: (performance.now() - started) / 1000,
    };
  }).sort((a, b) => a.outlay - b.outlay);
  const { outlay, bound } = plans.at(-1);
  const solver = withoutHighs ? { best: Infinity } : highs(scenario, request, least);
  const { points } = json(["front", "-", "--against", least], scenario);
  const front = Math.min(...points.map((it) => outlayOf(it, least)));
  row([
    name,
    JSON.parse(scenario).apps.length,
    figure(plans[0].outlay),
    figure(outlay),
    median(plans.map((it) => it.seconds)).toFixed(1),
    withoutHighs ? "-" : figure(solver.best),
    above(outlay, solver.best),
    figure(front),
    above(outlay, front),
    percent(1 - bound / outlay),
    solver.bound === undefined ? "-" : percent(1 - solver.bound / outlay),
  ]);

  const best = Math.min(plans[0].outlay, solver.best, front);
  const bounds = [solver.bound ?? 0, ...plans.map((it) => it.bound)];
  if (outlay === Infinity) faults.push(`${name}: a plan does not admit everything on time.`);
  if (outlay > solver.best * (1 + TARGET))
    faults.push(`${name}: a plan is over ${percent(TARGET)} above HiGHS.`);
  if (plans.find((it) => it.seed === 0).outlay > front * (1 + 1e-9))
    faults.push(`${name}: a plan is dearer than the front of the same seed.`);
  if (Math.max(...bounds) > best * (1 + 1e-6)) faults.push(`${name}: a bound is above a placement.`);
}
console.log(faults.join("\n") || "Every plan meets its targets, and no bound is above a placement.");
