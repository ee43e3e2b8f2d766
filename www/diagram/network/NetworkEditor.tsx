// The network, to look at and to edit. `drawing/` works out the geometry. React Flow holds the cards and their links,
// the applications lie over those, and a canvas under them draws the map and every site that has no card.
import { ReactFlow, ReactFlowProvider, useReactFlow, ViewportPortal } from "@xyflow/react";
import {
  type CSSProperties,
  type JSX,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
  useRef,
} from "react";
import type { AppDetail, Link, Scenario, Style, Usage } from "../../core/types";
import { useDocument } from "../../state/document";
import { openScenario } from "../../state/edit/change";
import { dots, offerServer, usePicking } from "../../state/edit/dropOnServer";
import { addLink, addSite, moveSites } from "../../state/edit/network";
import { clearChoice } from "../../state/edit/stepOut";
import type { Arrangement } from "../../state/layout/arrange";
import type { Point } from "../../state/layout/geometry";
import { useArrangement } from "../../state/layout/useArrangement";
import { useAllows } from "../../state/policy";
import { useDrawnScenario } from "../../state/results/drawnScenario";
import { namesIn } from "../../state/scenario/names";
import { isAdding, select } from "../../state/selection";
import { TextScale } from "../../ui/textScale";
import { useColour, useTheme } from "../../ui/theme";
import { type Size, useSize } from "../../ui/useSize";
import { connectOnNode, FLOW_OPTIONS, followSelection, useDragging, useStableItems } from "../flow";
import { AppLabels, type Waiting } from "./AppLabels";
import { AppLayer } from "./AppLayer";
import { Backdrop } from "./Backdrop";
import { type Loads, lookOf } from "./CardFace";
import { canvasOptionsOf, marksOnCanvas, undrawnPartOf } from "./canvasLayer";
import { chipActions } from "./chipActions";
import type { Decorations } from "./decorations";
import { TILE_TYPE } from "./drawing/card";
import { appColours } from "./drawing/colours";
import { linkNear, siteNear } from "./hitTest";
import { LinkLine, linkEdgeOf, linkLooksOf } from "./LinkLine";
import { measureText } from "./measureText";
import { NetworkHint, NetworkTools } from "./NetworkTools";
import { SiteCard, siteNodeOf } from "./SiteCard";
import { type Scene, type SceneSite, sceneOf } from "./scene";
import { useCamera } from "./useCamera";
import { DrawingContext, useDrawing } from "./useDrawing";

interface Props {
  usage?: Usage;
  /** The id of the contender whose placement is shown. Dragging a bolt starts "Mine" from it. */
  contender: string;
  style: Style;
  /** The applications whose components and streams are drawn. */
  apps?: AppDetail[];
  /** Whether that is one application of many, so that the labels must lead to the others. */
  isOneOfMany?: boolean;
  /** The application that stands out, if it is not the view's. */
  chosen?: string;
  waiting?: Waiting[];
  decorations: Decorations;
  /** A few words for some servers, by id, which take the place of their loads. */
  serverNotes?: ReadonlyMap<string, string>;
  /** Further buttons for drawing, beside the one that adds a site. If it is `undefined`, the picture has no buttons. */
  tools?: ReactNode;
  /** Whether the overlay draws tuples and queues, in place of the moving dots. */
  hasQueues?: boolean;
  /** If set, elements can be selected, but nothing can be added or moved. */
  readOnly?: boolean;
  /** What is drawn over the picture, such as an `Overlay`. */
  overlay?: (scene: Scene) => ReactNode;
}

interface EditorProps extends Props {
  scenario: Scenario;
  arrangement: Arrangement;
  isArranged: boolean;
  size: Size;
  /** The height at the bottom that the labels and buttons take. */
  footHeight: number;
  colours: ReadonlyMap<string, string>;
  mayDraw: boolean;
}

const NODE_TYPES = { site: SiteCard };
const EDGE_TYPES = { link: LinkLine };
/** Most scores are no wider than this, so tiles that have room for it keep their size from step to step. */
const USUAL_NOTE = "0.00 ms";

function widestOf(notes: ReadonlyMap<string, string>): string {
  const widthOf = (note: string): number => measureText(note, TILE_TYPE, false);
  return [...notes.values()].reduce(
    (widest, it) => (widthOf(it) > widthOf(widest) ? it : widest),
    USUAL_NOTE,
  );
}

/** React Flow lets go of a focused card on Escape, so the page must not step out a second time. */
function keepEscapeOnCard(event: KeyboardEvent): void {
  if (event.key === "Escape" && (event.target as Element).closest(".react-flow__node.selected"))
    event.preventDefault();
}

function selectSite(event: MouseEvent, { id }: { id: string }): void {
  // While a server is being picked, a site stands for its first server.
  const first = openScenario().sites.find((it) => it.id === id)?.servers[0];
  if (!(first && offerServer(first.id))) select({ kind: "site", id }, isAdding(event));
}

function Editor(props: EditorProps): JSX.Element {
  const { scenario, arrangement, isArranged, size, footHeight, colours, mayDraw } = props;
  const { apps = [], decorations, serverNotes, contender, readOnly, chosen, isOneOfMany } = props;
  const waiting = props.waiting?.map(({ id }) => id) ?? [];
  const flow = useReactFlow();
  const names = namesIn(scenario);
  const colour = useColour(props.style);
  const picking = usePicking((state) => state.picking !== undefined);
  const textScale = useContext(TextScale);
  const room = { width: size.width, height: size.height - footHeight, textScale, isArranged };
  const camera = useCamera(scenario, arrangement, room);
  const { framing, toStored } = camera;
  const [dragged, followDrag] = useDragging((positions) =>
    moveSites(new Map([...positions].map(([id, at]) => [id, toStored(at)]))),
  );
  const scene = useMemo(() => {
    const stretched = [...arrangement.positions].map(([id, [x, y]]): [string, Point] => [
      id,
      [x, y * framing.stretch],
    ]);
    const unit = framing.scale / framing.view.zoom;
    return sceneOf(scenario, { ...arrangement, positions: new Map(stretched), unit }, props.usage);
  }, [scenario, arrangement, framing, props.usage]);
  const { usage } = scene;
  const widestNote = serverNotes && widestOf(serverNotes);
  // An application that waits has only its label until it is chosen. Its spouts and sinks then show where it belongs.
  const unseen = isOneOfMany ? [] : waiting.filter((id) => id !== chosen);
  const drawn = useDrawing({
    scenario,
    arrangement,
    apps,
    waiting: unseen,
    usage,
    camera,
    size,
    widestNote,
    dragged,
  });
  const { drawing, unit } = drawn;
  const shared = useMemo(() => ({ ...drawn, colours }), [drawn, colours]);

  const loads: Loads = { usage, decorations, serverNotes, serverName: names.server };
  const shapes = useMemo(() => new Map(scene.sites.map((it) => [it.site.id, it])), [scene]);
  const [nodes, onNodeChanges] = useStableItems(
    drawing?.cards.map((card) => {
      const { lan = 0, bolts = 0 } = shapes.get(card.site.id) ?? {};
      return siteNodeOf(card, lookOf(card, drawing.style, lan, loads), bolts, unit);
    }) ?? [],
  );
  const linkLooks = drawing ? linkLooksOf(drawing, scenario.links, loads) : [];
  const [edges, onEdgeChanges] = useStableItems(
    linkLooks.map((look) => linkEdgeOf(look, scenario.links[look.index] as Link, names.site)),
  );
  // biome-ignore lint/correctness/useExhaustiveDependencies: without a drawing, the unit that follows the zoom is not read
  const undrawn = useMemo(() => undrawnPartOf(scene, drawn), [scene, drawing]);
  // The canvas is painted again whenever one of these is a new object.
  const marks = useMemo(() => marksOnCanvas(undrawn, decorations), [undrawn, decorations]);
  const canvas = {
    ...marks,
    ...canvasOptionsOf({ scene: undrawn, drawing, apps, colours, colour, scale: textScale }),
  };

  const box = useRef<HTMLDivElement>(null);
  const pointOf = (x: number, y: number): Point => {
    const { left, top } = (box.current as HTMLElement).getBoundingClientRect();
    return [x - left, y - top];
  };
  const dotAt = (x: number, y: number): SceneSite | undefined =>
    siteNear(undrawn, flow.getViewport(), pointOf(x, y));
  // Dots have no elements to drop something on, so a drag asks this function instead.
  useEffect(() => {
    dots.serverAt = (x, y) => dotAt(x, y)?.site.servers[0]?.id;
    return () => {
      dots.serverAt = undefined;
    };
  });
  const onPaneClick = (event: MouseEvent): void => {
    const dot = dotAt(event.clientX, event.clientY);
    const link = linkNear(undrawn, flow.getViewport(), pointOf(event.clientX, event.clientY));
    // React Flow clears its selection after this handler, so selecting must wait until then.
    if (dot) queueMicrotask(() => selectSite(event, dot.site));
    else if (link) queueMicrotask(() => select({ kind: "link", index: link.index }, isAdding(event)));
    else clearChoice();
  };
  const onDoubleClick = ({ target, clientX: x, clientY: y }: MouseEvent): void => {
    if (!(target as Element).classList.contains("react-flow__pane")) return;
    const dot = dotAt(x, y);
    const at = flow.screenToFlowPosition({ x, y });
    if (dot) camera.zoomInOn(dot.at);
    else if (mayDraw) addSite(toStored([at.x, at.y]), true);
  };
  // The button that adds a site lies outside of the editor, so it asks for one by an event.
  useEffect(() => {
    const addInMiddle = (): void => {
      const { x, y, zoom } = flow.getViewport();
      addSite(toStored([(room.width / 2 - x) / zoom, (room.height / 2 - y) / zoom]));
    };
    addEventListener("edgewater-add-site", addInMiddle);
    return () => removeEventListener("edgewater-add-site", addInMiddle);
  });

  return (
    <div
      ref={box}
      className={picking ? "network-pane picking" : "network-pane"}
      style={{ "--contender": colour, "--unit": unit } as CSSProperties}
    >
      <Backdrop scene={undrawn} size={size} options={canvas} />
      <ReactFlow
        {...FLOW_OPTIONS}
        id="network"
        aria-label="Network diagram"
        tabIndex={-1}
        defaultViewport={framing.view}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodesDraggable={mayDraw}
        nodesConnectable={mayDraw}
        edgesFocusable={false}
        onNodesChange={(changes) => {
          onNodeChanges(changes);
          followDrag(changes);
          if (!picking) followSelection(changes, (id) => ({ kind: "site", id }));
        }}
        onEdgesChange={(changes) => {
          onEdgeChanges(changes);
          followSelection(changes, (id) => ({ kind: "link", index: Number(id) }));
        }}
        onNodeClick={picking ? selectSite : undefined}
        onConnect={({ source, target }) => source !== target && addLink(source, target)}
        onConnectEnd={connectOnNode("site", addLink)}
        onKeyDown={keepEscapeOnCard}
        onPaneClick={onPaneClick}
        onDoubleClick={onDoubleClick}
        onMove={camera.onMove}
        onMoveEnd={camera.onMoveEnd}
      >
        {drawing && (
          <ViewportPortal>
            <AppLayer
              drawing={drawing}
              apps={apps}
              colours={colours}
              serverName={names.server}
              unit={unit}
              chosen={chosen}
              waiting={waiting}
              hasDots={!props.hasQueues}
              chipProps={({ node }) => chipActions(node, decorations, readOnly ? undefined : contender)}
            />
          </ViewportPortal>
        )}
      </ReactFlow>
      <DrawingContext value={shared}>{props.overlay?.(scene)}</DrawingContext>
    </div>
  );
}

const announce = (name: string) => (): void => void dispatchEvent(new Event(name));

export function NetworkEditor(props: Props): JSX.Element {
  const { apps = [], waiting = [], isOneOfMany, tools } = props;
  const scenario = useDrawnScenario();
  const chosen = useDocument(({ view }) => props.chosen ?? view.app);
  const mayDraw = useAllows("drawing") && !props.readOnly;
  const box = useRef<HTMLDivElement>(null);
  const foot = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const footHeight = useSize(foot).height;
  const theme = useTheme();
  const ids = JSON.stringify(apps.map(({ id }) => ({ id })));
  const colours = useMemo(() => appColours(scenario, JSON.parse(ids), theme), [scenario, ids, theme]);
  const current = useArrangement(scenario);
  // While a large network is rearranged, it stays on screen as it was.
  const lastArranged = useRef(current);
  lastArranged.current = current ?? lastArranged.current;
  const arrangement = lastArranged.current;
  const isArranged = current !== undefined;
  return (
    <div ref={box} className="network">
      {!arrangement && <p className="stage-hint">Arranging the network…</p>}
      {arrangement && size.width > 0 && (
        <ReactFlowProvider>
          <Editor
            {...props}
            {...{ scenario, arrangement, isArranged, size, footHeight, colours, chosen, mayDraw }}
          />
        </ReactFlowProvider>
      )}
      {tools !== undefined && <NetworkHint mayDraw={mayDraw} />}
      <div ref={foot} className="network-foot">
        {apps.length + waiting.length > 0 && (
          <AppLabels {...{ apps, waiting, colours, chosen, isOneOfMany }} />
        )}
        {tools !== undefined && (
          <NetworkTools
            onAddSite={mayDraw ? announce("edgewater-add-site") : undefined}
            onFit={announce("edgewater-fit")}
          >
            {tools}
          </NetworkTools>
        )}
      </div>
    </div>
  );
}
