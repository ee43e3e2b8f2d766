// The button that downloads a SCORM package of an exercise or of the course. The core makes the archive.
import { Package } from "lucide-react";
import { type JSX, useState } from "react";
import { CoreWorker } from "../../../core/CoreWorker";
import type { Doc } from "../../../state/document";
import { needsPython, singleFile } from "../../../state/sharing/pageFile";
import { Button } from "../../../ui/Button";
import { downloadZip, fileName } from "../../../ui/download";
import { showError, toast } from "../../../ui/toasts";
import { loadCourse } from "../session/actions";
import { withDefaultView, withoutView } from "../session/judging";

async function downloadPackage(handout: Doc | "course"): Promise<void> {
  const handouts = handout === "course" ? (await loadCourse()).map(withDefaultView) : [handout];
  const bytes = new TextEncoder().encode(await singleFile(handouts.some(needsPython)));
  // A worker of its own gives the memory back.
  const worker = new CoreWorker();
  const zip = await worker
    .call("scorm_package", handout === "course" ? null : withoutView(handout), { bytes })
    .finally(() => worker.release());
  const name = fileName(`${handout === "course" ? "edgewater course" : handout.scenario.name} scorm`, "zip");
  downloadZip(name, zip);
  toast("Upload the package to your course platform as it is, without unpacking it.");
}

interface Props {
  /** It is absent until the handout has been made. */
  of?: Doc | "course";
}

export function PackageButton({ of }: Props): JSX.Element {
  const [isBusy, setBusy] = useState(false);
  const make = async (): Promise<void> => {
    setBusy(true);
    if (of) await downloadPackage(of).catch(showError);
    setBusy(false);
  };
  return (
    <Button icon={Package} disabled={!of || isBusy} onClick={make}>
      {isBusy ? "Making it…" : "SCORM package"}
    </Button>
  );
}
