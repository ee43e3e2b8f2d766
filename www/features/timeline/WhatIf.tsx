// The two questions about one placement: what if a part fails, and how far can the rates rise?

import { type JSX, useState } from "react";
import type { Progress } from "../../core/progress";
import { shareListener } from "../../core/shareListener";
import type { Failure, Headroom, PlayedContender, Target } from "../../core/types";
import type { Mark } from "../../diagram/network/decorations";
import { useDocument } from "../../state/document";
import { useResults } from "../../state/results/hooks";
import { keyOf, select } from "../../state/selection";
import { useNames } from "../../state/useNames";
import { Diagnostics } from "../../ui/Diagnostics";
import { LongWait } from "../../ui/LongWait";
import { usePaged } from "../../ui/Paged";
import { ProgressBar } from "../../ui/ProgressBar";
import { useAsync } from "../../ui/useAsync";
import { type LongJob, useLongJob } from "../../ui/useLongJob";
import { counted, listed } from "../../ui/words";
import type { ChosenContender } from "./contender";
import type { Question } from "./Panel";
import { PlacerField } from "./PlacerField";

interface Answer {
  failures?: Failure[];
  headroom?: Headroom;
}

export type WhatIfOutcome = LongJob<Answer>;

const isHarmful = ({ lost_apps, missed_deadlines, moved_bolts }: Failure): boolean =>
  lost_apps.length + missed_deadlines + moved_bolts > 0;

/** The parts of the network that the answer highlights. */
export function marksOf({ failures = [], headroom }: Answer = {}): [Target, Mark][] {
  if (headroom?.fills) return [[headroom.fills.part, "bottleneck"]];
  return failures
    .filter(isHarmful)
    .map((it) => [it.part, it.lost_apps.length > 0 ? "bottleneck" : "strained"]);
}

/** Computes the answer to the question that is open, if one is. */
export function useWhatIf(question: Question | undefined, chosen?: PlayedContender): WhatIfOutcome {
  const setting = useDocument((state) => state.setting);
  const failing = useLongJob("failures", (question === "failures" && chosen) || null, setting);
  const contender = question === "headroom" ? chosen?.contender : undefined;
  const [raised, setRaised] = useState<Progress>({ share: 0 });
  const rising = useAsync<Headroom | undefined>(
    async ({ call }) => {
      if (contender === undefined) return undefined;
      setRaised({ share: 0 });
      return call("headroom", contender, { setting, onShare: shareListener(setRaised) });
    },
    [contender, setting],
  );
  const busy = failing.busy || rising.busy;
  const faults = failing.faults ?? rising.faults;
  const value = busy || faults ? undefined : { failures: failing.value, headroom: rising.value };
  const progress = question === "failures" ? failing.progress : raised;
  return { ...failing, busy, faults, value, progress };
}

function Ranking({ failures }: { failures: Failure[] }): JSX.Element {
  const names = useNames();
  const deadlineNote = useResults()?.opened.deadline_note;
  const harmful = failures.filter(isHarmful);
  const { rows, pager } = usePaged(harmful, 20, "parts");
  return (
    <>
      <table className="table" aria-label="Failures">
        <thead>
          <tr>
            <th scope="col">If this fails</th>
            {["Apps lost", "Newly late", "Bolts moved"].map((it) => (
              <th key={it} scope="col" className="number">
                {it}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([{ part, name, lost_apps, missed_deadlines, moved_bolts }]) => (
            <tr key={keyOf(part)}>
              <th scope="row">
                <button type="button" className="link" onClick={() => select(part)}>
                  {name}
                </button>
              </th>
              <td
                className={lost_apps.length > 0 ? "number danger" : "number"}
                title={listed(lost_apps.map(names.app), 12)}
              >
                {lost_apps.length}
              </td>
              <td className="number">{missed_deadlines}</td>
              <td className="number">{moved_bolts}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {pager}
      <small>
        Red loses applications; amber moves bolts or makes some late. No harm:{" "}
        {counted(failures.length - harmful.length, "other part")}. {deadlineNote}
      </small>
    </>
  );
}

interface Props {
  whatIf: WhatIfOutcome;
  played: ChosenContender;
}

export function WhatIf({ whatIf, played }: Props): JSX.Element {
  const { value, faults, busy, progress, wait, agree } = whatIf;
  const leftOut = played.result?.metrics.rejected_apps ?? 0;
  return (
    <section className="stack" aria-label="What if" aria-busy={busy}>
      {value?.headroom && <p role="status">{value.headroom.verdict}</p>}
      {value?.failures && <Ranking failures={value.failures} />}
      <PlacerField played={played} />
      {leftOut > 0 && (
        <p className="notice warn">Not admitted, and so not counted: {counted(leftOut, "application")}.</p>
      )}
      {busy && <ProgressBar label="Parts tried" progress={progress} />}
      {faults && !busy && <Diagnostics diagnostics={faults} />}
      {wait && <LongWait work="Failing each part" wait={wait} onAgree={agree} />}
    </section>
  );
}
