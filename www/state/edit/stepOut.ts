import { setView, useDocument } from "../document";
import { pickServer, usePicking } from "./dropOnServer";

/** Steps back out of whatever is innermost. */
export function stepOut(): void {
  const { selection, step, versus, simulation } = useDocument.getState().view;
  if (usePicking.getState().picking) pickServer();
  else if (selection.some(({ kind }) => kind !== "app")) setView({ selection: [] });
  else if (step !== undefined) setView({ step: undefined });
  else if (simulation) setView({ simulation: undefined });
  else
    setView({
      selection: [],
      app: undefined,
      graph: undefined,
      versus: useDocument.getState().view.app ? versus : undefined,
    });
}
