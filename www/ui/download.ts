// Gives a person a file that the page has made.

/** Makes a name that every file system accepts from the letters and digits of a title. */
export function fileName(title: string | undefined, extension: string): string {
  const stem = (title ?? "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-")
    .slice(0, 80);
  return `${stem || "edgewater"}.${extension}`;
}

export function download(name: string, content: Blob | string, type = "text/plain"): void {
  const url = URL.createObjectURL(content instanceof Blob ? content : new Blob([content], { type }));
  const link = document.createElement("a");
  link.href = url;
  link.download = name;
  link.click();
  // A browser may read the file only after it has asked where to save it.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}

/** The core gives an archive in base64. */
export function downloadZip(name: string, base64: string): void {
  const characters = atob(base64);
  const bytes = new Uint8Array(characters.length).map((_, at) => characters.charCodeAt(at));
  download(name, new Blob([bytes], { type: "application/zip" }));
}
