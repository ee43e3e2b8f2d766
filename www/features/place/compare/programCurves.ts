// Traces the curves of a scenario's programs. They come after all others, since a program may be slow.
import type { Job } from "../../../core/Runner";
import type { CurvePoint, Setting, WhatIf } from "../../../core/types";
import { useDocument } from "../../../state/document";
import { type ProgramState, useResultsStore } from "../../../state/results/results";
import { until } from "../../../state/until";
import { FEWEST_POINTS } from "./tracing";

/** Once a program's curve has taken this long, it gets no more than the fewest points. */
const PATIENCE_MS = 5000;

/** One program's point at each position. The list is empty where it failed. */
export type ProgramCurve = Map<number, CurvePoint[]>;

/** The programs that have placed at the marker. It waits for their runs there, which come first. */
async function placedAtMarker(): Promise<ProgramState[]> {
  const { results } = await until(
    useResultsStore,
    ({ results }) =>
      results?.setting === useDocument.getState().setting &&
      results.programs.every(({ status }) => status !== "running"),
  );
  return results?.programs.filter(({ status }) => status === "placed") ?? [];
}

interface Request {
  setting: Setting;
  /** From coarse to fine. */
  positions: number[];
  loadAt: (position: number) => WhatIf;
  /** The curves so far, by contender. This adds to them. */
  curves: Map<string, ProgramCurve>;
  onPoint: () => void;
}

export async function traceProgramCurves(
  { call }: Job,
  { setting, positions, loadAt, curves, onPoint }: Request,
): Promise<void> {
  const spentMs = new Map<string, number>();
  for (const [count, position] of positions.entries()) {
    for (const { id } of await placedAtMarker()) {
      const curve: ProgramCurve = curves.get(id) ?? new Map();
      curves.set(id, curve);
      const spent = spentMs.get(id) ?? 0;
      if (curve.has(position) || (count >= FEWEST_POINTS && spent > PATIENCE_MS)) continue;
      const startedAt = performance.now();
      curve.set(
        position,
        await call("program_curve_points", { program: id, load: loadAt(position) }, { setting }),
      );
      spentMs.set(id, spent + performance.now() - startedAt);
      onPoint();
    }
  }
}
