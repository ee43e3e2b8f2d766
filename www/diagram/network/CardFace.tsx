// A site's card, with a tile for each of its servers: the data that it shows, and the component that draws that.
import type { CSSProperties, JSX, MouseEvent, ReactNode } from "react";
import { format } from "../../core/mainThread";
import type { Usage } from "../../core/types";
import type { Bounds } from "../../state/layout/geometry";
import { counted } from "../../ui/words";
import { type Decorations, marksOn } from "./decorations";
import { shifted } from "./drawing/polyline";
import type { Card, CardStyle, Tile } from "./drawing/types";

interface LoadedTile extends Tile {
  marks: string;
  /** The server's utilisation. It is `null` if the server is off, and `undefined` without a placement. */
  used?: number | null;
  /** What stands beside its name. */
  figure: string;
  /** Its name outside its card. */
  fullName: string;
  bolts: number;
  /** The word for a server that is not running. */
  idle?: string;
}

/** It has just what the card shows, so that a card which looks the same need not be drawn again. */
export interface CardLook extends Pick<Card, "width" | "height" | "title" | "isTitleBelow" | "overflow"> {
  id: string;
  name: string;
  titleSize: number;
  marks: string;
  /** The utilisation of the local network. */
  lan: number;
  tiles: LoadedTile[];
}

export interface Loads {
  usage?: Usage;
  decorations: Decorations;
  /** A few words for some servers, by id, which take the place of their loads. */
  serverNotes?: ReadonlyMap<string, string>;
  serverName: (id: string) => string;
}

/** A share in whole per cent. One that is neither empty nor full never reads as either. */
export function percent(share: number): string {
  if (share > 0 && share < 0.005) return "<1%";
  return `${share < 1 ? Math.min(99, Math.round(100 * share)) : Math.min(999, Math.round(100 * share))}%`;
}

function loadedTile(tile: Tile, { usage, decorations, serverNotes, serverName }: Loads): LoadedTile {
  const marks = marksOn(decorations, { kind: "server", id: tile.id });
  const used = usage?.servers[tile.index];
  const off = marks.includes("spare") ? "spare" : "off";
  const idle = marks.includes("down") ? "down" : used === null ? off : undefined;
  const bolts = usage?.bolts[tile.index] ?? 0;
  // Spouts and sinks do not switch a server on, but "off" beside them would read as if they had stopped.
  const word = idle === "off" && tile.form === "host" ? "" : idle;
  const figure = serverNotes?.get(tile.id) ?? word ?? (typeof used === "number" ? percent(used) : "");
  return { ...tile, marks, used, figure, fullName: serverName(tile.id), bolts, idle };
}

function tooltipOf({ fullName, marks, used, bolts, idle }: LoadedTile): string {
  const load = typeof used === "number" && `${counted(bolts, "bolt")}, ${format(used, "percent")} full`;
  const state = marks.includes("rejecting") ? "too little free" : (idle ?? load);
  return [fullName, state].filter(Boolean).join(": ");
}

export function lookOf(card: Card, { titleSize }: CardStyle, lan: number, loads: Loads): CardLook {
  const { site, width, height, title, isTitleBelow, overflow } = card;
  const marks = marksOn(loads.decorations, { kind: "site", id: site.id });
  const tiles = card.tiles.map((tile) => loadedTile(tile, loads));
  return {
    id: site.id,
    name: site.name,
    titleSize,
    width,
    height,
    title,
    isTitleBelow,
    overflow,
    marks,
    lan,
    tiles,
  };
}

/** The style that puts an element on a rectangle. */
export const placedAt = ({ x, y, width, height }: Bounds): CSSProperties => ({
  left: x,
  top: y,
  width,
  height,
});

const within = (outer: Bounds, box: Bounds): CSSProperties =>
  placedAt(shifted(box, { x: -outer.x, y: -outer.y }));

/** A local network is shown once it is this full, since it seldom matters before. */
const LAN_SHOWN_FROM = 0.25;

type OnServer = (id: string, event: MouseEvent) => void;

/** Components cover much of a tile, so the part that stands for the server alone is its head. */
function ServerTile({ tile, onServer }: { tile: LoadedTile; onServer?: OnServer }): JSX.Element {
  const { id, name, form, head, nameBox, figureBox, marks, used, figure } = tile;
  const isOn = typeof used === "number";
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions lint/a11y/useKeyWithClickEvents: the keyboard reaches servers through their site's panel
    <div
      className={`tile tile-${form} ${isOn ? "on" : ""} ${isOn && used > 0.9 ? "nearly-full" : ""}`}
      style={placedAt(tile)}
      data-tile={id}
      onClick={(event) => onServer?.(id, event)}
    >
      <div className={`server ${marks}`} style={within(tile, head)} title={tooltipOf(tile)} data-server={id}>
        {isOn && (
          <div className="server-meter">
            <div style={{ width: `${Math.min(used, 1) * 100}%` }} />
          </div>
        )}
        {nameBox && (
          <span className="server-name" style={within(head, nameBox)}>
            {name}
          </span>
        )}
        {figureBox && (
          <span className="server-figure" style={within(head, figureBox)}>
            {figure}
          </span>
        )}
      </div>
    </div>
  );
}

interface Props {
  look: CardLook;
  style?: CSSProperties;
  onServer?: OnServer;
  children?: ReactNode;
}

export function CardFace({ look, style, onServer, children }: Props): JSX.Element {
  const { id, name, titleSize, width, height, title, isTitleBelow, overflow, marks, lan, tiles } = look;
  const classes = ["site", tiles.length === 0 && "router", isTitleBelow && "title-below", marks];
  return (
    <div className={classes.filter(Boolean).join(" ")} style={{ ...style, width, height }} data-site={id}>
      <div className="site-name" style={{ ...placedAt(title), fontSize: titleSize }}>
        {name}
      </div>
      {lan >= LAN_SHOWN_FROM && (
        <div
          className={lan > 0.9 ? "site-lan nearly-full" : "site-lan"}
          title={`Local network: ${format(lan, "percent")} full`}
          style={{ width: Math.min(lan, 1) * (width - 24) }}
        />
      )}
      {tiles.map((tile) => (
        <ServerTile key={tile.id} tile={tile} onServer={onServer} />
      ))}
      {overflow && (
        <span className="site-overflow" style={placedAt(overflow)}>
          + {overflow.count} more
        </span>
      )}
      {children}
    </div>
  );
}
