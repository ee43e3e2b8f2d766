// The whole page as one HTML file, which runs over file:// where modules and fetch do not.
import { readFile } from "node:fs/promises";
import { build } from "vite";

/** One Wasm module serves as both, since here nothing is gained by loading one later. */
const USE_FULL_MODULE = [{ find: /^(.*)\/pkg\/first\/(.*)$/, replacement: "$1/pkg/full/$2" }];

/**
 * `state/sharing/pageFile.ts` makes a page file from this copy of the page, by filling in the document's
 * element.
 */
const KEEP_COPY = "window.pageAsLoaded = document.documentElement.cloneNode(true);";
const DOCUMENT_ELEMENT = '<script type="application/json" id="edgewater-document"></script>';

const escapeHtml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export async function standalone(config, licenceText) {
  const { output } = await build({
    ...config,
    resolve: { alias: USE_FULL_MODULE },
    define: { ...config.define, "import.meta.url": "location.href" },
    build: {
      ...config.build,
      write: false,
      cssCodeSplit: false,
      modulePreload: false,
      assetsInlineLimit: () => true,
      rolldownOptions: {
        input: ["www/app/main.tsx"],
        output: { format: "iife" },
        ...config.build.rolldownOptions,
      },
    },
  });
  // Either of these inside the script would end its element early.
  const script = output.find(({ type }) => type === "chunk").code.replace(/<(?=\/script|!--)/gi, "\\x3c");
  const styles = output.find(({ fileName }) => fileName.endsWith(".css")).source;
  const icon = (await readFile("www/app/icon.svg")).toString("base64");
  const tail = `<template id="licences">${escapeHtml(licenceText)}</template><script>${KEEP_COPY}${script}</script></body>`;
  // The replacements are functions, since `$` has a meaning in a replacement that is text.
  return (await readFile("index.html", "utf8"))
    .replace("/www/app/icon.svg", `data:image/svg+xml;base64,${icon}`)
    .replace(/<script type="module".*<\/script>/, () => `<style>${styles}</style>`)
    .replace(/<meta charset[^>]*>/, (charset) => charset + DOCUMENT_ELEMENT)
    .replace("</body>", () => tail);
}
