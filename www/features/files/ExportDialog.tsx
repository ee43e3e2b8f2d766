// The dialog that offers the scenario and its results as files. The core writes them.

import { type JSX, useState } from "react";
import schema from "../../../docs/scenario.schema.json?raw";
import type { Progress } from "../../core/progress";
import { shareListener } from "../../core/shareListener";
import type { ExportKind } from "../../core/types";
import { currentDoc, useDocument } from "../../state/document";
import { useAllows } from "../../state/policy";
import { UnrunPrograms } from "../../state/programs/UnrunPrograms";
import { caveatsOf } from "../../state/results/caveats";
import { useContenders, useIsStale } from "../../state/results/hooks";
import { MissingPrograms, useSettingWithoutMissingPrograms } from "../../state/results/MissingPrograms";
import { downloadDocument } from "../../state/saving/file";
import { downloadForFlink } from "../../state/saving/flink";
import { Button } from "../../ui/Button";
import { Dialog, showDialog } from "../../ui/Dialog";
import { download, fileName } from "../../ui/download";
import { Menu } from "../../ui/Menu";
import { ProgressBar } from "../../ui/ProgressBar";
import { showError, toast } from "../../ui/toasts";
import { useOwnWorker } from "../../ui/useAsync";
import FigureDialog from "./figures/FigureDialog";
import "./files.css";

type Choice = readonly [format: string, save: () => unknown];

interface Row {
  title: string;
  about: string;
  enabled?: boolean;
  /** The name of one button that opens all the choices. Without it, each has its own. */
  menu?: string;
  choices: Choice[];
}

const CONTENT_TYPES: Record<string, string> = {
  json: "application/json",
  csv: "text/csv",
  graphml: "application/graphml+xml",
  lp: "text/plain",
  dot: "text/vnd.graphviz",
};

export default function ExportDialog(): JSX.Element {
  const { scenario, view, setting } = useDocument();
  const runnable = useSettingWithoutMissingPrograms().scenario;
  const worker = useOwnWorker();
  const [busy, setBusy] = useState(false);
  const [progress, setProgress] = useState<Progress>();
  const numbers = useAllows("numbers");
  const results = useAllows("results");
  const contenders = useContenders();
  const isStale = useIsStale();
  const hasApps = Boolean(scenario.apps?.length);
  const fileNameFor = (part: string, extension: string): string =>
    fileName(`${scenario.name ?? "edgewater"} ${part === "scenario" ? "" : part}`, extension);

  const exportAs = (format: string, kind: ExportKind): Choice => {
    const [part = "", extension = ""] = kind.split("-");
    // Without a byte-order mark, Excel garbles names that are not ASCII.
    const byteOrderMark = extension === "csv" ? "\ufeff" : "";
    const save = async (): Promise<void> => {
      // The scenario's own file holds every program, whether or not it can run.
      const exported = part === "scenario" ? scenario : runnable;
      const request = { scenario: exported, what_if: view.whatIf, kind };
      const text = await worker.call("export_file", request, { onShare: shareListener(setProgress) });
      const content = new Blob([byteOrderMark, text], { type: CONTENT_TYPES[extension] ?? "text/plain" });
      download(fileNameFor(part, extension), content);
      const warning = await worker.call("size_warning", content.size);
      if (warning) toast(warning, { sticky: true });
    };
    return [format, save];
  };
  const { what_if } = caveatsOf(setting, 0);
  const rows: Row[] = [
    {
      title: "Scenario",
      about: "The whole scenario, for this page and the command line, and the schema of its file.",
      choices: [
        exportAs("JSON", "scenario-json"),
        ["Schema", () => download("scenario.schema.json", schema, CONTENT_TYPES.json)],
      ],
    },
    {
      title: "Everything",
      about: "The scenario with the view, the sliders and any sweep or exercise, answers included.",
      choices: [["JSON", () => downloadDocument(currentDoc())]],
    },
    {
      title: "Network",
      about: "Sites, servers and links, for networkx, Gephi or Graphviz.",
      enabled: scenario.sites.length > 0,
      choices: [exportAs("GraphML", "network-graphml"), exportAs("DOT", "network-dot")],
    },
    {
      title: "Applications",
      about: "Components and streams, with their figures and pins.",
      enabled: hasApps,
      choices: [exportAs("GraphML", "apps-graphml"), exportAs("DOT", "apps-dot")],
    },
    {
      title: "Metrics",
      about: "The comparison as it is on screen, at full precision.",
      enabled: hasApps && results && numbers,
      choices: [exportAs("CSV", "metrics-csv"), exportAs("JSON", "metrics-json")],
    },
    {
      title: "Placements",
      about: "The server of each bolt, under each algorithm.",
      enabled: hasApps && results && numbers,
      choices: [exportAs("CSV", "placements-csv"), exportAs("JSON", "placements-json")],
    },
    {
      title: "Details",
      about: "Each sink's delay beside its deadline, and how full each server and link is.",
      enabled: hasApps && results && numbers,
      choices: [exportAs("Sinks", "sinks-csv"), exportAs("Utilisation", "utilisation-csv")],
    },
    {
      title: "Least traffic",
      about: "The problem of admitting everything with the least traffic, for any MILP solver.",
      enabled: hasApps && results && numbers,
      choices: [exportAs("LP", "traffic-lp")],
    },
    {
      title: "Flink",
      about: "The settings and the Java class that make Flink follow a placement.",
      enabled: hasApps && results && numbers && !isStale,
      menu: "ZIP",
      choices: contenders.map(({ name, placement }) => [
        name,
        () => downloadForFlink(name, placement, setting),
      ]),
    },
    {
      title: "Figure",
      about: "The network or an application's graph, at the width of a paper's columns.",
      enabled: scenario.sites.length > 0,
      choices: [["Make…", () => showDialog(<FigureDialog />)]],
    },
  ];
  const start = (save: () => unknown): void => {
    setBusy(true);
    setProgress(undefined);
    Promise.resolve()
      .then(save)
      .catch(showError)
      .finally(() => setBusy(false));
  };
  return (
    <Dialog title="Export" wide>
      {what_if && (
        <p className="notice">
          {what_if} The Scenario, Network and Applications files do not include this, until you press Keep
          under the charts. The others record it.
        </p>
      )}
      <MissingPrograms />
      <UnrunPrograms doc={currentDoc()} />
      <ul className="export-list">
        {rows.map(({ title, about, enabled = true, menu, choices }) => (
          <li key={title}>
            <div className="grow">
              <h3>{title}</h3>
              <p className="muted">{about}</p>
            </div>
            {menu && enabled && (
              <Menu hasArrow items={choices.map(([name, save]) => [name, () => start(save)])}>
                {menu}
              </Menu>
            )}
            {menu && !enabled && <Button disabled>{menu}</Button>}
            {!menu &&
              choices.map(([format, save]) => (
                <Button
                  key={format}
                  aria-label={`${title}: ${format}`}
                  disabled={!enabled}
                  onClick={() => start(save)}
                >
                  {format}
                </Button>
              ))}
          </li>
        ))}
      </ul>
      <div className="row">
        <p className="muted" role="status">
          {busy ? "Preparing the file…" : "Each chart has a button of its own for its data, SVG and PNG."}
        </p>
        {busy && progress && <ProgressBar label="Exporting" progress={progress} />}
      </div>
    </Dialog>
  );
}
