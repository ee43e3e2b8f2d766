// Runs the named benchmarks, or the usual ones. docs/development/performance.md says what each measures.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";

const USUAL = [
  "core",
  "page",
  "slider",
  "lab",
  "front",
  "plan",
  "cores",
  "timeline",
  "adaptive",
  "simulation",
  "formula",
  "tail",
  "protocols",
  "distribute",
  "python",
  "programs",
];
const ALL = [...USUAL, "build", "flink", "flink-buffers", "flink-replicas"];
const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const unknown = names.find((name) => !ALL.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Choose from ${ALL.join(", ")}.`);
  process.exit(2);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.version}`);
for (const name of names) {
  console.log(`\n# ${name}`);
  execFileSync(process.execPath, [`benches/${name}.js`], { stdio: "inherit" });
}
