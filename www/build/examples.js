// A Vite plugin that has the core write out the examples when the page is bundled. The page then loads each as
// data when it is needed, and its first Wasm module need not hold the code that builds them.
import { readFile, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const PREFIX = "virtual:examples/";
const WASM = resolve("pkg/full/edgewater_bg.wasm");

async function loadCore() {
  // The glue keeps the module that it was first given, so a rebuilt one needs a new copy of the glue.
  const { mtimeMs } = await stat(WASM);
  const core = await import(`${pathToFileURL("pkg/full/edgewater.js")}?${mtimeMs}`);
  core.initSync({ module: await readFile(WASM) });
  return core;
}

/**
 * `virtual:examples/list` exports all the examples, `virtual:examples/names` their names, and `virtual:examples/ID` one.
 * `virtual:examples/starters` has what a drawing starts from, except for the `networks`, which load on demand.
 */
export const examples = {
  name: "examples",
  resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),
  async load(id) {
    if (!id.startsWith(`\0${PREFIX}`)) return undefined;
    this.addWatchFile(WASM);
    const { call } = await loadCore();
    const name = id.slice(PREFIX.length + 1);
    if (name === "starters" || name === "networks") {
      const { networks, ...others } = JSON.parse(call("starters", "null"));
      return `export default ${JSON.stringify(name === "networks" ? networks : others)};`;
    }
    const listed = JSON.parse(call("examples", "null"));
    if (name === "names") return `export default ${JSON.stringify(listed.map((it) => it.name))};`;
    if (name !== "list") {
      const text = call("example", JSON.stringify(name));
      return `export default () => JSON.parse(${JSON.stringify(text)});`;
    }
    const imports = listed.map((it, index) => `import scenario${index} from "${PREFIX}${it.id}";`);
    const entries = listed.map((it, index) => `{ ...${JSON.stringify(it)}, scenario: scenario${index} }`);
    return `${imports.join("\n")}\nexport default [${entries.join(",")}];`;
  },
};
