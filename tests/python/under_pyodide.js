// Runs programs under Pyodide, with the Python files and the bridge of the page's sandbox but none of its
// limits. It reads a list of `[source, scenario]` as JSON, and writes their answers.

import { readFileSync } from "node:fs";
import { text } from "node:stream/consumers";
import { loadPyodide } from "pyodide";
import { initSync, program_call } from "../../pkg/full/edgewater.js";

initSync({ module: readFileSync("pkg/full/edgewater_bg.wasm") });
const pyodide = await loadPyodide({ stdout: () => {} });
pyodide.registerJsModule("_sandbox", { call: program_call });
pyodide.FS.mkdir("edgewater");
const renamed = { _page_init: "__init__", _page_core: "_core" };
for (const name of ["_calls", "_deployment", "_programs", "_types", ...Object.keys(renamed)])
  pyodide.FS.writeFile(`edgewater/${renamed[name] ?? name}.py`, readFileSync(`python/edgewater/${name}.py`));

const answerAll = pyodide.runPython(`
import json
from edgewater._programs import answer
lambda given: json.dumps([answer(source, scenario, True) for source, scenario in json.loads(given)])
`);
console.log(answerAll(await text(process.stdin)));
