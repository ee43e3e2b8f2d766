// The dialog that gives a document to others: as a link, or as a page file if they cannot reach this page.
import { Download } from "lucide-react";
import type { JSX, ReactNode } from "react";
import { Button } from "../../ui/Button";
import { Diagnostics } from "../../ui/Diagnostics";
import { Dialog } from "../../ui/Dialog";
import { showError } from "../../ui/toasts";
import { useAsync } from "../../ui/useAsync";
import { UnrunPrograms } from "../programs/UnrunPrograms";
import { downloadDocument } from "../saving/file";
import { LinkField } from "./LinkField";
import { isLocal, type Outgoing } from "./outgoing";
import { downloadPage } from "./pageFile";
import "../../ui/sharing/share.css";

interface Props {
  title: string;
  /** What to send. It is absent while something is still needed, such as a student's name. */
  outgoing?: Promise<Outgoing>;
  /** Whether the link reached the clipboard, if it was copied at once. */
  copied?: Promise<boolean>;
  /** Set if the link is posted for many people, and not sent to one. */
  posted?: boolean;
  /** The file's name, if it is not the scenario's. */
  name?: string;
  /** A further button, before those for the files. */
  action?: ReactNode;
  children: ReactNode;
}

export default function SendDialog({
  title,
  outgoing,
  copied,
  posted,
  name,
  action,
  children,
}: Props): JSX.Element {
  const { value, busy } = useAsync(() => outgoing, [outgoing]);
  const { doc, links, faults }: Outgoing = busy ? {} : { ...value };
  const fileTitle = name ?? doc?.scenario.name;
  const fileIsBetter = faults || (links && links.link.length > links.safe_length);
  const actions = (
    <>
      {action}
      <Button
        icon={Download}
        tone={fileIsBetter && !isLocal ? "primary" : undefined}
        disabled={!doc}
        onClick={() => doc && downloadDocument(doc, fileTitle)}
      >
        {isLocal ? "Download the data only" : "Download as a file"}
      </Button>
      {isLocal && (
        <Button
          icon={Download}
          tone="primary"
          disabled={!doc}
          onClick={() => doc && downloadPage(doc, fileTitle).catch(showError)}
        >
          Download as a page
        </Button>
      )}
    </>
  );
  return (
    <Dialog title={title} className="send" actions={actions}>
      {children}
      {doc && <UnrunPrograms doc={doc} />}
      {faults && doc && <p>No link can be made of this.</p>}
      {faults && <Diagnostics diagnostics={faults} />}
      {isLocal && (
        <p className="notice">
          This page runs on your own computer, so others cannot follow a link to it. Download as a page gives
          one file that opens by a double click, with no network. The data alone is far smaller, and opens
          under Open in any Edgewater.
        </p>
      )}
      {links && isLocal && (
        <details>
          <summary>A link for this computer only</summary>
          <LinkField links={links} />
        </details>
      )}
      {links && !isLocal && <LinkField {...{ links, copied, posted }} name={fileTitle} />}
      {outgoing && busy && !isLocal && <p className="muted">Making the link…</p>}
    </Dialog>
  );
}
