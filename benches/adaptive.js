// Compares the adaptive policy with replanning by EFDA, on 20 generated days. FIRST_SEED picks other days.
// Then measures how its time grows with the number of applications.
import { execFileSync, spawnSync } from "node:child_process";
import { day, withEvents } from "./days.js";
import { BINARY, generated, median, report } from "./support.js";

const first = Number(process.env.FIRST_SEED ?? 1);
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const sums = { energy_j: { adaptive: 0, replan: 0 }, migrations: { adaptive: 0, replan: 0 } };
for (let seed = first; seed < first + 20; seed++) {
  const flags = ["play", "-", "--policy", "replan,adaptive", "--algorithm", "efda", "--json"];
  const { results } = JSON.parse(execFileSync(BINARY, flags, { input: JSON.stringify(day(seed)) }));
  const [replan, adaptive] = results.map(({ metrics }) => metrics);
  for (const [name, sum] of Object.entries(sums)) {
    sum.adaptive += adaptive[name];
    sum.replan += replan[name];
  }
  const slower = adaptive.mean_delay / replan.mean_delay - 1;
  const lost = replan.availability - adaptive.availability;
  report(
    `seed ${seed}: delay, availability, energy, migrations`,
    [
      `${slower < 0 ? "" : "+"}${percent(slower)}`,
      (-lost).toFixed(5),
      percent(adaptive.energy_j / replan.energy_j),
      `${adaptive.migrations} against ${replan.migrations}${slower > 0.02 || lost > 0.001 ? "  MISSES" : ""}`,
    ].join(", "),
  );
}
for (const [name, sum] of Object.entries(sums))
  report(`all seeds: ${name}`, percent(sum.adaptive / sum.replan));

const MOST_SECONDS = 60;

/** The seconds that a day of ten events takes to play. It is infinite if that is more than the limit. */
function secondsToPlay(recipe) {
  const input = JSON.stringify(withEvents(JSON.parse(generated({ seed: 1, ...recipe })), 1, 10));
  const once = () => {
    const started = performance.now();
    const flags = ["play", "-", "--policy", "adaptive", "--json"];
    const { error, status, stderr } = spawnSync(BINARY, flags, { input, timeout: 1000 * MOST_SECONDS });
    if (error?.code === "ETIMEDOUT") return Infinity;
    if (status !== 0) throw error ?? new Error(String(stderr));
    return (performance.now() - started) / 1000;
  };
  const first = once();
  return first < 1 ? median([first, once(), once()]) : first;
}

function reportGrowth(network, sizes, capacities) {
  let before;
  for (const apps of sizes) {
    const seconds = secondsToPlay({ apps, ...capacities(apps) });
    const growth = before ? ` (× ${(seconds / before).toFixed(1)})` : "";
    report(
      `${apps} applications, ${network}`,
      seconds === Infinity ? `over ${MOST_SECONDS} s` : `${seconds.toFixed(2)} s${growth}`,
    );
    before = seconds;
  }
}

reportGrowth("on links that grow with the load", [100, 1000, 10_000], (apps) => ({
  link_bps: 5e6 * apps,
  lan_bps: 5e7 * apps,
}));
reportGrowth("on the paper's links, which 1000 overfill", [100, 1000], () => ({}));
