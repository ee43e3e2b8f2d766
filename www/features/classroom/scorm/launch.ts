// Starts the page of a SCORM package: in a session of the course platform, or else as a page file of its handout.
import type { SharedDocument } from "../../../core/types";
import { usePolicy } from "../../../state/policy";
import { DOCUMENT_VERSION } from "../../../state/saving/file";
import { toast } from "../../../ui/toasts";
import { Platform } from "./Platform";
import { Session } from "./Session";

const NO_PLATFORM =
  "No course platform was found, so no score is reported. Open the exercise from your course, or work here and press Hand in.";

/** It is set before anything is drawn, if the page runs in a platform. */
export let session: Session;

/** `element` holds the package's handouts. This says whether one is now open. */
export async function launch(element: HTMLElement): Promise<boolean> {
  const { handouts }: { handouts: SharedDocument[] } = JSON.parse(element.textContent);
  // A lesson's own file leads here with its number.
  const handout = handouts[Number(location.hash.slice(1)) - 1] ?? (handouts[0] as SharedDocument);
  const platform = Platform.connect();
  if (!platform) {
    element.textContent = JSON.stringify({ version: DOCUMENT_VERSION, ...handout });
    toast(NO_PLATFORM, { sticky: true });
    return false;
  }
  usePolicy.setState({ chrome: "platform" });
  session = new Session(platform, handout);
  await session.start();
  return true;
}
