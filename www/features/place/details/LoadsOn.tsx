import { type JSX, memo } from "react";
import { format } from "../../../core/mainThread";
import type { LoadDetail, Target } from "../../../core/types";
import { loadColour } from "../../../diagram/network/scene";
import { useDocument } from "../../../state/document";
import { useAllows } from "../../../state/policy";
import { useAsk, useResults, useShown, useWatchedStep } from "../../../state/results/hooks";
import { stepOfApp } from "../../../state/results/results";
import { keyOf, select } from "../../../state/selection";
import { useNames } from "../../../state/useNames";
import { Term } from "../../../ui/glossary/Term";
import { usePaged } from "../../../ui/Paged";
import { useTheme } from "../../../ui/theme";
import { Answer } from "./Answer";
import { useAppColour } from "./useAppColour";

/**
 * Lists what loads a server, link or local network under the shown placement. The bottleneck of the chosen
 * application is shown as it was at the rejection, since later applications change what is free. An idle local
 * network is left out, since most are.
 */
export function LoadsOn({ title, target }: { title: string; target: Target }): JSX.Element {
  const names = useNames();
  const shown = useShown();
  const showsNumbers = useAllows("numbers");
  const watched = useWatchedStep();
  const app = useDocument(({ view }) => view.app);
  const appIndex = useResults()?.opened.apps.indexOf(app ?? "") ?? -1;
  const rejection = shown?.run?.rejected.find((it) => it.app === app);
  const isBottleneck = rejection?.bottleneck && keyOf(rejection.bottleneck) === keyOf(target);
  const rejected = isBottleneck && watched === undefined ? rejection : undefined;
  const step = watched ?? (rejected && stepOfApp(shown, appIndex, true));
  const parts = useAsk("loads", shown && showsNumbers ? { contender: shown.id, target, step } : undefined);
  let when = `under ${shown?.name}`;
  if (watched !== undefined) when += `, after step ${watched + 1}`;
  else if (rejected)
    when += step === undefined ? ", at the end" : `, when ${names.app(rejected.app)} was rejected`;
  return (
    <>
      {rejected && parts && <p className="notice danger">{rejected.reason}</p>}
      {parts
        ?.filter(({ load }) => load > 0 || target.kind !== "site")
        .map((loads) => (
          <Load key={loads.part} heading={`${loads.part ?? title} ${when}`} loads={loads} />
        ))}
    </>
  );
}

/** One capacity, with a meter and the share of each application. */
const Load = memo(({ heading, loads }: { heading: string; loads: LoadDetail }): JSX.Element => {
  const names = useNames();
  const colourOf = useAppColour();
  const theme = useTheme();
  const { rows, pager } = usePaged(loads.shares, 10, "applications");
  const { load, capacity, utilisation, overloaded, unit, watts } = loads;
  // Memory adds up from figures that were typed, and so reads as they do: "1 GiB of 4 GiB".
  const amount = (value: number): string => format(value, unit, unit === "bytes" ? 12 : 3);
  return (
    <div className="panel-group">
      <Answer
        heading={heading}
        figure={format(utilisation, "percent")}
        meter={{ share: utilisation, colour: loadColour(utilisation, theme) }}
      >
        <Term name="utilisation">utilisation</Term>: {amount(load)} of {amount(capacity)}.
        {overloaded && " That does not fit."}{" "}
        {watts !== null && (
          <span className="amount">
            {watts > 0 || rows.length > 0 ? `It draws ${format(watts, "watts")}.` : "It is off."}
          </span>
        )}
      </Answer>
      <ul className="list">
        {rows.map(([share]) => (
          <li key={share.app}>
            <button
              type="button"
              className="list-main"
              onClick={() => select({ kind: "app", id: share.app })}
            >
              <span>
                <span style={{ color: colourOf(share.app) }}>{names.app(share.app)}</span>{" "}
                <small>{share.parts.join(", ")}</small>
              </span>{" "}
              <span className="amount">{amount(share.load)}</span>
            </button>
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
});
