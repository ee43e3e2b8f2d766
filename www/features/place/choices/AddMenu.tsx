// The "+" menu, which adds a contender: another algorithm, a person's own, or a placement made by hand.
import { Plus } from "lucide-react";
import { type JSX, lazy } from "react";
import { isKept, MINE } from "../../../core/contenders";
import type { Placement } from "../../../core/types";
import { setView, useDocument } from "../../../state/document";
import { offerUndo } from "../../../state/edit/change";
import { discardKept, discardMine, startMine } from "../../../state/edit/mine";
import { useAllows } from "../../../state/policy";
import type { Result } from "../../../state/results/results";
import { showDialog } from "../../../ui/Dialog";
import { Menu, type MenuGroup, type MenuItem } from "../../../ui/Menu";

const AlgorithmsDialog = lazy(() => import("../compare/AlgorithmsDialog"));

const CHOOSING_ITEMS: MenuItem[] = [
  ["More algorithms…", () => showDialog(<AlgorithmsDialog />), "Choose which algorithms are compared"],
  ["Your own algorithm…", () => setView({ writing: true }), "Write a formula, or a program in Python"],
];

function byHandItems(
  contenders: Result[],
  hasMine: boolean,
  shown?: Result,
): (MenuItem | MenuGroup | false)[] {
  const verb = hasMine ? "Start again" : "Start";
  const start = (from?: Placement): void => {
    startMine(from);
    if (hasMine) offerUndo("Your earlier Mine has been replaced.");
  };
  return [
    { group: "Place by hand" },
    ...contenders
      .filter(({ id }) => id !== MINE)
      .map(({ name, placement }): MenuItem => [`${verb} from ${name}`, () => start(placement)]),
    [`${verb} from nothing`, () => start()],
    hasMine && ["Discard Mine", discardMine],
    shown !== undefined && isKept(shown.id) && [`Discard ${shown.name}`, () => discardKept(shown.name)],
  ];
}

export function AddMenu({ contenders, shown }: { contenders: Result[]; shown?: Result }): JSX.Element | null {
  const hasMine = useDocument(({ scenario }) => scenario.mine !== undefined);
  const mayChoose = useAllows("drawing");
  const mayPlace = useAllows("mine");
  if (!mayChoose && !mayPlace) return null;
  return (
    <Menu
      icon={Plus}
      label="Add an algorithm or a placement"
      className="pill"
      items={[
        ...(mayChoose ? CHOOSING_ITEMS : []),
        ...(mayPlace ? byHandItems(contenders, hasMine, shown) : []),
      ]}
    />
  );
}
