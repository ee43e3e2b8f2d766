// Programs that have no placement, because they wait for the person's consent, are still running or have failed.
// A view that compares contenders goes on without them, and says so.
import { type JSX, useMemo } from "react";
import { programId } from "../../core/contenders";
import type { ContenderId, Setting } from "../../core/types";
import { useDocument } from "../document";
import { useResults, useUnplacedPrograms } from "./hooks";

const PREDICATES = {
  waiting: "is left out until you press Run programs",
  running: "is still running",
  failed: "is left out, because it failed",
} as const;

/** The open setting without the programs that wait or have failed, so that a job on it never waits for them. */
export function useSettingWithoutMissingPrograms(): Setting {
  const setting = useDocument((state) => state.setting);
  const states = useResults()?.programs;
  const runnable = states?.filter(({ status }) => status === "placed" || status === "running") ?? [];
  // The ids are compared as text, so that new results alone do not make a new setting.
  const ids = JSON.stringify(runnable.map(({ id }) => id));
  return useMemo(() => {
    const { programs: all = [] } = setting.scenario;
    const wanted: ContenderId[] = JSON.parse(ids);
    const programs = all.filter(({ id }) => wanted.includes(programId(id)));
    return programs.length === all.length
      ? setting
      : { ...setting, scenario: { ...setting.scenario, programs } };
  }, [setting, ids]);
}

export function MissingPrograms(): JSX.Element | false {
  const sentences = useUnplacedPrograms().flatMap(({ name, status }) =>
    status === "placed" ? [] : `The program “${name}” ${PREDICATES[status]}.`,
  );
  return sentences.length > 0 && <p className="notice">{sentences.join(" ")}</p>;
}
