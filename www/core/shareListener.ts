// Turns the shares that one long call reports into its progress, with the time left.
import { type Progress, startTiming } from "./progress";

/**
 * Gives the `onShare` of one call. The clock starts with the first share, so a wait for the worker or for
 * consent does not count. A call that is repeated with a program's answer begins at 0 again, which is passed over.
 */
export function shareListener(onProgress: (progress: Progress) => void): (share: number) => void {
  let progressAt: ((share: number) => Progress) | undefined;
  let most = 0;
  return (share) => {
    if (share <= most) return;
    most = share;
    progressAt ??= startTiming(share);
    onProgress(progressAt(share));
  };
}
