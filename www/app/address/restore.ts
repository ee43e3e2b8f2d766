// Chooses the draft that the page opens with, and starts saving.
import { diagnosticsOf } from "../../core/errors";
import { openDrafts } from "../../features/drafts/entry";
import { startSaving, storePendingWrites } from "../../state/saving/autosave";
import { guardAgainstCrashLoops } from "../../state/saving/crashGuard";
import { loadDraft } from "../../state/saving/open";
import { openingMark } from "../../storage/crashMarks";
import { listDrafts } from "../../storage/drafts/read";
import { readHistoryEntry } from "../../storage/historyEntry";
import { toast } from "../../ui/toasts";
import { followHistory } from "./history";

/** Starts saving. With `restore`, also opens this tab's or the latest draft, and says whether it did. */
export async function startDrafts(restore: boolean): Promise<boolean> {
  const storedAs = await storePendingWrites();
  const hasCrashed = restore && (await openingMark.wasLeft());
  guardAgainstCrashLoops();
  const show = restore ? await draftToRestore(storedAs, hasCrashed) : undefined;
  show?.();
  startSaving();
  followHistory();
  return show !== undefined;
}

async function draftToRestore(
  storedAs: Map<string, string>,
  hasCrashed: boolean,
): ReturnType<typeof loadDraft> {
  const entry = readHistoryEntry();
  // The tab was on the first example, unchanged, and a reload stays there.
  if (entry && !entry.draft) return undefined;
  const drafts = await listDrafts().catch(() => []);
  const own = entry?.draft && (storedAs.get(entry.draft) ?? entry.draft);
  const draft = drafts.find(({ id }) => id === own) ?? drafts[0];
  if (draft && hasCrashed) {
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
