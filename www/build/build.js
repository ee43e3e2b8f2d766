// Bundles the page into dist/: the hosted site, its service worker, Python, and the two single files.
import { createHash } from "node:crypto";
import { copyFile, readdir, readFile, writeFile } from "node:fs/promises";
import { build } from "vite";
import { BUILD_OPTIONS, COMMON_CONFIG, checkCompatibility, hostedHead } from "./config.js";
import { licences } from "./licences.js";
import { copyPyodide, PYODIDE, withPython } from "./python.js";
import { standalone } from "./standalone.js";
import { trimReactFlow } from "./trimReactFlow.js";

const MANIFEST = {
  name: "Edgewater",
  start_url: ".",
  display: "standalone",
  background_color: "#f2f5f8",
  theme_color: "#0b6b8a",
  icons: [{ src: "icon.svg", sizes: "any", type: "image/svg+xml" }],
};

/** The page registers its service worker only if it finds this link. */
const manifestLink = {
  name: "manifest-link",
  transformIndexHtml: {
    order: "post",
    handler: () => [
      { tag: "link", attrs: { rel: "manifest", href: "./manifest.webmanifest" }, injectTo: "head" },
    ],
  },
};

/**
 * Writes the service worker with the release's files. Their hash changes its text, which is how browsers see
 * an update.
 */
async function writeServiceWorker() {
  const assets = (await readdir("dist/assets")).sort().map((name) => `assets/${name}`);
  const files = ["index.html", "icon.svg", "manifest.webmanifest", "licences.txt", ...assets];
  const hash = createHash("sha256");
  for (const file of files) hash.update(await readFile(`dist/${file}`));
  const release = JSON.stringify({ version: hash.digest("hex").slice(0, 12), files, pyodide: PYODIDE });
  const source = await readFile("www/app/offline/service-worker.js", "utf8");
  await writeFile("dist/service-worker.js", source.replace("self.RELEASE", release));
}

const { output } = await build({
  ...COMMON_CONFIG,
  plugins: [...COMMON_CONFIG.plugins, hostedHead, manifestLink, trimReactFlow, checkCompatibility],
  build: { ...BUILD_OPTIONS, assetsInlineLimit: 0 },
});
const licenceText = await licences(output.flatMap(({ moduleIds = [] }) => moduleIds));
await writeFile("dist/licences.txt", licenceText);
await writeFile("dist/manifest.webmanifest", JSON.stringify(MANIFEST));
await copyFile("www/app/icon.svg", "dist/icon.svg");
await writeServiceWorker();
await copyPyodide("dist");
const singleFile = await standalone({ ...COMMON_CONFIG, build: BUILD_OPTIONS }, licenceText);
await writeFile("dist/edgewater.html", singleFile);
await writeFile("dist/edgewater-python.html", await withPython(singleFile));
