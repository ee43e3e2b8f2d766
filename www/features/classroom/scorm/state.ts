// How far a course platform has the student's work, for the header and the dialog to show.
import { create } from "zustand";
import type { WorkScore } from "../../../core/types";

interface PlatformStatus {
  student: string;
  /** Whether work in this session is recorded. It is not in a review, in a preview, or without credit. */
  counts: boolean;
  /** Set while a change waits to be committed. */
  isPending?: boolean;
  /** Why the platform lacks some of the work. */
  problem?: string;
  /** The score of the work that counts. */
  score?: WorkScore | null;
  hasEnded?: boolean;
}

export const usePlatform = create<PlatformStatus>(() => ({ student: "", counts: false }));
