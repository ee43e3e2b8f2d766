import { type JSX, useState } from "react";
import { useDocument } from "../../../state/document";
import { allServers } from "../../../state/scenario/ids";
import { IdSelect, type IdSelectProps } from "../../../ui/IdSelect";

export function ServerSelect(props: IdSelectProps): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  return <IdSelect {...props} choices={allServers(scenario).map(({ id }) => [id, id])} />;
}

/** Picks an id and then acts on it, so that arrow keys can pass over choices without setting anything off. */
export function PickAndAct({
  label,
  verb,
  choices,
  onAct,
}: {
  label: string;
  verb: string;
  choices: (readonly [string, string])[];
  onAct: (id: string) => void;
}): JSX.Element {
  const [picked, setPicked] = useState<string>();
  const id = choices.find(([it]) => it === picked)?.[0];
  return (
    <div className="row end">
      <IdSelect label={label} none="choose…" choices={choices} value={id} onChange={setPicked} />
      <button
        type="button"
        className="button"
        aria-disabled={id === undefined}
        onClick={() => id !== undefined && onAct(id)}
      >
        {verb}
      </button>
    </div>
  );
}
