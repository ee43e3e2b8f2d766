// The page's entry point. It starts the core, opens the first document, and renders.
import "./index.css";
import { createRoot } from "react-dom/client";
import { placingWorker } from "../core/CoreWorker";
import { diagnosticsOf } from "../core/errors";
import { startCore } from "../core/mainThread";
import { openInPlatform, startClassroom } from "../features/classroom/entry";
import { readEmbedOptions, startEmbed } from "../features/embed/entry";
import { startFiles } from "../features/files/entry";
import { startHelp } from "../features/help/entry";
import { followClicker } from "../features/place/clickerKeys";
import { openDocument } from "../state/document";
import { exampleDocument } from "../state/examples";
import { followDocument } from "../state/results/results";
import { readHistoryEntry } from "../storage/historyEntry";
import { ignoreDoubleClicks } from "../ui/doubleClicks";
import { followTyping } from "../ui/typing";
import { App } from "./App";
import { openFromAddress, openFromPage } from "./address/address";
import { keepViewOverReload } from "./address/lastView";
import { startDrafts } from "./address/restore";
import { startOffline } from "./offline/updates";
import { followPreferredTheme } from "./themeChoice";

/** Opens the first there is of: a link in the address, a page file's document, a draft, and the first example. */
async function openFirstDocument(): Promise<void> {
  const entry = readHistoryEntry();
  // A reload stays with the tab's work, which a page file's own document would otherwise replace.
  const hasOwnWork = entry?.draft !== undefined && !entry.enclosed;
  let isOpen = await openFromAddress();
  if (!isOpen && !hasOwnWork) isOpen = await openFromPage();
  if (await startDrafts(!isOpen)) isOpen = true;
  // The tab's draft may have been deleted since.
  if (!isOpen && hasOwnWork) isOpen = await openFromPage();
  if (!isOpen) openDocument(exampleDocument());
}

async function start(): Promise<void> {
  followPreferredTheme();
  if (typeof WebAssembly === "undefined")
    throw new Error("This browser has no WebAssembly, or has it switched off.");
  // A worker cannot start while the page's thread draws the first view, so it starts before.
  placingWorker.warmUp();
  await startCore();
  ignoreDoubleClicks();
  followTyping();
  followDocument();
  startClassroom();
  readEmbedOptions();
  const idBeforeReload = readHistoryEntry()?.document;
  if (!(await openInPlatform())) {
    await openFirstDocument();
    await startEmbed();
  }
  keepViewOverReload(idBeforeReload);
  followClicker();
  startFiles();
  createRoot(document.getElementById("root") as HTMLElement).render(<App />);
  startHelp();
  startOffline();
}

start().catch((error: unknown) => {
  const status = document.getElementById("boot-status");
  document.getElementById("boot-help")?.remove();
  status?.setAttribute("role", "alert");
  status?.replaceChildren(
    `Edgewater could not start. ${diagnosticsOf(error)[0]?.cause} It needs a current browser with WebAssembly.`,
  );
});
