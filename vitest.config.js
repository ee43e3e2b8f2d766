import { defineConfig } from "vitest/config";
import { examples } from "./www/build/examples.js";

export default defineConfig({
  plugins: [examples],
  test: {
    include: ["tests/unit/**/*.test.js"],
    environment: "happy-dom",
    setupFiles: ["tests/unit/support/browser.js"],
    // Node loads the Wasm's glue itself, and so only once, however often a test loads the page's modules anew.
    server: { deps: { external: [/\/pkg\/.*\.js$/] } },
    // The first test of a file loads the page's modules and the Wasm, which is slow on a busy machine.
    testTimeout: 30_000,
    hookTimeout: 30_000,
  },
});
