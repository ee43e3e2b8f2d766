// The details of selected sites, servers and links.

import { Plus } from "lucide-react";
import type { JSX } from "react";
import { callOnMainThread, catalogue, format, starters } from "../../../core/mainThread";
import type { Scenario, Server, Site, Target } from "../../../core/types";
import { loadColour } from "../../../diagram/network/scene";
import { setView } from "../../../state/document";
import { openScenario } from "../../../state/edit/change";
import { addLink, addServer, renameServer, renameSite } from "../../../state/edit/network";
import { useAllows } from "../../../state/policy";
import { useResults, useShown, useWatchedStep } from "../../../state/results/hooks";
import { allServers, withIds } from "../../../state/scenario/ids";
import { labelOf, namesIn } from "../../../state/scenario/names";
import { ofKind, select } from "../../../state/selection";
import { Term } from "../../../ui/glossary/Term";
import { Menu, type MenuItem } from "../../../ui/Menu";
import { usePaged } from "../../../ui/Paged";
import { useTheme } from "../../../ui/theme";
import { counted } from "../../../ui/words";
import { Meter } from "./Answer";
import {
  ElementField,
  ElementNameField,
  LINK_FIELDS,
  SERVER_FIELDS,
  SITE_FIELDS,
  setLinks,
  setServers,
  setSites,
} from "./elementFields";
import { unfold, useFoldedFields } from "./folding";
import { LoadsOn } from "./LoadsOn";
import { Editing, Panel } from "./Panel";
import { PickAndAct } from "./pickers";

interface SelectionProps {
  scenario: Scenario;
  selection: Target[];
}

export const siteName = (scenario: Scenario, id: string): string => namesIn(scenario).site(id);

const describeServer = ({ cycles_per_s, cores = 1, idle_w }: Server): string =>
  `${cores > 1 ? `${cores} × ` : ""}${format(cycles_per_s / cores, "hertz")}, ${format(idle_w, "watts")} idle`;

/** Lists a site's servers and links, and how full each is in the finished placement. A click selects one. */
function SiteContents({ scenario, site }: { scenario: Scenario; site: Site }): JSX.Element {
  const theme = useTheme();
  const shown = useShown();
  const isWatching = useWatchedStep() !== undefined;
  const usage = useAllows("numbers") && !isWatching ? shown?.usage : undefined;
  const firstServer = allServers(scenario).indexOf(site.servers[0] as Server);
  const servers = site.servers.map((it, at) => ({
    target: { kind: "server", id: it.id } as Target,
    name: labelOf(it),
    note: describeServer(it),
    used: usage?.servers[firstServer + at],
  }));
  const links = scenario.links.flatMap(({ from, to, bps }, index) =>
    from === site.id || to === site.id
      ? {
          target: { kind: "link", index } as Target,
          name: `Link to ${siteName(scenario, from === site.id ? to : from)}`,
          note: format(bps, "bps"),
          used: usage?.links[index],
        }
      : [],
  );
  const { rows, pager } = usePaged([...servers, ...links], 20, "servers and links");
  return (
    <div className="panel-group">
      <div className="part-head">
        <h3>Servers and links</h3>
        {usage && <span>under {shown?.name}</span>}
      </div>
      <ul className="list">
        {rows.map(([{ target, name, note, used }, index]) => (
          <li key={index}>
            <button type="button" className="list-main" onClick={() => select(target)}>
              <span>
                {name} <small className="amount">{note}</small>
              </span>{" "}
              {used !== undefined && (
                <span className="use">
                  {used !== null && <Meter share={used} colour={loadColour(used, theme)} />}
                  <span className="amount">{used === null ? "off" : format(used, "percent", 2)}</span>
                </span>
              )}
            </button>
          </li>
        ))}
      </ul>
      {pager}
    </div>
  );
}

function selectServers(servers: Server[]): void {
  setView({ selection: servers.map(({ id }) => ({ kind: "server", id })) });
}

/** Adds a default server to each site and selects the new ones, so that their values can be typed. */
function addServersToEdit(siteIds: string[]): void {
  addServer(siteIds, starters.site.servers[0] as Server);
  selectServers(withIds(openScenario().sites, siteIds).flatMap(({ servers }) => servers.slice(-1)));
}

export function SitePanel({ scenario, selection }: SelectionProps): JSX.Element {
  const ids = ofKind(selection, "site").map(({ id }) => id);
  const sites = withIds(scenario.sites, ids);
  const only = sites.length === 1 ? sites[0] : undefined;
  const mayDraw = useAllows("drawing");
  const [specs, foldButton] = useFoldedFields(SITE_FIELDS, scenario.sites);
  const machineItems = catalogue.machines.map(
    ({ server, source }): MenuItem => [
      `${server.id}: ${describeServer(server)}`,
      () => addServer(ids, server),
      source,
    ],
  );
  return (
    <Panel
      kind={only && "Site"}
      title={only ? labelOf(only) : counted(sites.length, "site")}
      targets={selection}
    >
      {only && <SiteContents scenario={scenario} site={only} />}
      {only && only.servers.length > 1 && (
        <LoadsOn title="Local network" target={{ kind: "site", id: only.id }} />
      )}
      <Editing targets={selection}>
        <div className="fields">
          {only && <ElementNameField element={only} onRename={(name) => renameSite(only.id, name)} />}
          {specs.map((spec) => (
            <ElementField key={spec.key} spec={spec} items={sites} set={setSites(ids)} />
          ))}
        </div>
        {foldButton}
        {mayDraw && (
          <div className="row">
            <Menu icon={Plus} items={[...machineItems, ["By its figures…", () => addServersToEdit(ids)]]}>
              {only ? "Add a server" : "Add a server to each"}
            </Menu>
            {!only && (
              <button
                type="button"
                className="link"
                onClick={() => selectServers(sites.flatMap(({ servers }) => servers))}
              >
                Select their servers
              </button>
            )}
          </div>
        )}
        {mayDraw && only && (
          <PickAndAct
            label="Link to"
            verb="Link"
            choices={scenario.sites.filter((it) => it !== only).map((it) => [it.id, labelOf(it)])}
            onAct={(to) => addLink(only.id, to)}
          />
        )}
      </Editing>
    </Panel>
  );
}

/** Names the tags that a server inherits, and warns if its speed is implausible for a single core. */
function ServerNotes({ scenario, server }: { scenario: Scenario; server: Server }): JSX.Element {
  const inherited = scenario.sites.find(({ servers }) => servers.includes(server))?.tags ?? [];
  const inSeconds = useResults()?.opened.delay_unit === "seconds";
  const mayDraw = useAllows("drawing");
  return (
    <>
      {inherited.length > 0 && <small>From its site, it also has the tags: {inherited.join(", ")}.</small>}
      {mayDraw && inSeconds && callOnMainThread("lacks_cores", server) && (
        <small>
          No one core runs at {format(server.cycles_per_s, "hertz")}. Without its number of{" "}
          <Term name="cores">cores</Term>, each tuple gets all that speed, and processing looks too quick.{" "}
          <button type="button" className="link" onClick={unfold}>
            Give its cores
          </button>
        </small>
      )}
    </>
  );
}

export function ServerPanel({ scenario, selection }: SelectionProps): JSX.Element {
  const ids = ofKind(selection, "server").map(({ id }) => id);
  const servers = withIds(allServers(scenario), ids);
  const only = servers.length === 1 ? servers[0] : undefined;
  const [specs, foldButton] = useFoldedFields(SERVER_FIELDS, allServers(scenario));
  const site = only && scenario.sites.find((it) => it.servers.includes(only));
  return (
    <Panel
      kind={only && "Server"}
      title={only ? labelOf(only) : counted(servers.length, "server")}
      targets={selection}
      within={site && { name: labelOf(site), target: { kind: "site", id: site.id } }}
    >
      {only && <LoadsOn title="Load" target={{ kind: "server", id: only.id }} />}
      <Editing targets={selection}>
        <div className="fields">
          {only && <ElementNameField element={only} onRename={(name) => renameServer(only.id, name)} />}
          {specs.map((spec) => (
            <ElementField key={spec.key} spec={spec} items={servers} set={setServers(ids)} />
          ))}
        </div>
        {foldButton}
        {only && <ServerNotes scenario={scenario} server={only} />}
      </Editing>
    </Panel>
  );
}

export function LinkPanel({ scenario, selection }: SelectionProps): JSX.Element {
  const indices = ofKind(selection, "link").map(({ index }) => index);
  const links = indices.flatMap((index) => scenario.links[index] ?? []);
  const only = links.length === 1 ? links[0] : undefined;
  const [specs, foldButton] = useFoldedFields(LINK_FIELDS, scenario.links);
  return (
    <Panel
      kind={only && "Link"}
      title={
        only
          ? `${siteName(scenario, only.from)} – ${siteName(scenario, only.to)}`
          : counted(links.length, "link")
      }
      targets={selection}
    >
      {only && <LoadsOn title="Load" target={selection[0] as Target} />}
      <Editing targets={selection}>
        <div className="fields">
          {specs.map((spec) => (
            <ElementField key={spec.key} spec={spec} items={links} set={setLinks(indices)} />
          ))}
        </div>
        {foldButton}
        {only?.reverse_bps !== undefined && (
          <small>
            The capacity is towards {siteName(scenario, only.to)}, and the capacity back towards{" "}
            {siteName(scenario, only.from)}.
          </small>
        )}
      </Editing>
    </Panel>
  );
}
