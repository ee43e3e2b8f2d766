// Vite's settings, shared by the release and by `cargo xtask serve`.
import { compatibility } from "./compatibility.js";
import { examples } from "./examples.js";
import { frameScriptHash, PYODIDE, sandboxWorker } from "./python.js";

/** The oldest browsers that the page works in, as docs/guide/hosting.md states them. Edge follows Chrome. */
export const BROWSERS = { chrome: 114, firefox: 125, safari: 17 };

export const checkCompatibility = compatibility(BROWSERS);

// `connect-src` is open because `?src=` fetches a scenario from an address that a person names. The sandbox's
// frame inherits this policy, so `script-src` allows that frame's script, and the blobs that Pyodide is read from.
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  `script-src 'self' 'wasm-unsafe-eval' ${frameScriptHash()} blob:`,
  "worker-src 'self' blob:",
  "style-src 'self'",
  "img-src 'self' blob: data:",
  "connect-src 'self' https: http:",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

const TARGET = Object.entries(BROWSERS).map(([name, version]) => `${name}${version}`);

export const COMMON_CONFIG = {
  configFile: false,
  base: "./",
  publicDir: false,
  logLevel: "warn",
  define: { PYODIDE: JSON.stringify(PYODIDE) },
  plugins: [examples, sandboxWorker(TARGET)],
  worker: { format: "iife", plugins: () => [checkCompatibility] },
};
export const BUILD_OPTIONS = {
  target: TARGET,
  // Browsers that lack `modulepreload` only fetch a chunk's imports a little later.
  modulePreload: { polyfill: false },
  chunkSizeWarningLimit: 10_000,
  reportCompressedSize: false,
  rolldownOptions: { checks: { moduleLevelDirective: false, emptyImportMeta: false } },
};

/**
 * A Vite plugin that adds the content security policy to the hosted page, and has it preload the first Wasm
 * module.
 */
export const hostedHead = {
  name: "hosted-head",
  transformIndexHtml: {
    order: "post",
    handler: (html, { bundle }) => {
      const wasm = Object.values(bundle).find(({ originalFileNames }) =>
        originalFileNames?.some((name) => name.includes("pkg/first/")),
      );
      const policy = `<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}" />`;
      return {
        html: html.replace(/<meta charset[^>]*>/, (charset) => `${charset}\n    ${policy}`),
        tags: [
          {
            tag: "link",
            attrs: { rel: "preload", as: "fetch", href: `./${wasm.fileName}`, crossorigin: true },
            injectTo: "head",
          },
        ],
      };
    },
  },
};
