import { ChevronLeft, ChevronRight } from "lucide-react";
import { type JSX, useState } from "react";
import { Button } from "./Button";

interface Page<T> {
  /** The items of this page, each with its index in the whole list. */
  rows: [item: T, index: number][];
  pager: JSX.Element | null;
  /** Shows the page of the item with this index. */
  turnTo: (index: number) => void;
}

/** A long list a page at a time, which keeps the page quick and the keyboard's way short. */
export function usePaged<T>(items: readonly T[], size: number, noun: string): Page<T> {
  const [wanted, setPage] = useState(0);
  const last = Math.max(0, Math.ceil(items.length / size) - 1);
  const page = Math.min(wanted, last);
  const rows = items
    .slice(page * size, (page + 1) * size)
    .map((item, at): [T, number] => [item, page * size + at]);
  const pager = last > 0 && (
    <div className="pager">
      <Button
        icon={ChevronLeft}
        repeats
        label={`Earlier ${noun}`}
        tone="quiet"
        disabled={page === 0}
        onClick={() => setPage(page - 1)}
      />
      <span>
        {page * size + 1}–{page * size + rows.length} of {items.length}
      </span>
      <Button
        icon={ChevronRight}
        repeats
        label={`Later ${noun}`}
        tone="quiet"
        disabled={page === last}
        onClick={() => setPage(page + 1)}
      />
    </div>
  );
  return { rows, pager: pager || null, turnTo: (index) => setPage(Math.floor(index / size)) };
}
