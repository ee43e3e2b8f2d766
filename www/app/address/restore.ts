// Which draft the page opens with.
import { diagnosticsOf } from "../../core/errors";
import { openDrafts } from "../../features/drafts/entry";
import { guardOpenings, hasGoneDown } from "../../state/saving/crashGuard";
import { loadDraft } from "../../state/saving/open";
import { recover, startSaving } from "../../state/saving/saver";
import { listDrafts } from "../../state/saving/storage";
import { toast } from "../../ui/toasts";
import { currentEntry, followHistory } from "./history";

/** Starts saving. With `restore`, also opens this tab's or the latest draft, and says whether it did. */
export async function startDrafts(restore: boolean): Promise<boolean> {
  const moved = await recover();
  const wentDown = restore && (await hasGoneDown());
  guardOpenings();
  const show = restore ? await draftToRestore(moved, wentDown) : undefined;
  show?.();
  startSaving();
  followHistory();
  return show !== undefined;
}

async function draftToRestore(moved: Map<string, string>, wentDown: boolean): ReturnType<typeof loadDraft> {
  const entry = currentEntry();
  if (entry && !entry.draft) return undefined;
  const drafts = await listDrafts().catch(() => []);
  const own = entry?.draft && (moved.get(entry.draft) ?? entry.draft);
  const draft = drafts.find(({ id }) => id === own) ?? drafts[0];
  if (draft && wentDown) {
    const text = `The last visit ended while a scenario was opening, so the draft “${draft.name}” has not been opened again. It is kept.`;
    toast(text, { sticky: true, action: ["Drafts", openDrafts] });
    return undefined;
  }
  try {
    return draft && (await loadDraft(draft.id));
  } catch (error) {
    const text = `The draft “${draft?.name}” is kept, but cannot be opened. ${diagnosticsOf(error)[0]?.cause}`;
    toast(text, { error: true, sticky: true, action: ["Drafts", openDrafts] });
    return undefined;
  }
}
