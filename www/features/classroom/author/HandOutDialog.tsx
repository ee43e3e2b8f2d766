// The dialog that shares an exercise as students get it.
import type { JSX } from "react";
import { currentDoc, useDocument } from "../../../state/document";
import { roleOf } from "../../../state/role";
import { nameOf } from "../../../state/saving/name";
import { type Outgoing, prepare } from "../../../state/sharing/outgoing";
import SendDialog from "../../../state/sharing/SendDialog";
import { Button } from "../../../ui/Button";
import { showDialog } from "../../../ui/Dialog";
import { useAsync } from "../../../ui/useAsync";
import { PackageButton } from "../scorm/PackageButton";

function shareOwnCopy(): void {
  const doc = currentDoc();
  showDialog(
    <SendDialog title="Share with the answers" outgoing={prepare(doc)} name={`${nameOf(doc)} teacher`}>
      <p className="notice warn">
        This is your own copy, for another teacher. It shows the answers and your placement, so keep it from
        students.
      </p>
    </SendDialog>,
  );
}

interface Props {
  title: string;
  outgoing: Promise<Outgoing>;
  copied?: Promise<boolean>;
}

export default function HandOutDialog(props: Props): JSX.Element {
  const isOwn = useDocument(({ attachments }) => roleOf(attachments) === "teacher's copy");
  const handout = useAsync(() => props.outgoing, [props.outgoing]).value?.doc;
  const isPlaced = Object.values(handout?.scenario.mine ?? {}).some((it) => Object.keys(it).length > 0);
  const own = Object(handout?.attachments.exercise).placed_by === "program" ? "solution" : "placement";
  const placement = isPlaced ? ", with your own placement as their start" : `, without your own ${own}`;
  return (
    <SendDialog
      {...props}
      posted
      action={isOwn && <Button onClick={shareOwnCopy}>Share with the answers…</Button>}
    >
      <p>
        This is the exercise as students get it{isOwn && handout && placement}.
        {isOwn &&
          " Your own copy keeps it too, so later edits change no marks, and reach students only when you hand it out again. A student who reads its data, or exports the scenario, can work out what is hidden."}
      </p>
      <div className="row">
        <span className="grow">In Moodle, Canvas or Blackboard, a package also reports the scores.</span>
        <PackageButton of={handout} />
      </div>
    </SendDialog>
  );
}
