// The warning for whoever shares, exports or checks a scenario whose editor has changes that were never run.
import type { JSX } from "react";
import type { Doc } from "../document";
import { unrunIn } from "./typed";

export function UnrunPrograms({ doc }: { doc: Pick<Doc, "scenario" | "attachments"> }): JSX.Element | false {
  const sentences = unrunIn(doc).map(
    (id) => `The scenario has “${id}” as it was last run, without the changes in the editor.`,
  );
  return sentences.length > 0 && <p className="notice warn">{sentences.join(" ")}</p>;
}
