// The button that hands in. It first runs what the student has typed, so that the program in the editor is the one
// that counts.
import type { JSX } from "react";
import { useDocument } from "../../../state/document";
import { usePolicy } from "../../../state/policy";
import { runTyped, unrunIn } from "../../../state/programs/typed";
import { Button } from "../../../ui/Button";
import { showDialog } from "../../../ui/Dialog";
import PlatformHandIn from "../scorm/PlatformHandIn";
import { programIn } from "../session/checking";
import HandInDialog from "./HandInDialog";

export function HandInButton({ isPrimary }: { isPrimary: boolean }): JSX.Element {
  const isInPlatform = usePolicy((policy) => policy.chrome === "platform");
  const unrun = useDocument((doc) => {
    const program = programIn(doc.scenario);
    return program && unrunIn(doc).includes(program.id) ? program : undefined;
  });
  const handIn = (): void => {
    if (unrun && !runTyped(unrun)) return;
    showDialog(isInPlatform ? <PlatformHandIn /> : <HandInDialog />);
  };
  return (
    <Button tone={isPrimary ? "primary" : undefined} onClick={handIn}>
      {unrun ? "Run and hand in" : "Hand in"}
    </Button>
  );
}
