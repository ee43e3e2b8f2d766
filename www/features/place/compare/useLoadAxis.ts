import { useState } from "react";
import { useShallow } from "zustand/react/shallow";
import { useDocument } from "../../../state/document";
import { useResults } from "../../../state/results/hooks";
import {
  type AxisName,
  factorOf,
  holding,
  joined,
  movedAxis,
  positionOf,
  type Span,
  usualAxis,
  usualSpan,
  WIDE_SPAN,
} from "./axes";
import { type Curves, useCurves } from "./useCurves";

/** The x axis that the charts and the slider share, with the curves along it. */
export interface LoadAxis {
  name: AxisName;
  span: Span;
  curves: Curves;
  isWide: boolean;
  /** Changes between the span that suits the scenario and a very wide one. */
  setWide: (isWide: boolean) => void;
}

/** What a person has made an axis hold. It only grows as the marker moves, so the axis stays still under it. */
interface Reach {
  /** The document and the factor that it is for. */
  key: string;
  span: Span;
  isWide: boolean;
}

/** The axis of a view that names none. The first results of a document decide, so that no edit changes it. */
function useUsualAxis(): AxisName {
  const results = useResults();
  const [decided, decide] = useState<{ documentId: string; axis: AxisName }>();
  if (!results) return "rates";
  if (decided?.documentId === results.documentId) return decided.axis;
  const { documentId, setting, contenders } = results;
  const apps = setting.scenario.apps.length;
  const isAnyRejected = contenders.some((it) => it.run?.rejected.length);
  const axis = movedAxis(setting.what_if, apps) ?? usualAxis(apps, isAnyRejected);
  decide({ documentId, axis });
  return axis;
}

export function useLoadAxis(wantsCurves: boolean): LoadAxis {
  const documentId = useDocument((state) => state.id);
  const apps = useDocument(({ setting }) => setting.scenario.apps.length);
  const usual = useUsualAxis();
  const name = useDocument(({ view, setting }) => view.axis ?? movedAxis(setting.what_if, apps) ?? usual);

  const key = `${documentId} ${name}`;
  const unmoved = name === "apps" ? 0 : positionOf(name, 1);
  const fresh: Reach = { key, span: [unmoved, unmoved], isWide: false };
  const [stored, store] = useState(fresh);
  const { span: before, isWide } = stored.key === key ? stored : fresh;
  // The marker itself is not followed, so that a step of the slider renders no chart before its results come.
  const reach = useDocument(
    useShallow(({ setting }) => holding(name, before, factorOf(name, setting.what_if, apps))),
  );
  if (stored.key !== key || reach.join() !== before.join()) store({ key, span: reach, isWide });

  const curves = useCurves(name, reach, wantsCurves);
  return {
    name,
    curves,
    span: name === "apps" ? usualSpan(name, apps) : joined(curves.span, reach),
    isWide,
    setWide: (wide) => store(wide ? { key, span: WIDE_SPAN, isWide: true } : fresh),
  };
}
