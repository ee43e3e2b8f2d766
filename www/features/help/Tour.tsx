// The guided tour: a card that points at one part of the page after another.
import { type CSSProperties, type JSX, useEffect, useLayoutEffect, useRef, useState } from "react";
import { Button } from "../../ui/Button";
import { closeDialog } from "../../ui/Dialog";
import "./help.css";

/** Each stop has the selector of what it points at, a title and a text. */
const STOPS = [
  [
    ".view-picture",
    "Where does the work run?",
    "Each card is a site with its servers. Data flows from a spout, through bolts that process it, to a sink. Click anything for its details, and to change it.",
  ],
  [
    ".stage-bar",
    "Who decides?",
    "Each algorithm puts the bolts on servers in its own way. Choose one and the bolts move. Watch shows each decision, and + adds other algorithms, one of your own, or a placement by hand.",
  ],
  [
    ".view-findings",
    "Which does better?",
    "Delay, energy and rejections have a curve for each algorithm. Move the slider to raise the load, and see which gives out first.",
  ],
  [
    ".scenario-menu",
    "Other scenarios",
    "This menu has more examples, an empty page and your own files. Your work is saved in this browser, and Share passes it on.",
  ],
  [
    ".header nav",
    "Other questions",
    "Timeline plays failures and changing load. Plan finds the cheapest deployment. Lab runs experiments, and Learn has a course that checks your answers.",
  ],
] as const;

const GAP = 12;

/** Puts the card below, above or beside its target, or failing that at the bottom of the window. */
function cardPosition(target: DOMRect, card: HTMLElement): CSSProperties {
  const { offsetWidth: width, offsetHeight: height } = card;
  const clamp = (value: number, max: number): number => Math.max(GAP, Math.min(value, max - GAP));
  const left = clamp(target.left + (target.width - width) / 2, innerWidth - width);
  if (target.bottom + height + 2 * GAP < innerHeight) return { left, top: target.bottom + GAP };
  if (target.top > height + 2 * GAP) return { left, top: target.top - height - GAP };
  if (target.left > width + 2 * GAP)
    return { left: target.left - width - GAP, top: clamp(target.top, innerHeight - height) };
  if (target.right + width + 2 * GAP < innerWidth)
    return { left: target.right + GAP, top: clamp(target.top, innerHeight - height) };
  return { left, top: innerHeight - height - GAP };
}

/** It does not block the page, so each stop can be tried at once. */
export default function Tour(): JSX.Element {
  const [stop, setStop] = useState(0);
  const [places, setPlaces] = useState<{ ring?: CSSProperties; card?: CSSProperties }>({});
  const card = useRef<HTMLDivElement>(null);
  const [selector, title, text] = STOPS[stop] ?? STOPS[0];
  const isLast = stop === STOPS.length - 1;
  useLayoutEffect(() => {
    const anchor = document.querySelector(selector);
    const place = (): void => {
      if (!anchor?.isConnected || !card.current) {
        setPlaces({});
        return;
      }
      const box = anchor.getBoundingClientRect();
      const { left, top, width, height } = box;
      setPlaces({ ring: { left, top, width, height }, card: cardPosition(box, card.current) });
    };
    anchor?.scrollIntoView({ block: "nearest" });
    const sizes = new ResizeObserver(place);
    sizes.observe(document.body);
    if (anchor) sizes.observe(anchor);
    addEventListener("scroll", place, true);
    return () => {
      sizes.disconnect();
      removeEventListener("scroll", place, true);
    };
  }, [selector]);
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === "Escape" && closeDialog();
    card.current?.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);
  return (
    <>
      {places.ring && <div className="tour-ring" style={places.ring} />}
      <div ref={card} className="card stack tour-card" style={places.card} role="dialog" aria-label="Tour">
        <div aria-live="polite">
          <h2>{title}</h2>
          <p>{text}</p>
        </div>
        <div className="row">
          <small className="grow">
            {stop + 1} of {STOPS.length}
          </small>
          {!isLast && (
            <Button tone="quiet" onClick={closeDialog}>
              Skip
            </Button>
          )}
          <Button disabled={stop === 0} onClick={() => setStop(stop - 1)}>
            Back
          </Button>
          <Button tone="primary" onClick={() => (isLast ? closeDialog() : setStop(stop + 1))}>
            {isLast ? "Done" : "Next"}
          </Button>
        </div>
      </div>
    </>
  );
}
