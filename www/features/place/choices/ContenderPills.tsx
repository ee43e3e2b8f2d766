// A pill for each contender, which shows its placement, and one that shows them all side by side.
import type { CSSProperties, JSX, ReactNode } from "react";
import type { ContenderLabel } from "../../../core/types";
import { setView, useDocument } from "../../../state/document";
import { type Mode, stageOf, withStage } from "../../../state/mode";
import { currentMode } from "../../../state/modeActions";
import { useChosenUnplaced, useResults, useUnplacedPrograms } from "../../../state/results/hooks";
import type { ProgramState, Result } from "../../../state/results/results";
import { Marker } from "../../../ui/Marker";
import { swatchOf, useTheme } from "../../../ui/theme";
import { showStage } from "./ViewMenu";

const COUNT_WORDS = ["three", "four", "five", "six", "seven", "eight", "nine"];

/** The name of the pill that shows all of two or more contenders. */
export const allOf = (count: number): string =>
  count === 2 ? "Both" : `All ${COUNT_WORDS[count - 3] ?? count}`;

/** The mode in which to show a newly chosen contender. Its steps are watched from the first. */
function modeForContender(mode: Mode): Mode {
  if (mode.kind === "watch") return { ...mode, step: 0 };
  return mode.stage === "all" ? withStage(mode, "network") : mode;
}

interface Props {
  contenders: Result[];
  shown?: Result;
  /** What follows the last pill. */
  children: ReactNode;
}

export function ContenderPills({ contenders, shown, children }: Props): JSX.Element {
  const showsAll = useDocument(({ view }) => stageOf(view.mode) === "all");
  const theme = useTheme();
  const chosen = useChosenUnplaced() ?? shown;
  const pills: (ContenderLabel & Partial<Result & ProgramState>)[] = [
    ...contenders,
    ...useUnplacedPrograms(),
  ];
  // A program's pill keeps its place while it runs.
  const programIds = useResults()?.programs.map(({ id }) => id) ?? [];
  pills.sort((a, b) => programIds.indexOf(a.id) - programIds.indexOf(b.id));
  return (
    <fieldset className="contenders" aria-label="Placement shown">
      {pills.map(({ id, name, style, run, status }) => (
        <button
          key={id}
          type="button"
          className="pill"
          style={{ "--colour": swatchOf(style)[theme] } as CSSProperties}
          aria-pressed={id === chosen?.id && !showsAll}
          title={run?.about.summary}
          onClick={() => setView({ contender: id, mode: modeForContender(currentMode()) })}
        >
          <Marker style={style} />
          {name}
          {status && <small>{status}</small>}
        </button>
      ))}
      {contenders.length > 1 && (
        <button
          type="button"
          className="pill"
          aria-pressed={showsAll}
          title="Show the placements side by side"
          onClick={() => showStage(showsAll ? "network" : "all")}
        >
          {allOf(contenders.length)}
        </button>
      )}
      {children}
    </fieldset>
  );
}
