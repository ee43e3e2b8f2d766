import { ChevronLeft, ChevronRight } from "lucide-react";
import type { JSX } from "react";
import { useClicker } from "../../../state/clicker";
import { useDocument } from "../../../state/document";
import { Button } from "../../../ui/Button";
import { type Slide, UNREADABLE, useSlides } from "./slides";
import { type Talk, useSlideTalk, useUsualTalk } from "./talks";
import "./present.css";

function Caption({ caption, place, advance }: Talk): JSX.Element {
  useClicker("talk", advance);
  return (
    <section className="caption" aria-label="Caption">
      <p role="status">{caption}</p>
      <div className="row">
        <span className="muted caption-place">{place}</span>
        <Button icon={ChevronLeft} repeats label="Back" title="Back (Page Up)" onClick={() => advance(-1)} />
        <Button
          icon={ChevronRight}
          repeats
          label="Next"
          title="Next (Page Down)"
          onClick={() => advance(1)}
        />
      </div>
    </section>
  );
}

const OfSlides = ({ slides }: { slides: Slide[] }): JSX.Element => <Caption {...useSlideTalk(slides)} />;
const Usual = (): JSX.Element => <Caption {...useUsualTalk()} />;

/** The caption above whatever is presented, and what the clicker does. */
export default function Presenter(): JSX.Element {
  const slides = useSlides();
  const isAboutPlace = useDocument(({ view }) => view.tab === "place");
  if (slides?.length) return <OfSlides slides={slides} />;
  return (
    <>
      {!slides && <p className="notice warn">{UNREADABLE}</p>}
      {isAboutPlace && <Usual />}
    </>
  );
}
