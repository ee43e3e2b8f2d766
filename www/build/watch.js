// Serves the page, and bundles it again when a source changes. It leaves out what only a release
// needs: the service worker and the licences. The single files are built when they are asked for.
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { build } from "vite";
import { readOptions, serve } from "../../npm/server.js";
import { BUILD_OPTIONS, COMMON_CONFIG, hostedHead } from "./config.js";
import { copyPyodide, withPython } from "./python.js";
import { standalone } from "./standalone.js";

const USAGE = `usage: cargo xtask serve [--port N]

Serves the page to this computer only, on port 8080 or, if that is taken, a free one.`;

/**
 * A release that was served at this address leaves a service worker, which would go on showing it. This
 * replaces that.
 */
const SELF_REMOVING_WORKER = `
self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", async () => {
  await self.registration.unregister();
  for (const client of await self.clients.matchAll()) client.navigate(client.url);
});`;

const LICENCES = '"cargo xtask build" writes the licences to dist/licences.txt.';

async function watch(port) {
  const outDir = resolve(process.env.CARGO_TARGET_DIR ?? "target", "site");
  await rm(outDir, { recursive: true, force: true });
  await mkdir(outDir, { recursive: true });
  await writeFile(join(outDir, "service-worker.js"), SELF_REMOVING_WORKER);
  await writeFile(join(outDir, "licences.txt"), LICENCES);
  await copyPyodide(outDir);
  const watcher = await build({
    ...COMMON_CONFIG,
    plugins: [...COMMON_CONFIG.plugins, hostedHead],
    // Earlier assets stay, since an open tab may still load a view from them.
    build: { ...BUILD_OPTIONS, assetsInlineLimit: 0, outDir, emptyOutDir: false, minify: false, watch: {} },
  });
  let serving = false;
  let singleFile;
  const buildSingleFile = () => {
    singleFile ??= standalone({ ...COMMON_CONFIG, build: BUILD_OPTIONS }, LICENCES);
    return singleFile;
  };
  const singleFiles = {
    "/edgewater.html": buildSingleFile,
    "/edgewater-python.html": () => buildSingleFile().then(withPython),
  };
  watcher.on("event", ({ code, duration }) => {
    if (code !== "BUNDLE_END") return;
    singleFile = undefined;
    if (serving) console.log(`Rebuilt in ${(duration / 1000).toFixed(1)} s. Reload the page.`);
    else serve(outDir, port, singleFiles);
    serving = true;
  });
}

const { help, port } = readOptions(USAGE);
if (help) console.log(USAGE);
else await watch(port);
