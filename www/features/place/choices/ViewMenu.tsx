// The View menu, which shows the scenario as tables or the differences between two placements, and arranges the network.
import type { JSX } from "react";
import { setView, useDocument } from "../../../state/document";
import { arrangeSites } from "../../../state/edit/network";
import { type Stage, stageOf, withStage } from "../../../state/mode";
import { modeWithoutSteps } from "../../../state/modeActions";
import { useAllows } from "../../../state/policy";
import type { Result } from "../../../state/results/results";
import { Menu, type MenuItem } from "../../../ui/Menu";

export function showStage(stage: Stage): void {
  setView({ mode: withStage(modeWithoutSteps(), stage) });
}

export function compareWith(versus: string | undefined): void {
  setView({ versus, mode: withStage(modeWithoutSteps(), "network"), selection: [], app: undefined });
}

function arrange(): void {
  arrangeSites();
  dispatchEvent(new Event("edgewater-fit"));
}

export function ViewMenu({ contenders, shown }: { contenders: Result[]; shown?: Result }): JSX.Element {
  const showsTables = useDocument(({ view }) => stageOf(view.mode) === "table");
  const mayArrange = useAllows("drawing");
  const others = shown ? contenders.filter((it) => it !== shown) : [];
  return (
    <Menu
      hasArrow
      items={[
        showsTables
          ? ["Picture", () => showStage("network")]
          : ["Tables", () => showStage("table"), "Sites, servers, links and applications, a row for each"],
        mayArrange && [
          "Arrange the network",
          arrange,
          "Forgets where the sites were put, and lays them out anew",
        ],
        others.length > 0 && { group: "Show differences" },
        ...others.map(({ id, name }): MenuItem => [`${shown?.name} against ${name}`, () => compareWith(id)]),
      ]}
    >
      View
    </Menu>
  );
}
