// What the comparison says in sentences. The charts' titles give the findings, so only what qualifies them, or
// why there are no current results, is shown above the charts. Screen readers and the table get the rest too.
import { type JSX, lazy } from "react";
import { useDocument } from "../../../state/document";
import { useAllows } from "../../../state/policy";
import { assumedIn, caveatsOf } from "../../../state/results/caveats";
import { useResults, useShown, useUnplacedPrograms, useVisible } from "../../../state/results/hooks";
import { computeAnyway, type Results, useResultsStore } from "../../../state/results/results";
import { Working } from "../../../state/results/Working";
import { Button } from "../../../ui/Button";
import { showDialog } from "../../../ui/Dialog";
import { counted } from "../../../ui/words";

const AssumedDialog = lazy(() => import("../table/AssumedDialog"));

/** The rejections in words, for screen readers, which announce the verdict but not the table. */
function spokenRejections({ contenders }: Results): string {
  const sentences = contenders.map(
    ({ name, metrics }) => `${name} rejects ${counted(metrics.rejected_apps, "application")}.`,
  );
  return ` ${sentences.join(" ")}`;
}

/** Who wins, and what limits the placements. */
export function Conclusion({ results }: { results: Results }): JSX.Element {
  const { winners, binding } = (useAllows("results") && results.comparison) || {};
  return (
    <>
      {winners && <strong className="winners">{winners} </strong>}
      {binding && (
        <span className="binding">
          {binding.headline}: {binding.evidence}
          <span className="sr-only">{spokenRejections(results)}</span>
        </span>
      )}
    </>
  );
}

/** What a reader must know before trusting the figures. */
export function Cautions({ results }: { results: Results }): JSX.Element {
  const { deadline_note, delay_unit } = results.opened;
  const hasPlacement = useShown() !== undefined;
  const isWatching = useDocument(({ view }) => view.mode.kind === "watch") && hasPlacement;
  const misfits = useVisible(results.contenders).filter((it) => it.misfit);
  const failed = useUnplacedPrograms().flatMap(({ name, failure }) => (failure ? name : []));
  const { unfinished } = caveatsOf(results.setting, results.opened.apps.length);
  const assumed = assumedIn(results.setting);
  return (
    <>
      {isWatching && <span className="caution">These are the results after the last step. </span>}
      {unfinished && <span className="caution">{unfinished} </span>}
      {misfits.map(({ id, name, misfit }) => (
        <span key={id} className="caution danger">{`${name}: ${misfit}. `}</span>
      ))}
      {failed.length > 0 && (
        <span className="caution danger told-by-editor">{`Failed, and not compared: ${failed.join(", ")}. `}</span>
      )}
      {deadline_note && delay_unit === "score" && <span className="caution">{deadline_note} </span>}
      {results.opened.apps.length === 0 && results.setting.what_if.apps !== 0 && (
        <span className="muted">There is no finished application to place yet. </span>
      )}
      {assumed && (
        <span className="caution">
          {`${assumed} `}
          <button type="button" className="link" onClick={() => showDialog(<AssumedDialog />)}>
            Show them
          </button>
        </span>
      )}
    </>
  );
}

export function Verdict({ curvesFailed }: { curvesFailed: boolean }): JSX.Element {
  const results = useResults();
  const stopped = useResultsStore((state) => state.stopped);
  const longWait = useResultsStore((state) => state.longWait);
  const [fault] = [...(stopped ?? []), ...(results?.faults ?? [])];
  return (
    <div className="verdict">
      <p role="status">
        {stopped?.length === 0 && (
          <span className="caution">
            {longWait
              ? `Placing this scenario will take ${longWait.words}, and may need much memory. `
              : "Stopped: these are not the results of this scenario. "}
          </span>
        )}
        {fault && <span className="caution danger">{`${fault.place}: ${fault.cause} ${fault.remedy} `}</span>}
        {curvesFailed && <span className="caution">The curves could not be computed. </span>}
        {!stopped && results && (
          <>
            <Cautions results={results} />
            <span className="sr-only">
              <Conclusion results={results} />
            </span>
          </>
        )}
      </p>
      {stopped && <Button onClick={computeAnyway}>{longWait ? "Compute anyway" : "Compute again"}</Button>}
      <Working />
    </div>
  );
}
