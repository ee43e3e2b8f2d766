// Makes a page file: the whole page as one HTML file with a document in it. `www/build/standalone.js` leaves an
// empty element for the document.
import { fault } from "../../core/errors";
import { download, fileName } from "../../ui/download";
import type { Doc } from "../document";
import { documentText } from "../saving/file";

declare global {
  interface Window {
    /** In a single file, this is a copy of its elements from before anything was rendered. */
    pageAsLoaded?: HTMLElement;
  }
}

/** It matches the element's contents too, so that nothing of an earlier document stays. */
const DOCUMENT_ELEMENT = /(<script type="application\/json" id="edgewater-document">)[^<]*/;
const PYTHON_ELEMENTS = 'script[type="application/gzip"]';

/** Whether a document has programs, or is an exercise that asks for one. */
export const needsPython = ({ scenario, attachments }: Doc): boolean =>
  Boolean(scenario.programs?.length) || Object(attachments.exercise).placed_by === "program";

/** The text of `edgewater.html` or `edgewater-python.html`. A page that is such a file gives its own. */
export async function singleFile(withPython: boolean): Promise<string> {
  const own = window.pageAsLoaded;
  const hasPython = Boolean(own?.querySelector(PYTHON_ELEMENTS));
  if (own && (hasPython || !withPython)) {
    const copy = own.cloneNode(true) as HTMLElement;
    if (!withPython) for (const element of copy.querySelectorAll(PYTHON_ELEMENTS)) element.remove();
    return `<!doctype html>\n${copy.outerHTML}`;
  }
  const name = withPython ? "edgewater-python.html" : "edgewater.html";
  const text = await fetch(name).then(
    (response) => response.text(),
    () => "",
  );
  if (DOCUMENT_ELEMENT.test(text)) return text;
  throw fault(
    "unreachable",
    name,
    own ? "Programs need Python, which this file lacks." : "It could not be loaded from beside this page.",
    own
      ? "Open your work in edgewater-python.html, or download the data only."
      : "Check that the page is still being served, or download the data only.",
  );
}

export async function downloadPage(doc: Doc, name?: string): Promise<void> {
  // With each `<` escaped, nothing that a person has typed can end the element.
  const file = documentText(doc).replaceAll("<", "\\u003c");
  const page = (await singleFile(needsPython(doc))).replace(DOCUMENT_ELEMENT, (_, opening) => opening + file);
  download(fileName(name, "html"), page, "text/html");
}
