import { type JSX, useRef } from "react";
import { showError } from "./toasts";

/** What opens the system's choice of files, and the hidden input that must be on the page for it. */
export function useFilePicker(
  take: (first: File, all: File[]) => Promise<void>,
  options?: { multiple?: boolean; accept?: string },
): [pick: () => void, input: JSX.Element] {
  const ref = useRef<HTMLInputElement>(null);
  const input = (
    <input
      ref={ref}
      type="file"
      hidden
      {...options}
      onChange={({ target }) => {
        const files = [...(target.files ?? [])];
        // So that the same file can be chosen again once it is mended.
        target.value = "";
        if (files[0]) take(files[0], files).catch(showError);
      }}
    />
  );
  return [() => ref.current?.click(), input];
}
