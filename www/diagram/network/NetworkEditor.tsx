import { ReactFlow, ReactFlowProvider, useReactFlow } from "@xyflow/react";
import {
  type CSSProperties,
  type JSX,
  type MouseEvent,
  type ReactNode,
  useContext,
  useEffect,
  useMemo,
  useRef,
} from "react";
import type { AppDetail, Scenario, Style, Target, Usage } from "../../core/types";
import { setView, useDocument } from "../../state/document";
import { dots, offerServer, usePicking } from "../../state/edit/dropOnServer";
import { addLink, addSite, moveSites } from "../../state/edit/network";
import type { Arrangement } from "../../state/layout/arrange";
import type { Point } from "../../state/layout/geometry";
import { useArrangement } from "../../state/layout/useArrangement";
import { useAllows } from "../../state/policy";
import { isAdding, keyOf, select } from "../../state/selection";
import { TextScale } from "../../ui/textScale";
import { useColour } from "../../ui/theme";
import { useSize } from "../../ui/useSize";
import { connectOnNode, FLOW_OPTIONS, followSelection, useDragging, useUnlessSame } from "../flow";
import { AppOverlay } from "./AppOverlay";
import { Backdrop } from "./Backdrop";
import { type Decorations, marksOn } from "./decorations";
import { type LinkEdge, LinkLine, linkEdgeOf } from "./LinkLine";
import { NetworkTools } from "./NetworkTools";
import { linkNear, siteNear } from "./paint";
import { SiteCard, siteNodeOf } from "./SiteCard";
import { type Scene, type SceneSite, sceneOf } from "./scene";
import { useCamera } from "./useCamera";

interface Props {
  usage?: Usage;
  contender: string;
  style: Style;
  detail?: AppDetail;
  decorations: Decorations;
  /** Further buttons for drawing, beside the one that adds a site. Without any, the picture has no tools. */
  tools?: ReactNode;
  /** What is drawn over it has queues, which the legend then explains. */
  hasQueues?: boolean;
  /** Elements can be chosen, but nothing can be drawn or moved. */
  still?: boolean;
  /** What is drawn over the picture, such as an `Overlay`. */
  over?: (scene: Scene) => ReactNode;
}

type Pointed = Pick<MouseEvent, "clientX" | "clientY">;

const NODE_TYPES = { site: SiteCard };
const TOOLS_HEIGHT = 36;
const EDGE_TYPES = { link: LinkLine };

function edgesOf(
  carded: SceneSite[],
  scene: Scene,
  { links }: Scenario,
  decorations: Decorations,
): LinkEdge[] {
  const mounted = new Set(carded);
  const lines = scene.links.filter(({ from, to }) => mounted.has(from) && mounted.has(to));
  return lines
    .slice(0, 400)
    .map((it) => linkEdgeOf(it, decorations, scene.usage ? undefined : links[it.index]?.bps));
}

function Editor({
  usage,
  contender,
  style,
  detail,
  decorations,
  tools,
  hasQueues,
  still,
  over,
  scenario,
  arrangement,
}: Props & { scenario: Scenario; arrangement: Arrangement }): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const size = useSize(box);
  const flow = useReactFlow();
  const colour = useColour(style);
  const mayDraw = useAllows("drawing") && !still;
  const picking = usePicking((state) => state.picking !== undefined);
  const scale = useContext(TextScale);
  const camera = useCamera(scenario, arrangement, size, scale, tools ? TOOLS_HEIGHT : 0);
  const { spread, stored, fit, onMoveEnd } = camera;
  const [dragged, followDrag] = useDragging((places) =>
    moveSites(new Map([...places].map(([id, at]) => [id, stored(at)]))),
  );
  const scene = useMemo(() => {
    const positions = dragged ? new Map([...spread.positions, ...dragged]) : spread.positions;
    return sceneOf(scenario, { ...spread, positions }, usage);
  }, [scenario, spread, dragged, usage]);
  const carded = scene.sites.filter(({ site }) => camera.carded.has(site.id));
  const [nodes, noticeNodes] = useUnlessSame(carded.map((it) => siteNodeOf(it, scene, decorations)));
  const [edges, noticeEdges] = useUnlessSame(edgesOf(carded, scene, scenario, decorations));

  const isMarked = (marks: string): boolean => /selected|winner|bottleneck|differs|strained/.test(marks);
  const markedSites = scene.sites.filter(
    ({ site }) =>
      isMarked(marksOn(decorations, { kind: "site", id: site.id })) ||
      site.servers.some(({ id }) => isMarked(marksOn(decorations, { kind: "server", id }))),
  );
  const whole = carded.length === scene.sites.length && edges.length === scene.links.length;
  const paint = {
    colour,
    scale,
    layers: whole ? ("land" as const) : carded.length > 0 ? ("links" as const) : ("all" as const),
    marks: new Map(markedSites.map(({ site }) => [site.id, ""])),
    markedLinks: new Set(
      scene.links
        .map(({ index }) => index)
        .filter((index) => isMarked(marksOn(decorations, { kind: "link", index }))),
    ),
    tintOf: (target: Target) => decorations.get(keyOf(target))?.at(-1),
    routes: carded.length === 0 ? detail?.streams.map(({ sites }) => sites) : undefined,
  };

  const pointOf = (event: Pointed): Point => {
    const { left, top } = (box.current as HTMLElement).getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  };
  const dotAt = (event: Pointed): SceneSite | undefined =>
    siteNear(scene, flow.getViewport(), pointOf(event));
  useEffect(() => {
    dots.serverAt = (clientX, clientY) =>
      carded.length === 0 ? dotAt({ clientX, clientY })?.site.servers[0]?.id : undefined;
    return () => {
      dots.serverAt = undefined;
    };
  });
  const chooseSite = ({ site }: SceneSite, event: MouseEvent): void => {
    if (!(site.servers[0] && offerServer(site.servers[0].id)))
      select({ kind: "site", id: site.id }, isAdding(event));
  };
  const onPaneClick = (event: MouseEvent): void => {
    const dot = dotAt(event);
    const link = whole ? undefined : linkNear(scene, flow.getViewport(), pointOf(event));
    // React Flow clears its selection after this handler.
    if (dot) queueMicrotask(() => chooseSite(dot, event));
    else if (link) queueMicrotask(() => select({ kind: "link", index: link.index }, isAdding(event)));
    else setView({ selection: [] });
  };
  const placeOf = (x: number, y: number): Point =>
    stored(Object.values(flow.screenToFlowPosition({ x, y })) as Point);
  const onDoubleClick = (event: MouseEvent): void => {
    if (!(event.target as Element).classList.contains("react-flow__pane")) return;
    const dot = dotAt(event);
    if (dot)
      dispatchEvent(new CustomEvent("edgewater-reveal", { detail: { kind: "site", id: dot.site.id } }));
    else if (mayDraw) addSite(placeOf(event.clientX, event.clientY), true);
  };
  const addInMiddle = (): void => {
    const { left, top, width, height } = (box.current as HTMLElement).getBoundingClientRect();
    addSite(placeOf(left + width / 2, top + height / 2));
  };

  return (
    <div
      ref={box}
      className={picking ? "network picking" : "network"}
      style={{ "--contender": colour, "--unit": scene.unit } as CSSProperties}
    >
      <Backdrop scene={scene} size={size} style={paint} />
      <ReactFlow
        {...FLOW_OPTIONS}
        id="network"
        aria-label="Network diagram"
        tabIndex={-1}
        nodes={nodes}
        edges={edges}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        nodesDraggable={mayDraw}
        nodesConnectable={mayDraw}
        edgesFocusable={false}
        onNodesChange={(changes) => {
          noticeNodes(changes);
          followDrag(changes);
          if (!picking) followSelection(changes, (id) => ({ kind: "site", id }));
        }}
        onEdgesChange={(changes) => {
          noticeEdges(changes);
          followSelection(changes, (id) => ({ kind: "link", index: Number(id) }));
        }}
        onNodeClick={(event, { id }) => {
          const shape = picking && carded.find(({ site }) => site.id === id);
          if (shape) chooseSite(shape, event);
        }}
        onConnect={({ source, target }) => source !== target && addLink(source, target)}
        onConnectEnd={connectOnNode("site", addLink)}
        onPaneClick={onPaneClick}
        onDoubleClick={onDoubleClick}
        onMoveEnd={onMoveEnd}
      >
        {detail && carded.length > 0 && <AppOverlay detail={detail} scene={scene} contender={contender} />}
      </ReactFlow>
      {over?.(scene)}
      {tools && (
        <NetworkTools onAddSite={addInMiddle} onFit={fit} hasQueues={hasQueues}>
          {tools}
        </NetworkTools>
      )}
    </div>
  );
}

/** The network, to look at and to draw. */
export function NetworkEditor(props: Props): JSX.Element {
  const scenario = useDocument((state) => state.scenario);
  const fresh = useArrangement(scenario);
  // While a large network is rearranged, it stays on screen as it was.
  const last = useRef(fresh);
  last.current = fresh ?? last.current;
  return (
    <ReactFlowProvider>
      {last.current ? (
        <Editor {...props} scenario={scenario} arrangement={last.current} />
      ) : (
        <div className="network">
          <p className="stage-hint">Arranging the network…</p>
        </div>
      )}
    </ReactFlowProvider>
  );
}
