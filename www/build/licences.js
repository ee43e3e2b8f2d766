// The licences of everything that the page ships, read from the packages themselves.
import { execFileSync } from "node:child_process";
import { readdir, readFile, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PYODIDE_VERSION } from "./python.js";

/** The npm packages that have a module in the bundle. */
async function npmPackages(moduleIds) {
  const folders = new Set(
    moduleIds.flatMap((id) => id.match(/^[^\0].*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []),
  );
  const read = async (folder) => ({
    ...JSON.parse(await readFile(join(folder, "package.json"), "utf8")),
    folder,
  });
  return Promise.all([...folders].map(read));
}

/** The crates that are linked into the Wasm, which leaves out macros and what only builds or tests use. */
function crates() {
  const flags = "metadata --format-version 1 --filter-platform wasm32-unknown-unknown --no-default-features";
  const metadata = execFileSync(process.env.CARGO ?? "cargo", flags.split(" "), { maxBuffer: 1 << 28 });
  const { packages, resolve } = JSON.parse(metadata);
  const isMacro = (id) =>
    packages.find((it) => it.id === id).targets.some(({ kind }) => kind.includes("proc-macro"));
  const linked = new Set([resolve.root]);
  // A loop over a set also visits what is added during it, so this is a breadth-first search.
  for (const id of linked) {
    for (const { pkg, dep_kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      if (dep_kinds.some(({ kind }) => kind === null) && !isMacro(pkg)) linked.add(pkg);
    }
  }
  return packages
    .filter(({ id }) => linked.has(id))
    .map((it) => ({ ...it, folder: dirname(it.manifest_path) }));
}

/** Some packages have a folder of licences. */
async function textsIn(folder, names) {
  const read = async (name) => {
    const path = join(folder, name);
    return (await stat(path)).isDirectory() ? textsIn(path, /./) : readFile(path, "utf8");
  };
  const found = (await readdir(folder)).filter((name) => names.test(name)).sort();
  return (await Promise.all(found.map(read))).flat();
}

/** The text of `licences.txt`. Packages with the same licence text share a section. */
export async function licences(moduleIds) {
  const packagesByText = new Map();
  for (const { name, version, license, folder } of [...crates(), ...(await npmPackages(moduleIds))]) {
    const texts = await textsIn(folder, /^(licen[cs]e|copying|copyright|notice)/i);
    for (const text of texts.length > 0 ? texts : [`Under the licence ${license}.`]) {
      packagesByText.set(text.trim(), [
        ...(packagesByText.get(text.trim()) ?? []),
        `${name} ${version} (${license})`,
      ]);
    }
  }
  const sections = [...packagesByText].map(([text, names]) => `${names.sort().join("\n")}\n\n${text}`);
  const opening =
    "Edgewater, and the libraries in its page. The map is from Natural Earth, in the public domain.";
  // Pyodide's package has no licence files, neither its own nor those of what it is built from.
  const python = (await readFile("www/build/python-licences.txt", "utf8")).trim();
  return [opening, ...sections, python.replaceAll("PYODIDE_VERSION", PYODIDE_VERSION)].join(
    `\n\n${"=".repeat(80)}\n\n`,
  );
}
