// Opens the import and export dialogs. A file can come from the picker, a drop anywhere on the page, or a paste.
import { lazy } from "react";
import { usePolicy } from "../../state/policy";
import { showDialog } from "../../ui/Dialog";
import "./drop.css";

const OpenDialog = lazy(() => import("./OpenDialog"));
const ExportDialog = lazy(() => import("./ExportDialog"));

export const openFile = (): void => showDialog(<OpenDialog />);
export const importGiven = (file: File): void => showDialog(<OpenDialog given={[file]} />);
export const openExport = (): void => showDialog(<ExportDialog />);

const mayOpen = (event: Event): boolean => !event.defaultPrevented && usePolicy.getState().chrome === "full";
const holdsFiles = (event: DragEvent): boolean => event.dataTransfer?.types.includes("Files") ?? false;
const showDropTarget = (shown: boolean): unknown => document.body.classList.toggle("drop-target", shown);

const openFiles = (files: FileList): void => showDialog(<OpenDialog given={[...files]} />);

function onDragOver(event: DragEvent): void {
  if (!holdsFiles(event)) return;
  showDropTarget(mayOpen(event));
  // Otherwise the browser would leave the page to show the file.
  event.preventDefault();
}

function onDrop(event: DragEvent): void {
  showDropTarget(false);
  if (!holdsFiles(event)) return;
  if (mayOpen(event) && event.dataTransfer?.files.length) openFiles(event.dataTransfer.files);
  event.preventDefault();
}

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  const isElsewhere =
    (target instanceof Element && target.closest("input, textarea, .code-editor")) ||
    document.querySelector("dialog[open]:not(:has(.open-file))");
  if (!clipboardData || isElsewhere || !mayOpen(event)) return;
  // A spreadsheet offers a picture of its cells too, so text comes first.
  const text = clipboardData.getData("text/plain");
  // Elements that were copied in the editor are pasted by the shortcuts, and not imported.
  if (text.startsWith('{"edgewater_clipping"')) return;
  // A file manager offers the name of a copied file as its text.
  const isFileName = text === clipboardData.files[0]?.name;
  if (text.trim() && !isFileName) showDialog(<OpenDialog given={text} />);
  else if (clipboardData.files.length > 0) openFiles(clipboardData.files);
}

export function startFiles(): void {
  addEventListener("dragover", onDragOver);
  addEventListener("dragleave", (event) => {
    // Without a related target, the pointer has left the window.
    if (!event.relatedTarget) showDropTarget(false);
  });
  addEventListener("drop", onDrop);
  addEventListener("paste", onPaste);
}
