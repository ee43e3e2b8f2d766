// The layout that every tab shares: the picture or the main chart on the left, and the findings on the right.
import type { JSX, ReactNode } from "react";

interface Props {
  /** What a screen reader calls the left part. */
  label: string;
  /** Further classes of the left part. */
  className?: string;
  /** Whether what is shown is still being computed. */
  busy?: boolean;
  /** The choices that stand above the picture. */
  choices?: ReactNode;
  /** The picture or the main chart, which takes all the room that is left. */
  children: ReactNode;
  /** The player, for anything that runs. It stands under the picture. */
  player?: ReactNode;
  findings: ReactNode;
  /** An editor that stands before the picture. Its own styles make room for it. */
  dock?: ReactNode;
}

export function ViewFrame({
  label,
  className = "",
  busy,
  choices,
  children,
  player,
  findings,
  dock,
}: Props): JSX.Element {
  return (
    <div className="view-frame">
      {dock}
      <section className={`view-main ${className}`} aria-label={label} aria-busy={busy}>
        {choices && <div className="view-choices">{choices}</div>}
        <div className="view-picture">{children}</div>
        {player}
      </section>
      <div className="view-findings">{findings}</div>
    </div>
  );
}
