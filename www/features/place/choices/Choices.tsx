// The choices above the picture: whose placement is shown, what is done with it, and a sentence about it.
import { ArrowLeft } from "lucide-react";
import { type JSX, lazy, Suspense } from "react";
import { MINE } from "../../../core/contenders";
import { useDocument } from "../../../state/document";
import { stageOf } from "../../../state/mode";
import { useAllows } from "../../../state/policy";
import { useChosenUnplaced, useContenders } from "../../../state/results/hooks";
import type { Result } from "../../../state/results/results";
import { Button } from "../../../ui/Button";
import { AddMenu } from "./AddMenu";
import { ContenderPills } from "./ContenderPills";
import { ModeButtons } from "./ModeButtons";
import { compareWith, showStage, ViewMenu } from "./ViewMenu";

const ProgramCaption = lazy(() => import("./ProgramCaption"));

/** An algorithm describes itself. A placement that a person has made or kept does not. */
function sentenceOn({ id, run }: Result, mayPlace: boolean): string {
  if (id !== MINE) return run?.about.summary ?? "A saved placement.";
  return mayPlace ? "Your own placement: drag a bolt onto another server." : "A placement made by hand.";
}

/** Says what the picture shows. Away from the usual picture, it also has the way back. */
function Caption({ contenders, shown }: { contenders: Result[]; shown?: Result }): JSX.Element {
  const stage = useDocument(({ view }) => stageOf(view.mode));
  const versusId = useDocument(({ view }) => view.versus);
  const versus = contenders.find((it) => it.id === versusId && it !== shown);
  const mayPlace = useAllows("mine");
  const unplaced = useChosenUnplaced();
  if (stage === "table") {
    return (
      <p className="stage-caption">
        <Button icon={ArrowLeft} tone="quiet" onClick={() => showStage("network")}>
          Back to the picture
        </Button>
      </p>
    );
  }
  if (stage === "all") return <p className="stage-caption">Each placement of the same applications.</p>;
  if (shown && versus) {
    return (
      <p className="stage-caption">
        Where {shown.name} and {versus.name} differ.
        <Button tone="quiet" onClick={() => compareWith(undefined)}>
          Stop comparing
        </Button>
      </p>
    );
  }
  return (
    <p className="stage-caption">
      {shown && sentenceOn(shown, mayPlace)}
      <Suspense>{unplaced && <ProgramCaption program={unplaced} />}</Suspense>
    </p>
  );
}

export function Choices({ shown }: { shown?: Result }): JSX.Element {
  const contenders = useContenders();
  const mayWatch = useAllows("steps");
  return (
    <div className="stage-bar">
      <ContenderPills contenders={contenders} shown={shown}>
        <AddMenu contenders={contenders} shown={shown} />
      </ContenderPills>
      <div className="stage-actions">
        {mayWatch && <ModeButtons shown={shown} />}
        <ViewMenu contenders={contenders} shown={shown} />
      </div>
      <Caption contenders={contenders} shown={shown} />
    </div>
  );
}
